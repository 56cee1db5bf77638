"""What the table's features mean to squads."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.core.game import Game
from engine.core.units import Unit
from engine.rules.squads.queries import Hazard
from engine.rules.squads.status import Wrecks
from engine.table.crowds import Mask, Numbers, Spots, distances
from engine.table.geometry import TOUCH, Inches, Point
from engine.table.shapes import Shape
from engine.table.terrain import Terrain

RUINS = (Terrain.BUILDING,)
BARRIERS = (Terrain.WALL, Terrain.FENCE, Terrain.DEFENCE_LINE)
TREACHEROUS = (Terrain.MARSH, Terrain.RIVER)
"""Ruling: these are the dangerous terrain."""
HALO = 1.02
"""Makes up for the straight sides of a rounded corner."""


class Ground(NamedTuple):
    difficult: Shape
    dangerous: Shape
    impassable: Shape
    ruins: tuple[Shape, ...]
    barriers: Shape
    defence_lines: Shape
    thickets: tuple[Shape, ...]
    """Woods and wrecks, which give the ordinary cover."""


def ground_of(game: Game) -> Ground:
    return game.worked_out(_ground_now)


def _ground_now(game: Game) -> Ground:
    wrecks = game.recall(Wrecks)
    features = tuple((feature.kind, feature.shape) for feature in game.table.features)
    return _ground(features, game.table.water, () if wrecks is None else wrecks.hulks)


@lru_cache(maxsize=16)
def _ground(
    features: tuple[tuple[Terrain, Shape], ...],
    water: Shape,
    hulks: tuple[tuple[Point, Inches], ...],
) -> Ground:
    def of(*kinds: Terrain) -> list[Shape]:
        return [shape for kind, shape in features if kind in kinds]

    def joined(shapes: Sequence[Shape]) -> Shape:
        union = Shape.union(shapes)
        shapely.prepare(union.geometry)
        return union

    thickets = [*of(Terrain.WOOD), *(Shape.disc(*hulk) for hulk in hulks)]
    return Ground(
        difficult=joined([*thickets, *of(*RUINS, *BARRIERS, *TREACHEROUS)]),
        dangerous=joined(of(*TREACHEROUS)),
        impassable=water,
        ruins=tuple(joined([ruin]) for ruin in of(*RUINS)),
        barriers=joined(of(*BARRIERS)),
        defence_lines=joined(of(Terrain.DEFENCE_LINE)),
        thickets=tuple(joined([thicket]) for thicket in thickets),
    )


def danger_to(game: Game, unit: Unit) -> list[Shape]:
    return [ground_of(game).dangerous, *game.adjusted(Hazard(unit)).areas]


@lru_cache(maxsize=128)
def _halo(area: Shape, radius: Inches) -> BaseGeometry:
    """All the ground so near to an area, and a little more."""
    halo = area.geometry.buffer(HALO * radius + TOUCH)
    shapely.prepare(halo)
    return halo


def lies_on(area: Shape, spots: Spots, radius: Inches | Numbers) -> Mask:
    """Whether a base on each spot would reach into an area."""
    if area.is_empty or not len(spots):
        return np.zeros(len(spots), dtype=bool)
    widest = float(radius.max()) if isinstance(radius, np.ndarray) else radius
    near = np.asarray(shapely.intersects_xy(_halo(area, widest), spots[:, 0], spots[:, 1]))
    if near.any():
        bases = shapely.points(spots[near])
        radii = radius[near] if isinstance(radius, np.ndarray) else radius
        near[near] = shapely.dwithin(area.geometry, bases, radii)  # type: ignore[arg-type]
    return near


def cut_off(area: Shape, point: Point, spots: Spots) -> Mask:
    """Whether an area lies between a point and each spot."""
    if area.is_empty or not len(spots):
        return np.zeros(len(spots), dtype=bool)
    if area.geometry.distance(shapely.points(point)) > distances(spots, point).max():
        return np.zeros(len(spots), dtype=bool)
    ends = np.stack((np.broadcast_to(np.array(point), spots.shape), spots), axis=1)
    return np.asarray(shapely.intersects(area.geometry, np.asarray(shapely.linestrings(ends))))


def crosses(area: Shape, start: Point, end: Point) -> bool:
    """Ruling: a model is in terrain when the middle of its base is."""
    west, south, east, north = area.bounds
    is_level = min(start.y, end.y) <= north and max(start.y, end.y) >= south
    if not (is_level and min(start.x, end.x) <= east and max(start.x, end.x) >= west):
        return False
    if start == end:
        return area.holds(start)
    return bool(area.geometry.intersects(shapely.linestrings((start, end))))
