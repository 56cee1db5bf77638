"""A knob that is dragged along a rail."""

from collections.abc import Callable

import pygame
from pygame import FRect

from engine.ui import theme
from engine.ui.widgets.buttons import EDGE
from engine.ui.widgets.canvas import Action, Canvas

KNOB = 18
RAIL = 4


class Slider:
    def __init__(self, slide: Callable[[float], object], drop: Action = lambda: None) -> None:
        """`slide` is given a share of the way along, from 0 to 1."""
        self._slide, self._drop = slide, drop
        self.room = pygame.Rect()
        """In pixels, as last drawn."""
        self._rail = pygame.Rect()
        self._is_held = False

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._is_held = self.room.collidepoint(event.pos)
        elif event.type != pygame.MOUSEMOTION:
            if event.type == pygame.MOUSEBUTTONUP:
                self.let_go()
            return False
        if self._is_held:
            self._slide(min(max((event.pos[0] - self._rail.left) / self._rail.width, 0), 1))
        return self._is_held

    def let_go(self) -> None:
        if self._is_held:
            self._is_held = False
            self._drop()

    def draw(self, canvas: Canvas, room: FRect, share: float, steps: int = 0) -> None:
        """With `steps`, each has a notch."""
        rail = room.inflate(-KNOB, RAIL - room.height)
        self.room, self._rail = canvas.pixels(room), canvas.pixels(rail)
        canvas.box(rail, EDGE, 2)
        canvas.box(done := rail.move_to(width=rail.width * share), theme.ACCENT, 2)
        for step in range(steps + 1) if steps else ():
            notch = FRect(rail.left + rail.width * step / steps - 1, rail.top - 3, 2, 10)
            canvas.box(notch, theme.ACCENT if step / steps <= share else EDGE)
        knob = FRect(0, 0, KNOB, KNOB).move_to(center=done.midright)
        canvas.box(knob, theme.INK, KNOB / 2, theme.ACCENT)
