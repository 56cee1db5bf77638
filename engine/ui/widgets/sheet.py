"""The panel that dialogs and forms are set on."""

from collections.abc import Sequence

from pygame import FRect

from engine.ui import theme
from engine.ui.widgets.buttons import EDGE, GAP, Button, button_row
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import SMALL, TITLE

MARGIN = 36
HEAD = 92
FOOT = 100
BUTTON_HEIGHT = 44


def draw_sheet(
    canvas: Canvas, title: str, width: float, height: float, buttons: Sequence[Button]
) -> FRect:
    """Returns the room for its contents: the size asked for, or as much as the window allows."""
    panel = FRect(0, 0, width + 2 * MARGIN, height + HEAD + (FOOT if buttons else MARGIN))
    panel.center = canvas.rect.center
    panel = panel.clip(canvas.rect.inflate(-MARGIN, -MARGIN))
    canvas.box(panel, theme.PANEL, 14, EDGE)
    inner = panel.inflate(-2 * MARGIN, 0)
    canvas.text(title, TITLE, FRect(inner.left, panel.top + 28, inner.width, 44))
    button_row(canvas, buttons, FRect(inner.left, panel.bottom - 72, inner.width, BUTTON_HEIGHT))
    inner.top += HEAD
    inner.height -= HEAD + (FOOT if buttons else MARGIN)
    return inner


def foot_of(room: FRect) -> FRect:
    """The line of a sheet's buttons, given the room for its contents."""
    return FRect(room.left, room.bottom + 28, room.width, BUTTON_HEIGHT)


def draw_foot(canvas: Canvas, foot: FRect, buttons: Sequence[Button], note: str) -> None:
    """Buttons from the left of it, and then a note."""
    left = foot.left
    for button in buttons:
        button.draw(canvas, rect := foot.move_to(left=left, width=button.width(canvas)))
        left = rect.right + GAP
    canvas.text(note, SMALL, foot.move_to(left=left + GAP * bool(buttons)).clip(foot))
