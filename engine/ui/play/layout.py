"""Where the parts of the table screen go, and the keys that handle a unit on it."""

from typing import NamedTuple

import pygame
from pygame import FRect

from engine.table.geometry import Degrees
from engine.table.terrain import Table

TOP_BAR = 56
BOTTOM_BAR = 66
SIDE_PANEL = 440
LOG_COLUMN = 400
TURN_STEP = 15
FINE_TURN_STEP = 3
TURN_KEYS = {pygame.K_q: 1, pygame.K_e: -1}
FILE_KEYS = {pygame.K_LEFTBRACKET: -1, pygame.K_RIGHTBRACKET: 1}


class Layout(NamedTuple):
    top_bar: FRect
    tools: FRect
    middle: FRect
    """All that lies between the bars."""
    table: FRect
    panel: FRect
    log_column: FRect | None
    """The log has one to itself where a deep or square table leaves the room."""
    bottom_bar: FRect


def lay_out(window: FRect, table: Table, foot: float = BOTTOM_BAR) -> Layout:
    middle = FRect(0, TOP_BAR, window.width, window.height - TOP_BAR - foot)
    panel = middle.move(window.width - SIDE_PANEL, 0).clip(middle)
    room = middle.move(-SIDE_PANEL, 0).clip(middle)
    spare, column = room.width - room.height * table.width / table.depth, None
    if table.depth >= table.width and spare >= LOG_COLUMN:
        column = FRect(room.topleft, (LOG_COLUMN, room.height))
        room = room.move(LOG_COLUMN, 0).clip(room)
    top_bar, tools = FRect(0, 0, panel.left, TOP_BAR), FRect(panel.left, 0, panel.width, TOP_BAR)
    bottom_bar = FRect(middle.bottomleft, (window.width, foot))
    return Layout(top_bar, tools, middle, room, panel, column, bottom_bar)


def turn_step(modifiers: int) -> Degrees:
    return FINE_TURN_STEP if modifiers & pygame.KMOD_SHIFT else TURN_STEP
