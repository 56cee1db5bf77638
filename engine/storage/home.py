"""Where the game's own files are, and where the user's go."""

import os
from pathlib import Path

from platformdirs import user_data_path

from assets import ASSETS

INSTALLED_AT = ASSETS.parent.resolve()


def home() -> Path:
    """The user's folder. A checkout is its own; installed and packaged copies use the system's."""
    if moved := os.environ.get("BRIDGEHEAD_HOME"):
        return Path(moved).expanduser().resolve()
    if (INSTALLED_AT / "build.spec").is_file() and (INSTALLED_AT / "main.py").is_file():
        return INSTALLED_AT
    return user_data_path("Bridgehead", appauthor=False)


def saves_folder() -> Path:
    return home() / "saves"
