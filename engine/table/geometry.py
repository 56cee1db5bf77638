"""Points and poses. The origin is the table's south-west corner; angles are degrees from east,
anticlockwise, so 90 faces north."""

from collections.abc import Iterable
from math import atan2, cos, degrees, hypot, radians, sin
from typing import NamedTuple

Inches = float
Degrees = float

TOUCH: Inches = 0.02
"""Bases this close are in contact. Floating point makes exact contact too rare to test for."""


def turn_between(start: Degrees, end: Degrees) -> Degrees:
    """The shorter turn from one facing to another: positive is to the left."""
    return (end - start + 180) % 360 - 180


class Point(NamedTuple):
    x: Inches
    y: Inches

    def distance(self, other: "Point") -> Inches:
        return hypot(other.x - self.x, other.y - self.y)

    def bearing(self, other: "Point") -> Degrees:
        return degrees(atan2(other.y - self.y, other.x - self.x))

    def towards(self, direction: Degrees, inches: Inches) -> "Point":
        angle = radians(direction)
        return Point(self.x + inches * cos(angle), self.y + inches * sin(angle))

    def between(self, other: "Point", share: float = 0.5) -> "Point":
        return Point(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)


class Pose(NamedTuple):
    """A place and a facing. A unit's pose is the middle of its front edge."""

    x: Inches
    y: Inches
    facing: Degrees

    @property
    def position(self) -> Point:
        return Point(self.x, self.y)

    def point(self, right: Inches, ahead: Inches) -> Point:
        """The table point that lies so far to this pose's right and ahead of it."""
        angle = radians(self.facing)
        along, across = cos(angle), sin(angle)
        return Point(
            self.x + ahead * along + right * across, self.y + ahead * across - right * along
        )

    def points(self, offsets: Iterable[tuple[Inches, Inches]]) -> tuple[Point, ...]:
        """`point`, for several at once."""
        x, y, facing = self
        along, across = cos(radians(facing)), sin(radians(facing))
        found = [
            Point(x + ahead * along + right * across, y + ahead * across - right * along)
            for right, ahead in offsets
        ]
        return tuple(found)

    def local(self, point: Point) -> Point:
        """The reverse of `point`: x is inches to the right, y is inches ahead."""
        angle = radians(self.facing)
        along, across = cos(angle), sin(angle)
        east, north = point.x - self.x, point.y - self.y
        return Point(east * across - north * along, east * along + north * across)

    def locals(self, points: Iterable[Point]) -> list[tuple[Inches, Inches]]:
        """`local`, for several at once."""
        x, y, facing = self
        along, across = cos(radians(facing)), sin(radians(facing))
        return [
            ((east - x) * across - (north - y) * along, (east - x) * along + (north - y) * across)
            for east, north in points
        ]

    def stepped(self, right: Inches, ahead: Inches) -> "Pose":
        x, y, facing = self
        along, across = cos(radians(facing)), sin(radians(facing))
        return Pose(x + ahead * along + right * across, y + ahead * across - right * along, facing)

    def slid(self, direction: Degrees, inches: Inches) -> "Pose":
        return Pose(*self.position.towards(direction, inches), self.facing)

    def turned(self, angle: Degrees, about: Point) -> "Pose":
        pivot = self.local(about)
        return Pose(about.x, about.y, (self.facing + angle) % 360).stepped(-pivot.x, -pivot.y)

    def between(self, other: "Pose", share: float) -> "Pose":
        facing = self.facing + turn_between(self.facing, other.facing) * share
        return Pose(*self.position.between(other.position, share), facing)
