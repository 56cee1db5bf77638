"""Scenarios that were removed or replaced. They are only set aside, and can be brought back."""

import shutil
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from engine.errors import BadInput
from engine.storage.home import home
from engine.storage.shipped import is_shipped, scenarios_folder


def removed_folder() -> Path:
    return home() / "removed"


def removed_scenarios() -> list[Path]:
    """The latest first. Each is in a folder that is named after the time."""
    return sorted((path for path in removed_folder().glob("*/*") if path.is_dir()), reverse=True)


def remove_scenario(path: Path) -> Path:
    """Returns where it is kept."""
    if is_shipped(path):
        raise BadInput(f"'{path.name}' ships with the game, so it cannot be removed.")
    now = f"{datetime.now():%Y-%m-%d %H.%M.%S}"
    places = (removed_folder() / (now + f" ({n})" * (n > 1)) / path.name for n in count(1))
    return _move(path, next(place for place in places if not place.exists()))


def restore_scenario(kept: Path) -> Path:
    """One that has since taken its name is set aside in turn."""
    if (place := scenarios_folder() / kept.name).exists():
        remove_scenario(place)
    _move(kept, place)
    with suppress(OSError):
        kept.parent.rmdir()
    return place


def _move(path: Path, place: Path) -> Path:
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        if path.parent.stat().st_dev == place.parent.stat().st_dev:
            # Unlike a copy, this cannot stop half way at a file that another program has open.
            return path.rename(place)
        return Path(shutil.move(path, place))
    except OSError as error:
        raise BadInput(f"{path} cannot be moved: {error.strerror or error}.") from error
