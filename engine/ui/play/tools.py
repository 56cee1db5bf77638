"""The buttons at the right of the top bar."""

from functools import partial

import pygame
from pygame import FRect

from engine.ui.play.commands import Commands
from engine.ui.play.side_panel import MARGIN
from engine.ui.widgets.buttons import GAP, Button
from engine.ui.widgets.canvas import Action, Canvas

HEIGHT = 34


def draw_tools(
    canvas: Canvas, room: FRect, commands: Commands, measure: Action | None, is_measuring: bool
) -> None:
    tool = partial(Button, size=15)
    tools = [
        tool("Undo", commands.undo if commands.can_undo else None, tip="Ctrl+Z. Ctrl+Y redoes."),
        tool("Ruler", measure, "chosen" if is_measuring else "plain", pygame.K_m, tip="M"),
        tool("Rules", commands.read, key=pygame.K_r, tip="R"),
        tool("Save", commands.keeping.save, tip="Ctrl+S"),
        tool("Menu", commands.open_menu, tip="Esc"),
    ]
    row = room.inflate(-2 * MARGIN, HEIGHT - room.height)
    step = (row.width + GAP) / len(tools)
    for index, button in enumerate(tools):
        button.draw(canvas, FRect(row.left + index * step, row.top, step - GAP, row.height))
