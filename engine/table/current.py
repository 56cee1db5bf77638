"""Things carried by a current. pymunk finds who meets whom, and when.

Every body is kinematic, because dynamic bodies shove each other sideways: a contact only hands the
current on from a moving body to the one ahead of it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Generic, NamedTuple, TypeVar

import pymunk

from engine.table.bends import STRIDE, Flotilla, Place
from engine.table.geometry import Degrees, Inches, Point, Pose
from engine.table.paths import Barrier, free_run, run_to_edge
from engine.table.shapes import Shape
from engine.table.terrain import Table, Terrain

Key = TypeVar("Key")

STEP: Inches = 0.01
SLIVER: Inches = 1e-6
"""Taken off each hull, so that neighbours lying side by side slide past each other."""
PATH_POINTS = 24


class Move(NamedTuple):
    """A turn about a point, and then a slide."""

    slide: Point
    turn: Degrees = 0
    about: Point = Point(0, 0)

    def of(self, pose: Pose) -> Pose:
        x, y, facing = pose.turned(self.turn, self.about) if self.turn else pose
        return Pose(x + self.slide.x, y + self.slide.y, facing)


@dataclass(frozen=True, slots=True)
class Drift(Generic[Key]):
    paths: dict[Key, tuple[Inches, ...]]
    """For each body that moved, how far it had gone at even intervals, from 0 to the end."""
    lost: tuple[Key, ...]
    """Those that crossed the table's edge."""
    passed: tuple[int, ...]
    """Which of the `passable` shapes something went through, or stopped short of ending on."""
    moves: dict[Key, tuple[Move, ...]]
    """What had become of each body at the same intervals."""

    def track(self, key: Key, pose: Pose) -> list[Pose]:
        """The way taken by something that rides on a body, and starts in this pose."""
        return [move.of(pose) for move in self.moves[key]]


def drift(
    table: Table,
    first: Key,
    hulls: Mapping[Key, Shape],
    direction: Degrees | None,
    inches: Inches,
    passable: Sequence[Shape] = (),
) -> Drift[Key]:
    """Carry one convex hull downstream, with every other of `hulls` that it meets.

    All stop when one runs aground. They go through `passable` shapes, but if one would end on
    such a shape they all stop at the last point where every one was clear.

    Without a `direction` they follow the table's own current, and turn with it round its bends.
    In still water they stay put.
    """
    if direction is not None:
        return _in_a_line(table, first, hulls, direction, inches, passable)
    streams = [water.stream for water in table.of(Terrain.WATER, Terrain.RIVER) if water.stream]
    if not streams or inches <= 0:
        return _in_a_line(table, first, hulls, 0, 0, ())
    flow = streams[0].at(0).facing
    if any(stream.bends or stream.at(0).facing != flow for stream in streams):
        return _round_the_bends(table, first, hulls, inches, passable)
    return _in_a_line(table, first, hulls, flow, inches, passable)


def _round_the_bends(
    table: Table, first: Key, hulls: Mapping[Key, Shape], inches: Inches, passable: Sequence[Shape]
) -> Drift[Key]:
    keys, strides = list(dict.fromkeys((first, *hulls))), ceil(inches / STRIDE)
    flotilla = Flotilla(table, [hulls[key] for key in keys], inches / strides)
    frames = [tuple(flotilla.places)]
    while len(frames) <= strides and not flotilla.is_aground:
        flotilla.step()
        frames.append(tuple(flotilla.places))
    wake = [place.shape for frame in frames for place in frame if place.gone and not place.is_lost]
    passed = [i for i, shape in enumerate(passable) if any(hull.overlaps(shape) for hull in wake)]
    while not _can_rest(table, frames[-1], [passable[index] for index in passed]):
        frames.pop()
    shown = [frames[round((len(frames) - 1) * i / PATH_POINTS)] for i in range(PATH_POINTS + 1)]
    tracks = {
        key: track
        for key, track in zip(keys, zip(*shown, strict=True), strict=True)
        if track[-1].gone or key == first
    }
    return Drift(
        {key: tuple(round(place.gone, 9) for place in track) for key, track in tracks.items()},
        tuple(key for key, track in tracks.items() if track[-1].is_lost),
        tuple(passed),
        {key: tuple(_move(track[0], place) for place in track) for key, track in tracks.items()},
    )


