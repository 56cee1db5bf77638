"""How one small base finds its way round walls and other bases, and what the way costs."""

from collections.abc import Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from math import cos, hypot, inf, pi
from typing import NamedTuple

import shapely

from engine.table.geometry import TOUCH, Inches, Point
from engine.table.shapes import Shape

Way = tuple[Point, ...]
SIDES_ROUND_A_DISC = 6
MOST_DETOURS = 6


class Disc(NamedTuple):
    centre: Point
    radius: Inches

    def gap(self, other: "Disc") -> Inches:
        return self.centre.distance(other.centre) - self.radius - other.radius

    def crosses(self, start: Point, end: Point) -> bool:
        """Whether a line runs through the disc. One that starts in it may lead straight out."""
        (x, y), radius = self
        if not min(start.x, end.x) - radius < x < max(start.x, end.x) + radius:
            return False
        if not min(start.y, end.y) - radius < y < max(start.y, end.y) + radius:
            return False
        nearest = nearest_on(start, end, self.centre).distance(self.centre)
        return nearest < min(radius, start.distance(self.centre)) - TOUCH / 2


def nearest_on(start: Point, end: Point, point: Point) -> Point:
    east, north = end.x - start.x, end.y - start.y
    squared = east * east + north * north
    along = ((point.x - start.x) * east + (point.y - start.y) * north) / squared if squared else 0
    return start.between(end, min(max(along, 0), 1))


def length_of(way: Way) -> Inches:
    return sum(start.distance(end) for start, end in pairwise(way))


def split(way: Way, inches: Inches) -> tuple[Way, Way]:
    """The way up to a distance along it, and the way on from there."""
    for index, (start, end) in enumerate(pairwise(way), start=1):
        if (leg := start.distance(end)) > max(inches, 0):
            point = start.between(end, max(inches, 0) / leg)
            return (*way[:index], point), (point, *way[index:])
        inches -= leg
    return way, way[-1:]


def spans_in(area: Shape, start: Point, end: Point) -> list[tuple[Inches, Inches]]:
    """The stretches of a line that lie in an area, as distances from its start."""
    west, south, east, north = area.bounds
    if area.is_empty or start == end or max(start.x, end.x) < west or min(start.x, end.x) > east:
        return []
    if max(start.y, end.y) < south or min(start.y, end.y) > north:
        return []
    if not area.geometry.intersects(line := shapely.linestrings((start, end))):
        return []
    parts = shapely.get_parts(area.geometry.intersection(line))
    ends = ([hypot(x - start.x, y - start.y) for x, y in p.coords] for p in parts if p.length)
    return sorted((min(distances), max(distances)) for distances in ends)


def entry_into(area: Shape, way: Way) -> Inches | None:
    """How far along a way it first lies in an area."""
    gone = 0.0
    for start, end in pairwise(way):
        if spans := spans_in(area, start, end):
            return gone + spans[0][0]
        gone += start.distance(end)
    return None


