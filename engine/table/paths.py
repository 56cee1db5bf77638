"""What stands in the way of a move, and how far a shape can go."""

from collections.abc import Callable, Iterable, Iterator
from math import tau
from typing import NamedTuple

from engine.table.geometry import TOUCH, Degrees, Inches, Point
from engine.table.shapes import Shape
from engine.table.terrain import Table

PRECISION: Inches = TOUCH / 8


class Barrier(NamedTuple):
    shape: Shape
    name: str
    clearance: Inches = 0
    """How far to keep from it."""
    key: str = ""
    """A unit's id or a kind of terrain, by which a rule can pick it out."""

    def stops(self, shape: Shape, start: Shape | None = None) -> bool:
        """Whether `shape` comes too close. One that starts too close may come no closer."""
        if not shape.is_near(self.shape, self.clearance):
            return False
        if shape.overlaps(self.shape):
            return True
        if not self.clearance or (gap := shape.gap(self.shape)) >= self.clearance - TOUCH / 2:
            return False
        return start is None or gap < start.gap(self.shape) - PRECISION


def first_stop(
    barriers: Iterable[Barrier], shape: Shape, start: Shape | None = None
) -> Barrier | None:
    return next((barrier for barrier in barriers if barrier.stops(shape, start)), None)


def furthest(limit: float, is_clear: Callable[[float], bool]) -> float:
    """The most, up to a limit, that passes a test which fails for good past some point."""
    if is_clear(limit):
        return limit
    low, high = 0.0, limit
    while high - low > PRECISION:
        middle = (low + high) / 2
        low, high = (middle, high) if is_clear(middle) else (low, middle)
    return max(0.0, low - TOUCH / 2)


def free_run(
    shape: Shape, direction: Degrees, limit: Inches, barriers: Iterable[Barrier]
) -> Inches:
    """How far a convex shape can slide before something stops it."""
    whole = shape.swept(direction, limit)
    ahead = [barrier for barrier in barriers if barrier.stops(whole, shape)]
    if not ahead:
        return limit
    return furthest(
        limit, lambda run: first_stop(ahead, shape.swept(direction, run), shape) is None
    )


def run_to_edge(shape: Shape, direction: Degrees, table: Table) -> Inches:
    """How far a shape can slide and stay on the table; negative if it is over that edge already."""
    west, south, east, north = shape.bounds
    step = Point(0, 0).towards(direction, 1)
    room = (
        (table.width - east, step.x),
        (west, -step.x),
        (table.depth - north, step.y),
        (south, -step.y),
    )
    return min(inches / rate for inches, rate in room if rate > 1e-9)


def spiral(centre: Point, reach: Inches, step: Inches = 0.5) -> Iterator[Point]:
    """Points round a centre, nearest first, for finding room."""
    yield centre
    for ring in range(1, int(reach / step) + 1):
        count = 4 * min(round(tau * ring / 4), 8)
        for index in range(count):
            yield centre.towards(360 * index / count, ring * step)


def either_side(limit: float, step: float) -> Iterator[float]:
    """0, then ever further to one side and the other."""
    yield 0.0
    for index in range(1, int(limit / step + 1e-9) + 1):
        yield index * step
        yield -index * step
