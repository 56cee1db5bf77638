"""A list to pick from, by the pointer or the arrow keys, and a box that searches it."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import pygame
from pygame import FRect

from engine.ui import theme
from engine.ui.widgets.buttons import RADIUS, RAISED
from engine.ui.widgets.canvas import Action, Canvas, Control
from engine.ui.widgets.field import Field
from engine.ui.widgets.focus import Focus, TextBox
from engine.ui.widgets.lettering import QUIET, SMALL, Style
from engine.ui.widgets.scroll import Scroll

T = TypeVar("T")
TALL, SHORT = 56, 40
ROW_GAP = 5
INSET = 14
_NAME = Style("bold", 16)
_FIGURE = Style("medium", 15)


class Row(NamedTuple):
    name: str
    action: Action | None
    detail: str = ""
    figure: str = ""
    """At its right, such as its points."""
    is_faulty: bool = False
    tip: str = ""
    keywords: str = ""


class Rows:
    def __init__(self) -> None:
        self.scroll = Scroll()
        self.shown: Sequence[Row] = ()
        self._revealed: int | None = None

    def draw(
        self, canvas: Canvas, room: FRect, rows: Sequence[Row], at: int | None, empty: str = ""
    ) -> None:
        self.shown = rows
        if not rows:
            canvas.paragraph(empty, QUIET, (room.left, room.top + 8), room.width)

        def draw_row(index: int, rect: FRect) -> None:
            canvas.add(Control(rows[index].name, rect, rows[index].action), rows[index].tip)
            _draw_row(canvas, rect, rows[index])

        self._draw_plates(canvas, room, _row_height(rows), at, draw_row)

    def _draw_plates(
        self,
        canvas: Canvas,
        room: FRect,
        height: float,
        at: int | None,
        draw_on: Callable[[int, FRect], object],
    ) -> None:
        step = height + ROW_GAP
        top = self.scroll.show(canvas, room, len(self.shown) * step - ROW_GAP)
        if at is not None and at != self._revealed:
            top -= self.scroll.reveal(FRect(room.left, top + at * step, room.width, height))
        self._revealed = at
        with canvas.within(room):
            for index in range(len(self.shown)):
                rect = FRect(room.left, top + index * step, room.width, height)
                if rect.colliderect(room):
                    draw_plate(canvas, rect, index == at)
                    draw_on(index, rect)


def _row_height(rows: Sequence[Row]) -> float:
    return TALL if any(row.detail for row in rows) else SHORT


def height_of(rows: Sequence[Row]) -> float:
    """An empty list still has a line, to say so."""
    return max(1, len(rows)) * (_row_height(rows) + ROW_GAP) - ROW_GAP


def draw_plate(canvas: Canvas, rect: FRect, is_chosen: bool) -> None:
    fill = (RAISED if canvas.hovers(rect) else theme.CARD).lerp(theme.ACCENT, 0.1 * is_chosen)
    canvas.box(rect, fill, RADIUS, theme.ACCENT if is_chosen else None)


def _draw_row(canvas: Canvas, rect: FRect, row: Row) -> None:
    line = rect.inflate(-2 * INSET, 0)
    if row.detail:
        line.top, line.height = rect.top + 6, 24
        style = SMALL.coloured(theme.ILLEGAL) if row.is_faulty else SMALL
        draw_list(canvas, row.detail, style, line.move(0, 21))
    line.width = canvas.text(row.figure, _FIGURE, line, "right").left - line.left - INSET
    canvas.text(row.name, _NAME, line)


def draw_list(canvas: Canvas, text: str, style: Style, room: FRect) -> None:
    """As many of the things between its commas as fit, and the rest on hovering."""
    things, shown = text.split(", "), text
    for count in range(len(things) - 1, 0, -1):
        if canvas.width(shown, style) <= room.width:
            break
        shown = f"{', '.join(things[:count])} and {len(things) - count} more"
    canvas.explain(canvas.text(shown, style, room), "" if shown == text else text)


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class SearchedRows(Rows):
    """It takes whatever is typed while no text box is open."""

    def __init__(self, hint: str = "Type to search") -> None:
        super().__init__()
        self.search = Field(hint, longest=200)
        self.at = 0

    @property
    def row(self) -> Row | None:
        return self.shown[self.at] if self.at < len(self.shown) else None

    def matching(self, rows: Sequence[Row]) -> list[Row]:
        """Those that have the words in their names come first."""
        words = _plain(self.search.text).split()

        def has(text: str) -> bool:
            return all(word in _plain(text) for word in words)

        found = [row for row in rows if has(f"{row.name} {row.keywords}")]
        self.at = max(0, min(self.at, len(found) - 1))
        return sorted(found, key=lambda row: not has(row.name))

    def sift(self, things: Sequence[T], rows: Sequence[Row]) -> list[T]:
        """The things whose rows match, each row being for the thing in the same place."""
        by_row = {id(row): thing for row, thing in zip(rows, things, strict=True)}
        self.shown = self.matching(rows)
        return [by_row[id(row)] for row in self.shown]

    def draw_cards(
        self, canvas: Canvas, room: FRect, height: float, draw: Callable[[int, FRect], object]
    ) -> None:
        """What was last sifted, drawn by the caller. A click chooses one."""

        def draw_card(index: int, rect: FRect) -> None:
            canvas.add(Control(self.shown[index].name, rect, partial(setattr, self, "at", index)))
            draw(index, rect)

        self._draw_plates(canvas, room, height, self.at, draw_card)

    def draw_search(self, canvas: Canvas, rect: FRect, focus: Focus) -> None:
        if focus.is_typing:
            search = self.search
            focus.draw_box(
                canvas, rect, TextBox(search.name, search.text, search.fill, search.name)
            )
        else:
            self.search.draw(canvas, rect)

    def handle(self, event: pygame.Event) -> bool:
        """Whether the event is spent."""
        steps = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -8, pygame.K_PAGEDOWN: 8}
        if event.type == pygame.KEYDOWN and event.key in steps:
            self.at = max(0, min(self.at + steps[event.key], len(self.shown) - 1))
            return True
        before = self.search.text
        self.search.handle(event)
        if self.search.text != before:
            self.at, self.scroll.offset = 0, 0
            return True
        return False
