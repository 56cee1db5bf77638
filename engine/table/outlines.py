"""Lines against areas with straight sides, by plain arithmetic, which is quick for one line."""

from functools import lru_cache
from math import hypot

import shapely

from engine.table.geometry import Inches, Point
from engine.table.shapes import Shape

GRAZING: Inches = 1e-7
"""A line that passes this near to a corner, or ends this near to a side, is too close to call."""
Span = tuple[Inches, Inches]


@lru_cache(maxsize=512)
def _rings(area: Shape) -> list[tuple[tuple[float, ...], list[list[float]]]] | None:
    """Each ring's box and corners. None unless the shape is all polygons."""
    if area.is_empty:
        return []
    if area.geometry.geom_type not in ("Polygon", "MultiPolygon"):
        return None
    rings = shapely.get_rings(shapely.get_parts(area.geometry))
    return [(ring.bounds, shapely.get_coordinates(ring).tolist()) for ring in rings]


def _edges_met(area: Shape, start: Point, end: Point) -> list[Inches] | None:
    """How far along the endless line it crosses each side. None if that is too close to call."""
    if (rings := _rings(area)) is None:
        return None
    (x0, y0), (x1, y1) = start, end
    length = hypot(x1 - x0, y1 - y0)
    east, north, met = (x1 - x0) / length, (y1 - y0) / length, []
    for (west_most, south_most, east_most, north_most), corners in rings:
        if (x0 < west_most > x1) or (x0 > east_most < x1):
            continue
        if (y0 < south_most > y1) or (y0 > north_most < y1):
            continue
        last_x = last_y = last_side = 0.0
        for x, y in corners:
            side = east * (y - y0) - north * (x - x0)
            if -GRAZING < side < GRAZING:
                return None
            if side * last_side < 0:
                share = last_side / (last_side - side)
                at_x, at_y = last_x + (x - last_x) * share, last_y + (y - last_y) * share
                along = east * (at_x - x0) + north * (at_y - y0)
                if -GRAZING < along < GRAZING or -GRAZING < along - length < GRAZING:
                    return None
                met.append(along)
            last_x, last_y, last_side = x, y, side
    return sorted(met)


def spans_in(area: Shape, start: Point, end: Point) -> list[Span]:
    """The stretches of a line that lie in an area, as distances from its start."""
    west, south, east, north = area.bounds
    (x0, y0), (x1, y1) = start, end
    if x0 < west > x1 or x0 > east < x1 or y0 < south > y1 or y0 > north < y1 or start == end:
        return []
    if (met := _edges_met(area, start, end)) is None:
        return _exact_spans(area, start, end)
    length = start.distance(end)
    inside = zip(met[::2], met[1::2], strict=True)
    return [(max(near, 0.0), min(far, length)) for near, far in inside if far > 0 and near < length]


def _exact_spans(area: Shape, start: Point, end: Point) -> list[Span]:
    if not area.geometry.intersects(line := shapely.linestrings((start, end))):
        return []
    shared = shapely.intersection(area.geometry, line)
    parts = getattr(shared, "geoms", (shared,))
    ends = ([start.distance(p) for p in Shape(part).corners] for part in parts)
    return sorted((min(apart), max(apart)) for apart in ends if len(apart) > 1)
