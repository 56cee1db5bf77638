"""The sea, the coast and everything on the island that never changes, as one picture."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import dist, sin, tau
from random import Random
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from pygame import Color

from engine.campaigns.map.hexes import BOARD, HEIGHT, WIDTH, Hex, Point, neighbours
from engine.campaigns.map.island import CAMP_SITES, Ground, Island
from engine.campaigns.map.picture import courses
from engine.ui.board.art.ground import Field
from engine.ui.board.art.outlines import Outline, arc, limb, outlines_of, oval, placed, rod
from engine.ui.board.art.paints import FOAM, INK, faint
from engine.ui.board.art.sketch import Sketch
from engine.ui.screens.campaigns.map.art.landmarks import compass, mountains, rock, ruin, tree

SUPERSAMPLING = 2
WASH_ZOOM = 24
"""Pixels to the side of a hex, for the soft colours."""
DEEPS, SHALLOWS = Color("#112f47"), Color("#347b8b")
GRASS, MEADOW, MOOR = Color("#557538"), Color("#9aa85a"), Color("#87806a")
SAND, CLIFF, BANK = Color("#dcca98"), Color("#5e5139"), Color("#476238")
RIVER, GLINT = Color("#4b97b0"), Color("#8fcad6")
BEACH = 0.11
MOUTH, SPRING = 0.14, 0.035
"""Half a river's width."""
WAVES, SKERRIES, TUFTS = 260, 12, 7
_TUFT = [
    (-0.03, 0),
    (-0.06, 0.07),
    (-0.015, 0.03),
    (0, 0.1),
    (0.015, 0.03),
    (0.06, 0.07),
    (0.03, 0),
]


class Drawing(NamedTuple):
    sea: Sketch
    turf: Outline
    land: Sketch


def _north_up(points: Sequence[Point]) -> list[Point]:
    return [(x, -y) for x, y in points]


def island_picture(island: Island, size: tuple[int, int], zoom: float) -> pygame.Surface:
    """With the island in its middle, at `zoom` pixels to the side of a hex."""
    span = size[0] / zoom, size[1] / zoom
    west, top = (WIDTH - span[0]) / 2, (HEIGHT - span[1]) / 2
    large, fine = (size[0] * SUPERSAMPLING, size[1] * SUPERSAMPLING), zoom * SUPERSAMPLING
    drawing, (water, grass) = _drawing(island), _washes(island, (west, top), span)
    picture = pygame.transform.smoothscale(water, large)
    drawing.sea.paint(picture, west, -top, fine)
    turf = pygame.Surface(large, pygame.SRCALPHA)
    pygame.draw.polygon(
        turf, "white", [((x - west) * fine, (-y - top) * fine) for x, y in drawing.turf]
    )
    turf.blit(pygame.transform.smoothscale(grass, large), special_flags=pygame.BLEND_RGB_MULT)
    picture.blit(turf)
    drawing.land.paint(picture, west, -top, fine)
    return pygame.transform.smoothscale(picture, size)


@cache
def _hexes() -> shapely.Polygon:
    tiles = [shapely.Polygon(_north_up(place.corners)).buffer(0.01) for place in BOARD]
    return shapely.Polygon(outlines_of(shapely.union_all(tiles).simplify(0.02))[0])


def _ragged(least: float, most: float, chance: Random) -> shapely.Polygon:
    """A line round the hexes, that wanders between these distances from them."""
    ring, steps = _hexes().buffer(0.6).buffer(-0.6).exterior, 520
    swells = [(n, chance.uniform(0, tau), n**-0.55) for n in (7, 13, 23, 41, 67, 109, 170)]
    total, points = sum(weight for *_, weight in swells), []
    for step in range(steps):
        swell = sum(weight * sin(phase + tau * n * step / steps) for n, phase, weight in swells)
        share = min(1, max(0, 0.4 + swell / total))
        spot = ring.interpolate(step / steps, normalized=True)
        points.append((spot.x, spot.y, least + (most - least) * share))
    rim = [
        pygame.Vector2(x, y) + pygame.Vector2(a[1] - b[1], b[0] - a[0]).normalize() * out
        for a, (x, y, out), b in zip(
            points[-3:] + points[:-3], points, points[3:] + points[:3], strict=True
        )
    ]
    whole = shapely.Polygon([tuple(spot) for spot in rim]).buffer(0).union(_hexes())
    return shapely.Polygon(max(outlines_of(whole), key=len))


