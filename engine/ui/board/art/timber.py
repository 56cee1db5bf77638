"""Things made of wood, in inches. Each is drawn round its own middle."""

from functools import lru_cache
from random import Random

from engine.table.geometry import Inches
from engine.ui.board.art.outlines import arc, box, disc, grown, limb, pair, placed, rod
from engine.ui.board.art.paints import (
    FOAM,
    INK,
    IRON,
    LEATHER,
    ROPE,
    SHADOW,
    TIMBER,
    WOOD,
    darker,
    faint,
    lighter,
    toned,
)
from engine.ui.board.art.sketch import Sketch

PROP_GAP: Inches = 1.6
BEAM: Inches = 0.42
PLANK: Inches = 0.3
STAKE: Inches = 0.36
POST_GAP: Inches = 1.2


@lru_cache(maxsize=64)
def platform(look: str, width: Inches, depth: Inches) -> Sketch:
    """Lashed timbers for the look "planks", and otherwise a plain slab."""
    sketch, x, y = Sketch(edge=0.03), width / 2, depth / 2
    if look != "planks":
        sketch.inked(lighter(IRON, 0.25), box(-x, -y, x, y))
        return sketch
    _wake(sketch, x, y)
    sketch.flat(darker(LEATHER, 0.6), box(-x, 0.12 - y, x, y - 0.12))
    chance, count = Random(0), max(2, round(width / BEAM))
    half = x / count
    middles = [half * (2 * index + 1) - x for index in range(count)]
    for middle in middles:
        rear, front = chance.uniform(0, 0.14) - y, y - chance.uniform(0, 0.14)
        colour = toned(TIMBER, chance.uniform(-0.2, 0.08))
        for share, change in ((0.86, -0.3), (0.6, 0), (0.2, 0.14)):
            reach = half * share
            sketch.flat(toned(colour, change), box(middle - reach, rear, middle + reach, front))
    for end in (0.27 - y, y - 0.27):
        sketch.inked(WOOD, rod(0.13, (0.06 - x, end), (x - 0.06, end)))
        for middle in middles[:: 2 if count % 2 else 1]:
            turn = box(-0.022, -0.13, 0.022, 0.13)
            sketch.flat(ROPE, placed(turn, middle, end, 28), placed(turn, middle, end, -28))
    return sketch


def _wake(sketch: Sketch, x: Inches, y: Inches) -> None:
    sketch.flat(faint(FOAM, 0.16), *grown(box(-x, -y - 0.35, x, y), 0.3))
    sketch.flat(faint(FOAM, 0.55), *grown(box(-x, -y, x, y), 0.1))
    trail = limb((x, y, 0.07), (x + 0.25, y - 0.5, 0.05), (x + 0.55, -y - 0.9, 0.008))
    sketch.flat(faint(FOAM, 0.55), *pair(trail))
    chance = Random(1)
    for _ in range(round(x * 7)):
        behind = chance.uniform(0.2, 1.3)
        swirl = arc(chance.uniform(-x, x) * 0.9, 0.6 - y - behind, 0.6, 235, 305, 0.08)
        sketch.flat(faint(FOAM, 0.9 - behind / 2), swirl)


def decking(width: Inches, length: Inches, chance: Random) -> Sketch:
    """Planks laid across a walkway, with piles down each side."""
    sketch, x, y = Sketch(edge=0.03), width / 2, length / 2
    sketch.inked(darker(LEATHER, 0.5), box(-x, -y, x, y))
    count = max(1, round(length / PLANK))
    step = length / count
    for index in range(count):
        rear = index * step - y
        colour = toned(TIMBER, chance.uniform(-0.22, 0.1))
        sketch.flat(colour, box(-x, rear + 0.025, x, rear + step - 0.025))
        sketch.flat(darker(colour, 0.55), *pair(disc(x * 0.72, rear + step / 2, 0.02)))
    for along in _spaced(length - 0.4, POST_GAP):
        sketch.inked(WOOD, *pair(disc(x, along, 0.14)))
        sketch.flat(lighter(TIMBER, 0.3), *pair(disc(x, along, 0.085)))
    return sketch


def stakes(width: Inches, length: Inches, chance: Random) -> Sketch:
    """Sharpened stakes, crossed over a beam and weighed down with crates and barrels."""
    sketch, reach = Sketch(edge=0.025), width / 2 + 0.2
    sketch.flat(SHADOW, box(-reach, -length / 2, reach * 0.6, length / 2))
    sketch.inked(LEATHER, rod(0.2, (0, -length / 2), (0, length / 2)))
    shaft = box(0.12 - reach, -0.07, reach - 0.12, 0.07)
    point = [(reach - 0.12, 0.07), (reach + 0.08, 0), (reach - 0.12, -0.07)]
    for index, along in enumerate(_spaced(length - 0.2, STAKE * 0.75)):
        turn = 180 * (index % 2) + chance.uniform(-20, 20)
        sketch.inked(ROPE, placed(point, 0, along, turn))
        sketch.inked(toned(WOOD, chance.uniform(-0.15, 0.2)), placed(shaft, 0, along, turn))
    for index, along in enumerate(_spaced(length - 0.6, PROP_GAP)):
        x, half = chance.uniform(-0.08, 0.08), width / 2 + 0.07
        if index % 2:
            sketch.inked(IRON, disc(x, along, half))
            sketch.rounded(WOOD, disc(x, along, half * 0.8))
        else:
            turn = chance.uniform(-25, 25)
            sketch.inked(WOOD, placed(box(-half, -half, half, half), x, along, turn))
            lid = box(-half * 0.75, -half * 0.75, half * 0.75, half * 0.75)
            sketch.flat(lighter(TIMBER, 0.2), placed(lid, x, along, turn))
            sketch.flat(WOOD, placed(rod(0.07, lid[0], lid[2]), x, along, turn))
    return sketch


def fence(_width: Inches, length: Inches, chance: Random) -> Sketch:
    sketch = Sketch(edge=0.025)
    sketch.inked(TIMBER, *pair(rod(0.06, (0.07, -length / 2), (0.07, length / 2))))
    for along in _spaced(length, POST_GAP):
        post = placed(box(-0.11, -0.11, 0.11, 0.11), 0, along, chance.uniform(-15, 15))
        sketch.flat(faint(INK, 0.3), placed(post, -0.06, 0.06))
        sketch.inked(WOOD, post)
    return sketch


def _spaced(length: Inches, gap: Inches) -> list[Inches]:
    """Even places from one end to the other, measured from the middle."""
    count = max(1, round(length / gap))
    return [length * (index / count - 0.5) for index in range(count + 1)]
