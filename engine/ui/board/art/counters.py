"""A loose model's round base and the tokens that show its state, in inches round its middle."""

from functools import lru_cache

from pygame import Color

from engine.reports.pieces import Livery, Posture
from engine.table.geometry import Inches
from engine.ui.board.art.outlines import arc, box, disc, placed, star, symmetric
from engine.ui.board.art.paints import (
    BONE,
    GOLD,
    INK,
    WHITE,
    faint,
    lighter,
    uniform_of,
)
from engine.ui.board.art.sketch import Sketch

RIM: Inches = 0.07
KEPT = 128
_WARNING = Color("#fff04a")
_LEAF = Color("#8fd070")


@lru_cache(maxsize=KEPT)
def base(livery: Livery, radius: Inches) -> Sketch:
    """A dark base is ringed in the side's colour. A light one is pale to its edge."""
    uniform, sketch = uniform_of(livery), Sketch()
    sketch.flat(INK, disc(0, 0, radius + 0.015))
    sketch.flat(uniform.cloth if uniform.is_dark else WHITE, disc(0, 0, radius - 0.02))
    sketch.flat(uniform.base, disc(0, 0, radius - 0.02 - RIM))
    return sketch


@lru_cache(maxsize=KEPT)
def token(posture: Posture, radius: Inches) -> Sketch:
    """An arrow down for the prone, stars for the senseless, a white flag for those who flee."""
    mark, sketch = Sketch(edge=0.09), Sketch()
    if posture == "fleeing":
        mark.inked(BONE, box(-0.12, -0.3, 0.0, 1.35))
        mark.inked(WHITE, [(0, 1.35), (1.25, 0.9), (0, 0.4)])
    else:
        mark.flat(faint(INK, 0.45), disc(0, 0, 0.8))
    if posture == "prone":
        mark.inked(WHITE, symmetric((0.2, 0.62), (0.2, 0.05), (0.58, 0.05), (0, -0.68)))
    elif posture == "senseless":
        spots = (0, 0.55), (-0.52, -0.32), (0.52, -0.32)
        mark.inked(lighter(GOLD, 0.3), *(star(x, y, 0.48, 0.22, 5) for x, y in spots))
    sketch.add(mark, size=radius)
    return sketch


@lru_cache(maxsize=KEPT)
def badge(radius: Inches) -> Sketch:
    """Yellow sparks, round one whose label tells of a state."""
    sketch = Sketch(edge=0.012)
    sketch.flat(
        _WARNING, *(arc(0, 0, radius - 0.05, at, at + 100, 0.1) for at in range(0, 360, 45))
    )
    for start in range(0, 360, 45):
        sketch.inked(
            _WARNING,
            placed(
                [(-0.09, radius - 0.08), (0.09, radius - 0.08), (0, radius + 0.16)], 0, 0, start
            ),
        )
    return sketch


@lru_cache(maxsize=KEPT)
def thicket(radius: Inches) -> Sketch:
    """A broken ring of leaves, round one who hides."""
    sketch = Sketch()
    for start in range(0, 360, 60):
        sketch.inked(_LEAF, arc(0, 0, radius * 0.9, start, start + 48, 0.16))
    return sketch
