"""A slider through the turns that have been played."""

from functools import partial

import pygame
from pygame import FRect

from engine.campaigns.map.state import War
from engine.ui import theme
from engine.ui.screens.campaigns.desk import Desk
from engine.ui.widgets.buttons import EDGE, Button
from engine.ui.widgets.canvas import Canvas, Spot
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import RUBRIC

KNOB, STEP_WIDTH = 18, 36
STEPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
MOST_NOTCHES = 40


class Slider:
    def __init__(self, desk: Desk[War]) -> None:
        self._desk = desk
        self._past: int | None = None
        self._track, self._scale = FRect(), 1.0
        self._is_held = False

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
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._is_held = self._track.inflate(KNOB, 0).collidepoint(self._spot(event.pos))
        elif event.type != pygame.MOUSEMOTION:
            self._is_held &= event.type != pygame.MOUSEBUTTONUP
            return False
        if self._is_held:
            share = (self._spot(event.pos)[0] - self._track.left) / self._track.width
            self.go_to(round(share * self._desk.state.turn))
        return self._is_held

    def draw(self, column: Column) -> None:
        canvas, latest = column.canvas, self._desk.state.turn
        if not latest:
            self._track = FRect()
            return
        style = RUBRIC.coloured(theme.ACCENT) if self.is_past else RUBRIC
        canvas.text(self.caption.upper(), style, column.take(20, 4))
        line = column.take(30, 12)
        self._track, self._scale = line.inflate(-2 * (STEP_WIDTH + KNOB), 0), canvas.scale
        back = partial(self.go_to, self.turn - 1) if self.turn else None
        on = partial(self.go_to, self.turn + 1) if self.is_past else None
        end = line.move_to(width=STEP_WIDTH)
        Button("←", back, tip="The turn before").draw(canvas, end)
        Button("→", on, tip="The turn after").draw(canvas, end.move_to(right=line.right))
        self._draw_track(canvas, latest)

    def _draw_track(self, canvas: Canvas, latest: int) -> None:
        rail = self._track.inflate(0, 4 - self._track.height)
        canvas.box(rail, EDGE, 2)
        canvas.box(done := rail.move_to(width=rail.width * self.turn / latest), theme.ACCENT, 2)
        for turn in range(latest + 1) if latest <= MOST_NOTCHES else ():
            notch = FRect(rail.left + rail.width * turn / latest - 1, rail.top - 3, 2, 10)
            canvas.box(notch, theme.ACCENT if turn <= self.turn else EDGE)
        knob = FRect(0, 0, KNOB, KNOB).move_to(center=done.midright)
        canvas.box(knob, theme.INK, KNOB / 2, theme.ACCENT)

    def _spot(self, pixel: Spot) -> Spot:
        return pixel[0] / self._scale, pixel[1] / self._scale
