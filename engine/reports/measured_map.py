"""A map, and the measurements by which a real table can be laid from it with a tape."""

from dataclasses import dataclass
from math import floor
from typing import NamedTuple

from engine.core.setup import Setup
from engine.reports.drawing import Frame, Patch, ground_of, name_of, sort_of
from engine.reports.labels import Label, Labels, box_round
from engine.table.geometry import Inches, Point
from engine.table.shapes import Shape
from engine.table.terrain import Feature, Region, Terrain

WIDTH, HEIGHT = 660, 500
GRIDS = (3, 6, 12, 24, 48)
"""Inches. The map takes the finest whose squares are wide enough."""
LEAST_SQUARE = 36
SMALL = 26
"""Pixels across a piece that its number would hide."""
COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


class Item(NamedTuple):
    key: str
    """Its number or letter on the map."""
    name: str
    notes: list[str]
    place: str
    points: list[str]
    """Each as inches from the west edge and from the south."""


class Tick(NamedTuple):
    inches: str
    pixels: float


@dataclass(frozen=True, slots=True)
class MeasuredMap:
    frame: Frame
    grid: int
    across: list[Tick]
    up: list[Tick]
    ground: list[Patch]
    labels: list[Label]
    pieces: list[Item]
    zones: list[Item]


def figure(inches: Inches) -> str:
    return f"{round(inches, 1):zg}"


def measured_map(setup: Setup) -> MeasuredMap:
    table = setup.table
    frame = Frame.fitting(table, WIDTH, HEIGHT)
    grid = next((each for each in GRIDS if each * frame.scale >= LEAST_SQUARE), GRIDS[-1])
    pieces = [_piece(str(n), each) for n, each in enumerate(table.features, start=1)]
    zones = [_zone(f"Z{n}", key, setup) for n, key in enumerate(table.zones, start=1)]
    regions: list[Region] = [*table.features, *table.zones.values()]
    bends = [point for region in regions for point in region.course or ()]
    return MeasuredMap(
        frame,
        grid,
        [Tick(figure(x), frame.spot(Point(x, 0)).x) for x in _lines(table.width, grid)],
        [Tick(figure(y), frame.spot(Point(0, y)).y) for y in _lines(table.depth, grid)],
        [
            *ground_of(frame, table),
            *(Patch("bend", frame.disc(point, 2.5 / frame.scale)) for point in bends),
        ],
        _labels(frame, list(zip((*pieces, *zones), regions, strict=True))),
        pieces,
        zones,
    )


def _lines(length: Inches, grid: int) -> list[Inches]:
    """The last is the table's edge, and none crowds it."""
    return [*(n * grid for n in range(max(1, floor(length / grid + 0.5)))), length]


def _piece(key: str, feature: Feature) -> Item:
    name, sort = name_of(feature), sort_of(feature)
    notes = [sort] * (sort != name.lower())
    if feature.look and feature.kind is not Terrain.OPEN:
        notes.append(f"counts as {feature.kind}")
    if feature.kind is Terrain.BUILDING:
        notes.append(f"{feature.floors} floor{'s' * (feature.floors > 1)}")
    if feature.current is True:
        notes.append(f"flows from {key}a")
    elif feature.current is not None:
        notes.append(f"flows {COMPASS[round(feature.current / 45) % len(COMPASS)]}")
    return Item(key, name, notes, *_place(key, feature))


def _zone(key: str, zone_id: str, setup: Setup) -> Item:
    scenario, zone = setup.scenario, setup.table.zones[zone_id]
    notes = [f"deployment: {s.name}" for s in scenario.sides.values() if s.deploys == zone_id]
    notes += [f"objective: {o.title}" for o in scenario.objectives.values() if o.zone == zone_id]
    return Item(key, zone.name or zone_id.replace("_", " ").capitalize(), notes, *_place(key, zone))


def _place(key: str, region: Region) -> tuple[str, list[str]]:
    if region.course is not None:
        points = [f"{key}{_letter(n)} {_pair(point)}" for n, point in enumerate(region.course)]
        return f"{figure(region.width or 0)}″ wide, its middle curving through", points
    corners = [_pair(corner) for corner in region.shape.corners]
    if region.size is None:
        return "Corners at", corners
    west, south, east, north = region.shape.bounds
    if region.angle % 90:
        return f"{figure(region.size[0])}″ × {figure(region.size[1])}″, corners at", corners
    size = f"{figure(east - west)}″ × {figure(north - south)}″"
    spans = f"{figure(west)}″ to {figure(east)}″ from the west"
    return f"{size}: {spans}, {figure(south)}″ to {figure(north)}″ from the south", []


def _pair(point: Point) -> str:
    return f"({figure(point.x)}, {figure(point.y)})"


def _letter(index: int) -> str:
    """a to z, then aa to zz, and so on."""
    return chr(ord("a") + index % 26) * (index // 26 + 1)


def _labels(frame: Frame, items: list[tuple[Item, Region]]) -> list[Label]:
    labels, features = Labels(frame.width, frame.height), frame.table.features
    for item, region in items:
        for n, point in enumerate(region.course or ()):
            spot = frame.spot(frame.inside(point))
            labels.add(f"{item.key}{_letter(n)}", "key", box_round(spot, 3))
    for index, (item, region) in enumerate(items):
        if not region.shape.overlaps(frame.table.shape):
            continue
        left, top, right, bottom = box = frame.box(region.shape)
        if index >= len(features):
            labels.write_on(f"{item.key} {item.name}", "dark", frame.corner_of(region.shape))
        elif region.course is None and max(right - left, bottom - top) < SMALL:
            labels.add(item.key, "key", box)
        elif region.course is None:
            labels.write_on(
                item.key, "key", frame.spot(_bare_spot(frame, region, features[index + 1 :]))
            )
    return labels.placed


def _bare_spot(frame: Frame, region: Region, above: tuple[Feature, ...]) -> Point:
    """Well inside the part of it that later pieces leave bare, if they leave any."""
    whole = region.shape.shared(frame.table.shape)
    bare = whole.without(Shape.union(each.shape for each in above)) if above else whole
    return Shape((whole if bare.is_empty else bare).geometry.representative_point()).centre
