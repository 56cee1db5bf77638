"""A form that is laid out downwards, one labelled row after another."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from pygame import FRect

from engine.errors import BadInput
from engine.ui.widgets.buttons import GAP, Button, flow
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.focus import Focus, TextBox
from engine.ui.widgets.lettering import QUIET, RUBRIC, SMALL, Style

T = TypeVar("T")
LINE = 34
ROW_GAP = 9
LABEL_WIDTH = 116
NUMBER_WIDTH = 64
_NUMBER = Style("bold", 16)


def read_number(text: str, what: str) -> float:
    """Such as 12.5, 12,5 or 2,000."""
    plain = re.sub(r"[, ](?=[0-9]{3}$)", "", text.strip()).replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", plain):
        raise BadInput(f"{what} must be a number, not '{text}'.")
    return float(plain)


def read_whole(text: str, what: str, least: int, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise BadInput(f"{what} must be a whole number from {least} to {most}, not '{text}'.")
    return int(text)


def chip(label: str, is_on: bool, action: Callable[[], object] | None, tip: str = "") -> Button:
    return Button(label, action, "chosen" if is_on else "plain", tip=tip, size=14)


class Column:
    def __init__(self, canvas: Canvas, focus: Focus, left: float, width: float, top: float) -> None:
        self.canvas, self.focus = canvas, focus
        self.left, self.width, self.top = left, width, top

    def take(self, height: float, gap: float = ROW_GAP) -> FRect:
        rect = FRect(self.left, self.top, self.width, height)
        self.top += height + gap
        return rect

    def row(self, label: str) -> FRect:
        """The room beside the label."""
        rect = self.take(LINE)
        self.canvas.text(label, QUIET, FRect(rect.topleft, (LABEL_WIDTH - GAP, LINE)))
        return rect.move(LABEL_WIDTH * bool(label), 0).clip(rect)

    def rubric(self, title: str) -> None:
        self.top += GAP
        self.canvas.text(title.upper(), RUBRIC, self.take(20, 4))

    def note(self, text: str, style: Style = SMALL) -> None:
        if text:
            self.top = self.canvas.paragraph(text, style, (self.left, self.top), self.width) + GAP

    def aside(self, text: str) -> None:
        """A note about the row above, set under its controls."""
        at = self.left + LABEL_WIDTH, self.top - 4
        self.top = self.canvas.paragraph(text, SMALL, at, self.width - LABEL_WIDTH) + ROW_GAP

    def buttons(self, label: str, buttons: Sequence[Button]) -> None:
        """As many rows as they need, or none."""
        if not buttons:
            return
        room = self.row(label)
        widths = (button.width(self.canvas) - GAP for button in buttons)
        rects = flow(widths, room.topleft, room.width, LINE, 6)
        for button, rect in zip(buttons, rects, strict=True):
            button.draw(self.canvas, rect)
        self.top = rects[-1].bottom + ROW_GAP

    def choices(
        self,
        label: str,
        offered: Iterable[tuple[str, T]],
        current: object,
        pick: Callable[[T], object],
    ) -> None:
        """One out of several, each offered by its name and its value."""
        self.buttons(label, [chip(name, v == current, partial(pick, v)) for name, v in offered])

    def text(self, label: str, box: TextBox, width: float | None = None, after: str = "") -> None:
        room = self.row(label)
        rect = FRect(room.topleft, (width or room.width, LINE))
        self.focus.draw_box(self.canvas, rect, box)
        self.canvas.text(after, SMALL, room.move(rect.width + 12, 0).clip(room))

    def number(
        self,
        label: str,
        what: str,
        value: int,
        span: range,
        accept: Callable[[int], object],
        stride: int = 1,
    ) -> FRect:
        """A box to type in, between buttons. Returns the room that is left beside them."""
        room = self.row(label)
        end = FRect(room.topleft, (LINE + GAP, LINE))
        middle = FRect(end.right + 4, room.top, NUMBER_WIDTH, LINE)

        def typed(text: str) -> None:
            accept(read_whole(text, what, span[0], span[-1]))

        def step(sign: str, name: str, to: int, rect: FRect) -> None:
            action = partial(accept, to) if to in span else None
            if self.canvas.shows(rect):
                Button(sign, action).draw(self.canvas, rect)
                self.canvas.controls[-1] = Control(f"{what}: {name}", rect, action)

        step("−", "less", value - stride, end)
        box = TextBox(what, str(value), typed, longest=6, align="centre", style=_NUMBER)
        self.focus.draw_box(self.canvas, middle, box)
        step("+", "more", value + stride, end := end.move_to(left=middle.right + 4))
        return room.move(end.right + 12 - room.left, 0).clip(room)
