"""The menu that Esc opens over the table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import GAP, Button
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.lettering import RUBRIC
from engine.ui.widgets.sheet import BUTTON_HEIGHT, draw_sheet

COLUMN = 260
GUTTER = 24
HEADING = 28


class GameMenu(Screen):
    def __init__(
        self,
        shell: Shell,
        title: str,
        columns: Mapping[str, Sequence[Button]],
        exits: Sequence[Button],
    ) -> None:
        """Each column has a heading. The exits stand along the foot, beside Resume."""
        super().__init__(shell)
        self._title = title
        self._columns = {name: list(map(self._closing, each)) for name, each in columns.items()}
        resume = Button("Resume", self.close, "accent", pygame.K_RETURN)
        self._foot = [*map(self._closing, exits), resume]

    def draw(self, canvas: Canvas) -> None:
        step, columns = BUTTON_HEIGHT + GAP, self._columns
        width = len(columns) * (COLUMN + GUTTER) - GUTTER
        height = HEADING + max(map(len, columns.values())) * step - GAP
        room = draw_sheet(canvas, self._title, width, height, self._foot)
        for across, (heading, buttons) in enumerate(columns.items()):
            left = room.left + across * (COLUMN + GUTTER)
            canvas.text(heading.upper(), RUBRIC, FRect(left, room.top, COLUMN, HEADING - GAP))
            for down, button in enumerate(buttons):
                top = room.top + HEADING + down * step
                button.draw(canvas, FRect(left, top, COLUMN, BUTTON_HEIGHT))

    def _closing(self, entry: Button) -> Button:
        if entry.action is None:
            return entry
        return replace(entry, action=partial(self._take, entry.action))

    def _take(self, action: Action) -> None:
        self.close()
        action()
