"""The kinds of row that the editor's forms add to a `Column`."""

import re
from collections.abc import Callable
from functools import partial

from pygame import FRect

from engine.errors import BadInput
from engine.storage.scenario_draft.pieces import is_option
from engine.storage.scenario_draft.shaping import tidy
from engine.ui import theme
from engine.ui.widgets.buttons import EDGE, FAINT, RADIUS
from engine.ui.widgets.canvas import Action, Canvas, Control, Spot
from engine.ui.widgets.column import LINE, Column
from engine.ui.widgets.field import Field
from engine.ui.widgets.focus import Focus, TextBox
from engine.ui.widgets.lettering import BODY, SMALL, Style

Figure = float | str
"""A number, or the "$option" that gives it."""
FIGURE_WIDTH = 112
PROSE = BODY._replace(size=15)
LONGEST_PROSE = 1000
PADDING = 12
_FIGURE = Style("bold", 15)


def read_figure(text: str, what: str, least: float, most: float) -> float:
    """Such as 12.5, 12,5, -45 or 6"."""
    plain = text.replace(",", ".").replace("−", "-").rstrip('"”° ')
    if (
        not re.fullmatch(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)", plain)
        or not least <= float(plain) <= most
    ):
        raise BadInput(f"{what} must be a number from {least:g} to {most:g}, not '{text}'.")
    return tidy(float(plain))


def figures(
    column: Column,
    label: str,
    named: dict[str, Figure],
    limits: tuple[float, float],
    accept: Callable[[list[Figure]], object],
    unit: str = "inches",
    takes_options: bool = True,
) -> None:
    """One or two boxes side by side. `accept` is given them all."""

    def typed(what: str, text: str) -> None:
        value = text if takes_options and is_option(text) else read_figure(text, what, *limits)
        accept(list((named | {what: value}).values()))

    room = column.row(label)
    rect = FRect(room.topleft, (FIGURE_WIDTH, LINE))
    for what, value in named.items():
        text = value if isinstance(value, str) else f"{value:g}"
        box = TextBox(what, text, partial(typed, what), longest=40, align="centre", style=_FIGURE)
        column.focus.draw_box(column.canvas, rect, box)
        rect = rect.move(FIGURE_WIDTH + 6, 0)
    column.canvas.text(unit, SMALL, room.move(rect.left + 4 - room.left, 0).clip(room))


def tick_box(column: Column, label: str, is_on: bool, toggle: Action, tip: str = "") -> None:
    canvas, row = column.canvas, column.take(28, 4)
    box = FRect(row.left, row.centery - 10, 20, 20)
    edge = theme.ACCENT if is_on else theme.DIM if canvas.hovers(row) else FAINT
    canvas.box(box, theme.ACCENT if is_on else theme.GROUND, 5, edge)
    if is_on:
        canvas.text("✓", Style("bold", 14, theme.GROUND), box, "centre")
    canvas.text(label, Style("medium", 15), row.move(30, 0).clip(row))
    canvas.add(Control(label, row, toggle), tip)


class _Prose(Field):
    """It wraps, where a `Field` scrolls."""

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        canvas.box(rect, theme.GROUND, RADIUS, EDGE)
        canvas.add(Control(self.name, rect, partial(self._point, canvas, rect)))
        for line, start, room in self._lines(canvas, rect):
            if self._selected:
                wash = room.move_to(width=canvas.width(line, PROSE))
                canvas.box(wash, theme.ACCENT.lerp(theme.GROUND, 0.65))
            canvas.text(line, PROSE, room)
            if start <= self._caret:
                caret = room.move(canvas.width(self.text[start : self._caret], PROSE), 0)
        canvas.box(caret.move_to(width=1.5), theme.ACCENT)

    def _lines(self, canvas: Canvas, rect: FRect) -> list[tuple[str, int, FRect]]:
        """Each with where it starts in the text, and its place."""
        room, lines, end = rect.inflate(-2 * PADDING, -PADDING).move_to(height=PROSE.line), [], 0
        for index, line in enumerate(canvas.wrap(self.text, PROSE, room.width) or ("",)):
            start = max(end, self.text.find(line.partition(" ")[0], end)) if index else 0
            lines.append((line, start, room.move(0, index * PROSE.line)))
            end = start + len(line)
        return lines

    def _point(self, canvas: Canvas, rect: FRect) -> None:
        x, y = canvas.pointer or rect.bottomright
        line, start, room = min(self._lines(canvas, rect), key=lambda row: abs(row[2].centery - y))
        gaps = [abs(room.left + canvas.width(line[:n], PROSE) - x) for n in range(len(line) + 1)]
        self._caret, self._selected = min(len(self.text), start + gaps.index(min(gaps))), False


class ProseFocus(Focus):
    """It also has boxes of several lines."""

    def draw_prose(
        self, column: Column, label: str, text: str, keep: Callable[[str], object]
    ) -> None:
        canvas, box = column.canvas, TextBox(label, text, keep, longest=LONGEST_PROSE, style=PROSE)
        field = self._typing[1] if self._typing and self._typing[0].label == label else None
        width = column.width - 2 * PADDING
        height = canvas.height(text if field is None else field.text, PROSE, width)
        rect = column.take(max(height, 2 * PROSE.line) + PADDING)
        self.draw_box(canvas, rect, box._replace(text=""))
        self._boxes[label] = box
        if field is None:
            canvas.paragraph(text, PROSE, (rect.left + PADDING, rect.top + PADDING / 2), width)

    def _type_in(self, label: str, at: Spot) -> None:
        super()._type_in(label, at)
        if (box := self._boxes[label]).style == PROSE:
            self._typing = box, _Prose(label, box.text, max(box.longest, len(box.text)))


def prose(column: Column, label: str, text: str, keep: Callable[[str], object]) -> None:
    assert isinstance(column.focus, ProseFocus)
    column.focus.draw_prose(column, label, text, keep)
