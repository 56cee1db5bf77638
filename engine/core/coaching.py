"""What a scenario would tell a player who is learning. The window shows one tip at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from engine.core.decisions import Decision
from engine.core.log import LogEntry
from engine.core.records import Query
from engine.core.units import Unit, UnitId
from engine.table.geometry import Point

Gesture = Literal["next", "zoom", "pan", "fit", "hover", "undo", "rule"]
"""What a player can do that leaves no trace in the game. "hover" is over the tip's own unit."""
Part = Literal["main button", "undo", "hint", "phases", "standing", "card", "log"]


@dataclass(frozen=True, slots=True)
class Tip:
    key: str
    """Once the player has skipped it or made its gesture, no tip with this key is shown."""
    title: str
    text: str
    at: Unit | Point | Part | None = None
    """What it points at, on the table or in the window."""
    to: Unit | Point | None = None
    """Where to drag that, or what to click next."""
    until: Gesture | None = None
    """Without one, it stays for as long as the scenario gives it."""


class Coaching(Query):
    """Asked again whenever any of its fields, or the game, has changed."""

    decision: Decision | None
    """What a person may answer now. None in a playback, the computer's turn, and at the end."""
    log: Sequence[LogEntry]
    """As far as it has been shown."""
    selected: UnitId | None = None
    passed: frozenset[str] = frozenset()
    """The keys of the tips that are done with."""
    tips: tuple[Tip, ...] = ()
    """The first that has not been passed is shown."""

    def adding(self, *tips: Tip) -> Self:
        return replace(self, tips=(*self.tips, *tips))
