"""Hulls carried round the bends of a river, a short step at a time.

Each keeps its place in the stream and turns with it. The water fends it off the banks, but not off
what is laid over the water. pymunk says which hulls meet, and from which side.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from math import radians
from typing import NamedTuple

import pymunk

from engine.table.geometry import TOUCH, Degrees, Inches, Point, Pose, turn_between
from engine.table.paths import Barrier, free_run, run_to_edge
from engine.table.shapes import Shape
from engine.table.terrain import Table, Terrain

STRIDE: Inches = 0.1
FENDER: Inches = 0.1
"""The water that stays between a hull and the bank, where there is room."""
FASTEST_TURN: Degrees = 4
"""In one stride. Inside a sharp bend the current's direction changes all at once."""
HEAD_ON = 0.3
"""The least share of a push that must be downstream. Anything less is a hull brushing past."""
MOST_SHOVES = 3
NUDGES: list[tuple[Inches, Degrees]] = sorted(
    product((0, 0.01, -0.01, 0.04, -0.04, 0.12, -0.12, 0.3, -0.3), (0, 1.5, -1.5, 5, -5)),
    key=lambda nudge: abs(nudge[0]) + abs(nudge[1]) / 4,
)
"""Sideways and round, the least first."""


class Place(NamedTuple):
    """Where a hull has got to."""

    centre: Point
    turned: Degrees
    gone: Inches
    shape: Shape
    is_lost: bool = False


@lru_cache(maxsize=16)
def _snags(land: Shape, waters: Shape) -> Shape:
    return land.shared(waters.grown(-TOUCH))


class Flotilla:
    """Hulls are known by their places in a list, and the first is adrift."""

    def __init__(self, table: Table, hulls: list[Shape], stride: Inches) -> None:
        self._table, self._hulls, self._stride = table, hulls, stride
        waters = Shape.union(water.shape for water in table.of(Terrain.WATER))
        self._snags = _snags(table.land, waters)
        self.places = [Place(hull.centre, 0, 0, hull) for hull in hulls]
        self.is_aground = False
        self._adrift = [0]
        self._space = pymunk.Space()
        self._polys = [self._launch(hull) for hull in hulls]

    def _launch(self, hull: Shape) -> pymunk.Poly:
        body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        body.position = x, y = hull.centre
        poly = pymunk.Poly(body, [(c.x - x, c.y - y) for c in hull.grown(-TOUCH / 8).corners])
        self._space.add(body, poly)
        return poly

    def step(self) -> None:
        """The last to be set adrift goes first, and so makes way for the one that pushed it."""
        for index in self._adrift[::-1]:
            self._carry(index, ())

    def _carry(self, index: int, pushers: tuple[int, ...]) -> None:
        here = self.places[index]
        flow, wish = self._downstream(index)
        if here.is_lost or run_to_edge(wish.shape, flow, self._table) < -TOUCH:
            self._put(index, wish._replace(is_lost=True))
            return
        afloat = self._afloat(index, wish, flow)
        if wish.shape.overlaps(self._snags) or (best := next(afloat, None)) is None:
            run = free_run(here.shape, flow, self._stride, [Barrier(self._table.land, "the shore")])
            centre = here.centre.towards(flow, run)
            self._put(index, self._place(index, centre, here.turned, here.gone + run))
            self.is_aground = True
            return
        if self._shove_those_ahead(index, best, flow, pushers):
            best = next((place for place in afloat if not self._met(index, place)), best)
        self._put(index, best)

    def _shove_those_ahead(
        self, index: int, place: Place, flow: Degrees, pushers: tuple[int, ...]
    ) -> bool:
        """Returns whether any hull is still in the way."""
        for _ in range(MOST_SHOVES):
            met = self._met(index, place)
            forward = Point(0, 0).towards(flow, 1)
            ahead = [other for other, normal in met.items() if normal.dot(forward) > HEAD_ON]
            # Nothing is pushed further than its pusher has come.
            free = (other for other in ahead if other not in (0, *pushers))
            if not (ahead := [o for o in free if self.places[o].gone + TOUCH < place.gone]):
                return bool(met)
            for other in ahead:
                if other not in self._adrift:
                    self._adrift.append(other)
                self._carry(other, (*pushers, index))
        return bool(self._met(index, place))

    def _flow_at(self, point: Point) -> Degrees:
        stream = self._table.stream_at(point)
        assert stream is not None
        return stream.direction(point)

    def _downstream(self, index: int) -> tuple[Degrees, Place]:
        """The way that the water takes it, and where to, if nothing is in the way."""
        here = self.places[index]
        before = self._flow_at(here.centre)
        flow = self._flow_at(here.centre.towards(before, self._stride / 2))
        turn = min(max(2 * turn_between(before, flow), -FASTEST_TURN), FASTEST_TURN)
        centre = here.centre.towards(flow, self._stride)
        return flow, self._place(index, centre, here.turned + turn, here.gone + self._stride)

    def _afloat(self, index: int, wish: Place, flow: Degrees) -> Iterator[Place]:
        """Places near its wish: those with water all round, and then those that scrape the bank."""
        land, scraping = self._table.land, []
        has_snag = wish.shape.is_within(2 * FENDER, self._snags)
        for aside, turn in NUDGES:
            centre = wish.centre.towards(flow + 90, aside)
            place = self._place(index, centre, wish.turned + turn, wish.gone)
            if has_snag or not place.shape.is_within(FENDER, land):
                if not place.shape.overlaps(land):
                    yield place
            elif not place.shape.overlaps(land):
                scraping.append(place)
        yield from sorted(scraping, key=lambda place: -place.shape.gap(land))

    def _place(self, index: int, centre: Point, turned: Degrees, gone: Inches) -> Place:
        hull = self._hulls[index]
        corners = Pose(*centre, turned).points(Pose(*hull.centre, 0).locals(hull.corners))
        return Place(centre, turned, gone, Shape.polygon(corners))

    def _move_body(self, index: int, place: Place) -> None:
        body = self._polys[index].body
        assert body is not None
        body.position, body.angle = place.centre, radians(place.turned)
        self._space.reindex_shapes_for_body(body)

    def _put(self, index: int, place: Place) -> None:
        self.places[index] = place
        self._move_body(index, place)

    def _met(self, index: int, place: Place) -> Mapping[int, pymunk.Vec2d]:
        """The hulls that it would run into there, and the way that it would push each."""
        self._move_body(index, place)
        contacts = self._space.shape_query(self._polys[index])
        self._move_body(index, self.places[index])
        pushes = {contact.shape: contact.contact_point_set.normal for contact in contacts}
        return {
            other: pushes[poly]
            for other, poly in enumerate(self._polys)
            if poly in pushes and other != index and not self.places[other].is_lost
        }
