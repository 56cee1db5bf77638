"""Lines of sight across a flat table."""

from collections.abc import Sequence

import numpy as np
import shapely

from engine.table.geometry import Point
from engine.table.shapes import Shape


def sight_points(target: Shape) -> tuple[Point, ...]:
    """Where to look for a shape: its centre, its corners and the middle of each side."""
    corners = target.corners
    middles = (corner.between(corners[index - 1]) for index, corner in enumerate(corners))
    return (target.centre, *corners, *middles)


def clear_shares(
    eyes: Sequence[Point], points: Sequence[Point], screens: Sequence[Shape]
) -> list[float]:
    """For each eye, the share of the points that no screen hides from it."""
    field = Shape.around((*eyes, *points))
    between = [screen.interior for screen in screens if field.overlaps(screen)]
    if not between:
        return [1.0] * len(eyes)
    lines = np.asarray(shapely.linestrings([(eye, point) for eye in eyes for point in points]))
    hidden = np.zeros(len(lines), dtype=bool)
    for screen in between:
        hidden |= shapely.intersects(screen, lines)
    shares: list[float] = (1 - hidden.reshape(len(eyes), len(points)).mean(axis=1)).tolist()
    return shares
