"""The pieces that the editor offers, and the values that one has once it is put down."""

from functools import cache
from typing import Any

from assets import ASSETS
from engine.storage.files import read_toml
from engine.storage.scenario_draft import shaping
from engine.storage.scenario_draft.rewriting import Document
from engine.storage.scenario_draft.shaping import listed, tidy
from engine.table.data import Data
from engine.table.geometry import Degrees, Inches, Point
from engine.table.regions import Region
from engine.table.shapes import Shape
from engine.table.terrain import Feature, Table, Terrain

ON_EACH_BANK: Inches = 0.75
LEAST_BOX: Inches = 1
THIN: Inches = 1
"""A piece that is less deep than this is drawn as a line."""


class Stock(Data):
    title: str
    tip: str
    feature: dict[str, Any]
    spans: bool = False


class _Palette(Data):
    piece: tuple[Stock, ...]


@cache
def stock() -> tuple[Stock, ...]:
    return read_toml(ASSETS / "editor" / "palette.toml", _Palette).piece


def sample_of(values: Document) -> Region:
    return (Feature if "kind" in values else Region).model_validate(values)


def set_down(values: Document, at: Point, turn: Degrees = 0) -> Document:
    """Values that are about the point [0, 0], put elsewhere."""
    values = _changed(values, shaping.turned(sample_of(values), turn))
    return values | shaping.moved(sample_of(values), *at)


def spanning(values: Document, at: Point, table: Table) -> Document | None:
    """From bank to bank, if the point is on or by a band of water."""
    for water in reversed(table.of(Terrain.WATER, Terrain.RIVER)):
        if not water.shape.is_within(1, Shape.spot(at)):
            continue
        if water.spine is not None and water.width is not None:
            middle = water.spine.at(water.spine.along(at))
            centre, heading, width = middle.position, middle.facing, water.width
        elif water.at is not None and water.size is not None:
            heading = water.angle + 90 * (water.size[1] > water.size[0])
            along = Point(0, 0).towards(heading, 1)
            gone = (at.x - water.at.x) * along.x + (at.y - water.at.y) * along.y
            centre, width = water.at.towards(heading, gone), min(water.size)
        else:
            continue
        size = [values["size"][0], tidy(width + 2 * ON_EACH_BANK)]
        angle = round((heading + 90) % 180 - 90) or None
        place = listed([Point(round(centre.x, 1), round(centre.y, 1))])[0]
        return _changed(values, {"at": place, "size": size, "angle": angle})
    return None


def drawn_out(values: Document, start: Point, end: Point) -> Document:
    """Filling the box between two corners or, if it is thin, running between them."""
    sample, middle = sample_of(values), start.between(end)
    across, along = (max(LEAST_BOX, tidy(abs(b - a))) for a, b in zip(start, end, strict=True))
    if sample.size is None:
        return set_down(values | shaping.scaled(sample, across, along), middle)
    if sample.size[1] >= THIN:
        return set_down(values | {"size": [across, along]}, middle)
    size = [max(LEAST_BOX, tidy(round(start.distance(end), 1))), sample.size[1]]
    return set_down(values | {"size": size}, middle, round((start.bearing(end) + 90) % 180 - 90))


def _changed(values: Document, changes: Document) -> Document:
    return {key: value for key, value in (values | changes).items() if value is not None}
