"""Renaming saves, and deleting them in a way that can be taken back."""

from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from engine.errors import BadInput
from engine.storage.files import is_file
from engine.storage.home import saves_folder
from engine.storage.save_list import SaveSummary, saves_in
from engine.storage.saves import backup_path, save_path
from engine.storage.writing import finish_writing, holding


def rename_save(path: Path, name: str) -> Path:
    """Never over another. An autosave becomes a named save, which is kept for good."""
    finish_writing()
    with holding(saves_folder()):
        place = save_path(name)
        if is_file(place) and not (is_file(path) and place.samefile(path)):
            raise BadInput(f"There is already a save called '{place.stem}'.")
        return _move(path, place)


def delete_save(path: Path) -> Path:
    """Returns where it is kept."""
    finish_writing()
    now = f"{datetime.now():%Y-%m-%d %H.%M.%S}"
    with holding(saves_folder()):
        places = (_bin() / (now + f" ({n})" * (n > 1)) / path.name for n in count(1))
        return _move(path, next(place for place in places if not is_file(place)))


def deleted_saves() -> list[SaveSummary]:
    """The latest to be deleted first. Each is in a folder that is named after the time."""
    return sorted(saves_in(_bin(), "*/*.json"), key=lambda save: save.path.parent, reverse=True)


def restore_save(kept: Path) -> Path:
    """If its name has been taken since, it gets a number."""
    finish_writing()
    with holding(saves_folder()):
        names = (kept.stem + f" ({n})" * (n > 1) for n in count(1))
        places = (saves_folder() / f"{name}.json" for name in names)
        place = _move(kept, next(place for place in places if not is_file(place)))
    with suppress(OSError):
        kept.parent.rmdir()
    return place


def _bin() -> Path:
    return saves_folder() / "deleted"


def _move(path: Path, place: Path) -> Path:
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        path.rename(place)
    except OSError as error:
        raise BadInput(f"{path} cannot be moved: {error.strerror or error}.") from error
    with suppress(OSError):
        backup_path(path).rename(backup_path(place))
    return place
