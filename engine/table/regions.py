"""The ways in which a file may give the shape of a feature or a zone."""

from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, PositiveFloat, field_validator, model_validator

from engine.table.courses import Course
from engine.table.data import Data
from engine.table.geometry import Degrees, Inches, Point, Pose
from engine.table.shapes import Shape, rectangle

MOST_POINTS = 60
"""In a course."""
NARROWEST: Inches = 0.25
WIDEST: Inches = 120
FURTHEST: Inches = 2000


class Region(Data):
    """Either `corners`; or a rectangle of `size` centred `at` a point and turned by `angle`; or a
    band of some `width` along a `course` that bends smoothly through its points."""

    name: str = ""
    corners: Annotated[tuple[Point, ...], Field(min_length=3)] | None = None
    at: Point | None = None
    size: tuple[PositiveFloat, PositiveFloat] | None = None
    angle: Degrees = 0.0
    course: tuple[Point, ...] | None = None
    width: Inches | None = Field(default=None, ge=NARROWEST, le=WIDEST)

    @field_validator("course")
    @classmethod
    def _can_be_drawn(cls, points: tuple[Point, ...] | None) -> tuple[Point, ...] | None:
        if points is None:
            return None
        if not 2 <= len(points) <= MOST_POINTS:
            raise ValueError(f"should have from 2 to {MOST_POINTS} points, not {len(points)}")
        for number, point in enumerate(points, 1):
            if max(map(abs, point)) > FURTHEST:
                raise ValueError(f'point {number} is more than {FURTHEST}" from the corner')
        for number, (one, other) in enumerate(pairwise(points), 1):
            if one.distance(other) < NARROWEST:
                raise ValueError(f'points {number} and {number + 1} are under {NARROWEST}" apart')
        return points

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        ways = ((self.corners,), (self.at, self.size), (self.course, self.width))
        given = [way for way in ways if any(part is not None for part in way)]
        if len(given) != 1 or None in given[0]:
            raise ValueError("give either corners, or both at and size, or both course and width")
        if self.spine is not None and self.spine.meets_itself(self.width or 0):
            raise ValueError("the course runs into itself: ease its bends, or lessen its width")
        if not self.shape.geometry.is_valid:
            raise ValueError("the corners must go round an area without crossing")
        return self

    @cached_property
    def spine(self) -> Course | None:
        """The curve through the points of its `course`."""
        return None if self.course is None else Course.through(self.course)

    @cached_property
    def shape(self) -> Shape:
        if self.spine is not None and self.width is not None:
            return self.spine.band(self.width)
        if self.at is None or self.size is None:
            return Shape.polygon(self.corners or ())
        width, depth = self.size
        return rectangle(Pose(*self.at, 90 + self.angle).stepped(0, depth / 2), width, depth)

    def cut_to(self, table: Shape, place: str) -> Self:
        """A copy whose band ends at the table's edges. Other shapes are left as they are."""
        if self.spine is None or self.width is None:
            return self
        band = _band(self.spine, self.width, table)
        if not band.overlaps(table):
            raise ValueError(f"the course of {self.name or place} is off the table")
        if band.geometry.geom_type != "Polygon" or band.geometry.boundary.geom_type != "LineString":
            raise ValueError(f"the course of {self.name or place} leaves the table and comes back")
        cut = self.model_copy()
        vars(cut)["shape"] = band
        return cut


@lru_cache(maxsize=64)
def _band(spine: Course, width: Inches, table: Shape) -> Shape:
    """Each layout of a table then has the same shape, and all that is known about it."""
    return spine.band(width, table)
