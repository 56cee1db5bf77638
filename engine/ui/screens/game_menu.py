"""The menu that Esc opens over the table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import GAP, Button
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.sheet import BUTTON_HEIGHT, draw_sheet

WIDTH = 340


class GameMenu(Screen):
    def __init__(self, shell: Shell, title: str, entries: Sequence[Button]) -> None:
        super().__init__(shell)
        self._title = title
        self._buttons = [Button("Resume", self.close, "accent", pygame.K_RETURN)] + [
            entry
            if entry.action is None
            else replace(entry, action=partial(self._take, entry.action))
            for entry in entries
        ]

    def draw(self, canvas: Canvas) -> None:
        step = BUTTON_HEIGHT + GAP
        room = draw_sheet(canvas, self._title, WIDTH, len(self._buttons) * step - GAP, [])
        for index, button in enumerate(self._buttons):
            button.draw(
                canvas, FRect(room.left, room.top + index * step, room.width, BUTTON_HEIGHT)
            )

    def _take(self, action: Action) -> None:
        self.close()
        action()
