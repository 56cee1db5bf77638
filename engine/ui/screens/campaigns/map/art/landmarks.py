"""What stands on the island: mountains, ruins and trees, seen from the south."""

from random import Random

from pygame import Color

from engine.ui.board.art.outlines import Outline, box, disc, oval, placed, star, symmetric
from engine.ui.board.art.paints import BONE, GOLD, SHADOW, WOOD, darker, faint, lighter, toned
from engine.ui.board.art.sketch import Sketch

ROCK, SHADED_ROCK = Color("#aaa28e"), Color("#615f66")
SNOW, SHADED_SNOW = Color("#fbfaf3"), Color("#b9c4d6")
MASONRY, MOUND = Color("#e4dcc4"), Color("#948c66")
PINE, OAK = Color("#2f5a38"), Color("#4c7a35")
PEAKS = (
    (-0.3, 0.08, 0.62),
    (0.36, 0.05, 0.56),
    (0.02, -0.22, 0.92),
    (-0.48, -0.36, 0.44),
    (0.46, -0.42, 0.48),
    (-0.08, -0.62, 0.36),
)
"""Where each stands in its hex and how tall it is, from the back."""
SNOW_LINE = 0.5


def mountains(chance: Random) -> Sketch:
    sketch, hand = Sketch(0.014), chance.choice((-1, 1))
    for x, y, height in PEAKS:
        _peak(sketch, hand * x + chance.uniform(-0.05, 0.05), y, height, chance)
    return sketch


def _peak(sketch: Sketch, x: float, y: float, height: float, chance: Random) -> None:
    size = height * chance.uniform(0.9, 1.08)

    def slope(foot: float, drop: float, stray: float) -> Outline:
        steps = ((s * foot + chance.uniform(-stray, stray), 1 - s) for s in (0.2, 0.38, 0.58, 0.8))
        return placed([(0, 1), *steps, (foot, -drop)], x, y, size=size)

    west, ridge, east = slope(-0.68, 0, 0.05), slope(0.1, 0.12, 0.11), slope(0.68, 0, 0.05)
    sketch.flat(SHADOW, oval(x + 0.2 * size, y, 0.7 * size, 0.16 * size))
    sketch.inked(toned(ROCK, chance.uniform(-0.1, 0.05)), [*west[::-1], *east[1:], ridge[-1]])
    sketch.flat(SHADED_ROCK, [*ridge[::-1], *east[1:]])
    sketch.flat(darker(ROCK, 0.2), [west[2], *placed([(-0.3, 0), (-0.14, 0.1)], x, y, size=size)])
    if height > SNOW_LINE:
        hems = placed([(-0.17, 0.68), (-0.1, 0.52), (0.12, 0.52), (0.17, 0.68)], x, y, size=size)
        sketch.flat(SNOW, [*ridge[2::-1], *west[1:3], *hems[:2]])
        sketch.flat(SHADED_SNOW, [*ridge[2::-1], *east[1:3], *hems[:1:-1]])


def rock() -> Sketch:
    sketch = Sketch()
    sketch.flat(faint(SNOW, 0.5), oval(0, 0, 0.12, 0.045))
    sketch.flat(ROCK, [(-0.08, 0), (-0.04, 0.08), (0.01, 0.11), (0.08, 0)])
    sketch.flat(SHADED_ROCK, [(0, -0.01), (0.01, 0.11), (0.08, 0)])
    return sketch


def ruin(chance: Random, number: int) -> Sketch:
    """Each stands on a mound, so that a river can run by it."""
    sketch = Sketch(0.016)
    sketch.flat(darker(MOUND, 0.35), oval(0, -0.03, 0.58, 0.26))
    sketch.flat(MOUND, oval(0, 0, 0.56, 0.24))
    (_tower, _stone_ring)[number % 2](sketch, chance)
    return sketch


