name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - run: .ci/run

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Linux, since a build runs only on its own C library or a newer one.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - run: uv sync --locked
      - run: uv run pyinstaller build.spec
      - run: uv run python -m release.check build
      - name: Pack it
        # An artifact by itself would lose links and the right to execute.
        run: |
          if [ "$RUNNER_OS" = Windows ]; then
            (cd dist && 7z a ../bridgehead-windows.zip bridgehead)
          else
            tar -C dist -czf "bridgehead-${{ matrix.system }}.tar.gz" bridgehead
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: bridgehead-${{ matrix.system }}
          path: bridgehead-${{ matrix.system }}.*
          if-no-files-found: error
