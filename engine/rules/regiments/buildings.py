"""Buildings, and how a unit stands in one: its ranks fill the walls, whatever their number."""

from dataclasses import replace
from functools import lru_cache

import shapely

from engine.armies.troops import TroopType
from engine.core.game import Game
from engine.core.modules import Permission
from engine.core.records import Query
from engine.core.units import Platform, Unit
from engine.table.geometry import Inches, Point, Pose, turn_between
from engine.table.shapes import Shape
from engine.table.terrain import Feature, Terrain

LODGERS = (
    TroopType.INFANTRY,
    TroopType.MONSTROUS_INFANTRY,
    TroopType.WAR_BEAST,
    TroopType.MONSTROUS_BEAST,
)


class MayGarrison(Permission):
    house: Feature


class OpenDoors(Query):
    """The buildings that a unit could be ordered into just now."""

    unit: Unit
    houses: tuple[Feature, ...] = ()


def entry_label(house: Feature) -> str:
    return f"Enter {house_name(house)}"


def house_name(house: Feature) -> str:
    return f"the {house.name.lower() or house.kind}"


def house_at(game: Game, point: Point) -> Feature | None:
    return next((h for h in game.table.of(Terrain.BUILDING) if h.shape.holds(point)), None)


def is_in(unit: Unit, house: Feature) -> bool:
    return (
        unit.is_indoors
        and unit.outline.is_near(house.shape, 0)
        and unit.outline.holds(house.shape.centre)
    )


def house_of(game: Game, unit: Unit) -> Feature | None:
    houses = game.table.of(Terrain.BUILDING) if unit.is_indoors else ()
    return next((house for house in houses if is_in(unit, house)), None)


def garrison_of(game: Game, house: Feature) -> Unit | None:
    return next((unit for unit in game.units_near(house.shape) if is_in(unit, house)), None)


@lru_cache(maxsize=128)
def _walls(house: Shape) -> tuple[Pose, Inches, Inches]:
    """The centre of the tightest rectangle round it, facing a long wall, and its two sizes."""
    frame = Shape(shapely.oriented_envelope(house.geometry))
    a, b, c = frame.corners[:3]
    (depth, facing), (width, _) = sorted((p.distance(q), p.bearing(q)) for p, q in ((a, b), (b, c)))
    return Pose(*frame.centre, facing % 360), width, depth


def indoors(unit: Unit, house: Feature) -> Unit:
    """The unit as it would stand in a building."""
    middle, width, depth = _walls(house.shape)
    if abs(turn_between(middle.facing, unit.pose.facing)) > 90:
        middle = middle._replace(facing=(middle.facing + 180) % 360)
    walls = Platform("", 0.0, (width, depth), encloses=True)
    return replace(unit, pose=middle.stepped(0, depth / 2), platform=walls)


def outdoors(unit: Unit) -> Unit:
    """A garrison in its usual ranks, about the middle of its building. Others are unchanged."""
    if not unit.is_indoors:
        return unit
    ranks = replace(unit, platform=None)
    return ranks.placed(ranks.centred(unit.centre))