def _stone_ring(sketch: Sketch, chance: Random) -> None:
    def stone(x: float, y: float, height: float) -> None:
        lean = chance.uniform(-0.015, 0.015)
        top = [(x + 0.045 + lean, y + height), (x - 0.04 + lean, y + height + lean)]
        sketch.flat(SHADOW, oval(x + 0.05, y, 0.1, 0.03))
        sketch.inked(MASONRY, [(x - 0.06, y), (x + 0.06, y), *top])
        sketch.flat(darker(MASONRY, 0.3), [(x + 0.02, y), (x + 0.06, y), top[0]])

    for x in (-0.12, 0.12):
        stone(x, 0.12, 0.36)
    sketch.inked(MASONRY, box(-0.21, 0.47, 0.21, 0.56))
    for x, y in ((-0.36, 0.07), (0.36, 0.07), (-0.44, -0.07), (0.43, -0.08), (-0.22, -0.17)):
        stone(x, y, chance.uniform(0.17, 0.3))
    sketch.inked(toned(MASONRY, -0.12), placed(box(-0.12, -0.04, 0.12, 0.04), 0.14, -0.13, 14))


def _tower(sketch: Sketch, chance: Random) -> None:
    """Broken, beside what is left of a colonnade."""
    shade = darker(MASONRY, 0.3)
    sketch.flat(SHADOW, oval(0.08, -0.02, 0.5, 0.1))
    top = [(-0.08, 0.36), (-0.15, 0.42), (-0.18, 0.54), (-0.27, 0.52), (-0.29, 0.64), (-0.4, 0.64)]
    sketch.inked(MASONRY, [(-0.43, 0), (-0.06, 0), *top])
    sketch.flat(shade, [(-0.17, 0), (-0.06, 0), *top[:3]])
    door = symmetric((0.03, 0.2), (0.06, 0.14), (0.06, 0))
    sketch.flat(darker(MASONRY, 0.82), placed(door, -0.27, 0), placed(door, -0.31, 0.36, size=0.55))
    for x, height in ((0.07, 0.36), (0.26, 0.36), (0.43, chance.uniform(0.12, 0.24))):
        sketch.inked(MASONRY, box(x - 0.04, -0.02, x + 0.04, height))
        sketch.flat(shade, box(x + 0.015, -0.02, x + 0.04, height))
    sketch.inked(MASONRY, [(0, 0.36), (0.35, 0.36), (0.29, 0.44), (0, 0.44)])
    for x in (-0.42, -0.02, 0.24):
        block = placed(box(-0.06, -0.03, 0.06, 0.03), x, -0.12, chance.uniform(-25, 25))
        sketch.inked(toned(MASONRY, -0.12), block)


def tree(is_pine: bool, chance: Random) -> Sketch:
    sketch = Sketch(0.01)
    leaf = toned(PINE if is_pine else OAK, chance.uniform(-0.15, 0.08))
    sketch.flat(SHADOW, oval(0.04, 0, 0.11, 0.035))
    sketch.flat(darker(WOOD, 0.4), box(-0.014, 0, 0.014, 0.08))
    if is_pine:
        half = (0, 0.33), (0.06, 0.19), (0.035, 0.19), (0.095, 0.05)
        sketch.flat(lighter(leaf, 0.06), symmetric(*half))
        sketch.flat(darker(leaf, 0.35), [*half, (0, 0.05)])
    else:
        sketch.flat(darker(leaf, 0.42), disc(-0.04, 0.12, 0.07), disc(0.045, 0.12, 0.07))
        sketch.flat(darker(leaf, 0.15), disc(-0.005, 0.17, 0.08))
        sketch.flat(lighter(leaf, 0.14), disc(-0.03, 0.19, 0.045))
    return sketch


def compass() -> Sketch:
    rose = Sketch()
    rose.flat(faint(BONE, 0.12), disc(0, 0, 0.3))
    rose.flat(faint(BONE, 0.5), placed(star(0, 0, 0.28, 0.07, 4), 0, 0, 45))
    for turn in range(0, 360, 90):
        rose.flat(BONE if turn else GOLD, placed([(0, 0), (0, 0.45), (-0.08, 0.08)], 0, 0, turn))
        rose.flat(darker(BONE, 0.5), placed([(0, 0), (0, 0.45), (0.08, 0.08)], 0, 0, turn))
    return rose
