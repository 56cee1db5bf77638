"""What rules draw on the table, in inches: a reach, a line of fire, a template, a caption."""

from dataclasses import dataclass
from typing import Literal

from engine.table.geometry import Inches, Point

Tone = Literal["legal", "illegal", "accent", "plain"]


@dataclass(frozen=True, slots=True)
class Line:
    points: tuple[Point, ...]
    tone: Tone = "plain"
    dashed: bool = False


@dataclass(frozen=True, slots=True)
class Ring:
    centre: Point
    radius: Inches
    tone: Tone = "plain"
    filled: bool = False
    """A template. Otherwise it is a dashed reach."""


@dataclass(frozen=True, slots=True)
class Area:
    corners: tuple[Point, ...]
    tone: Tone = "plain"
    filled: bool = True
    """A faint wash with an edge. Otherwise it is a dashed outline."""


@dataclass(frozen=True, slots=True)
class RaisedArea(Area):
    """It lies over the models, where an area lies under them."""


@dataclass(frozen=True, slots=True)
class Caption:
    at: Point
    text: str
    tone: Tone = "plain"


Mark = Line | Ring | Area | Caption


def inches(distance: Inches) -> str:
    """A distance as players write it: 8" or 6.5"."""
    return f'{round(distance, 1):g}"'
