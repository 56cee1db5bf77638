"""Houses, walls and paving, in inches. Each is drawn round its middle, with its length along y."""

from collections.abc import Iterator
from random import Random

from pygame import Color

from engine.table.geometry import Inches
from engine.ui.board.art.outlines import Outline, box, mirrored, placed
from engine.ui.board.art.paints import INK, SHADOW, darker, lighter, toned
from engine.ui.board.art.sketch import Sketch

STONE = Color("#93918a")
ROOFS = tuple(map(Color, ("#b0553c", "#66717f", "#b8934f", "#9a4a3a", "#7d6650")))
COURSE: Inches = 0.27
TILE: Inches = 0.36
FLAGSTONE: Inches = 0.42
JOINT: Inches = 0.02
SUNLIT, SHADED = 0.1, -0.3


def paving(width: Inches, length: Inches, chance: Random) -> Sketch:
    sketch = Sketch()
    sketch.flat(darker(STONE, 0.5), box(-width / 2, -length / 2, width / 2, length / 2))
    for stone in _courses(-width / 2, width, length, FLAGSTONE, 2 * FLAGSTONE):
        sketch.flat(toned(STONE, chance.uniform(-0.18, 0.14)), stone)
    return sketch


def wall(width: Inches, length: Inches, chance: Random) -> Sketch:
    sketch = Sketch(edge=0.035)
    sketch.inked(darker(STONE, 0.5), box(-width / 2, -length / 2, width / 2, length / 2))
    for stone in _courses(-width / 2, width, length, COURSE, 2 * COURSE):
        sketch.flat(toned(STONE, chance.uniform(-0.05, 0.35)), stone)
    return sketch


def house(width: Inches, length: Inches, chance: Random) -> Sketch:
    """The right-hand slope catches the sun."""
    sketch, x, y = Sketch(edge=0.045), width / 2, length / 2
    roof = toned(chance.choice(ROOFS), chance.uniform(-0.06, 0.06))
    sketch.inked(roof, box(-x, -y, x, y))
    for light, side in ((SUNLIT, list), (SHADED, mirrored)):
        slope = toned(roof, light)
        sketch.flat(darker(slope, 0.35), side(box(0, -y, x, y)))
        for tile in _courses(0, x, length, COURSE, TILE):
            sketch.flat(toned(slope, chance.uniform(-0.11, 0.06)), side(tile))
    hip = min(x, y) * chance.choice((0, 0, 0.7))
    for end, light in ((y, 0.0), (-y, SHADED / 2)) if hip else ():
        _hip(sketch, toned(roof, light), x, end, end - hip * end / y)
    sketch.flat(darker(roof, 0.55), box(-0.1, hip - y, 0.1, y - hip))
    sketch.flat(lighter(roof, 0.25), box(-0.05, hip - y, 0.07, y - hip))
    along = chance.choice((-1, 1)) * (y - hip) * 0.6
    size = min(1.0, x / 1.5)
    sketch.add(_chimney(), x * 0.4, along, size=size)
    sketch.add(_dormer(roof), -x * 0.6, -along * 0.6, size=size)
    return sketch


def _hip(sketch: Sketch, colour: Color, x: Inches, eave: Inches, ridge: Inches) -> None:
    bands = max(1, round(abs(eave - ridge) / COURSE))
    for band in range(bands, 0, -1):
        for reach, change in ((band / bands, -0.35), ((band - 0.15) / bands, 0)):
            edge = ridge + (eave - ridge) * reach
            sketch.flat(toned(colour, change), [(0, ridge), (x * reach, edge), (-x * reach, edge)])


def _chimney() -> Sketch:
    sketch, stack = Sketch(edge=0.03), box(-0.22, -0.26, 0.22, 0.26)
    sketch.flat(SHADOW, placed(stack, -0.2, -0.18))
    sketch.inked(lighter(STONE, 0.15), stack)
    sketch.flat(INK, box(-0.11, -0.15, 0.11, 0.15))
    return sketch


def _dormer(roof: Color) -> Sketch:
    sketch = Sketch(edge=0.025)
    sketch.inked(
        darker(roof, 0.35), [(0.5, 0), (0.1, 0.36), (-0.4, 0.36), (-0.4, -0.36), (0.1, -0.36)]
    )
    sketch.flat(roof, [(0.5, 0), (0.1, 0.36), (-0.4, 0.36), (-0.4, 0)])
    return sketch


def _courses(
    left: Inches, width: Inches, length: Inches, course: Inches, block: Inches
) -> Iterator[Outline]:
    """Blocks in rows that run along y, each row set half a block on from the last."""
    rows, count = max(1, round(width / course)), max(1, round(length / block))
    across, along = width / rows, length / count
    for row in range(rows):
        x, shift = left + row * across, row % 2 / 2
        for index in range(count + row % 2):
            rear = max(0.0, index - shift) * along - length / 2
            front = min(count, index + 1 - shift) * along - length / 2
            yield box(x + JOINT, rear + JOINT, x + across - JOINT, front - JOINT)
