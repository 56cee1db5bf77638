"""Saving and opening games, with backups."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal

from engine.bots.players import ELSEWHERE
from engine.core.bookmark import Bookmark, skipping_step
from engine.core.log import LogEntry
from engine.core.match import Match
from engine.core.rules import Rules
from engine.errors import BadInput, ReplayDiffers
from engine.storage.files import LARGEST_FILE, is_file, read_bytes, too_big
from engine.storage.home import saves_folder
from engine.storage.save_format import SaveFile, Unusable, is_too_new, read_bookmark, read_save
from engine.storage.scenarios import ScenarioFolder, load_rules
from engine.storage.scribe import encode
from engine.storage.sitting import Sitting
from engine.storage.trust import name_folder, trusted_folder
from engine.storage.writing import finish_writing, holding, keep_beside, write_atomically

OnChange = Literal["restart", "skip"]
LONGEST_NAME = 60
AUTOSAVE = re.compile(r"autosave-([0-9a-f]{8})\.json")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)

_last_seen: dict[Path, bytes] = {}
"""A digest of each sound save as this process read or wrote it, to spare checking it again."""


class DamagedSave(BadInput):
    """A file that cannot be opened as a save. `backup` is its last good copy, if there is one."""

    def __init__(self, path: Path, cause: str, backup: Path | None) -> None:
        offer = "" if backup is None else f" You can open its backup instead: {backup}"
        super().__init__(f"{path} {cause}.{offer}")
        self.backup = backup


class StepChanged(BadInput):
    """The action in progress no longer plays out as it was saved. Open it with `on_change`."""


def save_game(sitting: Sitting, path: Path) -> None:
    finish_writing()
    content = encode(sitting, name_folder(sitting.folder))
    with holding(path.parent):
        store(content, path, _is_good)
    sitting.is_unsaved = False


def store(content: bytes, path: Path, is_sound: Callable[[Path], bool]) -> None:
    """Write a save. What was there becomes its backup, unless it was damaged."""
    if len(content) > LARGEST_FILE:
        raise BadInput(f"{path} cannot be written: the game {too_big(LARGEST_FILE)}.")
    if is_file(path):
        old = read_bytes(path)
        if _last_seen.get(path.absolute()) == _digest(old) or is_sound(path):
            write_atomically(backup_path(path), old)
        elif is_too_new(old):
            keep_beside(path, old)
    write_atomically(path, content)
    _last_seen[path.absolute()] = _digest(content)


def is_changed(path: Path) -> bool:
    """By another program, since this one opened or wrote it."""
    seen = _last_seen.get(path.absolute())
    return seen is not None and is_file(path) and seen != _digest(read_bytes(path))


def _digest(content: bytes) -> bytes:
    """Unlike `hash`, it lets the window's thread run meanwhile."""
    return sha256(content).digest()


def load_game(
    path: Path, on_change: OnChange | None = None, folder: ScenarioFolder | None = None
) -> Sitting:
    """Open a save. `folder` is for one whose scenario has moved, or has not been played here."""
    finish_writing()
    with _offering_backup(path):
        saved = read_save(raw := read_bytes(path))
        folder = folder or _folder_of(saved, path)
        rules = load_rules(folder, saved.setup)
        bookmark = read_bookmark(saved, rules)
    try:
        match = Match(saved.setup, rules, bookmark, saved.log, saved.history)
    except ReplayDiffers as error:
        if on_change is None:
            raise StepChanged(
                f"{path} was saved in the middle of an action that no longer plays out the same "
                "way: the rules or the file have changed."
            ) from error
        match = _after_change(saved, rules, bookmark, on_change)
    _last_seen[path.absolute()] = _digest(raw)
    sitting = Sitting(folder, match, saved.players, tips_passed=frozenset(saved.tips_passed))
    sitting.origins = (path.absolute(), *([Path(saved.kept_at)] if saved.kept_at else []))
    if own := AUTOSAVE.match(path.name):
        sitting.slot = own[1]
    elif ELSEWHERE in saved.players.values():
        # Each file that arrives is the same game, and must not push out other games' autosaves.
        game = saved.summary.title, saved.setup.seed, saved.summary.branch, saved.players
        slot = _digest(ascii(game).encode()).hex()[:8]
        if not goes_further(autosave_path(saves_folder(), slot), match):
            sitting.slot = slot
    return sitting


def _folder_of(saved: SaveFile, path: Path) -> ScenarioFolder:
    return trusted_folder(saved.folder, saved.setup.scenario.id, path)


def goes_further(path: Path, match: Match) -> bool:
    """Whether a save holds more play than a match, such as one from an old e-mail."""
    with suppress(Unusable, BadInput):
        decisions = read_save(read_bytes(path)).bookmark.state.get("decisions")
        return isinstance(decisions, int) and decisions > match.state.decisions
    return False


def autosave_path(folder: Path, slot: str) -> Path:
    return folder / f"autosave-{slot}.json"


def save_path(name: str) -> Path:
    """A file in the saves folder for a name that a player typed, safe on every system."""
    stem = re.sub(r"[^\w .,'()&+!-]", "-", name.strip().removesuffix(".json"))
    stem = stem[:LONGEST_NAME].strip(" .-")
    if not stem:
        raise BadInput("Give the save a name with a letter or a number in it.")
    if _WINDOWS_DEVICE.fullmatch(stem) or AUTOSAVE.match(f"{stem}.json"):
        stem = f"_{stem}"
    return saves_folder() / f"{stem}.json"


def backup_path(path: Path) -> Path:
    return Path(f"{path}.bak")


@contextmanager
def _offering_backup(path: Path) -> Iterator[None]:
    try:
        yield
    except Unusable as cause:
        backup = backup_path(path)
        raise DamagedSave(path, str(cause), backup if _is_good(backup) else None) from None


def is_well_formed(path: Path) -> bool:
    """As far as can be told without its scripts."""
    try:
        read_save(read_bytes(path))
    except (Unusable, BadInput):
        return False
    return True


def _is_good(path: Path) -> bool:
    try:
        saved = read_save(read_bytes(path))
    except (Unusable, BadInput):
        return False
    try:
        read_bookmark(saved, load_rules(_folder_of(saved, path), saved.setup))
    except Unusable:
        return False
    except BadInput:
        return True  # Its scenario is missing or broken, which is no fault of the save's.
    return True


def _after_change(saved: SaveFile, rules: Rules, bookmark: Bookmark, choice: OnChange) -> Match:
    restarts = choice == "restart"
    state = bookmark.checkpoint if restarts else skipping_step(bookmark)
    outcome = "starts again" if restarts else "is left where it stood"
    text = f"The rules have changed since the save, so the action in progress {outcome}"
    note = LogEntry(state.turn, state.side, state.phase, "game.resume", text)
    return Match(saved.setup, rules, state, (*saved.log, note), saved.history)
