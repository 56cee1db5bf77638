"""Picking one value out of several."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from pygame import FRect

from engine.ui import theme
from engine.ui.widgets.buttons import GAP, RADIUS, Button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import Style

T = TypeVar("T")


def draw_chooser(
    canvas: Canvas,
    rect: FRect,
    choices: Sequence[tuple[str, T]],
    current: T,
    pick: Callable[[T], object],
) -> None:
    """Side by side if they fit, and otherwise one at a time between arrows."""
    at = [value for _, value in choices].index(current)
    buttons = [
        Button(label, partial(pick, value), "chosen" if index == at else "plain", size=15)
        for index, (label, value) in enumerate(choices)
    ]
    width = (rect.width + GAP) / len(buttons) - GAP
    if all(button.width(canvas) <= width + GAP for button in buttons):
        for index, button in enumerate(buttons):
            button.draw(
                canvas, FRect(rect.left + index * (width + GAP), rect.top, width, rect.height)
            )
    else:
        before, after = buttons[at - 1], buttons[(at + 1) % len(buttons)]
        draw_stepper(
            canvas, rect, choices[at][0], Button("←", before.action), Button("→", after.action)
        )


def draw_stepper(canvas: Canvas, rect: FRect, text: str, down: Button, up: Button) -> None:
    end = FRect(rect.topleft, (rect.height + GAP, rect.height))
    canvas.box(rect, theme.GROUND, RADIUS)
    canvas.text(text, Style("bold", 16), rect.inflate(-2 * (end.width + GAP), 0), "centre")
    down.draw(canvas, end)
    up.draw(canvas, end.move(rect.width - end.width, 0))
