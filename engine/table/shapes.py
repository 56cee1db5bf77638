"""Areas of the table, and the questions that rules ask of them."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from engine.table.geometry import TOUCH, Degrees, Inches, Point, Pose

HAIR: Inches = 1e-9


class Shape:
    """An immutable area, line or point. Boxes round each shape spare most exact tests."""

    def __init__(self, geometry: BaseGeometry) -> None:
        self.geometry = geometry
        self.bounds: tuple[float, float, float, float] = geometry.bounds

    @staticmethod
    def polygon(corners: Sequence[Point]) -> "Shape":
        return Shape(shapely.Polygon(corners))

    @staticmethod
    def line(*points: Point) -> "Shape":
        return Shape(shapely.LineString(points))

    @staticmethod
    def spot(point: Point) -> "Shape":
        return Shape(shapely.Point(point))

    @staticmethod
    def disc(centre: Point, radius: Inches) -> "Shape":
        return Shape(shapely.Point(centre).buffer(radius))

    @staticmethod
    def around(points: Sequence[Point]) -> "Shape":
        """The smallest convex shape that holds all the points."""
        return Shape(shapely.LineString(points).convex_hull)

    @staticmethod
    def union(shapes: Iterable["Shape"]) -> "Shape":
        return Shape(shapely.union_all([shape.geometry for shape in shapes]))

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        points = [Point(x, y) for x, y in shapely.get_coordinates(self.geometry).tolist()]
        return tuple(points[:-1] if len(points) > 1 and points[0] == points[-1] else points)

    @cached_property
    def centre(self) -> Point:
        centroid = self.geometry.centroid
        return Point(centroid.x, centroid.y)

    @cached_property
    def interior(self) -> BaseGeometry:
        """The shape less a sliver all round, which a flush neighbour does not reach."""
        return self.geometry.buffer(-TOUCH / 2, join_style="mitre")

    @property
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
        return float(self.geometry.distance(other.geometry))

    def is_within(self, inches: Inches, other: "Shape") -> bool:
        return self.is_near(other, inches + TOUCH) and self.gap(other) <= inches + TOUCH

    def touches(self, other: "Shape") -> bool:
        """In contact, or overlapping."""
        return self.is_within(0, other)

    def overlaps(self, area: "Shape") -> bool:
        """Reaches into the area. Lying flush against it does not count."""
        return self.is_near(area, 0) and bool(area.interior.intersects(self.geometry))

    def contains(self, other: "Shape") -> bool:
        return bool(self.geometry.contains(other.interior))

    def holds(self, point: Point) -> bool:
        west, south, east, north = self.bounds
        is_near = west <= point.x <= east and south <= point.y <= north
        return is_near and bool(shapely.intersects_xy(self.geometry, point.x, point.y))

    def is_mostly_in(self, area: "Shape") -> bool:
        return self.overlaps(area) and self.shared(area).geometry.area > self.geometry.area / 2

    def nearest(self, other: "Shape") -> tuple[Point, Point]:
        """The ends of the shortest line from this shape to the other."""
        line = shapely.shortest_line(self.geometry, other.geometry)
        start, end = shapely.get_coordinates(line).tolist()
        return Point(*start), Point(*end)

    def shared(self, other: "Shape") -> "Shape":
        return Shape(self.geometry.intersection(other.geometry))

    def without(self, other: "Shape") -> "Shape":
        """Leaves no sliver where the two are flush but for rounding."""
        return Shape(self.geometry.difference(other.grown(HAIR).geometry))

    def grown(self, inches: Inches) -> "Shape":
        return Shape(self.geometry.buffer(inches, join_style="mitre"))

    def swept(self, direction: Degrees, inches: Inches) -> "Shape":
        """All the ground that this convex shape covers as it slides."""
        moved = (corner.towards(direction, inches) for corner in self.corners)
        return Shape.around((*self.corners, *moved))


@lru_cache(maxsize=8192)
def rectangle(front: Pose, width: Inches, depth: Inches) -> Shape:
    """A rectangle behind a pose. Corners: front left, front right, rear right, rear left."""
    half = width / 2
    corners = (
        front.point(-half, 0),
        front.point(half, 0),
        front.point(half, -depth),
        front.point(-half, -depth),
    )
    shape = Shape.polygon(corners)
    shape.corners = corners
    shape.centre = front.point(0, -depth / 2)
    return shape


@lru_cache(maxsize=8192)
def circle(front: Pose, diameter: Inches) -> Shape:
    """A circle behind a pose."""
    centre = front.point(0, -diameter / 2)
    shape = Shape.disc(centre, diameter / 2)
    shape.centre = centre
    return shape
