"""The league table of any kind of campaign."""

from collections.abc import Sequence

from pygame import FRect

from engine.campaigns.state import CampaignState
from engine.ui import theme
from engine.ui.screens.campaigns.face import AnyFace, Page
from engine.ui.screens.campaigns.parts import INSET, draw_badge
from engine.ui.widgets.buttons import RADIUS, shared
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import BODY, QUIET, RUBRIC, STRONG
from engine.ui.widgets.rows import draw_list

ROW = 44
PLACE_WIDTH, BADGE_WIDTH, GUTTER = 34, 40, 24
Cells = Sequence[str | int]


class StandingsTab(Page[CampaignState]):
    title = "Standings"

    def __init__(self, face: AnyFace) -> None:
        super().__init__(face.desk)
        self._face = face

    def draw_page(self, column: Column) -> None:
        canvas, bulletin = column.canvas, self.desk.campaign.bulletin
        if not (rows := bulletin.standings):
            column.note("Nobody has signed up yet.", QUIET)
            return
        indent = INSET + PLACE_WIDTH + BADGE_WIDTH
        widths = _widths(canvas, bulletin.columns, rows, column.width - indent)
        cell = column.take(24, 4).move(indent, 0)
        for name, width, first in zip(bulletin.columns, widths, rows[0], strict=True):
            cell.width = width - GUTTER
            canvas.text(name.upper(), RUBRIC, cell, "centre" if isinstance(first, int) else "left")
            cell.left += width
        for place, row in enumerate(rows, start=1):
            self._draw_row(canvas, column.take(ROW, 5), place, row, widths)
        column.top += 8
        column.note(bulletin.footnote)

    def _draw_row(
        self, canvas: Canvas, rect: FRect, place: int, row: Cells, widths: Sequence[float]
    ) -> None:
        state, name = self.desk.state, str(row[0])
        canvas.box(rect, theme.CARD, RADIUS, theme.ACCENT if name == state.winner else None)
        cell = FRect(rect.left + INSET, rect.top, PLACE_WIDTH, ROW)
        canvas.text(str(place), QUIET, cell)
        badge = cell.move(PLACE_WIDTH, 0).move_to(width=2 * BADGE_WIDTH)
        draw_badge(canvas, state, self._face.player_of(name), badge)
        cell.left += PLACE_WIDTH + BADGE_WIDTH
        for index, (value, width) in enumerate(zip(row, widths, strict=True)):
            cell.width = width - GUTTER
            if isinstance(value, int):
                canvas.text(str(value), STRONG if value else QUIET, cell, "centre")
            else:
                draw_list(canvas, value, BODY if index else STRONG, cell)
            cell.left += width


def _widths(
    canvas: Canvas, names: Sequence[str], rows: Sequence[Cells], room: float
) -> list[float]:
    wanted = [
        GUTTER
        + max(
            canvas.width(name.upper(), RUBRIC),
            *(canvas.width(str(row[at]), BODY if at else STRONG) for row in rows),
        )
        for at, name in enumerate(names)
    ]
    spare = max(0, room - sum(wanted)) / len(wanted)
    return [width + spare for width in shared(wanted, room)]
