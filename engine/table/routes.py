"""The way that a block of troops gets from one pose to another, and what it costs in inches."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import acos, atan2, copysign, cos, degrees, hypot, radians, sin, sqrt

from engine.table.geometry import TOUCH, Degrees, Inches, Point, Pose, turn_between
from engine.table.shapes import Shape, rectangle

STRAIGHT: Degrees = 5
"""A drag this near to straight ahead is taken as straight."""
SIDEWAYS: tuple[Degrees, Degrees] = (70, 120)
WHEEL_SLICE: Degrees = 15
SAME_FACING: Degrees = 0.01


@dataclass(frozen=True, slots=True)
class Route:
    """An advance, a wheel and a further advance; or else a shuffle back or sideways."""

    start: Pose
    width: Inches
    before: Inches = 0
    wheel: Degrees = 0
    """To the left, about the front corner on that side."""
    after: Inches = 0
    shuffle: Point | None = None
    """Inches to the right and ahead, at half rate."""

    @staticmethod
    def between(start: Pose, end: Pose, width: Inches) -> "Route | None":
        """The route that ends on this pose, if there is one."""
        wheel = turn_between(start.facing, end.facing)
        if abs(wheel) < SAME_FACING:
            right, ahead = step = start.local(end.position)
            if abs(right) < TOUCH and ahead >= 0:
                return Route(start, width, after=ahead)
            return (
                Route(start, width, shuffle=step) if min(abs(right), abs(ahead)) < TOUCH else None
            )
        right, ahead = Route(start, width, wheel=wheel).end.local(end.position)
        if abs(right) >= TOUCH and abs(sin(radians(wheel))) < 1e-6:
            return None
        before = 0.0 if abs(right) < TOUCH else right / sin(radians(wheel))
        after = ahead - before * cos(radians(wheel))
        return (
            Route(start, width, before, wheel, max(after, 0))
            if min(before, after) > -TOUCH
            else None
        )

    @staticmethod
    def towards(start: Pose, goal: Point, width: Inches) -> "Route":
        """The route that brings the middle of the front edge to a point, or as near as it can."""
        right, ahead = start.local(goal)
        off_line = degrees(atan2(abs(right), ahead))
        if off_line < STRAIGHT:
            return Route(start, width, after=ahead)
        if off_line > SIDEWAYS[1]:
            return Route(start, width, shuffle=Point(0, ahead))
        if off_line > SIDEWAYS[0]:
            return Route(start, width, shuffle=Point(right, 0))
        half = width / 2
        from_pivot = max(hypot(half - abs(right), ahead), half)
        wheel = degrees(atan2(ahead, half - abs(right)) - acos(half / from_pivot))
        return Route(start, width, 0, copysign(wheel, -right), sqrt(from_pivot**2 - half**2))

    @property
    def cost(self) -> Inches:
        if self.shuffle is not None:
            return 2 * hypot(*self.shuffle)
        return self.before + self.width * radians(abs(self.wheel)) + self.after

    @property
    def end(self) -> Pose:
        if self.shuffle is not None:
            return self.start.stepped(*self.shuffle)
        pose = self.start.stepped(0, self.before)
        pivot = pose.point(copysign(self.width / 2, -self.wheel), 0)
        return pose.turned(self.wheel, pivot).stepped(0, self.after)

    def cut_to(self, inches: Inches) -> "Route":
        """As much of the route as these inches pay for."""
        if inches >= self.cost:
            return self
        if self.shuffle is not None:
            return Route(
                self.start,
                self.width,
                shuffle=Point(0, 0).between(self.shuffle, inches / self.cost),
            )
        before = min(self.before, inches)
        arc = min(self.width * radians(abs(self.wheel)), inches - before)
        wheel = copysign(degrees(arc / self.width), self.wheel)
        return Route(self.start, self.width, before, wheel, inches - before - arc)

    def poses(self, count: int = 12) -> list[Pose]:
        return [self.cut_to(self.cost * index / count).end for index in range(count + 1)]

    def ground(self, depth: Inches) -> list[Shape]:
        """The ground crossed. Rear ranks follow the front one round a wheel."""
        if self.shuffle is not None:
            ends = (rectangle(pose, self.width, depth) for pose in (self.start, self.end))
            return [Shape.around([corner for end in ends for corner in end.corners])]
        slices = int(abs(self.wheel) / WHEEL_SLICE) + 1
        turns = (self.wheel * index / slices for index in range(slices + 1))
        poses = [
            self.start,
            *(Route(self.start, self.width, self.before, t).end for t in turns),
            self.end,
        ]
        return [lane(one, other, self.width) for one, other in pairwise(poses) if one != other]


@lru_cache(maxsize=1024)
def lane(start: Pose, end: Pose, width: Inches) -> Shape:
    """The ground between a front edge in one place and in another."""
    front = (-width / 2, 0), (width / 2, 0)
    return Shape.around((*start.points(front), *end.points(front)))
