"""Things that modules put on the table, in inches. Each is drawn round its own middle."""

from functools import lru_cache
from random import Random

from pygame import Color

from engine.table.geometry import Inches
from engine.ui.board.art.outlines import box, disc, grown, oval, placed, rod, star
from engine.ui.board.art.paints import (
    BLOOD,
    BONE,
    FIRE,
    INK,
    IRON,
    LEATHER,
    ROPE,
    TIMBER,
    WOOD,
    faint,
    lighter,
    toned,
)
from engine.ui.board.art.sketch import Sketch

TRUNK: Inches = 0.5
"""The width of each of those that are lashed together."""
LASHING_GAP: Inches = 1.8
_PIP_PAIRS = ((1, -1), (1, 1), (1, 0))


@lru_cache(maxsize=64)
def prop(look: str, width: Inches, depth: Inches, face: int) -> Sketch:
    sketch, chance = Sketch(edge=0.035), Random(0)
    if look == "die":
        _die(sketch, width / 2, face)
    elif look == "timber":
        _trunk(sketch, 0, width * 0.85, depth, chance)
    elif look == "hulk":
        sketch.add(_hulk(chance), size=min(width, depth))
    elif look == "planks":
        _lashed(sketch, width, depth, chance)
    else:
        for _ in range(max(3, round(2 * width * depth))):
            x, y = (chance.uniform(-0.4, 0.4) * side for side in (width, depth))
            plank = placed(box(-0.1, -0.5, 0.1, 0.5), x, y, chance.uniform(0, 180))
            sketch.inked(toned(TIMBER, chance.uniform(-0.25, 0.1)), plank)
    return sketch


def _trunk(sketch: Sketch, x: Inches, width: Inches, length: Inches, chance: Random) -> None:
    half, end, bark = width / 2, length / 2, toned(WOOD, chance.uniform(-0.1, 0.1))
    sketch.inked(toned(bark, -0.3), box(x - half, half / 3 - end, x + half, end - half / 3))
    for share, change in ((0.72, 0), (0.28, 0.15)):
        sketch.flat(toned(bark, change), box(x - half * share, -end, x + half * share, end))
    for _ in range(round(5 * length * width)):
        across, along = x + chance.uniform(-0.7, 0.7) * half, chance.uniform(-0.85, 0.85) * end
        sketch.flat(LEATHER, oval(across, along, 0.02, chance.uniform(0.1, 0.3)))
    for y in (half / 3 - end, end - half / 3):
        sketch.inked(lighter(TIMBER, 0.45), oval(x, y, half, half / 3))


def _lashed(sketch: Sketch, width: Inches, length: Inches, chance: Random) -> None:
    count = max(2, round(width / TRUNK))
    for index in range(count):
        _trunk(sketch, width * ((index + 0.5) / count - 0.5), width / count - 0.03, length, chance)
    bands = max(1, round(length / LASHING_GAP) - 1)
    for band in range(bands + 1):
        y = (length - 1.2) * (band / bands - 0.5)
        sketch.inked(ROPE, rod(0.12, (0.04 - width / 2, y), (width / 2 - 0.04, y)))


def _hulk(chance: Random) -> Sketch:
    """A burnt-out hull on scorched ground, one unit wide."""
    sketch, rust = Sketch(edge=0.013), Color("#6e4630")
    for reach in (0.62, 0.5):
        sketch.flat(faint(INK, 0.4), star(0, 0, reach, reach * 0.75, 11))
    sketch.inked(
        IRON, rod(0.07, (0.1, -0.1), (0.34, -0.2), (0.3, -0.42)), rod(0.05, (0, 0.1), (-0.3, 0.42))
    )
    hull = [
        (-0.2, -0.3),
        (0.16, -0.32),
        (0.24, 0.02),
        (0.12, 0.08),
        (0.2, 0.26),
        (-0.12, 0.32),
        (-0.25, 0.1),
    ]
    sketch.rounded(toned(IRON, -0.2), placed(hull, 0, 0, -20))
    sketch.flat(rust, star(-0.06, -0.1, 0.17, 0.1, 6))
    sketch.flat(INK, star(0.02, 0.06, 0.16, 0.09, 7))
    sketch.flat(FIRE.lerp(BLOOD, 0.5), star(0.02, 0.06, 0.09, 0.04, 5))
    sketch.flat(FIRE, disc(0.02, 0.06, 0.03))
    for turn in range(0, 360, 45):
        scrap = placed(box(-0.03, -0.02, 0.04, 0.03), 0, chance.uniform(0.36, 0.48), turn * 3)
        sketch.inked(chance.choice((rust, IRON)), placed(scrap, 0, 0, turn))
    return sketch


def _die(sketch: Sketch, half: Inches, face: int) -> None:
    flat = half * 0.65
    sketch.inked(BONE, *grown(box(-flat, -flat, flat, flat), half - flat))
    pips = [(x * way, y * way) for x, y in _PIP_PAIRS[: face // 2] for way in (1, -1)]
    for x, y in pips + [(0, 0)] * (face % 2):
        sketch.flat(INK, disc(x * half / 2, y * half / 2, half * 0.2))
