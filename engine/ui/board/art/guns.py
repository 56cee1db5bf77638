"""Guns, seen from above. Each has its grip at the origin and points up the y axis."""

from functools import cache

from pygame import Color

from engine.reports.kits import Gun
from engine.ui.board.art.outlines import box, disc, limb, rod
from engine.ui.board.art.paints import BLOOD, BRONZE, FIRE, INK, IRON, STEEL, WOOD, darker, lighter
from engine.ui.board.art.sketch import Sketch

GUNMETAL = darker(IRON, 0.4)
OLIVE = Color("#66703c")
PLASMA = Color("#3fe6ff")


@cache
def gun(kind: Gun) -> Sketch:
    sketch = Sketch()
    match kind:
        case Gun.PISTOL:
            sketch.inked(GUNMETAL, rod(0.08, (0, 0), (0, 0.24)))
        case Gun.RIFLE:
            sketch.inked(GUNMETAL, rod(0.05, (0, 0.2), (0, 0.52)))
            sketch.inked(OLIVE, box(-0.05, -0.14, 0.05, 0.3))
        case Gun.LONG_RIFLE:
            sketch.inked(GUNMETAL, rod(0.04, (0, 0.2), (0, 0.72)))
            sketch.inked(WOOD, box(-0.045, -0.14, 0.045, 0.3))
            sketch.inked(STEEL, rod(0.04, (0, 0.04), (0, 0.2)))
        case Gun.FLAMER:
            sketch.inked(BLOOD, rod(0.16, (0.1, -0.06), (0.1, 0.14)))
            sketch.inked(BRONZE, box(-0.055, -0.1, 0.055, 0.36))
            sketch.inked(Color("#ff7a1f"), limb((0, 0.46, 0.11), (0.03, 0.68, 0.015)))
            sketch.flat(lighter(FIRE, 0.5), limb((0, 0.44, 0.06), (0.01, 0.57, 0.01)))
        case Gun.PLASMA:
            sketch.inked(GUNMETAL, rod(0.13, (0, -0.08), (0, 0.46)))
            sketch.rounded(PLASMA, rod(0.19, (0, 0.1), (0, 0.32)))
        case Gun.MELTA:
            sketch.inked(GUNMETAL, box(-0.07, -0.1, 0.07, 0.25))
            sketch.rounded(FIRE, box(-0.09, 0.22, 0.09, 0.5))
            sketch.flat(INK, *(box(-0.09, y, 0.09, y + 0.025) for y in (0.3, 0.38)))
        case Gun.LAUNCHER:
            sketch.inked(BLOOD, limb((0, 0.4, 0.06), (0, 0.53, 0.015)))
            sketch.rounded(OLIVE, box(-0.085, -0.22, 0.085, 0.42))
            sketch.flat(FIRE, box(-0.085, 0.28, 0.085, 0.33))
        case Gun.MORTAR:
            sketch.rounded(IRON, disc(0, 0.02, 0.21))
            sketch.rounded(GUNMETAL, limb((0, 0.02, 0.09), (0, 0.32, 0.125)))
            sketch.flat(STEEL, disc(0, 0.33, 0.11))
            sketch.flat(INK, disc(0, 0.33, 0.08))
        case Gun.CANNON:
            sketch.inked(GUNMETAL, rod(0.08, (0, 0.2), (0, 0.58)), box(-0.07, 0.52, 0.07, 0.62))
            sketch.inked(BRONZE, box(0.05, 0.02, 0.2, 0.14))
            sketch.rounded(IRON, box(-0.09, -0.14, 0.09, 0.3))
    return sketch
