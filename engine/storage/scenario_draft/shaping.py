"""Moving, turning and reshaping a piece by its handles, as changes to the values in its file."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from engine.storage.scenario_draft.rewriting import Document
from engine.table.geometry import TOUCH, Degrees, Inches, Point, Pose
from engine.table.regions import MOST_POINTS, NARROWEST, Region
from engine.table.terrain import Feature, Table

DECIMALS = 3
THINNEST: Inches = 0.2


class Snap(NamedTuple):
    inches: Inches
    degrees: Degrees

    def length(self, inches: Inches) -> Inches:
        return tidy(round(inches / self.inches) * self.inches)

    def point(self, point: Point) -> Point:
        return Point(self.length(point.x), self.length(point.y))

    def angle(self, angle: Degrees) -> Degrees:
        return round(angle / self.degrees) * self.degrees


class Handle(NamedTuple):
    kind: Literal["move", "turn", "edge", "point", "between", "width"]
    at: Point
    number: int = 0
    """Of a point, or of the point that would be added."""
    sides: tuple[int, int] = (0, 0)
    """Of a rectangle, across it and along it: each -1, 0 or 1."""


def tidy(number: float) -> float:
    number = round(number, DECIMALS)
    return int(number) if number == int(number) else number


def listed(points: Iterable[Point]) -> list[list[float]]:
    return [[tidy(x), tidy(y)] for x, y in points]


def points_of(piece: Region) -> tuple[Point, ...]:
    return piece.course or piece.corners or ()


def middle_of(piece: Region) -> Point:
    if piece.spine is not None:
        return piece.spine.at(piece.spine.length / 2).position
    return piece.at or piece.shape.centre


def handles_of(piece: Region, reach: Inches) -> list[Handle]:
    """`reach` is the room that one needs. Those that would crowd the others are left out."""
    handles: list[Handle] = []
    for handle in _all_handles(piece, reach):
        is_needed = handle.kind in ("point", "turn")
        if is_needed or all(handle.at.distance(other.at) >= reach for other in handles):
            handles.append(handle)
    return handles


def _all_handles(piece: Region, reach: Inches) -> Iterator[Handle]:
    if piece.at is not None and piece.size is not None:
        frame, (across, along) = Pose(*piece.at, 90 + piece.angle), piece.size
        yield Handle("turn", frame.point(0, along / 2 + 2 * reach))
        edges = [(x, y) for x in (-1, 1) for y in (-1, 1)] if min(piece.size) >= reach else []
        edges += [(-1, 0), (1, 0)] * (across >= reach or across >= along)
        edges += [(0, -1), (0, 1)] * (along >= reach or along > across)
        for x, y in edges:
            yield Handle("edge", frame.point(x * across / 2, y * along / 2), sides=(x, y))
    points = points_of(piece)
    for index, point in enumerate(points):
        yield Handle("point", point, index)
    if (spine := piece.spine) is not None:
        alongs = [spine.along(point) for point in points]
        widest = spine.at((alongs[0] + alongs[1]) / 2)
        yield Handle("width", widest.point((piece.width or 0) / 2, 0))
        for index, (start, end) in enumerate(pairwise(alongs), 1):
            if len(points) < MOST_POINTS:
                yield Handle("between", spine.at((start + end) / 2).position, index)
        return
    if points:
        yield Handle("turn", Point(piece.shape.centre.x, piece.shape.bounds[3] + 2 * reach))
        for index, (one, other) in enumerate(pairwise((*points, points[0])), 1):
            yield Handle("between", one.between(other), index)
    yield Handle("move", middle_of(piece))


def pulled(piece: Region, handle: Handle, to: Point, snap: Snap) -> Document:
    """The changes that dragging a handle to a point makes."""
    points = list(points_of(piece))
    match handle.kind:
        case "edge":
            return _stretched(piece, handle, to, snap)
        case "turn":
            middle = middle_of(piece)
            angle = piece.angle + middle.bearing(to) - middle.bearing(handle.at)
            return turned(piece, snap.angle(angle) - piece.angle)
        case "width" if piece.spine is not None:
            bank = piece.spine.at(piece.spine.along(to)).position.distance(to)
            return {"width": max(NARROWEST, snap.length(2 * bank))}
        case "point" | "between":
            points[handle.number : handle.number + (handle.kind == "point")] = [snap.point(to)]
            return _through(piece, points)
    return moved(piece, snap.length(to.x - handle.at.x), snap.length(to.y - handle.at.y))


def moved(piece: Region, east: Inches, north: Inches) -> Document:
    if piece.at is not None:
        return {"at": [tidy(piece.at.x + east), tidy(piece.at.y + north)]}
    return _through(piece, (Point(x + east, y + north) for x, y in points_of(piece)))


def turned(piece: Region, by: Degrees) -> Document:
    """Anticlockwise. A straight current turns with it."""
    if not by:
        return {}
    changes: Document = {}
    if isinstance(piece, Feature) and isinstance(piece.current, float):
        changes["current"] = tidy((piece.current + by) % 360)
    if piece.at is not None:
        return changes | {"angle": tidy(180 - (180 - piece.angle - by) % 360) or None}
    middle = middle_of(piece)
    spun = (Pose(*point, 0).turned(by, middle) for point in points_of(piece))
    return changes | _through(piece, (Point(round(x, 2), round(y, 2)) for x, y, _ in spun))


def scaled(piece: Region, across: Inches, along: Inches) -> Document:
    """A free shape, stretched about its middle to span so much each way."""
    west, south, east, north = piece.shape.bounds
    x, y = (west + east) / 2, (south + north) / 2
    wider, deeper = across / (east - west), along / (north - south)
    points = ((x + (p.x - x) * wider, y + (p.y - y) * deeper) for p in points_of(piece))
    return _through(piece, (Point(round(px, 2), round(py, 2)) for px, py in points))


def without_point(piece: Region, index: int) -> Document:
    return _through(piece, (point for at, point in enumerate(points_of(piece)) if at != index))


def reversed_course(piece: Region) -> Document:
    return _through(piece, reversed(points_of(piece)))


def freed(piece: Region) -> Document:
    """A rectangle as corners that can each be dragged."""
    return {"at": None, "size": None, "angle": None, "corners": listed(piece.shape.corners[:4])}


def refitted(piece: Region, table: Table, width: Inches, depth: Inches) -> Document:
    """For a table of another size: what lay against the east or north edge still does."""
    old, new = (table.width, table.depth), (width, depth)
    if piece.course is not None:
        ends = [
            Point(*(now if part >= min(was, now) else part for part, was, now in axes))
            for axes in (zip(point, old, new, strict=True) for point in piece.course)
        ]
        return _through(piece, ends)
    bounds = piece.shape.bounds
    growth = [(new[a] - old[a]) * (abs(bounds[a + 2] - old[a]) <= TOUCH) for a in (0, 1)]
    if piece.size is None or piece.angle:
        return moved(piece, *growth)
    spans = [bounds[axis] <= TOUCH for axis in (0, 1)]
    size = [tidy(piece.size[axis] + growth[axis] * spans[axis]) for axis in (0, 1)]
    return moved(piece, *(growth[a] / (1 + spans[a]) for a in (0, 1))) | {"size": size}


def _stretched(piece: Region, handle: Handle, to: Point, snap: Snap) -> Document:
    """The opposite edge stays put."""
    frame, size = Pose(*middle_of(piece), 90 + piece.angle), list(piece.size or ())
    shift = [0.0, 0.0]
    for axis, side in enumerate(handle.sides):
        if side:
            length = max(THINNEST, snap.length(side * frame.local(to)[axis] + size[axis] / 2))
            shift[axis], size[axis] = side * (length - size[axis]) / 2, length
    return {"at": listed([frame.point(*shift)])[0], "size": list(map(tidy, size))}


def _through(piece: Region, points: Iterable[Point]) -> Document:
    return {"corners" if piece.course is None else "course": listed(points)}
