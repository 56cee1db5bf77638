"""The boxes above the log: a side's goal, and what the last answer led to."""

from pygame import FRect

from engine.core.scenario import Side
from engine.reports.upshot import Upshot
from engine.ui import theme
from engine.ui.widgets.buttons import RADIUS, side_wash
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import BODY, Style

INSET = 10
MOST_LINES = 7
LOSS_LINES = 2
_ACCOUNT = BODY._replace(size=14.5)
_LOSSES = Style("bold", 14.5, theme.ACCENT)


def draw_goal(canvas: Canvas, room: FRect, side: Side) -> float:
    """Returns where it ends."""
    width = room.width - 2 * INSET
    most = max(1, min(MOST_LINES, int((room.height - 2 * INSET) / _ACCOUNT.line)))
    lines = min(most, len(canvas.wrap(side.goal, _ACCOUNT, width)))
    box = FRect(room.topleft, (room.width, lines * _ACCOUNT.line + 2 * INSET))
    canvas.box(box, side_wash(side), RADIUS)
    canvas.paragraph(side.goal, _ACCOUNT, (box.left + INSET, box.top + INSET), width, most)
    return box.bottom


def draw_summary(canvas: Canvas, room: FRect, upshot: Upshot) -> float:
    """It says as much as the room holds. Returns where it ends."""
    width = room.width - 2 * INSET
    losses = min(LOSS_LINES, len(canvas.wrap(upshot.losses, _LOSSES, width)))
    most = max(1, min(MOST_LINES, int((room.height - 2 * INSET) / _ACCOUNT.line) - losses))
    account = upshot.account(lambda text: len(canvas.wrap(text, _ACCOUNT, width)) <= most)
    lines = losses + min(most, len(canvas.wrap(account, _ACCOUNT, width)))
    box = FRect(room.topleft, (room.width, lines * _ACCOUNT.line + 2 * INSET))
    canvas.box(box, theme.CARD.lerp(theme.ACCENT, 0.08), RADIUS)
    left, top = box.left + INSET, box.top + INSET
    top = canvas.paragraph(upshot.losses, _LOSSES, (left, top), width, LOSS_LINES)
    canvas.paragraph(account, _ACCOUNT, (left, top), width, most)
    return box.bottom
