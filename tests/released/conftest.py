collect_ignore_glob = ["format-*"]  # A kept scenario's tests are run by `check`.
