"""The record of a game: everything that happened, with its rule, its dice and a sentence."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import with_config

from engine.core.dice import Roll
from engine.core.marks import Mark
from engine.core.state import State
from engine.core.units import SideId, UnitId
from engine.table.data import STRICT
from engine.table.geometry import Pose


@with_config(STRICT)
@dataclass(frozen=True, slots=True)
class LogEntry:
    turn: int
    side: SideId
    """Whose turn it was."""
    phase: str
    rule: str
    text: str
    detail: str = ""
    """The working: "hit 5+, wound 4+"."""
    actor: SideId | None = None
    """The side that it is about."""
    rolls: tuple[Roll, ...] = ()
    fields: dict[str, Any] = field(default_factory=dict)
    """Its event's own fields."""
    paths: dict[UnitId, tuple[Pose, ...]] = field(default_factory=dict)
    """The way that each unit went, at even intervals, where a straight slide would mislead."""
    marks: tuple[Mark, ...] = ()
    event: str = ""
    """The saved name of its event's class."""

    @property
    def is_umpires(self) -> bool:
        return self.rule.startswith("umpire.")

    @property
    def dice(self) -> list[int]:
        return [face for roll in self.rolls for face in roll.faces]


@dataclass(frozen=True, slots=True)
class Moment:
    """An entry, and the table as it stood just then. Animations run from one to the next."""

    entry: LogEntry
    state: State
    subject: UnitId | None = None
    """The unit that the entry is about, which in an attack is the attacker."""