def _move(start: Place, end: Place) -> Move:
    slide = Point(end.centre.x - start.centre.x, end.centre.y - start.centre.y)
    return Move(slide, end.turned, start.centre)


def _can_rest(table: Table, places: Sequence[Place], passed: Sequence[Shape]) -> bool:
    afloat = [place for place in places if not place.is_lost]
    return all(
        table.holds(place.shape)
        and not any(place.shape.overlaps(other.shape) for other in afloat if other is not place)
        and not any(map(place.shape.overlaps, passed))
        for place in afloat
        if place.gone
    )


def _in_a_line(
    table: Table,
    first: Key,
    hulls: Mapping[Key, Shape],
    direction: Degrees,
    inches: Inches,
    passable: Sequence[Shape],
) -> Drift[Key]:
    starts = _set_adrift(first, hulls, direction, inches)
    edges = {key: run_to_edge(hulls[key], direction, table) for key in starts}
    shore = [] if table.land.is_empty else [Barrier(table.land, "the shore")]
    end = inches
    for key, start in starts.items():
        if (run := free_run(hulls[key], direction, inches - start, shore)) < edges[key]:
            end = min(end, start + run)

    wakes = {key: hulls[key].swept(direction, end - at) for key, at in starts.items() if at < end}
    passed = [
        i for i, shape in enumerate(passable) if any(w.overlaps(shape) for w in wakes.values())
    ]

    def is_clear(time: Inches) -> bool:
        afloat = (key for key in wakes if starts[key] < time <= starts[key] + edges[key] + STEP)
        moved = (_slid(hulls[key], direction, time - starts[key]) for key in afloat)
        return not any(hull.overlaps(passable[index]) for hull in moved for index in passed)

    while end > 0 and not is_clear(end):
        end = max(0.0, end - 2 * STEP)
    times = [end * index / PATH_POINTS for index in range(PATH_POINTS + 1)]
    paths = {
        key: tuple(max(0.0, time - start) for time in times)
        for key, start in starts.items()
        if start < end or key == first
    }
    lost = tuple(key for key, path in paths.items() if path[-1] > edges[key] + STEP)
    moves = {
        key: tuple(Move(Point(0, 0).towards(direction, gone)) for gone in path)
        for key, path in paths.items()
    }
    return Drift(paths, lost, tuple(passed), moves)


def _slid(hull: Shape, direction: Degrees, inches: Inches) -> Shape:
    return Shape.polygon([corner.towards(direction, inches) for corner in hull.corners])


def _set_adrift(
    first: Key, hulls: Mapping[Key, Shape], direction: Degrees, inches: Inches
) -> dict[Key, Inches]:
    """How far the first hull has gone when each of those that it carries starts to move."""
    space = pymunk.Space()
    flow = Point(0, 0).towards(direction, 1)
    keys: dict[pymunk.Body, Key] = {}
    for key, hull in hulls.items():
        body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        # Stretched a step downstream, a hull meets the next one just before they would overlap.
        outline = hull.grown(-SLIVER).swept(direction, STEP)
        space.add(body, pymunk.Poly(body, outline.corners))
        keys[body] = key
    bodies = {key: body for body, key in keys.items()}
    pushes: dict[Key, list[Key]] = {key: [] for key in hulls}

    def note_contact(arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        arbiter.process_collision = False
        one, other = (keys[body] for body in arbiter.bodies)
        behind, ahead = (one, other) if arbiter.normal.dot(flow) > 0 else (other, one)
        pushes[behind].append(ahead)

    space.on_collision(begin=note_contact)
    space.step(STEP)  # Nothing moves yet: this finds the hulls that already lie together.
    starts = {first: 0.0}
    bodies[first].velocity = flow
    for count in range(round(inches / STEP)):
        moving = list(starts)
        for key in moving:
            for ahead in pushes[key]:
                if ahead not in starts:
                    starts[ahead] = count * STEP
                    bodies[ahead].velocity = flow
                    moving.append(ahead)
        space.step(STEP)
    return starts
