"""Roofless buildings, courtyards and sandbags, in inches. Each is drawn round its middle."""

from itertools import product
from math import ceil
from random import Random

from pygame import Color

from engine.table.geometry import Inches
from engine.ui.board.art.masonry import STONE, wall
from engine.ui.board.art.outlines import box, disc, grown, placed, rod, star
from engine.ui.board.art.paints import GOLD, INK, SHADOW, WOOD, darker, faint, toned
from engine.ui.board.art.sketch import Sketch

SLATE = Color("#6b6a66")
MARBLE = Color("#b3a283")
INLAY = Color("#33505e")
BRICK = Color("#75584a")
HESSIAN = Color("#c2ab78")
WEED = Color("#5d7440")
SLAB: Inches = 1.25
JOINT: Inches = 0.03
WALL: Inches = 0.32
BAG: Inches = 0.55
COLUMN_GAP: Inches = 1.6


def courtyard(width: Inches, length: Inches, chance: Random) -> Sketch:
    """Large, worn slabs, dark enough for pale bases to stand out on."""
    sketch = Sketch()
    _tile(sketch, width, length, SLAB, (SLATE, toned(SLATE, 0.03)), chance)
    for _ in range(round(width * length / 9)):
        x, y = (chance.uniform(-0.5, 0.5) * side for side in (width, length))
        bends = [(x + step * 0.2, y + chance.uniform(-0.13, 0.13)) for step in range(4)]
        sketch.flat(darker(SLATE, 0.35), rod(0.03, *bends))
        sketch.flat(WEED, star(*bends[0], chance.uniform(0.08, 0.2), 0.05, 6))
    return sketch


def temple(width: Inches, length: Inches, chance: Random) -> Sketch:
    """Steps, a colonnade, and a floor with a sun laid in it."""
    sketch, x, y = Sketch(edge=0.035), width / 2, length / 2
    sketch.inked(darker(MARBLE, 0.3), box(-x, -y, x, y))
    for inset, change in ((0.16, -0.45), (0.2, -0.18), (0.36, -0.38), (0.4, -0.08)):
        sketch.flat(toned(MARBLE, change), *grown(box(-x, -y, x, y), -inset))
    rim = min(1.0, x / 3, y / 3)
    _tile(sketch, width - 2 * rim, length - 2 * rim, SLAB / 2, (INLAY, toned(INLAY, 0.07)), chance)
    radius, gilt = min(x, y) - rim * 1.25, GOLD.lerp(INLAY, 0.35)
    for share, colour in ((1, gilt), (0.96, darker(INLAY, 0.3)), (0.8, gilt), (0.78, INLAY)):
        sketch.flat(colour, star(0, 0, radius * share, radius * share, 36))
    sketch.flat(darker(gilt, 0.25), placed(star(0, 0, radius * 0.6, radius * 0.2, 8), 0, 0, 22.5))
    sketch.flat(gilt, star(0, 0, radius * 0.76, radius * 0.2, 8))
    for turn in range(0, 360, 15):
        sketch.flat(gilt, placed(disc(radius * 0.88, 0, radius * 0.03), 0, 0, turn))
    sketch.rounded(MARBLE, disc(0, 0, radius * 0.2))
    across, along = (_evenly(side - rim * 0.62) for side in (x, y))
    for a, b in product(across, along):
        if a in (across[0], across[-1]) or b in (along[0], along[-1]):
            sketch.flat(SHADOW, rod(rim * 0.5, (a, b), (a - rim * 0.3, b - rim * 0.25)))
            half = rim * 0.3
            sketch.inked(darker(MARBLE, 0.35), box(a - half, b - half, a + half, b + half))
            sketch.rounded(MARBLE, star(a, b, rim * 0.25, rim * 0.2, 10))
    return sketch


def ruin(width: Inches, length: Inches, chance: Random) -> Sketch:
    """Each wall has a breach, with its stones lying about."""
    sketch, x, y = Sketch(edge=0.025), width / 2, length / 2
    _tile(sketch, width, length, SLAB / 2, (BRICK, toned(BRICK, -0.08)), chance)
    sketch.flat(faint(INK, 0.25), star(x * 0.2, -y * 0.2, min(x, y) * 0.7, min(x, y) * 0.4, 9))
    beam = box(-0.08, -y * 0.45, 0.08, y * 0.45)
    sketch.inked(darker(WOOD, 0.3), placed(beam, -x * 0.25, y * 0.3, chance.uniform(15, 50)))
    for turn, out, half in ((0, x, y), (90, y, x), (180, x, y), (270, y, x)):
        side, middle = Sketch(edge=0.025), out - WALL / 2
        start = chance.uniform(-0.55, 0.1) * half
        end = start + chance.uniform(0.35, 0.6) * half
        for rear, front in ((-half, start), (end, half)):
            side.flat(SHADOW, box(out - WALL - 0.16, rear, out, front))
            side.add(wall(WALL, front - rear, chance), middle, (rear + front) / 2)
        for _ in range(12):
            size = chance.uniform(0.06, 0.14)
            spot = middle - chance.uniform(-0.1, 0.6), chance.uniform(start, end)
            stone = placed(box(-size, -size * 0.7, size, size * 0.7), *spot, chance.uniform(0, 90))
            side.inked(toned(STONE, chance.uniform(-0.2, 0.25)), stone)
        sketch.add(side, turn=turn)
    return sketch


def sandbags(width: Inches, length: Inches, chance: Random) -> Sketch:
    """Two rows, and a third on top that covers their joints."""
    sketch, count = Sketch(edge=0.025), max(2, round(length / BAG))
    step, girth = length / count, width / 2 + 0.1
    for x, shift, light in ((-width / 2, 0, -0.22), (width / 2, 0, -0.1), (0, 0.5, 0.05)):
        for index in range(count - ceil(shift)):
            bag = rod(girth, (0, (girth - step) / 2 - 0.02), (0, (step - girth) / 2 + 0.02))
            y, colour = (index + 0.5 + shift) * step - length / 2, toned(HESSIAN, light)
            colour = toned(colour, chance.uniform(-0.08, 0.08))
            sketch.rounded(colour, placed(bag, x * 0.8, y, chance.uniform(-7, 7)))
    return sketch


def _evenly(reach: Inches) -> list[Inches]:
    """An odd number of gaps, so that the way in at the middle is clear."""
    gaps = round(reach / COLUMN_GAP) * 2 + 1
    return [reach * (2 * index / gaps - 1) for index in range(gaps + 1)]


def _tile(
    sketch: Sketch,
    width: Inches,
    length: Inches,
    size: Inches,
    colours: tuple[Color, Color],
    chance: Random,
) -> None:
    columns, rows = max(1, round(width / size)), max(1, round(length / size))
    across, along = width / columns, length / rows
    sketch.flat(darker(colours[0], 0.3), box(-width / 2, -length / 2, width / 2, length / 2))
    for column, row in product(range(columns), range(rows)):
        x, y = column * across - width / 2, row * along - length / 2
        colour = toned(colours[(column + row) % 2], chance.uniform(-0.09, 0.04))
        sketch.flat(colour, box(x + JOINT, y + JOINT, x + across - JOINT, y + along - JOINT))
