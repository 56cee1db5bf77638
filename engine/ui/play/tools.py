"""The buttons at the right of the top bar."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from engine.ui.play.commands import Commands
from engine.ui.play.side_panel import MARGIN
from engine.ui.widgets.buttons import GAP, Button, Look
from engine.ui.widgets.canvas import Action, Canvas

HEIGHT = 34


class Switch(NamedTuple):
    flip: Action | None
    is_on: bool

    @property
    def look(self) -> Look:
        return "chosen" if self.is_on else "plain"


def draw_tools(
    canvas: Canvas, room: FRect, commands: Commands, ruler: Switch, hint: Switch
) -> None:
    tool = partial(Button, size=15)
    tools = [
        tool("Undo", commands.undo if commands.can_undo else None, tip="Ctrl+Z. Ctrl+Y redoes."),
        tool("Hint", hint.flip, hint.look, pygame.K_h, tip="H. What would the computer do?"),
        tool("Ruler", ruler.flip, ruler.look, pygame.K_m, tip="M"),
        tool("Rules", commands.read, key=pygame.K_r, tip="R"),
        tool("Save", commands.keeping.save, tip="Ctrl+S"),
        tool("Menu", commands.open_menu, tip="Esc"),
    ]
    draw_row(canvas, room, tools)


def draw_row(canvas: Canvas, room: FRect, tools: Sequence[Button]) -> None:
    row = room.inflate(-2 * MARGIN, HEIGHT - room.height)
    step = (row.width + GAP) / len(tools)
    for index, button in enumerate(tools):
        button.draw(canvas, FRect(row.left + index * step, row.top, step - GAP, row.height))
