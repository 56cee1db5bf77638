"""Lines of sight across a flat table."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from engine.table.geometry import Inches, Point
from engine.table.shapes import Shape


@lru_cache(maxsize=1024)
def sight_points(target: Shape) -> tuple[Point, ...]:
    """Where to look for a shape: its centre, its corners and the middle of each side."""
    corners = target.corners
    middles = (corner.between(corners[index - 1]) for index, corner in enumerate(corners))
    return (target.centre, *corners, *middles)


def _lines_between(eyes: Sequence[Point], points: Sequence[Point]) -> NDArray[np.object_]:
    ends = np.empty((len(eyes), len(points), 2, 2))
    ends[:, :, 0], ends[:, :, 1] = np.array(eyes)[:, np.newaxis], np.array(points)
    return np.asarray(shapely.linestrings(ends.reshape(-1, 2, 2)))


def clear_lines(
    eyes: Sequence[Point], points: Sequence[Point], screens: Sequence[Shape]
) -> list[list[bool]]:
    """For each eye, which of the points no screen hides from it."""
    field = Shape.around((*eyes, *points))
    if len(eyes) == len(points) == 1:
        return [[not any(field.overlaps(screen) for screen in screens)]]
    between = [screen.interior for screen in screens if field.overlaps(screen)]
    if not between:
        return [[True] * len(points)] * len(eyes)
    lines = _lines_between(eyes, points)
    hidden = np.zeros(len(lines), dtype=bool)
    for screen in between:
        hidden |= shapely.intersects(screen, lines)
    clear: list[list[bool]] = (~hidden).reshape(len(eyes), len(points)).tolist()
    return clear


def depths_crossed(
    eyes: Sequence[Point], points: Sequence[Point], areas: Sequence[Shape]
) -> list[list[Inches]]:
    """For each eye, how much of the line to each point lies in the areas."""
    field, depths = Shape.around((*eyes, *points)), np.zeros(len(eyes) * len(points))
    if between := [area for area in areas if field.overlaps(area)]:
        lines = _lines_between(eyes, points)
        for area in between:
            depths += shapely.length(shapely.intersection(area.geometry, lines))
    table: list[list[Inches]] = depths.reshape(len(eyes), len(points)).tolist()
    return table


def mostly_hide(screens: Sequence[Shape], eye: Point, target: Shape) -> bool:
    points = sight_points(target)
    return sum(clear_lines([eye], points, screens)[0]) < len(points) / 2
