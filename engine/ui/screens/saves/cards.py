"""How the browser draws a save: small in the list, and large beside it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from pygame import FRect

from engine.core.orders import counted
from engine.storage.save_list import SaveSummary
from engine.ui import theme
from engine.ui.screens.gallery import Gallery
from engine.ui.screens.saves.opening import describe
from engine.ui.widgets.buttons import GAP, RADIUS, Button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import BODY, HEADING, QUIET, SMALL, STRONG, Style

CARD_HEIGHT = 96
THUMBNAIL = (120, 80)
TOOL_HEIGHT = 44
FACTS = 84
UNITS_OF_AGE = {"day": timedelta(days=1), "hour": timedelta(hours=1), "minute": timedelta(0, 60)}
DATED_AFTER = timedelta(days=30)


def name_of(save: SaveSummary) -> str:
    return f"Autosave of {save.title}" if save.is_autosave and not save.damaged else save.path.stem


def players_of(save: SaveSummary) -> str:
    return " v ".join(f"{side} ({kind})" for side, kind in save.players)


def age_of(when: datetime, now: datetime) -> str:
    if not -UNITS_OF_AGE["minute"] < (age := now - when) < DATED_AFTER:
        return f"{when.day} {when:%b %Y}"
    ages = (f"{counted(age // one, unit)} ago" for unit, one in UNITS_OF_AGE.items() if age >= one)
    return next(ages, "just now")


def draw_card(
    canvas: Canvas, rect: FRect, save: SaveSummary, gallery: Gallery[SaveSummary]
) -> None:
    picture = FRect((0, 0), THUMBNAIL).move_to(midleft=(rect.left + 8, rect.centery))
    gallery.draw(canvas, picture, save)
    line = FRect(picture.right + 14, rect.top + 12, rect.right - picture.right - 28, 26)
    age = canvas.text(age_of(save.when, datetime.now()), SMALL, line, "right")
    canvas.text(name_of(save), STRONG, line.move_to(width=age.left - line.left - GAP))
    canvas.text(describe(save), _toned(SMALL, save), line.move(0, 25))
    canvas.text(players_of(save), SMALL, line.move(0, 47))


def draw_details(
    canvas: Canvas,
    room: FRect,
    save: SaveSummary,
    gallery: Gallery[SaveSummary],
    tools: Sequence[Button],
) -> None:
    canvas.text(name_of(save), HEADING, FRect(room.topleft, (room.width, 40)))
    picture = FRect(room.left, room.top + 52, room.width, room.height - 52 - FACTS - TOOL_HEIGHT)
    if save.damaged:
        canvas.box(picture, theme.GROUND, RADIUS)
        canvas.text("Open it to see what is wrong, or to use its backup.", QUIET, picture, "centre")
    else:
        gallery.draw_chosen(canvas, picture, save)
    line = FRect(room.left, picture.bottom + 12, room.width, 28)
    canvas.text(describe(save), _toned(BODY, save), line)
    when = f"saved {save.when.day} {save.when:%b %Y, %H:%M}"
    canvas.text(" · ".join(filter(None, (players_of(save), when))), QUIET, line.move(0, 28))
    step = (room.width + GAP) / len(tools)
    for index, tool in enumerate(tools):
        left = room.left + index * step
        tool.draw(canvas, FRect(left, room.bottom - TOOL_HEIGHT, step - GAP, TOOL_HEIGHT))


def _toned(style: Style, save: SaveSummary) -> Style:
    return style.coloured(theme.ILLEGAL) if save.damaged else style
