"""The next point to make for, on a way that goes round water and whatever else will not move."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import shapely

from engine.armies.troops import TroopType
from engine.bots.regiments.boxes import Box
from engine.core.game import Game
from engine.core.units import Unit
from engine.rules.regiments.hazards import SKIRMISHERS
from engine.rules.regiments.seventh.edition import SEVENTH_EDITION
from engine.table.geometry import Degrees, Inches, Point, turn_between
from engine.table.shapes import Shape
from engine.table.terrain import Table, Terrain
from engine.table.wayfinding import Going

ELBOW_ROOM: Inches = 1.3
ABEAM: Degrees = 110
AT_HAND: Inches = 1.5
"""A corner this near is as good as turned."""


@lru_cache(maxsize=32)
def _shores(whole: Shape, water: Shape, clearance: int) -> list[Going]:
    """Each separate stretch of ground that is this far from the water."""
    parts = shapely.get_parts(whole.without(water.grown(clearance)).geometry)
    return [Going(Shape(part), Shape.union(())) for part in parts if not part.is_empty]


def bad_going(game: Game, unit: Unit) -> tuple[Terrain, ...]:
    """The kinds of ground that are worth going round: they would slow the unit, or hurt it."""
    if game.has_rule(unit, SKIRMISHERS):
        return ()
    rides = unit.troop.is_mounted or unit.troop.type is TroopType.CHARIOT
    is_slowed = SEVENTH_EDITION[0] in game.rules.modules
    return (Terrain.MARSH, Terrain.WOOD) if rides or is_slowed else (Terrain.MARSH,)


def by_land(table: Table, box: Box, goal: Point) -> Point:
    """The next point on a dry way to a goal, or to the nearest shore."""
    here, water = box.centre, table.water
    if water.is_empty or water.holds(here) or not Shape.line(here, goal).overlaps(water):
        return goal
    if not (shores := _shores(table.shape, water, ceil(box.half_width))):
        return here
    ground = min(shores, key=lambda shore: shore.nearest(here).distance(here))
    if (way := ground.find(here, ground.nearest(goal))) is None:
        return here
    return next((point for point in way if point.distance(here) > AT_HAND), way[-1])


class Way(NamedTuple):
    """To a point, perhaps by the corner of something."""

    corner: Point
    end: Point
    round: tuple[Box, ...] = ()

    def next_point(self, box: Box) -> Point:
        """For a unit that has come this far."""
        here, width = box.centre, box.half_width
        is_hidden = any(solid.is_across(here, self.end, width) for solid in self.round)
        return self.corner if is_hidden else self.end

    def length_from(self, box: Box) -> Inches:
        point = self.next_point(box)
        return box.centre.distance(point) + point.distance(self.end)


def round_the_corner(table: Table, box: Box, goal: Point, solids: Sequence[Box]) -> Way:
    """Straight there or, if something solid is in the way, by the best corner of that."""
    here, width = box.centre, box.half_width
    blocking = [
        solid
        for solid in solids
        if solid.is_across(here, goal, width) and not solid.is_across(goal, goal.towards(0, 1), 1)
    ]
    if not blocking:
        return Way(goal, goal)
    first = min(blocking, key=box.gap)
    way = here.bearing(goal)
    turns = {
        corner: turn_between(way, here.bearing(corner))
        for corner in first.corners(width + ELBOW_ROOM)
        if corner.distance(here) > AT_HAND + box.half_depth
    }
    ahead = [corner for corner, turn in turns.items() if abs(turn) < ABEAM]
    widest = (pick(ahead, key=turns.__getitem__) for pick in (min, max) if ahead)
    open_sides = (
        corner
        for corner in widest
        if width < corner.x < table.width - width
        and width < corner.y < table.depth - width
        and (table.water.is_empty or not table.water.holds(corner))
    )

    def length(corner: Point) -> Inches:
        return here.distance(corner) + corner.distance(goal) + width * box.turn_to(corner)

    return Way(min(open_sides, key=length, default=goal), goal, (first,))
