"""Where a model can stand and go, and whom it is touching."""

from collections.abc import Iterable
from functools import lru_cache
from math import dist

from engine.core.game import Game
from engine.core.units import SideId, Unit
from engine.core.units import disc_of as disc_of
from engine.rules.skirmish.forces import is_machine
from engine.rules.skirmish.queries import Ground
from engine.table.discs import Disc
from engine.table.geometry import TOUCH, Degrees, Inches, Point, Pose
from engine.table.shapes import Shape
from engine.table.terrain import Terrain
from engine.table.wayfinding import Going

DIFFICULT = (Terrain.WOOD, Terrain.MARSH)
LOW_OBSTACLES = (Terrain.WALL, Terrain.FENCE)
FOOTING: Inches = 0.4
"""Ruling: a base may overhang deep water, so long as its middle is this far from the edge."""
ARMS_LENGTH: Inches = 0.5
"""Ruling: only a charge ends nearer than this to an enemy."""
OVER_A_WALL: Inches = 1.0


def gap(one: Unit, other: Unit) -> Inches:
    (here, radius), (there, other_radius) = disc_of(one), disc_of(other)
    return dist(here, there) - radius - other_radius


def is_within(inches: Inches, one: Unit, other: Unit) -> bool:
    return gap(one, other) <= inches + TOUCH


def is_beside(unit: Unit, area: Shape, inches: Inches) -> bool:
    (x, y), radius = disc_of(unit)
    (west, south, east, north), reach = area.bounds, radius + inches + TOUCH
    is_near = west - reach <= x <= east + reach and south - reach <= y <= north + reach
    return is_near and unit.outline.is_within(inches, area)


def pose_at(unit: Unit, centre: Point, facing: Degrees | None = None) -> Pose:
    facing = unit.pose.facing if facing is None else facing % 360
    return Pose(*centre, facing).stepped(0, disc_of(unit).radius)


def nearest_first(unit: Unit, others: Iterable[Unit]) -> list[Unit]:
    return sorted(others, key=lambda other: gap(unit, other))


def ground_for(game: Game, unit: Unit) -> Ground:
    return game.adjusted_for(unit, Ground)


def going_for(game: Game, ground: Ground, wades: bool = True) -> Going:
    """A model that does not `wade` keeps out of shallow rivers and off crossings too."""
    table = game.table
    return _going(
        table.shape,
        disc_of(ground.unit).radius,
        (table.water,) if wades else (table.water, table.shallows),
        ground.crossings if wades else (),
        tuple(house.shape for house in table.of(Terrain.BUILDING)),
        (table.shallows, *(feature.shape for feature in table.of(*DIFFICULT))),
        tuple((trigger.area, trigger.detour) for trigger in ground.triggers if trigger.detour),
    )


@lru_cache(maxsize=128)
def _going(
    table: Shape,
    radius: Inches,
    water: tuple[Shape, ...],
    crossings: tuple[Shape, ...],
    houses: tuple[Shape, ...],
    slow: tuple[Shape, ...],
    shunned: tuple[tuple[Shape, Inches], ...],
) -> Going:
    deep = Shape.union(water).without(Shape.union(crossings)).grown(min(radius, FOOTING))
    walls = Shape.union((deep, *(house.grown(radius) for house in houses)))
    return Going(table.grown(-radius).without(walls), Shape.union(slow), shunned)


def no_footing(game: Game, unit: Unit, centre: Point) -> str | None:
    """Why the ground itself will not take a model at a point."""
    ground = ground_for(game, unit)
    if going_for(game, ground).holds(centre):
        return None
    base = Shape.disc(centre, disc_of(unit).radius)
    if not game.table.holds(base):
        return "That is over the edge of the table."
    if barred := next((reason for area, reason in ground.barred if area.holds(centre)), None):
        return barred
    in_water = base.is_within(ARMS_LENGTH, game.table.water)
    return "The water is too deep there." if in_water else "A building is in the way."


def are_in_contact(game: Game, one: Disc, other: Disc) -> bool:
    """Bases touch, or both stand against a low obstacle that lies between them.

    Ruling: against it means within half an inch, with no more than an inch between the bases.
    """
    if (apart := one.gap(other)) <= TOUCH or apart > OVER_A_WALL:
        return apart <= TOUCH
    between = Shape.line(one.centre, other.centre)
    return any(
        between.overlaps(wall.shape)
        and all(
            Shape.spot(disc.centre).gap(wall.shape) <= disc.radius + ARMS_LENGTH
            for disc in (one, other)
        )
        for wall in game.table.of(*LOW_OBSTACLES)
    )


def bases_of(game: Game, side: SideId | None) -> list[tuple[Unit, Disc]]:
    return [(unit, disc_of(unit)) for unit in game.units(side)]


def opponents(game: Game, unit: Unit) -> list[Unit]:
    """The enemies that a model is fighting. Ruling: a machine is never fought, only its crew."""
    if is_machine(unit.troop):
        return []
    disc, side = disc_of(unit), unit.side
    reach = disc.radius + OVER_A_WALL
    return [
        enemy
        for enemy, base in game.worked_out(bases_of, game.opponent(side))
        if dist(disc.centre, base.centre) - base.radius <= reach
        and are_in_contact(game, disc, base)
        and not is_machine(enemy.troop)
    ]


def is_engaged(game: Game, unit: Unit) -> bool:
    return bool(opponents(game, unit))


def crowding(
    game: Game, unit: Unit, centre: Point, others: Iterable[Unit], apart: Inches = ARMS_LENGTH
) -> str | None:
    """Why a model cannot stop on a point among these others. It keeps `apart` from enemies.

    Ruling: nobody stops astride a wall or a fence.
    """
    disc = Disc(centre, disc_of(unit).radius)
    for wall in game.table.of(*LOW_OBSTACLES):
        if Shape.spot(centre).gap(wall.shape) < disc.radius - TOUCH:
            return f"It cannot stop on a {wall.kind}."
    for other in others:
        if other.id == unit.id or (room := disc.gap(disc_of(other))) > OVER_A_WALL:
            continue
        if room < -TOUCH / 4:
            return f"{other.name} is standing there."
        if (
            apart
            and other.side != unit.side
            and (room < apart or are_in_contact(game, disc, disc_of(other)))
        ):
            return f"Only a charge can end so close to {other.name}."
    return None


def stands_in(game: Game, unit: Unit, kind: Terrain) -> bool:
    return any(feature.shape.holds(disc_of(unit).centre) for feature in game.table.of(kind))
