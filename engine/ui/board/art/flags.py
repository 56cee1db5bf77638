"""The flag that marks an objective, in the colour of the side that holds it."""

from functools import lru_cache

from pygame import Color

from engine.table.geometry import Inches
from engine.ui.board.art.outlines import disc, rod
from engine.ui.board.art.paints import BONE, IRON, WOOD, toned
from engine.ui.board.art.sketch import Sketch

CLOTH = [(-0.2, 0.5), (0.14, 0.46), (0.5, 0.5), (0.34, 0.27), (0.5, 0.04), (0.14, 0), (-0.2, 0.04)]


@lru_cache(maxsize=16)
def flag(width: Inches, colour: str) -> Sketch:
    """A pole on a cairn. It is white while it is nobody's."""
    drawing, sketch = Sketch(edge=0.025), Sketch()
    for x, y in ((-0.36, -0.38), (-0.04, -0.38), (-0.2, -0.3)):
        drawing.rounded(toned(IRON, 0.3), disc(x, y, 0.13))
    drawing.inked(Color(colour) if colour else BONE, CLOTH)
    drawing.inked(WOOD, rod(0.06, (-0.2, -0.28), (-0.2, 0.52)))
    sketch.add(drawing, size=width)
    return sketch
