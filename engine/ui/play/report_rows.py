"""One section of a report, set out in columns that its rows share."""

from collections.abc import Mapping, Sequence
from math import ceil

from pygame import FRect

from engine.core.reports import Row, Section
from engine.ui import theme
from engine.ui.widgets.buttons import EDGE, RADIUS, Button, flow, shared
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.dice import draw_die
from engine.ui.widgets.lettering import BODY, RUBRIC, Style

INSET = 14
COLUMN_GAP = 22
ROW = 40
TITLE_HEIGHT = 38
HEADINGS_HEIGHT = 26
DIE, DIE_GAP = 26, 4
BUTTON_HEIGHT, BUTTON_GAP = 32, 5
BUTTONS_SHARE = 0.62
"""Of the width: the most that buttons may claim against the text."""
MOST_SPARE = 110
"""Added to a column. Any more, and the eye would lose its row."""
LONG_SECTION, MOST_BANKS, BANK_GAP = 6, 3, 16
"""A section of more rows than this runs in banks side by side, if its rows are short."""
_STRIPE = theme.CARD.lerp(theme.PANEL, 0.45)
_TITLE = Style("title", 22, theme.ACCENT)
_FIRST = Style("medium", 16)
_CELL = BODY._replace(size=15.5, colour=theme.INK.lerp(theme.DIM, 0.5))


class Columns:
    """The first cell, then the dice, then the other cells, then the buttons."""

    def __init__(
        self, canvas: Canvas, section: Section, buttons: Mapping[str, Button], width: float
    ) -> None:
        self._canvas = canvas
        self._section = section
        self._buttons = buttons
        self._width = width
        rows = section.rows
        count = max(len(section.columns), *(len(row.cells) for row in rows), 1)
        wanted = [self._widest(index) + COLUMN_GAP for index in range(count)]
        most_dice = max((len(row.dice) for row in rows), default=0)
        self._dice = most_dice * (DIE + DIE_GAP) + COLUMN_GAP if most_dice else 0
        pressed = max((sum(w + BUTTON_GAP for w in self._widths(row)) for row in rows), default=0)
        fitting = int(width // (sum(wanted) + self._dice + pressed + 2 * INSET + BANK_GAP))
        is_banked = len(rows) > LONG_SECTION and not section.columns
        self._banks = max(1, min(fitting, MOST_BANKS)) if is_banked else 1
        self._bank = (width + BANK_GAP) / self._banks - BANK_GAP
        room = self._bank - 2 * INSET - self._dice
        room -= min(pressed, max(room * BUTTONS_SHARE, room - sum(wanted)))
        spare = min(max(0.0, room - sum(wanted)) / count, MOST_SPARE)
        self._cells = [each + spare for each in shared(wanted, room)]

    def draw(self, left: float, top: float) -> float:
        """Returns where it ends."""
        canvas, section = self._canvas, self._section
        line = FRect(left, top, self._width, TITLE_HEIGHT)
        end = canvas.text(section.title, _TITLE, line).right + 14
        canvas.box(FRect(end, line.centery + 2, max(0, line.right - end), 1.3), EDGE)
        top = line.bottom
        for heading, (x, width) in zip(section.columns, self._places(left), strict=False):
            canvas.text(heading.upper(), RUBRIC, FRect(x, top, width, HEADINGS_HEIGHT))
        top += HEADINGS_HEIGHT * bool(section.columns)
        ends, depth = [top] * self._banks, ceil(len(section.rows) / self._banks)
        for index, row in enumerate(section.rows):
            bank, place = divmod(index, depth)
            x = left + bank * (self._bank + BANK_GAP)
            ends[bank] = self._draw_row(row, x, ends[bank], is_shaded=place % 2 == 0)
        return max(ends)

    def _draw_row(self, row: Row, left: float, top: float, is_shaded: bool) -> float:
        canvas, places = self._canvas, self._places(left)
        start = left + INSET + self._dice + sum(self._cells)
        margin = (ROW - BUTTON_HEIGHT) / 2
        room = left + self._bank - INSET - start + BUTTON_GAP
        rects = flow(self._widths(row), (start, top + margin), room, BUTTON_HEIGHT, BUTTON_GAP)
        cells = [(text, _style(row, i), *places[i]) for i, text in enumerate(row.cells)]
        tallest = max((canvas.height(t, s, w) + ROW - s.line for t, s, _, w in cells), default=ROW)
        height = max(ROW, tallest, rects[-1].bottom + margin - top if rects else 0)
        rect = FRect(left, top, self._bank, height)
        if is_shaded or canvas.hovers(rect):
            canvas.box(rect, theme.CARD if canvas.hovers(rect) else _STRIPE, RADIUS)
        for text, style, x, width in cells:
            canvas.paragraph(text, style, (x, top + (ROW - style.line) / 2), width)
        for index, face in enumerate(row.dice):
            x = left + INSET + self._cells[0] + index * (DIE + DIE_GAP)
            draw_die(canvas, FRect(x, top + (ROW - DIE) / 2, DIE, DIE), face)
        for button, place in zip(self._own(row), rects, strict=True):
            button.draw(canvas, place)
        return rect.bottom

    def _places(self, left: float) -> list[tuple[float, float]]:
        """Each column's left and width."""
        places, x = [], left + INSET
        for index, width in enumerate(self._cells):
            places.append((x, width - COLUMN_GAP + 2))
            x += width + self._dice * (index == 0)
        return places

    def _widest(self, column: int) -> float:
        canvas, section = self._canvas, self._section
        heading = [canvas.width(h.upper(), RUBRIC) for h in section.columns[column : column + 1]]
        rows = (row for row in section.rows if column < len(row.cells))
        cells = [canvas.width(row.cells[column], _style(row, column)) for row in rows]
        return max((*heading, *cells), default=0)

    def _own(self, row: Row) -> Sequence[Button]:
        return [self._buttons[key] for key in row.offers if key in self._buttons]

    def _widths(self, row: Row) -> list[float]:
        return [button.width(self._canvas) - 8 for button in self._own(row)]


def _style(row: Row, column: int) -> Style:
    if column == len(row.cells) - 1 and row.tone != "plain":
        return Style("bold", 15.5, theme.TONES[row.tone])
    return _CELL if column else _FIRST
