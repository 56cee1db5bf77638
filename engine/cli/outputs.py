"""Keeps a slip in the name of a file to write from destroying somebody's work."""

from pathlib import Path

from engine.campaigns.ledger import is_campaign
from engine.errors import BadInput
from engine.storage.files import is_file
from engine.storage.glancing import holds_a_game

HAND_WRITTEN = (".toml", ".py")


def check_output(path: Path | None, what: str, may_replace: str = "") -> None:
    """`may_replace` is the ending of the one kind of work, if any, that it is itself."""
    if path is not None and is_file(path) and (held := _work_in(path, may_replace)):
        raise BadInput(f"{path}: the {what} would overwrite {held}. Give it a name of its own.")


def _work_in(path: Path, may_replace: str) -> str:
    if is_campaign(path):
        return "a campaign"
    if holds_a_game(path):
        return "" if may_replace == ".json" else "the save"
    is_guarded = path.suffix.lower() in HAND_WRITTEN and path.suffix.lower() != may_replace
    return "an army or part of a scenario" if is_guarded else ""
