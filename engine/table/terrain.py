"""The table and what stands on it, as data."""

from collections.abc import Callable
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Annotated, Self

from pydantic import Field, PositiveFloat, PositiveInt, model_validator

from engine.errors import UnknownName
from engine.table.data import Data
from engine.table.geometry import TOUCH, Degrees, Inches, Point, Pose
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


class Region(Data):
    """Either `corners`, or a rectangle of `size` centred `at` a point and turned by `angle`."""

    name: str = ""
    corners: Annotated[tuple[Point, ...], Field(min_length=3)] | None = None
    at: Point | None = None
    size: tuple[PositiveFloat, PositiveFloat] | None = None
    angle: Degrees = 0.0

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        if (self.at is None) != (self.size is None) or (self.corners is None) == (self.at is None):
            raise ValueError("give either corners, or both at and size")
        if not self.shape.geometry.is_valid:
            raise ValueError("the corners must go round an area without crossing")
        return self

    @cached_property
    def shape(self) -> Shape:
        if self.at is None or self.size is None:
            return Shape.polygon(self.corners or ())
        width, depth = self.size
        return rectangle(Pose(*self.at, 90 + self.angle).stepped(0, depth / 2), width, depth)


class Feature(Region):
    kind: Terrain
    look: str = ""
    """How to draw it, where the kind does not say enough: "earth", "road", "stone", "planks"."""
    current: Degrees | None = None
    """The way that water flows."""
    floors: PositiveInt = 2
    """Of a building."""


class Table(Data):
    width: PositiveFloat
    depth: PositiveFloat
    features: tuple[Feature, ...] = ()
    """Bottom first: open ground laid over water, such as a pier, is dry."""
    zones: dict[str, Region] = Field(default_factory=dict)

    @cached_property
    def shape(self) -> Shape:
        return rectangle(Pose(self.width / 2, self.depth, 90), self.width, self.depth)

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
            features = (*self.features, *laid)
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

    def zone(self, name: str) -> Shape:
        if name not in self.zones:
            raise UnknownName("zone", name, self.zones)
        return self.zones[name].shape

    def holds(self, shape: Shape) -> bool:
        west, south, east, north = shape.bounds
        return min(west, south, self.width - east, self.depth - north) >= -TOUCH