@lru_cache(maxsize=2)
def _drawing(island: Island) -> Drawing:
    chance, sea, land = Random(repr(island)), Sketch(), Sketch()
    turf = _ragged(0, 0.34, chance)
    shore = _ragged(0.05, 0.36, chance).union(turf.buffer(BEACH / 2, quad_segs=2))
    _waves(sea, shore, chance)
    for out, opacity in ((0.34, 0.05), (0.18, 0.1), (0.05, 0.55)):
        sea.flat(faint(FOAM, opacity), *outlines_of(shore.buffer(out, quad_segs=3)))
    sea.flat(SAND, *outlines_of(shore))
    _skerries(sea, shore, chance)
    edge = outlines_of(turf)[0]
    sea.flat(CLIFF, placed(edge, 0.015, -0.05))
    sea.add(compass(), WIDTH - 0.25, 0.02, size=0.95)
    rivers = [_meander(_north_up(course), shore, chance) for course in courses(island)]
    for course in rivers:
        _river(land, course, shore)
    _grid(land)
    standing = _standing(island, shapely.MultiLineString(rivers), chance)
    for thing, x, y, size in sorted(standing, key=lambda each: -each[2]):
        land.add(thing, x, y, size=size)
    return Drawing(sea, edge, land)


def _waves(sea: Sketch, shore: shapely.Geometry, chance: Random) -> None:
    for _ in range(WAVES):
        x, y = chance.uniform(-3, WIDTH + 3), -chance.uniform(-2, HEIGHT + 2)
        if not shapely.dwithin(shore, shapely.Point(x, y), 0.5):
            crests = (arc(x + dx, y + 0.13, 0.13, 215, 325, 0.025) for dx in (-0.1, 0.1))
            sea.flat(faint(FOAM, chance.uniform(0.12, 0.3)), *crests)


def _skerries(sea: Sketch, shore: shapely.Geometry, chance: Random) -> None:
    offing = shapely.buffer(shore, 0.22, quad_segs=2).boundary
    for _ in range(SKERRIES):
        spot = offing.interpolate(chance.random(), normalized=True)
        for step in range(chance.randint(1, 3)):
            x, y = spot.x + 0.1 * step, spot.y + chance.uniform(-0.08, 0.08)
            sea.add(rock(), x, y, size=chance.uniform(0.5, 1.2))


def _meander(course: list[Point], shore: shapely.Geometry, chance: Random) -> list[Point]:
    """From the open sea, crossing from hex to hex near the middle of their common side."""
    mouth, first = map(pygame.Vector2, course[:2])
    while shapely.dwithin(shore, shapely.Point(*mouth), 0.15):
        mouth += (mouth - first).normalize() * 0.1
    points = [mouth]
    for start, end in pairwise([mouth, *map(pygame.Vector2, course[1:])]):
        aside = (end - start).normalize().rotate(90) * chance.uniform(0.14, 0.3)
        points += [start.lerp(end, 0.3) + aside, start.lerp(end, 0.7) - aside, end]
    for _ in range(2):
        cut = (a.lerp(b, share) for a, b in pairwise(points) for share in (0.25, 0.75))
        points = [points[0], *cut, points[-1]]
    return [(x, y) for x, y in points]


def _river(land: Sketch, course: list[Point], shore: shapely.Geometry) -> None:
    widths = np.linspace(MOUTH, SPRING, len(course)) + 0.1 * 0.7 ** np.arange(len(course))
    bed = shapely.Polygon(limb(*((x, y, w) for (x, y), w in zip(course, widths, strict=True))))
    water = bed.union(shapely.Polygon(oval(*course[-1], 0.24, 0.15)))
    land.flat(BANK, *outlines_of(water.buffer(0.04).intersection(shapely.buffer(shore, -0.12))))
    for out, opacity in ((0.2, 0.3), (0.13, 0.5), (0.06, 1)):
        land.flat(faint(RIVER, opacity), *outlines_of(water & shapely.buffer(shore, out)))
    for at in range(6, len(course) - 4, 5):
        land.flat(GLINT, rod(0.022, *course[at : at + 3]))


def _grid(land: Sketch) -> None:
    sides = {
        tuple(sorted((round(x, 3), round(y, 3)) for x, y in side))
        for place in BOARD
        for side in pairwise(_north_up((*place.corners, place.corners[0])))
    }
    land.flat(faint(INK, 0.3), *(rod(0.018, *side) for side in sorted(sides)))