class Going:
    """The ground as it is for the centre of one size of base. Keep it: it remembers its edges."""

    def __init__(
        self, field: Shape, slow: Shape, shunned: Sequence[tuple[Shape, Inches]] = ()
    ) -> None:
        """The centre stays in `field`. `slow` costs double. A detour of so many inches is
        worth making to keep out of each `shunned` area.
        """
        self.field, self._slow, self._shunned = field, slow, shunned
        self._roomy = field.grown(TOUCH / 4).geometry
        shapely.prepare(self._roomy)
        self._edges: dict[tuple[Point, Point], float] = {}

    @cached_property
    def _corners(self) -> list[Point]:
        """Only corners that jut into the field can lie on a shortest way."""
        rim = self.field.geometry.convex_hull.boundary
        corners = dict.fromkeys(self.field.corners)
        return [corner for corner in corners if rim.distance(shapely.Point(corner)) > TOUCH]

    def holds(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self._roomy, point.x, point.y))

    def nearest(self, point: Point) -> Point:
        return point if self.holds(point) else self.field.nearest(Shape.spot(point))[0]

    def is_clear(self, start: Point, end: Point) -> bool:
        return start == end or bool(self._roomy.covers(shapely.linestrings((start, end))))

    def cost(self, way: Way) -> Inches:
        spans = (span for leg in pairwise(way) for span in spans_in(self._slow, *leg))
        return length_of(way) + sum(far - near for near, far in spans)

    def cut(self, way: Way, allowance: Inches) -> Way:
        """As much of a way as an allowance pays for."""
        reach, gone = allowance, 0.0
        for start, end in pairwise(way):
            for near, far in spans_in(self._slow, start, end):
                reach -= min(far - near, max(0.0, reach - gone - near) / 2)
            gone += start.distance(end)
        return split(way, reach)[0]

    def find(
        self, start: Point, goal: Point, discs: Sequence[Disc] = (), within: Inches = inf
    ) -> Way | None:
        """The best way that passes through none of the discs, if one is easily found.

        It is no longer than `within`, whatever it costs.
        """
        if not self.holds(start):
            shore = self.nearest(start)
            way = self.find(shore, goal, discs, within - start.distance(shore))
            return None if way is None else (start, *way)
        met: list[Disc] = []
        for _ in range(MOST_DETOURS):
            if (way := self._search(start, goal, met, within)) is None or length_of(way) > within:
                return None
            if not (more := [d for d in discs if any(d.crosses(*leg) for leg in pairwise(way))]):
                return way
            met += [d for d in discs if d not in met and any(d.gap(other) < 0 for other in more)]
        return None

    def _reluctance(self, start: Point, end: Point) -> Inches:
        return sum(
            detour
            for area, detour in self._shunned
            if not area.holds(start) and spans_in(area, start, end)
        )

    def _weight(self, start: Point, end: Point) -> float:
        if not self.is_clear(start, end):
            return inf
        return self.cost((start, end)) + self._reluctance(start, end)

    def _search(
        self, start: Point, goal: Point, discs: Sequence[Disc], within: Inches
    ) -> Way | None:
        """A* that weighs an edge only when its straight length would let it matter."""
        is_open = not any(d.crosses(start, goal) for d in discs) and self.is_clear(start, goal)
        if is_open and not self._reluctance(start, goal):
            return start, goal
        spread = 1 / cos(pi / SIDES_ROUND_A_DISC)
        turns = range(0, 360, 360 // SIDES_ROUND_A_DISC)
        detours = (d.centre.towards(turn, d.radius * spread) for d in discs for turn in turns)
        nodes = [
            node
            for node in (goal, *self._corners, *detours)
            if start.distance(node) + node.distance(goal) <= within and self.holds(node)
        ]
        reached: dict[Point, None] = {}
        queue: list[tuple[float, float, bool, Way]] = [(0.0, 0.0, True, (start,))]
        while queue:
            _, spent, is_weighed, way = heappop(queue)
            here = way[-1]
            if here in reached:
                continue
            if not is_weighed:
                if (spent := spent + self._edge(way[-2], here, discs)) < inf:
                    heappush(queue, (spent + here.distance(goal), spent, True, way))
            elif here == goal:
                return way
            else:
                reached[here] = None
                for node in (node for node in nodes if node not in reached):
                    at_best = spent + here.distance(node) + node.distance(goal)
                    heappush(queue, (at_best, spent, False, (*way, node)))
        return None

    def _edge(self, start: Point, end: Point, discs: Sequence[Disc]) -> float:
        if any(disc.crosses(start, end) for disc in discs):
            return inf
        if start not in self._corners or end not in self._corners:
            return self._weight(start, end)
        if (start, end) not in self._edges:
            self._edges[start, end] = self._weight(start, end)
        return self._edges[start, end]
