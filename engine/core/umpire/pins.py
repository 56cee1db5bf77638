"""What an umpire leaves on the table: templates and notes. No rule takes any notice of them."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, with_config

from engine.core.marks import Caption, Line, Mark, RaisedArea, inches
from engine.core.units import SideId
from engine.table.data import STRICT
from engine.table.geometry import Inches, Point, Pose
from engine.table.shapes import Shape

LONGEST_NOTE = 200
NOTE_ON_TABLE = 44
"""The most letters of a note that the table shows."""
LARGEST_TEMPLATE: Inches = 2000
NOZZLE, MOUTH = 0.015, 0.156
"""The radii of a flame's two ends, as shares of its length."""

Form = Literal["blast", "flame", "line"]


@with_config(STRICT)
@dataclass(frozen=True, slots=True)
class Template:
    form: Form
    pose: Pose
    """The middle of a blast, or where a flame or a line begins and the way that it points."""
    size: Annotated[Inches, Field(gt=0, le=LARGEST_TEMPLATE)]
    """Across a blast, or along the others."""

    @property
    def name(self) -> str:
        return f"{inches(self.size)} {self.form}"

    @property
    def shape(self) -> Shape:
        pose, size = self.pose, self.size
        if self.form == "blast":
            return Shape.disc(pose.position, size / 2)
        if self.form == "line":
            return Shape.line(pose.position, pose.point(0, size))
        nozzle = Shape.disc(pose.point(0, NOZZLE * size), NOZZLE * size)
        mouth = Shape.disc(pose.point(0, size - MOUTH * size), MOUTH * size)
        return Shape.around((*nozzle.corners, *mouth.corners))

    @property
    def mark(self) -> Mark:
        if self.form == "line":
            return Line((self.pose.position, self.pose.point(0, self.size)), "accent")
        return RaisedArea(self.shape.corners, "accent")


@with_config(STRICT)
@dataclass(frozen=True, slots=True)
class Note:
    at: Point
    text: Annotated[str, Field(min_length=1, max_length=LONGEST_NOTE)]

    @property
    def mark(self) -> Mark:
        is_long = len(self.text) > NOTE_ON_TABLE
        shown = f"{self.text[: NOTE_ON_TABLE - 1].rstrip()}…" if is_long else self.text
        return Caption(self.at, shown, "accent")


Pin: TypeAlias = Template | Note


@with_config(STRICT)
@dataclass(frozen=True, slots=True)
class Desk:
    """The umpire's part of the state."""

    pins: tuple[Pin, ...] = ()
    last_change: tuple[int, SideId] | None = None
    """The turn, and whose it was, in which he last changed the table or skipped a step."""
