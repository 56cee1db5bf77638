"""Where an objective lies."""

from functools import lru_cache

from shapely import Polygon, get_parts
from shapely.ops import polylabel

from engine.core.game import Game
from engine.core.terms import Objective
from engine.table.discs import Disc
from engine.table.geometry import Inches, Point
from engine.table.shapes import Shape

WELL_INSIDE: Inches = 1.5
NEARLY = 0.8
"""The middle of a zone serves as its heart if it has this share of the most room."""


def ground_of(game: Game, objective: Objective) -> Shape:
    """The part of its zone that is on the table."""
    return _on_the_table(game.table.zone(objective.zone), game.table.shape)


@lru_cache(maxsize=64)
def _on_the_table(zone: Shape, table: Shape) -> Shape:
    return zone.shared(table)


@lru_cache(maxsize=64)
def heart_of(ground: Shape) -> Disc:
    """A large circle inside it. The middle of a bent zone may lie outside."""
    parts = (part for part in get_parts(ground.geometry) if isinstance(part, Polygon))
    area = max(parts, key=lambda part: part.area)
    spot, middle = polylabel(area, tolerance=0.1), area.centroid
    room = area.boundary.distance
    if area.contains(middle) and room(middle) >= NEARLY * room(spot):
        spot = middle
    return Disc(Point(spot.x, spot.y), room(spot))


def way_into(ground: Shape, start: Point) -> Point:
    """The nearest spot that is well inside it."""
    return _core(ground).nearest(Shape.spot(start))[0]


@lru_cache(maxsize=64)
def _core(ground: Shape) -> Shape:
    return ground.grown(-min(WELL_INSIDE, heart_of(ground).radius / 2))
