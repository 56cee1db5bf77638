"""The way that a charger takes into contact."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice

from engine.core.game import Game
from engine.core.units import Unit, UnitId
from engine.rules.skirmish.ground import (
    LOW_OBSTACLES,
    are_in_contact,
    bases_of,
    crowding,
    disc_of,
    going_for,
    ground_for,
)
from engine.rules.skirmish.walker import LEEWAY, Walker
from engine.table.discs import Disc
from engine.table.geometry import TOUCH, Degrees, Inches, Point
from engine.table.paths import either_side
from engine.table.wayfinding import Going
from engine.table.ways import Way

ROUND_THE_BASE = 15
"""Degrees between the places that are tried for coming into contact."""
REACHES_OVER = (0.0, 0.45, 0.9)
"""Inches short of touching, for a target behind a low obstacle."""
WAYS_TRIED = 4


class Charger(Walker):
    """Ruling: a charger goes by the most direct way, whatever risks lie on it."""

    @cached_property
    def going(self) -> Going:
        return going_for(self.game, replace(ground_for(self.game, self.unit), triggers=()))

    @property
    def reach(self) -> Inches:
        return 2 * self.pace

    def falls_short(self, way: Way) -> bool:
        return self.going.cost(way) > self.reach + LEEWAY

    def way_into_contact(self, target: Unit) -> Way | None:
        """None if there is no room beside the target, or no way there that is short enough."""
        return self.game.worked_out(_way_into_contact, self.unit.id, target.id)

    def find_a_way(self, target: Unit) -> Way | None:
        centre, radius = disc_of(target)
        within = self.reach + LEEWAY
        to_his_feet = within + radius + disc_of(self.unit).radius + max(REACHES_OVER)
        approach = self.going.find(self.start, self.going.nearest(centre), within=to_his_feet)
        if approach is None:
            return None
        beside = radius + 2 * disc_of(self.unit).radius + max(REACHES_OVER) + TOUCH
        bases = self.game.worked_out(bases_of, None)
        neighbours = [unit for unit, (at, size) in bases if centre.distance(at) - size <= beside]
        spots = (
            spot
            for spot in self._spots_round(target, centre.bearing(approach[-2]))
            if self.start.distance(spot) <= within and self._has_room(spot, target, neighbours)
        )
        ways = (self.way_to(spot, within) for spot in islice(spots, WAYS_TRIED))
        return next(filter(None, ways), None)

    def _spots_round(self, target: Unit, bearing: Degrees) -> Iterator[Point]:
        centre, radius = disc_of(target)
        shortfalls = REACHES_OVER if self.game.table.of(*LOW_OBSTACLES) else (0.0,)
        for turn in either_side(180, ROUND_THE_BASE):
            for short in shortfalls:
                yield centre.towards(bearing + turn, radius + disc_of(self.unit).radius + short)

    def _has_room(self, spot: Point, target: Unit, neighbours: list[Unit]) -> bool:
        game = self.game
        return (
            self.going.holds(spot)
            and are_in_contact(game, Disc(spot, disc_of(self.unit).radius), disc_of(target))
            and crowding(game, self.unit, spot, neighbours, apart=0) is None
        )


def _way_into_contact(game: Game, unit_id: UnitId, target_id: UnitId) -> Way | None:
    return Charger(game, game.unit(unit_id)).find_a_way(game.unit(target_id))
