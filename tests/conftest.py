import gc
import os
import sys
from tempfile import TemporaryDirectory

from engine.core.garbage import NEW_OBJECTS


def pytest_configure(config):
    """No test reads or writes the developer's own saves, armies or settings."""
    home = TemporaryDirectory(prefix="bridgehead-")
    os.environ["BRIDGEHEAD_HOME"] = home.name
    config.add_cleanup(home.cleanup)
    # Many tests start the program afresh, and each would spend seconds compiling it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    gc.set_threshold(NEW_OBJECTS)
