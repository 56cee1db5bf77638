"""The table and what stands on it, as data."""

from collections.abc import Callable
from enum import StrEnum
from functools import cached_property, lru_cache
from math import isfinite
from typing import Self

from pydantic import (
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from engine.errors import UnknownName
from engine.table.courses import Course
from engine.table.data import Data
from engine.table.geometry import TOUCH, Degrees, Inches, Point, Pose
from engine.table.regions import FURTHEST
from engine.table.regions import Region as Region
from engine.table.shapes import Shape, rectangle

LAYOUTS_REMEMBERED = 16


class Terrain(StrEnum):
    OPEN = "open"
    HILL = "hill"
    WOOD = "wood"
    MARSH = "marsh"
    RIVER = "river"
    """Shallow enough to wade."""
    WATER = "water"
    """Too deep to enter without a rule that allows it."""
    WALL = "wall"
    FENCE = "fence"
    BUILDING = "building"
    DEFENCE_LINE = "defence line"


class Feature(Region):
    kind: Terrain
    look: str = ""
    """How to draw it, where the kind does not say enough: "earth", "road", "stone", "planks"."""
    current: Degrees | bool | None = None
    """The way that water flows. Along a course it is `true`: from the first point to the last."""
    floors: PositiveInt = 2
    """Of a building."""

    @field_validator("current", mode="wrap")
    @classmethod
    def _is_a_current(cls, given: object, read: ValidatorFunctionWrapHandler) -> object:
        if given is None or isinstance(given, bool):
            return given or None
        if not isinstance(given, int | float) or not isfinite(given):
            raise ValueError("should be an angle or, along a course, true")
        return read(given)

    @model_validator(mode="after")
    def _current_suits_its_shape(self) -> Self:
        if self.current is True and self.course is None:
            raise ValueError("without a course, the current is an angle, such as 180 for west")
        if self.course is not None and isinstance(self.current, float):
            raise ValueError("a current follows the course from its first point: write true")
        return self

    @cached_property
    def stream(self) -> Course | None:
        """The line that its current follows, be it straight or bending."""
        if self.current is None:
            return None
        return self.spine or Course.across(self.shape, self.current)


class Shifted(Feature):
    """One of the table's own features, where an umpire has put it."""

    instead_of: NonNegativeInt


def _top(width: Inches, depth: Inches) -> Shape:
    return rectangle(Pose(width / 2, depth, 90), width, depth)


class Table(Data):
    width: PositiveFloat
    depth: PositiveFloat
    features: tuple[Feature, ...] = ()
    """Bottom first: open ground laid over water, such as a pier, is dry."""
    zones: dict[str, Region] = Field(default_factory=dict)

    @field_validator("features")
    @classmethod
    def _cut_features(cls, given: tuple[Feature, ...], info: ValidationInfo) -> tuple[Feature, ...]:
        top = _top(info.data.get("width", FURTHEST), info.data.get("depth", FURTHEST))
        return tuple(one.cut_to(top, f"feature {number}") for number, one in enumerate(given, 1))

    @field_validator("zones")
    @classmethod
    def _cut_zones(cls, given: dict[str, Region], info: ValidationInfo) -> dict[str, Region]:
        top = _top(info.data.get("width", FURTHEST), info.data.get("depth", FURTHEST))
        return {name: zone.cut_to(top, name) for name, zone in given.items()}

    @cached_property
    def shape(self) -> Shape:
        return _top(self.width, self.depth)

    @cached_property
    def water(self) -> Shape:
        """All the deep water, less whatever is laid over it."""
        return self._uncovered(Terrain.WATER)

    @cached_property
    def shallows(self) -> Shape:
        """All the rivers that can be waded, less their fords and bridges."""
        return self._uncovered(Terrain.RIVER)

    def _uncovered(self, kind: Terrain) -> Shape:
        area = Shape.union(())
        for feature in self.features:
            if feature.kind is kind:
                area = Shape.union((area, feature.shape))
            elif feature.shape.overlaps(area):
                area = area.without(feature.shape)
        return area

    @cached_property
    def land(self) -> Shape:
        return self.shape.without(self.water)

    def with_features(self, laid: tuple[Feature, ...]) -> "Table":
        """The table with more on top. Like features give the same object, with its caches."""
        return self._layouts(laid) if laid else self

    @cached_property
    def _layouts(self) -> Callable[[tuple[Feature, ...]], "Table"]:
        @lru_cache(LAYOUTS_REMEMBERED)
        def layout(laid: tuple[Feature, ...]) -> Table:
            shifted = {one.instead_of: one for one in laid if isinstance(one, Shifted)}
            own = (shifted.get(index, one) for index, one in enumerate(self.features))
            features = (*own, *(one for one in laid if not isinstance(one, Shifted)))
            return Table(width=self.width, depth=self.depth, features=features, zones=self.zones)

        return layout

    def of(self, *kinds: Terrain) -> list[Feature]:
        if kinds not in self._of_kinds:
            self._of_kinds[kinds] = [feature for feature in self.features if feature.kind in kinds]
        return self._of_kinds[kinds].copy()

    def near(self, shape: Shape, inches: Inches, *kinds: Terrain) -> list[Feature]:
        """Those of these kinds that are this near to a shape, and perhaps a few more."""
        west, south, east, north = shape.bounds
        west, south, east, north = west - inches, south - inches, east + inches, north + inches
        return [
            feature
            for feature in self.of(*kinds)
            for left, bottom, right, top in [feature.shape.bounds]
            if left <= east and west <= right and bottom <= north and south <= top
        ]

    @cached_property
    def _of_kinds(self) -> dict[tuple[Terrain, ...], list[Feature]]:
        return {}

    def stream_at(self, point: Point) -> Course | None:
        """That of the topmost running water at a point, or else of the nearest."""
        running = [water for water in self.of(Terrain.WATER, Terrain.RIVER) if water.stream]
        if len(running) > 1:
            spot = Shape.spot(point)
            return min(reversed(running), key=lambda water: water.shape.gap(spot)).stream
        return running[0].stream if running else None

    def zone(self, name: str) -> Shape:
        if name not in self.zones:
            raise UnknownName("zone", name, self.zones)
        return self.zones[name].shape

    def holds(self, shape: Shape) -> bool:
        west, south, east, north = shape.bounds
        return min(west, south, self.width - east, self.depth - north) >= -TOUCH
