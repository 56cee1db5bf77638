"""Small things strewn over an area: grass, pebbles, reeds, ripples and trees."""

from collections.abc import Iterator
from itertools import product
from math import sin, tau
from random import Random

from pygame import Color
from shapely import contains_xy

from engine.table.courses import Course
from engine.table.geometry import Inches, Point
from engine.table.shapes import Shape
from engine.ui.board.art.outlines import Outline, Spot, disc, oval, placed
from engine.ui.board.art.paints import FOAM, SHADOW, darker, faint, lighter, toned
from engine.ui.board.art.sketch import Sketch

LEAVES = tuple(map(Color, ("#3f7036", "#4c7a35", "#37663c")))
BLADES = Color("#48602f"), Color("#7f9552")
PEBBLES = Color("#847351"), Color("#b9aa86")
REED = Color("#a3a95c")
POOL = Color("#4f7c7c")
STONE = Color("#7d8478")
MOST_STREWN = 2500
"""Of one kind in one area, however large the table."""
BETWEEN_MARKS: Inches = 11

_ARROWHEAD = [(0.35, 0), (0, 0.36), (-0.5, 0.62), (0.1, 0), (-0.5, -0.62), (0, -0.36)]
_TUFT = [(-0.05, 0), (-0.13, 0.15), (-0.03, 0.06), (0, 0.22), (0.03, 0.06), (0.13, 0.16), (0.05, 0)]
_STEPS = [step / 10 for step in range(11)]


def strewn(area: Shape, gap: Inches, chance: Random, stray: float = 0.5) -> Iterator[Spot]:
    """Places about `gap` apart, from north to south."""
    if area.is_empty:
        return
    west, south, east, north = area.bounds
    gap = max(gap, ((east - west) * (north - south) / MOST_STREWN) ** 0.5)
    across, down = max(1, round((east - west) / gap)), max(1, round((north - south) / gap))
    for row in range(down):
        for column in range(across):
            x = west + (column + 0.5 + chance.uniform(-stray, stray)) * (east - west) / across
            y = north - (row + 0.5 + chance.uniform(-stray, stray)) * (north - south) / down
            if contains_xy(area.geometry, x, y):
                yield x, y


def grass(sketch: Sketch, area: Shape, chance: Random) -> None:
    for x, y in strewn(area, 0.95, chance):
        tuft = placed(_TUFT, x, y, chance.uniform(-20, 20), chance.uniform(0.6, 1.1))
        sketch.flat(chance.choice(BLADES), tuft)


def pebbles(sketch: Sketch, area: Shape, chance: Random) -> None:
    for x, y in strewn(area, 1.1, chance):
        size = chance.uniform(0.025, 0.07)
        sketch.flat(
            chance.choice(PEBBLES), oval(x, y, size * 1.4, size, chance.uniform(0, 180))[::3]
        )


def reeds(sketch: Sketch, area: Shape, chance: Random) -> None:
    for x, y in strewn(area.grown(-0.7), 1.7, chance):
        pool = oval(x, y, chance.uniform(0.4, 0.8), chance.uniform(0.25, 0.4), chance.gauss(0, 15))
        sketch.flat(toned(POOL, chance.uniform(-0.15, 0.05)), pool)
    for x, y in strewn(area, 0.8, chance):
        sketch.flat(toned(REED, chance.uniform(-0.4, 0)), placed(_TUFT, x, y, size=1.9))


def shoals(sketch: Sketch, area: Shape, chance: Random) -> None:
    """Gravel under shallow water, and stones that break it."""
    for x, y in strewn(area, 0.4, chance):
        size = chance.uniform(0.05, 0.13)
        sketch.flat(faint(chance.choice(PEBBLES), 0.45), oval(x, y, size * 1.4, size)[::3])
    for x, y in strewn(area.grown(-0.3), 1.15, chance):
        size, turn = chance.uniform(0.07, 0.14), chance.uniform(0, 180)
        sketch.flat(faint(FOAM, 0.22), oval(x, y, size * 2.6, size * 1.4))
        sketch.flat(toned(STONE, chance.uniform(-0.2, 0.1)), oval(x, y, size * 1.3, size, turn))


def ripples(sketch: Sketch, area: Shape, stream: Course | None, chance: Random) -> None:
    for x, y in strewn(area.grown(-0.8), 1.5, chance):
        ripple = _ripple(chance.uniform(0.6, 1.6), chance.uniform(0, tau))
        current = 0 if stream is None else stream.direction(Point(x, y))
        sketch.flat(faint(FOAM, chance.uniform(0.05, 0.22)), placed(ripple, x, y, current))


def current_marks(sketch: Sketch, area: Shape, stream: Course, width: Inches) -> None:
    """Arrowheads down the middle, since one arrow beside its name cannot tell of every bend."""
    size, count = min(width / 5, 1), max(round(stream.length / BETWEEN_MARKS), 1)
    for index, behind in product(range(count), (0, 0.6)):
        x, y, facing = stream.at((index + 0.5) * stream.length / count - behind * size)
        if area.contains(Shape.disc(Point(x, y), size)):
            sketch.flat(faint(FOAM, 0.4 - behind / 3), placed(_ARROWHEAD, x, y, facing, size))


def _ripple(length: Inches, phase: float) -> Outline:
    spine = [((s - 0.5) * length, 0.055 * sin(phase + s * length * 6), s * (1 - s)) for s in _STEPS]
    upper = [(x, y + 0.11 * swell) for x, y, swell in spine]
    return upper + [(x, y - 0.11 * swell) for x, y, swell in spine[::-1]]


def trees(sketch: Sketch, area: Shape, chance: Random) -> None:
    spots = list(strewn(area.grown(-0.45), 1.55, chance, stray=0.3)) or [area.centre]
    crowns = [(x, y, chance.uniform(0.8, 1.15)) for x, y in spots]
    for x, y, radius in crowns:
        sketch.flat(SHADOW, _bushy(x + 0.28, y - 0.3, radius, chance))
    for x, y, radius in crowns:
        leaf = chance.choice(LEAVES)
        sketch.flat(darker(leaf, 0.5), _bushy(x, y, radius, chance))
        for size, light, count in ((0.4, -0.2, 7), (0.3, 0.0, 7), (0.17, 0.2, 6)):
            sunward = (light + 0.25) * 0.55 * radius
            for clump in placed(disc(0, 0, size * 1.25)[::3][:count], 0, 0, chance.uniform(0, 360)):
                place = x - sunward + clump[0] * radius, y + sunward + clump[1] * radius
                colour = toned(leaf, light + chance.uniform(-0.05, 0.05))
                sketch.flat(colour, _bushy(*place, size * radius, chance))
        sketch.flat(lighter(leaf, 0.12), _bushy(x - 0.1, y + 0.1, radius / 4, chance))


def _bushy(x: Inches, y: Inches, radius: Inches, chance: Random) -> Outline:
    swells = ((a, b, radius * chance.uniform(0.86, 1.06)) for a, b in disc(0, 0, 1))
    return [(x + a * reach, y + b * reach) for a, b, reach in swells]
