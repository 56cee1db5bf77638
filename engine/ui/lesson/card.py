"""The coach's card, which lies between the table and the bottom bar."""

from collections.abc import Sequence

from pygame import FRect

from engine.core.coaching import Tip
from engine.ui import theme
from engine.ui.widgets.buttons import GAP, Button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import BODY, HEADING

HEIGHT = 138
MARGIN = 10
PADDING = 24
RADIUS = 12
BUTTON_WIDTH = 170
BUTTON_HEIGHT = 38
MOST_LINES = 2
_TEXT = BODY._replace(size=19)


def draw_coach_card(canvas: Canvas, strip: FRect, tip: Tip, buttons: Sequence[Button]) -> None:
    canvas.box(strip, theme.GROUND)
    card = strip.inflate(-2 * MARGIN, -2 * MARGIN)
    canvas.box(card, theme.GROUND.lerp(theme.ACCENT, 0.07), RADIUS, theme.ACCENT)
    width = max(BUTTON_WIDTH, *(button.width(canvas) for button in buttons))
    left = card.right - PADDING - width
    top = card.centery - (len(buttons) * (BUTTON_HEIGHT + GAP) - GAP) / 2
    for row, button in enumerate(buttons):
        button.draw(canvas, FRect(left, top + row * (BUTTON_HEIGHT + GAP), width, BUTTON_HEIGHT))
    line = FRect(card.left + PADDING, card.top + 13, left - card.left - 2 * PADDING, HEADING.line)
    canvas.text(tip.title, HEADING.coloured(theme.ACCENT), line)
    canvas.paragraph(tip.text, _TEXT, (line.left, line.bottom + 3), line.width, MOST_LINES)
