"""Measuring along a line that turns at some points."""

from itertools import pairwise
from math import dist

from engine.table.geometry import Inches, Point
from engine.table.outlines import spans_in
from engine.table.shapes import Shape

Way = tuple[Point, ...]


def nearest_on(start: Point, end: Point, point: Point) -> Point:
    east, north = end.x - start.x, end.y - start.y
    squared = east * east + north * north
    along = ((point.x - start.x) * east + (point.y - start.y) * north) / squared if squared else 0
    return start.between(end, min(max(along, 0), 1))


def length_of(way: Way) -> Inches:
    return sum(dist(start, end) for start, end in pairwise(way))


def split(way: Way, inches: Inches) -> tuple[Way, Way]:
    """The way up to a distance along it, and the way on from there."""
    for index, (start, end) in enumerate(pairwise(way), start=1):
        if (leg := dist(start, end)) > max(inches, 0):
            point = start.between(end, max(inches, 0) / leg)
            return (*way[:index], point), (point, *way[index:])
        inches -= leg
    return way, way[-1:]


def entry_into(area: Shape, way: Way) -> Inches | None:
    """How far along a way it first lies in an area."""
    gone = 0.0
    for start, end in pairwise(way):
        if spans := spans_in(area, start, end):
            return gone + spans[0][0]
        gone += dist(start, end)
    return None
