"""The saves in a folder, as a list tells of them. It runs no script."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from engine.errors import BadInput
from engine.storage.files import is_file
from engine.storage.glancing import summary_in
from engine.storage.home import saves_folder
from engine.storage.save_format import Unusable
from engine.storage.saves import AUTOSAVE, backup_path
from engine.storage.writing import finish_writing


@dataclass(frozen=True, slots=True)
class SaveSummary:
    path: Path
    when: datetime
    title: str
    turn: int = 0
    side: str = ""
    phase: str = ""
    finished: bool = False
    damaged: bool = False
    clock: str = ""
    seed: int | None = None
    branch: str = ""
    players: tuple[tuple[str, str], ...] = ()
    is_outlived: bool = False
    """Its game has since been played to the end."""

    @property
    def is_autosave(self) -> bool:
        return AUTOSAVE.fullmatch(self.path.name) is not None


def list_saves() -> list[SaveSummary]:
    """The newest first."""
    finish_writing()
    return saves_in(saves_folder())


def saves_in(folder: Path, pattern: str = "*.json") -> list[SaveSummary]:
    summaries = []
    for path in sorted(folder.glob(pattern)):
        with suppress(OSError):
            summaries.append(_summary(path))
    summaries.sort(key=lambda save: save.when, reverse=True)
    ended = set()
    for index, save in enumerate(summaries):
        if save.finished and save.seed is not None:
            ended.add((save.title, save.seed, save.branch))
        elif (save.title, save.seed, save.branch) in ended:
            summaries[index] = replace(save, is_outlived=True)
    return summaries


def latest_save() -> SaveSummary | None:
    """For Continue: the newest unfinished game. Opening a damaged one offers its backup."""
    for save in list_saves():
        is_over = save.finished or save.is_outlived
        if not is_over and (not save.damaged or is_file(backup_path(save.path))):
            return save
    return None


def _summary(path: Path) -> SaveSummary:
    when = datetime.fromtimestamp(path.stat().st_mtime)
    try:
        told = summary_in(path)
    except (Unusable, BadInput):
        return SaveSummary(path, when, path.stem, damaged=True)
    return SaveSummary(
        path,
        when,
        told.title,
        told.turn,
        told.side,
        told.phase,
        told.finished,
        clock=told.clock,
        seed=told.seed,
        branch=told.branch,
        players=told.players,
    )
