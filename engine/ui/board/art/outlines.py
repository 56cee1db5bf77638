"""Outlines to fill. In a drawing, x is to the right and y is ahead, or north."""

from collections.abc import Sequence
from itertools import pairwise
from math import cos, radians, sin, tau

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.table.geometry import Degrees

Spot = tuple[float, float]
Outline = Sequence[Spot]
Joint = tuple[float, float, float]
"""A place along a limb, and the limb's radius there."""

ROUNDNESS = 24
_CIRCLE = [(cos(tau * i / ROUNDNESS), sin(tau * i / ROUNDNESS)) for i in range(ROUNDNESS)]


def placed(outline: Outline, x: float, y: float, turn: Degrees = 0, size: float = 1) -> Outline:
    """Scaled, turned to the left about the origin, and then moved."""
    along, across = cos(radians(turn)) * size, sin(radians(turn)) * size
    return [(x + a * along - b * across, y + a * across + b * along) for a, b in outline]


def oval(x: float, y: float, across: float, along: float, turn: Degrees = 0) -> Outline:
    return placed([(a * across, b * along) for a, b in _CIRCLE], x, y, turn)


def disc(x: float, y: float, radius: float) -> Outline:
    return [(x + a * radius, y + b * radius) for a, b in _CIRCLE]


def box(left: float, rear: float, right: float, front: float) -> Outline:
    return [(left, rear), (right, rear), (right, front), (left, front)]


def mirrored(outline: Outline) -> Outline:
    return [(-x, y) for x, y in outline]


def pair(outline: Outline) -> tuple[Outline, Outline]:
    """One on each side."""
    return outline, mirrored(outline)


def symmetric(*right_half: Spot) -> Outline:
    return [*right_half, *mirrored(right_half)[::-1]]


def star(x: float, y: float, outer: float, inner: float, points: int) -> Outline:
    corners = ((tau * i / (2 * points), inner if i % 2 else outer) for i in range(2 * points))
    return [(x + reach * sin(angle), y + reach * cos(angle)) for angle, reach in corners]


def arc(x: float, y: float, radius: float, start: Degrees, end: Degrees, width: float) -> Outline:
    """A crescent that is widest in the middle."""
    steps = [step / 12 for step in range(13)]
    rim = [(radians(start + (end - start) * s), width / 2 * sin(s * tau / 2)) for s in steps]
    sides = [(a, radius + half) for a, half in rim] + [(a, radius - half) for a, half in rim[::-1]]
    return [(x + reach * cos(angle), y + reach * sin(angle)) for angle, reach in sides]


def limb(*joints: Joint) -> Outline:
    """A smooth, tapering shape through some joints: an arm, a tail, a horse."""
    discs = [disc(*joint) for joint in joints]
    parts = [
        shapely.LineString(np.array([*one, *other])).convex_hull for one, other in pairwise(discs)
    ]
    return outlines_of(shapely.union_all(parts))[0]


def rod(width: float, *spots: Spot) -> Outline:
    return outlines_of(shapely.LineString(spots).buffer(width / 2, quad_segs=3))[0]


def area_of(outline: Outline) -> shapely.Polygon:
    return shapely.Polygon(np.array(outline))


def grown(outline: Outline, by: float) -> list[Outline]:
    """Shrinking may leave several parts, or none."""
    return outlines_of(area_of(outline).buffer(by, quad_segs=3))


def outlines_of(geometry: BaseGeometry) -> list[Outline]:
    """The outer edge of each area in a geometry."""
    parts = shapely.get_parts(geometry)
    areas = (part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty)
    return [shapely.get_coordinates(area.exterior).tolist() for area in areas]
