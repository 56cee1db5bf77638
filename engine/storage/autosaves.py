"""Each game's own autosave, written at once or behind the window's back."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from secrets import token_hex

from engine.core.branching import lineage
from engine.storage.files import is_file
from engine.storage.home import saves_folder
from engine.storage.save_list import saves_in
from engine.storage.saves import autosave_path, backup_path, is_changed, is_well_formed, store
from engine.storage.scribe import Manuscript, Scribe
from engine.storage.sitting import Sitting
from engine.storage.trust import name_folder
from engine.storage.writing import finish_writing, holding, sweep_drafts, write_later

MOST_AUTOSAVES = 10


def autosave(sitting: Sitting, scribe: Scribe | None = None) -> Path:
    """Beyond `MOST_AUTOSAVES`, finished games go first, then the oldest.

    A branch never pushes out the game that it came from.
    """
    finish_writing()
    sitting.is_unsaved = True
    path = _errand(sitting, scribe or Scribe(sitting.match))()
    sitting.is_unsaved = False
    return path


def autosave_later(sitting: Sitting, scribe: Scribe) -> Future[Path]:
    """Of the game as it stands now. It is quick if the scribe has caught up."""
    return write_later(_errand(sitting, scribe))


def discard_autosave(slot: str) -> None:
    finish_writing()
    _discard(autosave_path(saves_folder(), slot))


def _errand(sitting: Sitting, scribe: Scribe) -> Callable[[], Path]:
    manuscript = scribe.manuscript(sitting, name_folder(sitting.folder))
    return partial(_write, sitting, manuscript, saves_folder(), lineage(sitting.match.log).parent)


def _write(sitting: Sitting, manuscript: Manuscript, folder: Path, parent: str) -> Path:
    """This may be on another thread, so it leaves the match alone and runs no script."""
    content = manuscript.content()
    if sitting.file is not None:
        with holding(sitting.file.parent):
            store(content, sitting.file, is_well_formed)
    with holding(folder):
        if is_changed(autosave_path(folder, sitting.slot)):
            # Another copy of the program is playing on from the same save, and keeps that file.
            sitting.slot = token_hex(4)
        path = autosave_path(folder, sitting.slot)
        is_new = not is_file(path)
        store(content, path, is_well_formed)
        if is_new:
            _make_room(folder, (path, autosave_path(folder, parent)))
    return sitting.file or path


def _make_room(folder: Path, kept: tuple[Path, ...]) -> None:
    others = [save for save in saves_in(folder, "autosave-*.json") if save.is_autosave]
    others = [save for save in others if save.path not in kept]
    for old in sorted(others, key=lambda save: save.finished)[MOST_AUTOSAVES - 1 :]:
        _discard(old.path)
    sweep_drafts(folder)


def _discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
        backup_path(path).unlink()
