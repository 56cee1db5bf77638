"""How far one model can get, and by what way."""

from collections.abc import Sequence
from functools import cached_property
from math import dist, inf
from typing import NamedTuple

from engine.core.game import Game
from engine.core.units import SideId, Unit
from engine.rules.common.equipment import movement_of
from engine.rules.skirmish.ground import OVER_A_WALL, crowding, disc_of, going_for, ground_for
from engine.rules.skirmish.queries import MayMove, MayRun, Pace
from engine.rules.skirmish.status import Moved
from engine.rules.skirmish.walking import pose_after
from engine.table.discs import Disc
from engine.table.geometry import TOUCH, Inches, Point
from engine.table.paths import furthest
from engine.table.shapes import Shape
from engine.table.wayfinding import Going
from engine.table.ways import Way, entry_into, length_of, split

RUN_NOTCH: Inches = 0.6
"""A drag this little past a model's Movement stops there, so that nobody runs by accident."""
BACK_OFF: Inches = 0.15
LEEWAY: Inches = 0.05


class Plan(NamedTuple):
    unit: Unit
    way: Way
    cost: Inches
    runs: bool
    leaves: bool = False
    """It ends off the table."""

    @property
    def is_slowed(self) -> bool:
        return self.cost > length_of(self.way) + BACK_OFF

    @property
    def ghost(self) -> Unit:
        return self.unit.at(pose_after(self.unit, self.way))


def movement(game: Game, unit: Unit) -> Inches:
    return game.adjusted(Pace(unit, movement_of(unit.troop))).inches


def _room_round(game: Game, side: SideId, radius: Inches) -> tuple[Disc, ...]:
    return tuple(Disc(centre, size + radius) for centre, size in map(disc_of, game.units(side)))


class Walker:
    """One model's movement.

    Ruling: friends make way for it, but enemies do not.
    Ruling: it may move in several legs, and has run once they add up to more than its Movement.
    """

    def __init__(self, game: Game, unit: Unit) -> None:
        self.game, self.unit, self.start = game, unit, disc_of(unit).centre
        self.spent = (unit.status(Moved) or Moved()).spent
        self.pace = movement(game, unit)

    @cached_property
    def going(self) -> Going:
        return going_for(self.game, ground_for(self.game, self.unit))

    @cached_property
    def exits(self) -> list[Shape]:
        return [t.area for t in ground_for(self.game, self.unit).triggers if t.is_exit]

    def leaves_by(self, way: Way) -> bool:
        return any(area.holds(way[-1]) or entry_into(area, way) is not None for area in self.exits)

    @cached_property
    def run_refusal(self) -> str | None:
        return self.game.refusal(MayRun(self.unit))

    @property
    def walk_left(self) -> Inches:
        return max(0.0, self.pace - self.spent)

    @property
    def inches_left(self) -> Inches:
        return self.walk_left if self.run_refusal else max(0.0, 2 * self.pace - self.spent)

    @property
    def immobility(self) -> str | None:
        """Why it cannot move now."""
        if reason := self.game.refusal(MayMove(self.unit)):
            return reason
        is_spent = self.walk_left < BACK_OFF and self.inches_left < BACK_OFF
        return "It has no movement left." if is_spent else None

    @cached_property
    def enemies(self) -> tuple[Disc, ...]:
        """The room round each that the middle of its base must keep out of."""
        side = self.game.opponent(self.unit.side)
        return self.game.worked_out(_room_round, side, disc_of(self.unit).radius)

    def way_to(self, goal: Point, within: Inches = inf) -> Way | None:
        return self.going.find(self.start, goal, self.enemies, within)

    def along(self, way: Way) -> Plan:
        cost = self.going.cost(way)
        return Plan(self.unit, way, cost, cost > self.walk_left + LEEWAY, self.leaves_by(way))

    def short_of_crowds(self, way: Way, others: Sequence[Unit]) -> Way | None:
        """As much of a way as ends on free ground, or else off the table."""
        if self.leaves_by(way):
            return way
        length, radius = length_of(way), disc_of(self.unit).radius
        bases = [(other, disc_of(other)) for other in others if other.id != self.unit.id]
        while length > LEEWAY:
            shorter = split(way, length)[0]
            end = shorter[-1]
            gaps = [dist(end, at) - size - radius for _, (at, size) in bases]
            overlap = -min(gaps, default=inf)
            near = (base[0] for base, room in zip(bases, gaps, strict=True) if room <= OVER_A_WALL)
            if overlap < TOUCH and crowding(self.game, self.unit, end, near) is None:
                return shorter
            length -= max(overlap, BACK_OFF)
        return None

    def towards(self, goal: Point) -> Way:
        """As far as it can get. With no way there, it goes straight until something stops it."""
        goal = self._short_of_enemies(self.going.nearest(goal))
        way = self.way_to(goal) or self._straight_at(goal)
        just_over = self.walk_left > TOUCH and self.going.cost(way) < self.walk_left + RUN_NOTCH
        walked = self.going.cut(way, self.walk_left)
        stops = just_over and self.leaves_by(walked) == self.leaves_by(way)
        return walked if stops else self.going.cut(way, self.inches_left)

    def _short_of_enemies(self, goal: Point) -> Point:
        while goal.distance(self.start) > BACK_OFF and any(
            goal.distance(disc.centre) < disc.radius for disc in self.enemies
        ):
            goal = goal.towards(goal.bearing(self.start), BACK_OFF)
        return goal

    def _straight_at(self, goal: Point) -> Way:
        start, direction = self.start, self.start.bearing(goal)

        def is_open(distance: Inches) -> bool:
            end = start.towards(direction, distance)
            blocked = any(disc.crosses(start, end) for disc in self.enemies)
            return not blocked and self.going.is_clear(start, end)

        return start, start.towards(direction, furthest(start.distance(goal), is_open))