def _standing(
    island: Island, rivers: shapely.Geometry, chance: Random
) -> Iterator[tuple[Sketch, float, float, float]]:
    """Each thing, its place and its size."""
    trees = {is_pine: [tree(is_pine, chance) for _ in range(4)] for is_pine in (True, False)}
    tufts = [Sketch(), Sketch()]
    for tuft, colour in zip(tufts, ("#55703a", "#a9b56b"), strict=True):
        tuft.flat(Color(colour), _TUFT)
    for place in BOARD:
        x, y = place.centre[0], -place.centre[1]
        is_high, has_ruin = island.ground[place] is Ground.MOUNTAIN, place in island.ruins
        if has_ruin:
            yield (
                ruin(chance, island.ruins.index(place)),
                x,
                y - (0.55 if is_high else 0.02),
                0.95 if is_high else 1.1,
            )
        if is_high:
            yield mountains(chance), x, y, 1
            continue
        is_pine = any(other in island.mountains for other in neighbours(place))
        is_built_on = has_ruin or place in CAMP_SITES
        copse = [] if is_built_on else _copse(place, chance)
        strewn = [
            (x + chance.uniform(-0.7, 0.7), y + chance.uniform(-0.75, 0.7))
            for _ in range(0 if has_ruin else TUFTS)
        ]
        for kinds, spots in ((trees[is_pine and chance.random() < 0.7], copse), (tufts, strewn)):
            for spot in spots:
                if not shapely.dwithin(rivers, shapely.Point(spot), 0.27):
                    yield chance.choice(kinds), *spot, chance.uniform(0.85, 1.2)


def _copse(place: Hex, chance: Random) -> list[Point]:
    centre = pygame.Vector2(place.centre[0], -place.centre[1] - 0.08)
    heart = centre + pygame.Vector2(0.5, 0).rotate(chance.uniform(130, 410))
    spots: list[Point] = []
    for _ in range(chance.choice((3, 10, 20, 34))):
        spot = heart.x + chance.gauss(0, 0.24), heart.y + chance.gauss(0, 0.17)
        if centre.distance_to(spot) < 0.74 and all(dist(spot, other) > 0.13 for other in spots):
            spots.append(spot)
    return spots


def _washes(island: Island, corner: Point, span: Point) -> tuple[pygame.Surface, pygame.Surface]:
    """The colours of the water, and of the ground."""
    size = round(span[0] * WASH_ZOOM), round(span[1] * WASH_ZOOM)
    chance = np.random.default_rng(0)
    xs, ys = (np.linspace(at, at + far, n) for at, far, n in zip(corner, span, size, strict=True))

    def noise(blotch: float) -> Field:
        cells = chance.random((round(span[0] / blotch) + 2, round(span[1] / blotch) + 2, 1))
        coarse = pygame.surfarray.make_surface((cells * 255).repeat(3, axis=2).astype(np.uint8))
        shades: Field = pygame.surfarray.array_red(pygame.transform.smoothscale(coarse, size)) / 255
        return shades

    def distance(places: Sequence[Hex]) -> Field:
        nearest = np.full(size, np.inf)
        for x, y in (place.centre for place in places):
            nearest = np.minimum(nearest, np.add.outer((xs - x) ** 2, (ys - y) ** 2))
        distances: Field = np.sqrt(nearest)
        return distances

    mottle = 0.5 * noise(1.6) + 0.27 * noise(0.5) + 0.13 * noise(0.16) + 0.1 * noise(0.05)
    water = _blend(SHALLOWS[:3], DEEPS, (distance(BOARD) - 1.05) / 1.15 + (mottle - 0.5) * 0.6)
    grass = _blend(GRASS[:3], MEADOW, (mottle - 0.5) * 1.7 + 0.5)
    grass = _blend(grass, MOOR, (1.05 - distance(island.mountains) + (mottle - 0.5) * 0.5) * 3)
    return _surface(water), _surface(grass)


def _blend(under: Field | Sequence[int], colour: Color, shares: Field) -> Field:
    blended: Field = under + np.subtract(colour[:3], under) * shares.clip(0, 1)[..., None]
    return blended


def _surface(colours: Field) -> pygame.Surface:
    surface = pygame.Surface(colours.shape[:2], depth=32)
    pygame.surfarray.blit_array(surface, colours.astype(np.uint8))
    return surface
