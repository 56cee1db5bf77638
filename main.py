"""Starts Bridgehead. Kept to old syntax, so that an old Python can still say what is wrong."""

import multiprocessing
import sys
from importlib.util import find_spec

OLDEST_PYTHON = (3, 11)
LIBRARIES = ("jinja2", "numpy", "platformdirs", "pydantic", "pygame", "pymunk", "shapely", "typer")


def launch() -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Bridgehead needs Python 3.11 or newer. 'uv run main.py' fetches one for you.")
    missing = [name for name in LIBRARIES if find_spec(name) is None]
    if missing:
        sys.exit(
            "Bridgehead cannot find its libraries (" + ", ".join(missing) + "). Start it with "
            "'uv run main.py', or install them first with 'python -m pip install -e .'"
        )
    from engine.cli.launch import main

    return main()


if __name__ == "__main__":
    multiprocessing.freeze_support()
    sys.exit(launch())
