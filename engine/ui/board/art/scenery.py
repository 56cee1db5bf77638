"""All the sharp detail of a table, as one sketch in inches."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import compress, pairwise
from math import ceil, sin
from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray
from pygame import Color
from shapely.geometry.base import BaseGeometry

from engine.table.geometry import Inches, Point, Pose
from engine.table.shapes import Shape, rectangle
from engine.table.terrain import Feature, Table, Terrain
from engine.ui.board.art import growth, masonry, ruins, timber
from engine.ui.board.art.ground import KINDS, covers_ground
from engine.ui.board.art.outlines import box, outlines_of, placed
from engine.ui.board.art.paints import BONE, FOAM, INK, SHADOW, faint
from engine.ui.board.art.sketch import Patch, Sketch

Builder = Callable[[Inches, Inches, Random], Sketch]

SUN = Point(-0.75, 0.66)
"""The way to it: north-west."""
DASH: Inches = 0.9
SURF_STEP: Inches = 0.25
SURF_CELL = 3
"""Surf is cut into squares, which have no holes and are cheap to skip when out of view."""
SEAM: Inches = 0.01
HAIR: Inches = 0.05
COURTYARD: Inches = 8
"""Paving that is this broad is laid in large slabs."""
ROOFLESS: dict[str, Builder] = {"temple": ruins.temple, "ruin": ruins.ruin}
SQUARE_ENOUGH = 0.98
"""A feature that fills less of its bounding rectangle has its drawing trimmed to its shape."""


def scenery(table: Table) -> Sketch:
    sketch, seeded = Sketch(), list(zip(table.features, _seeds(table.features), strict=True))
    layers = [feature for feature in table.features if covers_ground(feature)]
    covered = Shape.union(feature.shape for feature in layers)
    tufts, roots = _meadow(table.width, table.depth)
    sketch.patches.extend(compress(tufts, ~shapely.contains_xy(covered.geometry, roots)))
    for index, (feature, seed) in enumerate(pair for pair in seeded if covers_ground(pair[0])):
        above = (f.shape for f in layers[index + 1 :] if f.shape.touches(feature.shape))
        _strew(sketch, feature, feature.shape.without(Shape.union(above)), Random(seed))
    _surf(sketch, table)
    for feature, seed in (pair for pair in seeded if pair[0].kind is Terrain.OPEN):
        chance = Random(seed)
        if feature.look == "stone":
            is_broad = not feature.shape.grown(-COURTYARD / 2).is_empty
            _build(sketch, feature, ruins.courtyard if is_broad else masonry.paving, 0.12, chance)
        elif feature.look == "planks":
            _build(sketch, feature, timber.decking, 0.3, chance)
    _zone_borders(sketch, table)
    for feature, seed in seeded:
        sketch.patches.extend(_standing(feature, seed))
    return sketch


@lru_cache(maxsize=1)
def _meadow(width: Inches, depth: Inches) -> tuple[list[Patch], NDArray[np.float64]]:
    """A bare table's tufts, and where each grows. Terrain hides some, and moves none."""
    sketch = Sketch()
    growth.grass(sketch, rectangle(Pose(width / 2, depth, 90), width, depth), Random(0))
    return sketch.patches, np.array([tuft.outline[0] for tuft in sketch.patches]).reshape(-1, 2)


@lru_cache(maxsize=12)
def _standing(feature: Feature, seed: str) -> list[Patch]:
    """Kept, since the whole table is sketched again whenever a piece is laid on it."""
    sketch = Sketch()
    _stand(sketch, feature, Random(seed))
    return sketch.patches


@lru_cache(maxsize=16)
def loose_piece(feature: Feature) -> Sketch:
    """A feature on a base of its own, before it is part of the table."""
    sketch = Sketch()
    if feature.kind in KINDS:
        sketch.inked(Color(KINDS[feature.kind][1]), *outlines_of(feature.shape.geometry))
        _strew(sketch, feature, feature.shape, Random(0))
    sketch.patches.extend(_standing(feature, *_seeds([feature])))
    return sketch


def _seeds(features: Iterable[Feature]) -> Iterator[str]:
    """By name and size, so that each looks the same wherever it is moved. Twins still differ."""
    twins: Counter[str] = Counter()
    for feature in features:
        ground = feature.shape.geometry
        twins[likeness := f"{feature.name} {ground.area:.3f} {ground.length:.3f}"] += 1
        yield f"{likeness} {twins[likeness]}"


def _strew(sketch: Sketch, feature: Feature, bare: Shape, chance: Random) -> None:
    match feature.kind:
        case Terrain.WATER | Terrain.RIVER:
            if feature.kind is Terrain.RIVER:
                growth.shoals(sketch, bare, chance)
            growth.ripples(sketch, bare, feature.stream or feature.spine, chance)
            if feature.stream is not None and feature.width is not None:
                growth.current_marks(sketch, bare, feature.stream, feature.width)
        case Terrain.MARSH:
            growth.reeds(sketch, bare, chance)
        case Terrain.HILL:
            for inset in (0.3, 1.3, 2.3):
                contour = feature.shape.geometry.buffer(-inset - 0.8).buffer(0.8).boundary
                _dashes(sketch, contour, faint(INK, 0.22), share=0.85)
            growth.grass(sketch, bare, chance)
        case Terrain.OPEN if feature.look in ("earth", "road"):
            growth.pebbles(sketch, bare, chance)


