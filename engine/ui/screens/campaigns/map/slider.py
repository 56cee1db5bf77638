"""A slider through the turns that have been played."""

from functools import partial

import pygame

from engine.campaigns.map.state import War
from engine.ui import theme
from engine.ui.screens.campaigns.desk import Desk
from engine.ui.widgets import slider
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import RUBRIC

STEP_WIDTH = 36
STEPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
MOST_NOTCHES = 40


class Slider:
    def __init__(self, desk: Desk[War]) -> None:
        self._desk = desk
        self._past: int | None = None
        self._knob = slider.Slider(lambda share: self.go_to(round(share * desk.state.turn)))

    @property
    def turn(self) -> int:
        latest = self._desk.state.turn
        return latest if self._past is None else min(self._past, latest)

    @property
    def is_past(self) -> bool:
        return self.turn < self._desk.state.turn

    @property
    def war(self) -> War:
        return self._desk.state.at_end_of(self.turn)

    @property
    def caption(self) -> str:
        if not self.is_past:
            return f"Turn {self.turn}" if self._desk.state.is_over else f"Now: turn {self.turn}"
        return f"The end of turn {self.turn}" if self.turn else "As deployed"

    def go_to(self, turn: int | None = None) -> None:
        """Without a turn, to the present."""
        self._past = None if turn is None or turn >= self._desk.state.turn else max(0, turn)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key in STEPS:
            self.go_to(self.turn + STEPS[event.key])
            return True
        return self._knob.handle(event)

    def draw(self, column: Column) -> None:
        canvas, latest = column.canvas, self._desk.state.turn
        if not latest:
            self._knob.room = pygame.Rect()
            return
        style = RUBRIC.coloured(theme.ACCENT) if self.is_past else RUBRIC
        canvas.text(self.caption.upper(), style, column.take(20, 4))
        line = column.take(30, 12)
        back = partial(self.go_to, self.turn - 1) if self.turn else None
        on = partial(self.go_to, self.turn + 1) if self.is_past else None
        end = line.move_to(width=STEP_WIDTH)
        Button("←", back, tip="The turn before").draw(canvas, end)
        Button("→", on, tip="The turn after").draw(canvas, end.move_to(right=line.right))
        track = line.inflate(-2 * STEP_WIDTH - slider.KNOB, 0)
        self._knob.draw(canvas, track, self.turn / latest, latest if latest <= MOST_NOTCHES else 0)
