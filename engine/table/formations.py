"""Bases drawn up in ranks, and the arcs round them."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from engine.table.geometry import TOUCH, Degrees, Inches, Point, Pose
from engine.table.shapes import Shape, circle, rectangle

MM_PER_INCH = 25.4


class Arc(StrEnum):
    FRONT = "front"
    LEFT = "left flank"
    REAR = "rear"
    RIGHT = "right flank"

    @property
    def turn(self) -> Degrees:
        """How far to the left of the unit's facing this side looks."""
        return _TURNS[self]

    @property
    def is_flank(self) -> bool:
        return self in (Arc.LEFT, Arc.RIGHT)


_TURNS = {arc: 90 * index for index, arc in enumerate(Arc)}


class Slot(NamedTuple):
    """A model's place: rank 0 is the front, file 0 is the left."""

    rank: int
    file: int


@cache
def _slots(files: int, models: int) -> tuple[Slot, ...]:
    centre_out = sorted(range(files), key=lambda file: abs(file - (files - 1) / 2))
    return tuple(Slot(index // files, centre_out[index % files]) for index in range(models))


class Block(NamedTuple):
    """Equal bases in equal ranks. Each rank fills from the centre, so leaders stand mid-front."""

    pose: Pose
    files: int
    models: int
    base_width: Inches
    base_depth: Inches
    spacing: Inches = 0
    round_bases: bool = False

    @property
    def ranks(self) -> int:
        return -(-self.models // self.files)

    @property
    def width(self) -> Inches:
        return self.files * (self.base_width + self.spacing) - self.spacing

    @property
    def depth(self) -> Inches:
        return self.ranks * (self.base_depth + self.spacing) - self.spacing

    @property
    def outline(self) -> Shape:
        if self.round_bases and self.models == 1:
            return circle(self.pose, self.base_width)
        return rectangle(self.pose, self.width, self.depth)

    @property
    def slots(self) -> tuple[Slot, ...]:
        return _slots(self.files, self.models)

    def offset(self, slot: Slot) -> Point:
        """The middle of a base's front edge, to the right and ahead of the block's pose."""
        right = (slot.file - (self.files - 1) / 2) * (self.base_width + self.spacing)
        return Point(right, -slot.rank * (self.base_depth + self.spacing))

    def pose_of(self, slot: Slot) -> Pose:
        return self.pose.stepped(*self.offset(slot))

    def base(self, slot: Slot) -> Shape:
        if self.round_bases:
            return circle(self.pose_of(slot), self.base_width)
        return rectangle(self.pose_of(slot), self.base_width, self.base_depth)

    def edge(self, arc: Arc) -> tuple[Pose, Inches]:
        """The middle of one side, looking outwards, and that side's length."""
        across, along = (self.width, self.depth) if arc.is_flank else (self.depth, self.width)
        centre = self.pose.point(0, -self.depth / 2)
        return Pose(*centre, (self.pose.facing + arc.turn) % 360).stepped(0, across / 2), along

    def arc_of(self, point: Point) -> Arc:
        """Diagonals from the four corners divide the table between the arcs."""
        right, ahead = self.pose.local(point)
        beyond = {
            Arc.FRONT: ahead,
            Arc.LEFT: -right - self.width / 2,
            Arc.RIGHT: right - self.width / 2,
            Arc.REAR: -ahead - self.depth,
        }
        return max(beyond, key=beyond.__getitem__)


def reaches_into_arc(shape: Shape, front: Pose, width: Inches, reach: Inches) -> bool:
    """`shape.overlaps(front_arc(...))`, which the shape's corners nearly always settle."""
    half, corners = width / 2, front.locals(shape.corners)
    if any(TOUCH < y < reach - TOUCH and abs(x) < y + half - TOUCH for x, y in corners):
        return True
    is_clear_of_it = (
        all(y <= 0 for _, y in corners)
        or all(x >= y + half for x, y in corners)
        or all(-x >= y + half for x, y in corners)
    )
    return not is_clear_of_it and shape.overlaps(front_arc(front, width, reach))


def front_arc(front: Pose, width: Inches, reach: Inches) -> Shape:
    """The ground in the 90° arc ahead of an edge."""
    half = width / 2
    return Shape.polygon(
        (
            front.point(-half, 0),
            front.point(half, 0),
            front.point(half + reach, reach),
            front.point(-half - reach, reach),
        )
    )
