"""Areas of the table, and the questions that rules ask of them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from struct import Struct

import shapely
from shapely.geometry.base import BaseGeometry

from engine.table.geometry import TOUCH, Degrees, Inches, Point, Pose
from engine.table.lazy import cached_property

HAIR: Inches = 1e-9
SLIVER: Inches = TOUCH / 2


class Shape:
    """An immutable area, line or point. Boxes round each shape spare most exact tests."""

    def __init__(self, geometry: BaseGeometry) -> None:
        self._given = geometry
        self.bounds: tuple[float, float, float, float] = geometry.bounds

    @staticmethod
    def polygon(corners: Sequence[Point]) -> "Shape":
        return _Polygon(corners) if corners else Shape(shapely.Polygon())

    @staticmethod
    def line(*points: Point) -> "Shape":
        return _Line(points)

    @staticmethod
    def spot(point: Point) -> "Shape":
        return _Spot(Point(*point))

    @staticmethod
    def disc(centre: Point, radius: Inches) -> "Shape":
        return _Disc(centre, radius) if radius > 0 else Shape(shapely.Polygon())

    @staticmethod
    def around(points: Sequence[Point]) -> "Shape":
        """The smallest convex shape that holds all the points."""
        return _Hull(points)

    @staticmethod
    def union(shapes: Iterable["Shape"]) -> "Shape":
        return _union(tuple(shapes))

    @cached_property
    def geometry(self) -> BaseGeometry:
        return self._draw()

    def _draw(self) -> BaseGeometry:
        return self._given

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        points = [Point(x, y) for x, y in shapely.get_coordinates(self.geometry).tolist()]
        return tuple(points[:-1] if len(points) > 1 and points[0] == points[-1] else points)

    @cached_property
    def centre(self) -> Point:
        centroid = self.geometry.centroid
        return Point(centroid.x, centroid.y)

    @cached_property
    def inside(self) -> Point:
        """A point that is in it, which the centre of a bending shape may not be."""
        if self.holds(self.centre):
            return self.centre
        spot = self.geometry.point_on_surface()
        return Point(spot.x, spot.y)

    @cached_property
    def parts(self) -> tuple["Shape", ...]:
        """Its separate areas, the largest first."""
        areas = (part for part in shapely.get_parts(self.geometry) if part.area > 0)
        return tuple(map(Shape, sorted(areas, key=lambda part: -part.area)))

    @cached_property
    def interior(self) -> BaseGeometry:
        """The shape less a sliver all round, which a flush neighbour does not reach."""
        return self.geometry.buffer(-SLIVER, join_style="mitre")

    @cached_property
    def is_empty(self) -> bool:
        return self.geometry.is_empty

    def is_near(self, other: "Shape", inches: Inches) -> bool:
        """A cheap test that is never false for shapes within this distance."""
        a, b = self.bounds, other.bounds
        return (
            a[0] - inches <= b[2]
            and b[0] - inches <= a[2]
            and a[1] - inches <= b[3]
            and b[1] - inches <= a[3]
        )

    def gap(self, other: "Shape") -> Inches:
        return _gap(self, other)

    def is_within(self, inches: Inches, other: "Shape") -> bool:
        return self.is_near(other, inches + TOUCH) and self.gap(other) <= inches + TOUCH

    def touches(self, other: "Shape") -> bool:
        """In contact, or overlapping."""
        return self.is_within(0, other)

    def overlaps(self, area: "Shape") -> bool:
        """Reaches into the area. Lying flush against it does not count."""
        return self.is_near(area, 0) and area._is_entered_by(self)

    def _is_entered_by(self, shape: "Shape") -> bool:
        return bool(self.interior.intersects(shape.geometry))

    def contains(self, other: "Shape") -> bool:
        return bool(self.geometry.contains(other.interior))

    def holds(self, point: Point) -> bool:
        west, south, east, north = self.bounds
        is_near = west <= point.x <= east and south <= point.y <= north
        return is_near and bool(shapely.intersects_xy(self.geometry, point.x, point.y))

    def is_mostly_in(self, area: "Shape") -> bool:
        return self.is_near(area, 0) and _is_mostly_in(self, area)

    def nearest(self, other: "Shape") -> tuple[Point, Point]:
        """The ends of the shortest line from this shape to the other."""
        line = shapely.shortest_line(self.geometry, other.geometry)
        start, end = shapely.get_coordinates(line).tolist()
        return Point(*start), Point(*end)

    def nearest_to(self, points: Sequence[Point]) -> list[Point]:
        """For each point, the nearest that is in this shape."""
        lines = shapely.shortest_line(shapely.points(points), self.geometry)
        return [Point(x, y) for x, y in shapely.get_coordinates(lines)[1::2].tolist()]

    def shared(self, other: "Shape") -> "Shape":
        return Shape(self.geometry.intersection(other.geometry))

    def without(self, other: "Shape") -> "Shape":
        """Leaves no sliver where the two are flush but for rounding."""
        return Shape(self.geometry.difference(other.grown(HAIR).geometry))

    def grown(self, inches: Inches) -> "Shape":
        return _grown(self, inches)

    def swept(self, direction: Degrees, inches: Inches) -> "Shape":
        """All the ground that this convex shape covers as it slides."""
        east, north = Point(0, 0).towards(direction, inches)
        moved = [Point(x + east, y + north) for x, y in self.corners]
        return Shape.around((*self.corners, *moved))


class _Drawn(Shape):
    """A shape given by points. Its geometry is dear to make, and is often never needed."""

    is_empty = False

    def __init__(self, points: Sequence[Point]) -> None:
        self._points = tuple(points)
        xs, ys = zip(*points, strict=True)
        self.bounds = float(min(xs)), float(min(ys)), float(max(xs)), float(max(ys))


class _Spot(_Drawn):
    def __init__(self, point: Point) -> None:
        self.corners = self._points = (point,)
        x, y = float(point.x), float(point.y)
        self.bounds = x, y, x, y

    def _draw(self) -> BaseGeometry:
        spot: BaseGeometry = shapely.points(self.bounds[:2])
        return spot


class _Disc(Shape):
    is_empty = False

    def __init__(self, centre: Point, radius: Inches) -> None:
        x, y = self._middle = centre
        self._radius, self.bounds = radius, (x - radius, y - radius, x + radius, y + radius)

    def _draw(self) -> BaseGeometry:
        return shapely.points(self._middle).buffer(self._radius)


class _Line(_Drawn):
    def _draw(self) -> BaseGeometry:
        return shapely.linestrings(self._points)


class _Hull(_Drawn):
    def _draw(self) -> BaseGeometry:
        return shapely.linestrings(self._points).convex_hull


class _Polygon(_Drawn):
    def _draw(self) -> BaseGeometry:
        return shapely.polygons(self._points)


class _Rectangle(_Drawn):
    _AS_WKB = Struct("<BIII10d")
    """Little-endian, a polygon, one ring, five points: the quickest way into shapely by far."""

    def __init__(self, front: Pose, width: Inches, depth: Inches) -> None:
        half = width / 2
        self.corners = front.points(((-half, 0), (half, 0), (half, -depth), (-half, -depth)))
        self.centre = front.point(0, -depth / 2)
        self._front, self._half, self._depth = front, half, depth
        super().__init__(self.corners)

    def _draw(self) -> BaseGeometry:
        a, b, c, d = self.corners
        return shapely.from_wkb(self._AS_WKB.pack(1, 3, 1, 5, *a, *b, *c, *d, *a))

    def holds(self, point: Point) -> bool:
        """Arithmetic settles it, except on the very edge."""
        west, south, east, north = self.bounds
        if not (west <= point.x <= east and south <= point.y <= north):
            return False
        right, ahead = self._front.local(point)
        beyond = max(abs(right) - self._half, ahead, -self._depth - ahead)
        return beyond < 0 if abs(beyond) > HAIR else super().holds(point)

    def _is_entered_by(self, shape: Shape) -> bool:
        """The other's points settle it if one is inside, or if all are beyond one side."""
        half, front, back = self._half - SLIVER, -SLIVER, SLIVER - self._depth
        if not isinstance(shape, _Drawn) or half <= 0 or front <= back:
            return super()._is_entered_by(shape)
        points = self._front.locals(shape._points)
        for right, ahead in points:
            if -half < right < half and back < ahead < front:
                return True
        rights, aheads = zip(*points, strict=True)
        if min(rights) > half or max(rights) < -half or min(aheads) > front or max(aheads) < back:
            return False
        if len(points) == 2:
            return _passes_between(points, (-half, half), (back, front))
        return super()._is_entered_by(shape)


