"""A point at which a game rests, from which it can be taken up again."""

from dataclasses import dataclass, replace

from engine.core.runner import Journal
from engine.core.state import State


@dataclass(frozen=True, slots=True)
class Bookmark:
    """The state before the current step, what the step was told, and the result."""

    checkpoint: State
    journal: Journal
    state: State
    rule: str
    """Of the decision that is waiting, or "" after the verdict."""


def skipping_step(bookmark: Bookmark) -> State:
    """A checkpoint that keeps the table as it was saved, without the rest of the current step."""
    return replace(bookmark.state, agenda=bookmark.checkpoint.agenda[1:])
