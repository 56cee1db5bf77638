"""How one small base finds its way round walls and other bases, and what the way costs."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import pairwise
from math import cos, dist, inf, pi, tan

import shapely

from engine.table.discs import Disc, crossed
from engine.table.geometry import TOUCH, Inches, Point
from engine.table.lazy import cached_property
from engine.table.outlines import spans_in
from engine.table.shapes import Shape
from engine.table.ways import Way, length_of, split

SIDES_ROUND_A_DISC = 6
HALF_A_SIDE = tan(pi / SIDES_ROUND_A_DISC)
MOST_DETOURS = 6
EDGES_REMEMBERED, WEBS_REMEMBERED, WAYS_REMEMBERED = 2048, 32, 512


def _crossed_by(way: Way, discs: Sequence[Disc]) -> list[Disc]:
    met = {disc for leg in pairwise(way) for disc in crossed(discs, *leg)}
    return [disc for disc in discs if disc in met] if met else []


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
        self._holds = lru_cache(EDGES_REMEMBERED)(partial(shapely.intersects_xy, self._roomy))
        self._is_covered = lru_cache(EDGES_REMEMBERED)(self._covers)
        self._weight = lru_cache(EDGES_REMEMBERED)(self._weigh)
        self._found = lru_cache(WAYS_REMEMBERED)(self._find)
        self._web = lru_cache(WEBS_REMEMBERED)(self._spin)

    @cached_property
    def _corners(self) -> list[Point]:
        """Only corners that jut into the field can lie on a shortest way."""
        rim = self.field.geometry.convex_hull.boundary
        corners = dict.fromkeys(self.field.corners)
        return [corner for corner in corners if rim.distance(shapely.Point(corner)) > TOUCH]

    def holds(self, point: Point) -> bool:
        return bool(self._holds(point.x, point.y))

    def nearest(self, point: Point) -> Point:
        return point if self.holds(point) else self.field.nearest(Shape.spot(point))[0]

    def is_clear(self, start: Point, end: Point) -> bool:
        return start == end or self._is_covered(start, end)

    def _covers(self, start: Point, end: Point) -> bool:
        return bool(self._roomy.covers(shapely.linestrings((start, end))))

    def cost(self, way: Way) -> Inches:
        spans = (span for leg in pairwise(way) for span in spans_in(self._slow, *leg))
        return length_of(way) + sum(far - near for near, far in spans)

    def cut(self, way: Way, allowance: Inches) -> Way:
        """As much of a way as an allowance pays for."""
        reach, gone = allowance, 0.0
        for start, end in pairwise(way):
            for near, far in spans_in(self._slow, start, end):
                reach -= min(far - near, max(0.0, reach - gone - near) / 2)
            gone += dist(start, end)
        return split(way, reach)[0]

    def find(
        self, start: Point, goal: Point, discs: Sequence[Disc] = (), within: Inches = inf
    ) -> Way | None:
        """The best way that passes through none of the discs, if one is easily found.

        It is no longer than `within`, whatever it costs.
        """
        return self._found(start, goal, tuple(discs), within)

    def _find(
        self, start: Point, goal: Point, discs: tuple[Disc, ...], within: Inches
    ) -> Way | None:
        if not self.holds(start):
            shore = self.nearest(start)
            way = self.find(shore, goal, discs, within - dist(start, shore))
            return None if way is None else (start, *way)
        met: tuple[Disc, ...] = ()
        for _ in range(MOST_DETOURS):
            if (way := self._search(start, goal, met, within)) is None or length_of(way) > within:
                return None
            if not (more := _crossed_by(way, discs)):
                return way
            met = tuple(sorted((*met, *_with_neighbours(more, discs))))
        return None

    def _reluctance(self, start: Point, end: Point) -> Inches:
        return sum(
            detour
            for area, detour in self._shunned
            if not area.holds(start) and spans_in(area, start, end)
        )

    def _weigh(self, start: Point, end: Point) -> float:
        if not self.is_clear(start, end):
            return inf
        return self.cost((start, end)) + self._reluctance(start, end)

    def _search(
        self, start: Point, goal: Point, discs: tuple[Disc, ...], within: Inches
    ) -> Way | None:
        """A* that weighs an edge only when its straight length would let it matter."""
        is_open = not any(crossed(discs, start, goal)) and not self._reluctance(start, goal)
        if is_open and self.is_clear(start, goal):
            return start, goal
        if not self.holds(goal):
            return None
        web = self._web(discs)
        unreached = {
            node: to_go
            for node in (goal, *web.nodes)
            if dist(start, node) + (to_go := dist(node, goal)) <= within
        }
        queue: list[tuple[float, float, bool, Way]] = [(0.0, 0.0, True, (start,))]
        while queue:
            _, spent, is_weighed, way = heappop(queue)
            here = way[-1]
            if len(way) > 1 and here not in unreached:
                continue
            if not is_weighed:
                is_blocked = (len(way) == 2 or here == goal) and web.blocks(way[-2], here)
                if not is_blocked and (spent := spent + self._weight(way[-2], here)) < inf:
                    heappush(queue, (spent + unreached[here], spent, True, way))
            elif here == goal:
                return way
            else:
                unreached.pop(here, None)
                for node in unreached if len(way) == 1 else (goal, *web.onward(here)):
                    if node in unreached:
                        at_best = spent + dist(here, node) + unreached[node]
                        heappush(queue, (at_best, spent, False, (*way, node)))
        return None

    def _spin(self, discs: tuple[Disc, ...]) -> "_Web":
        return _Web(self._corners, discs, self.holds)


class _Web:
    """The points where a way may turn, and the legs between them that miss some discs.

    The models of a group meet the same discs, and so share this work.
    """

    def __init__(
        self, corners: Sequence[Point], discs: Sequence[Disc], holds: Callable[[Point], bool]
    ) -> None:
        self._discs = discs
        self._rounding = {p: disc for disc in discs for p in _points_round(disc, discs) if holds(p)}
        self.nodes = (*corners, *self._rounding)
        self._onward: dict[Point, list[Point]] = {}

    def blocks(self, start: Point, end: Point) -> bool:
        return any(crossed(self._discs, start, end))

    def onward(self, here: Point) -> list[Point]:
        if here not in self._onward:
            taut = (n for n in self.nodes if self._grazes(here, n) and self._grazes(n, here))
            self._onward[here] = [node for node in taut if not self.blocks(here, node)]
        return self._onward[here]

    def _grazes(self, point: Point, other: Point) -> bool:
        """A shortest way only grazes the polygon round a disc, so no other leg is worth trying."""
        if (disc := self._rounding.get(point)) is None:
            return True
        (x, y), radius = disc
        outwards = (other.x - point.x) * (point.x - x) + (other.y - point.y) * (point.y - y)
        return abs(outwards) <= dist(point, other) * (radius * HALF_A_SIDE + TOUCH)


def _with_neighbours(some: Sequence[Disc], discs: Sequence[Disc]) -> list[Disc]:
    """These discs, and all that form an unbroken chain with them."""
    chain, rest = list(some), [disc for disc in discs if disc not in some]
    for link in chain:
        for disc in [disc for disc in rest if disc.gap(link) < 0]:
            rest.remove(disc)
            chain.append(disc)
    return chain


def _points_round(disc: Disc, others: Sequence[Disc]) -> list[Point]:
    """The corners of a polygon that just holds a disc, less those that lie in other discs."""
    near = [other for other in others if other.gap(disc) < disc.radius]
    reach = disc.radius / cos(pi / SIDES_ROUND_A_DISC)
    points = (disc.centre.towards(turn, reach) for turn in range(0, 360, 360 // SIDES_ROUND_A_DISC))
    return [p for p in points if all(dist(p, o.centre) > o.radius - TOUCH / 2 for o in near)]
