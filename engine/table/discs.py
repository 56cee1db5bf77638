"""Round bases, and the lines that run through them."""

from collections.abc import Iterable, Iterator
from math import dist, hypot
from typing import NamedTuple

from engine.table.geometry import TOUCH, Inches, Point


class Disc(NamedTuple):
    centre: Point
    radius: Inches

    def gap(self, other: "Disc") -> Inches:
        return dist(self.centre, other.centre) - self.radius - other.radius

    def is_near(self, start: Point, end: Point, inches: Inches = 0) -> bool:
        """A cheap test that is never false for a line within this distance of the disc."""
        (x, y), radius = self
        (x0, y0), (x1, y1), reach = start, end, radius + inches
        east, north, x, y = x1 - x0, y1 - y0, x - x0, y - y0
        length = hypot(east, north)
        margin = reach * length
        return (
            -margin <= east * y - north * x <= margin
            and -margin <= east * x + north * y <= length * length + margin
        )

    def crosses(self, start: Point, end: Point) -> bool:
        """Whether a line runs through the disc. One that starts in it may lead straight out."""
        (x, y), radius = self
        (x0, y0), (x1, y1) = start, end
        east, north, x, y = x1 - x0, y1 - y0, x - x0, y - y0
        if (along := east * x + north * y) <= 0:
            return False
        squared = east * east + north * north
        share = along / squared if along < squared else 1
        nearest = hypot(x - east * share, y - north * share) + TOUCH / 2
        return nearest < radius and nearest < hypot(x, y)


def crossed(discs: Iterable[Disc], start: Point, end: Point) -> Iterator[Disc]:
    """Those that a line runs through. Most lie well to one side, and cost very little."""
    (x0, y0), (x1, y1) = start, end
    east, north = x1 - x0, y1 - y0
    length = hypot(east, north)
    for disc in discs:
        (x, y), radius = disc
        if abs(east * (y - y0) - north * (x - x0)) <= radius * length and disc.crosses(start, end):
            yield disc
