"""The table as the parts of an SVG picture, for the maps in a report and a hand-out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import shapely

from engine.table.geometry import Inches, Point
from engine.table.shapes import Shape
from engine.table.terrain import Feature, Table, Terrain

FINEST = 0.25
"""The pixels by which an outline may be simplified."""
NAME_INSET = Point(32, 10)
CURRENT_ARROW = 12
CURRENT_SPACING = 170
"""Pixels between the arrows that show a current."""


class Patch(NamedTuple):
    """An outline, and the classes that style it."""

    style: str
    path: str


@dataclass(frozen=True, slots=True)
class Frame:
    """Turns inches from the south-west corner into pixels from the top left."""

    table: Table
    scale: float

    @staticmethod
    def fitting(table: Table, width: float, height: float) -> "Frame":
        return Frame(table, min(width / table.width, height / table.depth))

    @property
    def width(self) -> float:
        return round(self.table.width * self.scale, 1)

    @property
    def height(self) -> float:
        return round(self.table.depth * self.scale, 1)

    def spot(self, point: Point) -> Point:
        x, y = point
        return Point(round(x * self.scale, 1), round((self.table.depth - y) * self.scale, 1))

    def inside(self, point: Point) -> Point:
        """The nearest point that is on the table."""
        table = self.table
        return Point(min(max(point.x, 0), table.width), min(max(point.y, 0), table.depth))

    def box(self, shape: Shape) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        west, south, east, north = shape.bounds
        return (*self.spot(Point(west, north)), *self.spot(Point(east, south)))

    def corner_of(self, shape: Shape) -> Point:
        """The pixel for a name, just inside a shape's top left."""
        west, _, _, north = shape.bounds
        corner = Point(west + NAME_INSET.x / self.scale, north - NAME_INSET.y / self.scale)
        return self.spot(self.inside(shape.nearest_to([corner])[0]))

    def line(self, points: Iterable[Point]) -> str:
        return "M" + " ".join(f"{x:g},{y:g}" for x, y in map(self.spot, points))

    def outline(self, shape: Shape) -> str:
        rings = shapely.get_rings(shapely.get_parts(shape.geometry.simplify(FINEST / self.scale)))
        return "".join(f"{self.line(Shape(ring).corners)}Z" for ring in rings)

    def disc(self, centre: Point, radius: Inches) -> str:
        (x, y), r = self.spot(centre), round(radius * self.scale, 1)
        return f"M{x - r:g},{y:g}a{r:g},{r:g} 0 1 0 {2 * r:g},0a{r:g},{r:g} 0 1 0 {-2 * r:g},0Z"


def name_of(feature: Feature) -> str:
    return feature.name or sort_of(feature).capitalize()


def sort_of(feature: Feature) -> str:
    """Such as "road" or "deep water"."""
    usual = {Terrain.WATER: "deep water", Terrain.RIVER: "shallows", Terrain.OPEN: "open ground"}
    return feature.look or usual.get(feature.kind, feature.kind.value)


def style_of(feature: Feature) -> str:
    is_paved = feature.kind is Terrain.OPEN and feature.look not in ("", "earth")
    return "paved" if is_paved else feature.kind.value.replace(" ", "-")


def ground_of(frame: Frame, table: Table) -> list[Patch]:
    """Its terrain from the bottom up, and its zones."""
    currents = (ends for feature in table.features for ends in _current(frame, table, feature))
    return [
        *(Patch(f"terrain {style_of(each)}", frame.outline(each.shape)) for each in table.features),
        *(Patch("current", frame.line(ends)) for ends in currents),
        *(Patch("zone", frame.outline(zone.shape)) for zone in table.zones.values()),
    ]


def terrain_key(features: Iterable[Feature]) -> dict[str, str]:
    """The styles in use, and what each stands for."""
    names = {"paved": "road or paving", "water": "deep water", "river": "shallows"}
    styles = (style for style in map(style_of, features) if style != Terrain.OPEN)
    return {style: names.get(style, style.replace("-", " ")) for style in styles}


def _current(frame: Frame, table: Table, feature: Feature) -> Iterator[tuple[Point, Point]]:
    if (stream := feature.stream) is None:
        return
    count, half = ceil(stream.length * frame.scale / CURRENT_SPACING), CURRENT_ARROW / frame.scale
    for pose in (stream.at(stream.length * (n + 0.5) / count) for n in range(count)):
        if table.water.holds(pose.position) or table.shallows.holds(pose.position):
            yield pose.point(0, -half), pose.point(0, half)
