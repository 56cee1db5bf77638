"""How the workshop draws a scenario: small in the list, and large beside it."""

from collections.abc import Iterator, Sequence

from pygame import FRect

from engine.core.orders import counted
from engine.ui import theme
from engine.ui.screens.gallery import Gallery
from engine.ui.screens.workshop.listing import Listed
from engine.ui.screens.workshop.maps import Map
from engine.ui.widgets.buttons import GAP, RADIUS, Button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import BODY, HEADING, QUIET, SMALL, STRONG, Style

CARD_HEIGHT = 82
SMALL_MAP = (96, 64)
MAP_HEIGHT = 456
TOOL_WIDTH, TOOL_HEIGHT = 190, 44
TOOLS_GAP = 20


def draw_card(canvas: Canvas, rect: FRect, listed: Listed, gallery: Gallery[Map]) -> None:
    picture = FRect((0, 0), SMALL_MAP).move_to(midleft=(rect.left + 10, rect.centery))
    if listed.map is not None:
        gallery.draw(canvas, picture, listed.map)
    line = FRect(picture.right + 14, rect.top + 16, rect.right - picture.right - 28, 26)
    canvas.text(listed.title, STRONG, line)
    canvas.text(listed.standing, _toned(SMALL, listed), line.move(0, 25))


def draw_details(
    canvas: Canvas, room: FRect, listed: Listed, gallery: Gallery[Map], tools: Sequence[Button]
) -> None:
    canvas.text(listed.title, HEADING, FRect(room.topleft, (room.width, 40)))
    picture = FRect(room.left, room.top + 52, room.width - TOOL_WIDTH - TOOLS_GAP, MAP_HEIGHT)
    for index, tool in enumerate(tools):
        top = picture.top + index * (TOOL_HEIGHT + GAP)
        tool.draw(canvas, FRect(room.right - TOOL_WIDTH, top, TOOL_WIDTH, TOOL_HEIGHT))
    if listed.problem or listed.folder is None or listed.map is None:
        canvas.box(picture, theme.GROUND, RADIUS)
        inner = picture.inflate(-48, -48)
        top = canvas.paragraph(listed.problem, _toned(BODY, listed), inner.topleft, inner.width, 14)
        advice = "Open its folder and put that right. The list then catches up."
        canvas.paragraph(advice, QUIET, (inner.left, top + 16), inner.width)
        return
    gallery.draw_chosen(canvas, picture, listed.map)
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