def _stand(sketch: Sketch, feature: Feature, chance: Random) -> None:
    match feature.kind:
        case Terrain.WOOD:
            growth.trees(sketch, feature.shape, chance)
        case Terrain.BUILDING if feature.look in ROOFLESS:
            _build(sketch, feature, ROOFLESS[feature.look], 0.3, chance)
        case Terrain.DEFENCE_LINE:
            _build(sketch, feature, ruins.sandbags, 0.35, chance)
        case Terrain.BUILDING:
            _build(sketch, feature, masonry.house, 0.65, chance)
        case Terrain.WALL | Terrain.FENCE if feature.look == "barricade":
            _build(sketch, feature, timber.stakes, 0, chance)
        case Terrain.WALL:
            _build(sketch, feature, masonry.wall, 0.25, chance)
        case Terrain.FENCE:
            _build(sketch, feature, timber.fence, 0, chance)


def _build(sketch: Sketch, feature: Feature, draw: Builder, height: Inches, chance: Random) -> None:
    """Fit a drawing to a feature, lengthwise and with its right side to the sun."""
    shape = feature.shape
    frame = Shape(shapely.oriented_envelope(shape.geometry))
    a, b, c = frame.corners[:3]
    (width, _), (length, heading) = sorted(
        (p.distance(q), p.bearing(q)) for p, q in ((a, b), (b, c))
    )
    right = Point(0, 0).towards(heading - 90, 1)
    turn = heading - 90 if right.x * SUN.x + right.y * SUN.y > 0 else heading + 90
    for reach in (height, height * 0.6) if height else ():
        cast = shapely.Polygon(placed(shape.corners, -SUN.x * reach, -SUN.y * reach))
        sketch.flat(faint(SHADOW, 0.2), *outlines_of(cast.union(shape.geometry)))
    built = Sketch()
    built.add(draw(width, length, chance), *frame.centre, turn)
    if shape.geometry.area >= SQUARE_ENOUGH * frame.geometry.area:
        sketch.patches.extend(built.patches)
        return
    sketch.flat(INK, *outlines_of(shape.grown(HAIR).geometry))
    for outline, colour in built.patches:
        kept = shapely.make_valid(shapely.Polygon(outline)).intersection(shape.geometry)
        sketch.patches.extend(Patch(part, colour) for part in outlines_of(kept))


def _surf(sketch: Sketch, table: Table) -> None:
    if table.water.is_empty:
        return
    shore = table.water.geometry.boundary
    shore = shore.intersection(table.shape.grown(-HAIR).geometry)
    for shallows in table.of(Terrain.RIVER):
        shore = shore.difference(shallows.shape.grown(HAIR).geometry)
    spots = shapely.get_coordinates(shapely.segmentize(shore, SURF_STEP))
    swells = np.array([_swell(x + 1.3 * y) for x, y in spots])
    for reach, opacity in ((0.6, 0.13), (0.25, 0.5)):
        foam = shapely.union_all(shapely.buffer(shapely.points(spots), reach * swells, quad_segs=4))
        foam = foam.intersection(table.water.geometry)
        for west in range(0, ceil(table.width), SURF_CELL):
            for south in range(0, ceil(table.depth), SURF_CELL):
                cell = shapely.box(west, south, west + SURF_CELL - SEAM, south + SURF_CELL - SEAM)
                sketch.flat(faint(FOAM, opacity), *outlines_of(foam.intersection(cell)))


def _swell(phase: float) -> float:
    return 1 + 0.25 * sin(phase * 3.1) + 0.2 * sin(phase * 1.13 + 1)


def _zone_borders(sketch: Sketch, table: Table) -> None:
    """The table's edge and the shore are borders already."""
    borders = shapely.union_all([zone.shape.geometry.boundary for zone in table.zones.values()])
    obvious = table.shape.geometry.boundary.buffer(HAIR)
    for feature in table.of(Terrain.WATER):
        obvious = obvious.union(feature.shape.geometry.boundary.buffer(HAIR))
    _dashes(sketch, borders.difference(obvious), faint(BONE, 0.75), share=0.55)


def _dashes(sketch: Sketch, lines: BaseGeometry, colour: Color, share: float) -> None:
    for start, end in _stretches(lines):
        dash = box(0, -HAIR / 2, start.distance(end) * share, HAIR / 2)
        sketch.flat(colour, placed(dash, *start, start.bearing(end)))


def _stretches(lines: BaseGeometry) -> Iterator[tuple[Point, Point]]:
    for line in shapely.get_parts(lines):
        if count := ceil(line.length / DASH):
            spots = (line.interpolate(step / count, normalized=True) for step in range(count + 1))
            yield from pairwise(Point(spot.x, spot.y) for spot in spots)
