"""Where a thrown stone comes down, what its template covers, and how a machine misfires."""

from enum import Enum, auto
from typing import NamedTuple

from engine.core.dice import D6
from engine.core.game import Game
from engine.core.marks import Line, Mark, Ring, inches
from engine.core.units import Stand, Unit
from engine.rules.common.rolls import artillery_die, scatter_die
from engine.table.geometry import TOUCH, Inches, Point
from engine.table.shapes import Shape


def stands_under(unit: Unit, area: Shape) -> list[Stand]:
    return [stand for stand in unit.stands if area.touches(stand.base)]


def units_beneath(game: Game, area: Shape) -> list[Unit]:
    """With any that have only their platform under it."""
    return [
        unit
        for unit in game.units_near(area, TOUCH)
        if area.touches(unit.hull) and (unit.platform is not None or stands_under(unit, area))
    ]


class Misfire(Enum):
    WRECKED = auto()
    JAMMED = auto()
    """It loses its next shot too."""
    HARMLESS = auto()


MISFIRE_CHARTS = {"black powder": (2, 4), "stone thrower": (1, 3)}
"""The highest roll that wrecks the machine, and the highest that jams it."""


def roll_misfire(game: Game, chart: str) -> Misfire:
    (wrecked, jammed), result = MISFIRE_CHARTS[chart], game.roll(D6, "misfire")
    if result <= wrecked:
        return Misfire.WRECKED
    return Misfire.JAMMED if result <= jammed else Misfire.HARMLESS


class Fall(NamedTuple):
    centre: Point
    radius: Inches
    scattered: Inches
    blind_skill: int | None = None
    """The crew's, if a Hit drifted because they could not see the spot."""

    @property
    def area(self) -> Shape:
        return Shape.disc(self.centre, self.radius)

    @property
    def detail(self) -> str:
        if not self.scattered:
            return "on target"
        blind = f", as a Hit out of the crew's sight drifts the distance less BS {self.blind_skill}"
        return f"scatters {inches(self.scattered)}" + blind * (self.blind_skill is not None)

    def marks(self, thrown_from: Point) -> tuple[Mark, ...]:
        return Line((thrown_from, self.centre), "accent"), Ring(
            self.centre, self.radius, "illegal", True
        )


def throw_stone(
    game: Game, spot: Point, template: Inches, blind_skill: int | None = None
) -> Fall | None:
    """Roll the scatter and artillery dice. None is a misfire.

    Thrown blind, even a Hit drifts by the artillery die less the crew's skill.
    """
    on_target, direction = scatter_die(game)
    if (distance := artillery_die(game, "distance")) is None:
        return None
    if on_target:
        distance = 0 if blind_skill is None else max(0, distance - blind_skill)
    centre = spot.towards(direction, distance)
    return Fall(centre, template / 2, distance, blind_skill if on_target else None)
