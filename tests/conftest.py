import os
from tempfile import TemporaryDirectory


def pytest_configure(config):
    """No test reads or writes the developer's own saves, armies or settings."""
    home = TemporaryDirectory(prefix="bridgehead-")
    os.environ["BRIDGEHEAD_HOME"] = home.name
    config.add_cleanup(home.cleanup)
