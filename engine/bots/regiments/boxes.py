"""Rectangles in plain arithmetic: rough, but quick enough to try many places for a unit."""

from functools import lru_cache
from math import atan2, cos, hypot, radians, sin
from typing import NamedTuple

from engine.core.units import Unit
from engine.table.formations import Arc, Block
from engine.table.geometry import Inches, Point, Pose
from engine.table.shapes import Shape


class Box(NamedTuple):
    x: Inches
    y: Inches
    east: float
    north: float
    """With `east`, one inch in the way that it faces."""
    half_width: Inches
    half_depth: Inches

    @staticmethod
    def behind(front: Pose, width: Inches, depth: Inches) -> "Box":
        angle, half = radians(front.facing), depth / 2
        east, north = cos(angle), sin(angle)
        return Box(front.x - east * half, front.y - north * half, east, north, width / 2, half)

    @staticmethod
    def of(unit: Unit) -> "Box":
        return _box_of(unit.block)

    @staticmethod
    def around(shape: Shape) -> "Box":
        """The smallest that holds a shape."""
        one, two, three, *_ = Shape(shape.geometry.minimum_rotated_rectangle).corners
        front = Pose(*one.between(two), three.bearing(two))
        return Box.behind(front, one.distance(two), two.distance(three))

    @property
    def centre(self) -> Point:
        return Point(self.x, self.y)

    def point(self, right: Inches, ahead: Inches) -> Point:
        x, y, east, north, _, _ = self
        return Point(x + ahead * east + right * north, y + ahead * north - right * east)

    def corners(self, margin: Inches = 0) -> list[Point]:
        wide, deep = self.half_width + margin, self.half_depth + margin
        return [self.point(right, ahead) for right in (-wide, wide) for ahead in (-deep, deep)]

    def shifted(self, east: Inches, north: Inches) -> "Box":
        return self._replace(x=self.x + east, y=self.y + north)

    def trailing(self, inches: Inches) -> "Box":
        """With the ground that its front crossed in coming this far straight ahead."""
        x, y, east, north, wide, deep = self
        more = max(inches / 2 - deep, 0.0)
        return Box(x - east * more, y - north * more, east, north, wide, deep + more)

    def reaching(self, inches: Inches) -> "Box":
        """With the ground that lies this far straight ahead."""
        x, y, east, north, wide, deep = self
        more = inches / 2
        return Box(x + east * more, y + north * more, east, north, wide, deep + more)

    def is_short_of(self, other: "Box") -> bool:
        """Whether the other's middle is ahead of its front."""
        return (other.x - self.x) * self.east + (other.y - self.y) * self.north > self.half_depth

    def turn_to(self, point: Point) -> float:
        """In radians, either way."""
        x, y = point.x - self.x, point.y - self.y
        return abs(atan2(x * self.north - y * self.east, x * self.east + y * self.north))

    def gap(self, other: "Box") -> Inches:
        """Never more than the true gap, and 0 if they overlap."""
        x, y, east, north, wide, deep = self
        far_x, far_y, far_east, far_north, far_wide, far_deep = other
        x, y = far_x - x, far_y - y
        along = abs(east * far_east + north * far_north)
        across = abs(east * far_north - north * far_east)
        ahead = abs(x * east + y * north) - deep - far_deep * along - far_wide * across
        aside = abs(x * north - y * east) - wide - far_wide * along - far_deep * across
        ours = hypot(ahead if ahead > 0 else 0, aside if aside > 0 else 0)
        ahead = abs(x * far_east + y * far_north) - far_deep - deep * along - wide * across
        aside = abs(x * far_north - y * far_east) - far_wide - wide * along - deep * across
        theirs = hypot(ahead if ahead > 0 else 0, aside if aside > 0 else 0)
        return ours if ours > theirs else theirs

    def faces(self, other: "Box") -> bool:
        """Whether some of the other is in its front arc."""
        x, y, east, north, wide, deep = self
        x, y = other.x - x, other.y - y
        ahead, slack = x * east + y * north - deep, max(other.half_width, other.half_depth)
        return ahead > -slack / 2 and abs(x * north - y * east) - wide < ahead + slack

    def side_towards(self, other: "Box") -> Arc:
        """Which of its sides the other would charge."""
        x, y, east, north, wide, deep = self
        x = other.x + other.east * other.half_depth - x
        y = other.y + other.north * other.half_depth - y
        ahead, right = x * east + y * north, x * north - y * east
        if abs(right) - wide > abs(ahead) - deep:
            return Arc.RIGHT if right > 0 else Arc.LEFT
        return Arc.FRONT if ahead > 0 else Arc.REAR

    def is_across(self, start: Point, end: Point, margin: Inches = 0) -> bool:
        """Whether a line passes within a margin of it."""
        x, y, east, north, wide, deep = self
        run, rise = (end.x - start.x) / 2, (end.y - start.y) / 2
        x, y = start.x + run - x, start.y + rise - y
        along, aside = abs(run * east + rise * north), abs(run * north - rise * east)
        return (
            abs(x * rise - y * run) < (wide + margin) * along + (deep + margin) * aside
            and abs(x * east + y * north) < deep + margin + along
            and abs(x * north - y * east) < wide + margin + aside
        )


@lru_cache(maxsize=2048)
def _box_of(block: Block) -> Box:
    return Box.behind(block.pose, block.width, block.depth)
