"""How the workshop draws a scenario: small in the list, and large beside it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from engine.core.orders import counted
from engine.ui import theme
from engine.ui.screens.workshop.listing import Listed
from engine.ui.screens.workshop.maps import Map
from engine.ui.widgets.buttons import GAP, RADIUS, RAISED, Button
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.lettering import BODY, HEADING, QUIET, SMALL, STRONG, Style
from engine.ui.widgets.rows import SearchedRows

ROW, ROW_GAP = 82, 6
SMALL_MAP = (96, 64)
MAP_HEIGHT = 456
TOOL_WIDTH, TOOL_HEIGHT = 190, 44
TOOLS_GAP = 20


class Card(NamedTuple):
    listed: Listed
    map: Map


def draw_cards(
    canvas: Canvas, view: FRect, cards: Sequence[Card], rows: SearchedRows, reveals: bool
) -> None:
    if not cards:
        canvas.paragraph("No scenario has such a name.", QUIET, view.topleft, view.width)
    step = ROW + ROW_GAP
    top = rows.scroll.show(canvas, view, len(cards) * step - ROW_GAP)
    if reveals:
        top -= rows.scroll.reveal(FRect(view.left, top + rows.at * step, view.width, ROW))
    with canvas.within(view):
        for index, card in enumerate(cards):
            if (rect := FRect(view.left, top + index * step, view.width, ROW)).colliderect(view):
                canvas.add(Control(card.listed.title, rect, partial(setattr, rows, "at", index)))
                _draw_card(canvas, rect, card, index == rows.at)


def _draw_card(canvas: Canvas, rect: FRect, card: Card, is_chosen: bool) -> None:
    fill = (RAISED if canvas.hovers(rect) else theme.CARD).lerp(theme.ACCENT, 0.1 * is_chosen)
    canvas.box(rect, fill, RADIUS, theme.ACCENT if is_chosen else None)
    picture = FRect((0, 0), SMALL_MAP).move_to(midleft=(rect.left + 10, rect.centery))
    card.map.draw(canvas, picture)
    line = FRect(picture.right + 14, rect.top + 16, rect.right - picture.right - 28, 26)
    canvas.text(card.listed.title, STRONG, line)
    canvas.text(card.listed.standing, _toned(SMALL, card.listed), line.move(0, 25))


def draw_details(canvas: Canvas, room: FRect, card: Card, tools: Sequence[Button]) -> None:
    listed = card.listed
    canvas.text(listed.title, HEADING, FRect(room.topleft, (room.width, 40)))
    picture = FRect(room.left, room.top + 52, room.width - TOOL_WIDTH - TOOLS_GAP, MAP_HEIGHT)
    for index, tool in enumerate(tools):
        top = picture.top + index * (TOOL_HEIGHT + GAP)
        tool.draw(canvas, FRect(room.right - TOOL_WIDTH, top, TOOL_WIDTH, TOOL_HEIGHT))
    if listed.problem or listed.folder is None:
        canvas.box(picture, theme.GROUND, RADIUS)
        inner = picture.inflate(-48, -48)
        top = canvas.paragraph(listed.problem, _toned(BODY, listed), inner.topleft, inner.width, 14)
        advice = "Open its folder and put that right. The list then catches up."
        canvas.paragraph(advice, QUIET, (inner.left, top + 16), inner.width)
        return
    card.map.draw(canvas, picture)
    line = FRect(room.left, picture.bottom + 14, room.width, QUIET.line)
    canvas.text(" · ".join(_facts(listed)), _toned(QUIET, listed), line)
    summary = listed.folder.scenario.summary
    canvas.paragraph(summary, BODY, (room.left, line.bottom + 10), room.width, most=5)


def _facts(listed: Listed) -> Iterator[str]:
    if listed.folder is not None and listed.table is not None:
        yield " v ".join(side.name for side in listed.folder.scenario.sides.values())
        yield f'{listed.table.width:g}" × {listed.table.depth:g}"'
    own = sum(script.parent == listed.path for script in listed.scripts)
    if own:
        yield counted(own, "script")
    if borrowed := len(listed.scripts) - own:
        yield counted(borrowed, "borrowed script")
    if not listed.scripts:
        yield "no scripts"
    if listed.untrusted:
        yield "you will be asked before any runs"


def _toned(style: Style, listed: Listed) -> Style:
    if listed.problem:
        return style.coloured(theme.ILLEGAL)
    return style.coloured(theme.ACCENT) if listed.untrusted else style
