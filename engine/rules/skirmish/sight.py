"""Who can see whom, and what cover they have."""

from enum import IntEnum

from engine.core.game import Game
from engine.core.units import Unit
from engine.rules.skirmish.ground import ARMS_LENGTH, bases_of, disc_of, stands_in
from engine.rules.skirmish.status import Crews, has_fallen
from engine.table.discs import Disc
from engine.table.geometry import Inches, Point
from engine.table.outlines import spans_in
from engine.table.shapes import Shape
from engine.table.terrain import Terrain

THICK_WOOD: Inches = 2
EDGE_ON = 0.9
"""How near to the rim of a base the outer lines of sight pass, as a share of its radius."""


class View(IntEnum):
    """The first three are also what each takes off a roll to hit."""

    CLEAR = 0
    SOFT_COVER = 1
    HARD_COVER = 2
    BLOCKED = 3


def _depth(area: Shape, start: Point, end: Point) -> Inches:
    return sum(far - near for near, far in spans_in(area, start, end))


def _through_terrain(game: Game, unit: Unit, eye: Point, point: Point) -> View:
    view, wood, reach = View.CLEAR, 0.0, disc_of(unit).radius + ARMS_LENGTH
    for feature in game.table.of(
        Terrain.BUILDING, Terrain.HILL, Terrain.WOOD, Terrain.WALL, Terrain.FENCE
    ):
        if not (depth := _depth(feature.shape, eye, point)):
            continue
        if feature.kind is Terrain.BUILDING:
            return View.BLOCKED
        if feature.kind is Terrain.HILL:
            if not (feature.shape.holds(eye) or feature.shape.holds(point)):
                return View.BLOCKED
        elif feature.kind is Terrain.WOOD:
            wood += depth
            from_within = feature.shape.holds(eye) and not feature.shape.holds(point)
            view = max(view, View.CLEAR if from_within else View.SOFT_COVER)
        elif Shape.spot(eye).gap(feature.shape) > reach:
            view = max(view, View.HARD_COVER if feature.kind is Terrain.WALL else View.SOFT_COVER)
    return View.BLOCKED if wood > THICK_WOOD else view


def _in_the_way(game: Game, unit: Unit, target: Unit) -> list[Disc]:
    """Ruling: the fallen do not block sight, nor does a crew block sight to or from its machine."""
    ends, eye, (centre, radius) = (unit.id, target.id), disc_of(unit).centre, disc_of(target)
    return [
        disc
        for other, disc in game.worked_out(bases_of, None)
        if disc.is_near(eye, centre, radius)
        and other.id not in ends
        and not has_fallen(other)
        and ((crews := other.status(Crews)) is None or crews.machine not in ends)
    ]


def view_of(game: Game, unit: Unit, target: Unit) -> View:
    """The best of three lines, to the middle and each side of the target's base.

    Ruling: models do not block the sight of one who is on a hill, or of one who looks up at it;
    nor does a wood or a wall give cover against a model that is shooting out from it.
    """
    eye, (centre, radius) = disc_of(unit).centre, disc_of(target)
    overlooks = stands_in(game, unit, Terrain.HILL) or stands_in(game, target, Terrain.HILL)
    crowd = [] if overlooks else _in_the_way(game, unit, target)
    across, best = eye.bearing(centre) + 90, View.BLOCKED
    for offset in (0, EDGE_ON, -EDGE_ON):
        point = centre.towards(across, radius * offset)
        if best is not View.CLEAR and not any(disc.crosses(eye, point) for disc in crowd):
            best = min(best, _through_terrain(game, unit, eye, point))
    return max(best, View.SOFT_COVER) if stands_in(game, target, Terrain.WOOD) else best
