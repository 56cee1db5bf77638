"""What a scenario tells computer players: where to go, what to strike, and what to answer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from engine.core.decisions import Answer, Decision
from engine.core.records import Query
from engine.core.units import SideId, Unit, UnitId
from engine.table.geometry import Degrees, Inches, Point

if TYPE_CHECKING:
    from engine.core.game import Game

Advice: TypeAlias = Iterable[Answer | None]
"""Answers, the best first. Illegal ones are passed over, and None is a pause in long work."""
Adviser: TypeAlias = Callable[["Game", Decision], Advice]


@dataclass(frozen=True, slots=True)
class Goal:
    """A place to reach and then to hold."""

    at: Point
    within: Inches
    worth: float
    """In army points: about as many as the side should send there."""
    units: tuple[UnitId, ...] = ()
    """Those that it is meant for, if not for any."""
    facing: Degrees | None = None
    """The way for a regiment to face there, if not at the nearest enemy."""
    is_urgent: bool = False
    """Regiments and squads then stop neither to shoot nor to pick a fight on the way."""

    def presses(self, unit: Unit) -> bool:
        return self.is_urgent and unit.centre.distance(self.at) > self.within


class Goals(Query):
    """A side without goals seeks out the enemy."""

    side: SideId
    goals: tuple[Goal, ...] = ()


class Worth(Query):
    """What destroying a unit is worth to its enemies: at first, the points of what is left."""

    unit: Unit
    points: float


class Prospects(Query):
    """How well a side stands: at first, its units' worth less the enemy's."""

    side: SideId
    points: float


def goals_of(game: "Game", side: SideId) -> tuple[Goal, ...]:
    return game.adjusted(Goals(side)).goals


def worth_of(game: "Game", unit: Unit) -> float:
    return game.adjusted_for(unit, _face_value).points


def _face_value(unit: Unit) -> Worth:
    return Worth(unit, unit.points_left)


def prospects_of(game: "Game", side: SideId) -> float:
    lead = sum(worth_of(game, unit) * (1 if unit.side == side else -1) for unit in game.units())
    return game.adjusted(Prospects(side, lead)).points