def _passes_between(
    line: Sequence[tuple[Inches, Inches]], xs: Iterable[Inches], ys: Sequence[Inches]
) -> bool:
    """Whether an endless line through two points has corners of a box on both its sides."""
    (x, y), (far_x, far_y) = line
    sides = [(far_x - x) * (up - y) - (far_y - y) * (along - x) for along in xs for up in ys]
    return min(sides) <= 0 <= max(sides)


# A shape never changes, and is known by its identity, so what is made from it can be kept.


@lru_cache(maxsize=4096)
def _gap(shape: Shape, other: Shape) -> Inches:
    return shape.geometry.distance(other.geometry)


@lru_cache(maxsize=64)
def _union(shapes: tuple[Shape, ...]) -> Shape:
    return Shape(shapely.union_all([shape.geometry for shape in shapes]))


@lru_cache(maxsize=256)
def _is_mostly_in(shape: Shape, area: Shape) -> bool:
    return shape.overlaps(area) and shape.shared(area).geometry.area > shape.geometry.area / 2


@lru_cache(maxsize=256)
def _grown(shape: Shape, inches: Inches) -> Shape:
    return Shape(shape.geometry.buffer(inches, join_style="mitre"))


@lru_cache(maxsize=4096)
def rectangle(front: Pose, width: Inches, depth: Inches) -> Shape:
    """A rectangle behind a pose. Corners: front left, front right, rear right, rear left."""
    return _Rectangle(front, width, depth)


@lru_cache(maxsize=8192)
def circle(front: Pose, diameter: Inches) -> Shape:
    """A circle behind a pose."""
    centre = front.point(0, -diameter / 2)
    shape = Shape.disc(centre, diameter / 2)
    shape.centre = centre
    return shape
