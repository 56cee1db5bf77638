"""A replay's log: all of it, with the present line lit and those to come dimmed."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from engine.storage.rulebook import Rulebook
from engine.ui import theme
from engine.ui.play.log import ENTRY_GAP, Log, turn_name
from engine.ui.screens.replay.projector import Projector
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.scroll import NOTCH

PAST_SHARE = 0.68
"""Of the room, down to the foot of the present line."""
DIMMING = 150
"""Out of 255."""
OUTSET = 6


class Story(Log):
    """It scrolls by whole lines and measures only those in view, so a jump costs nothing."""

    def __init__(self, projector: Projector, book: Rulebook, read: Callable[[str], None]) -> None:
        recording = projector.recording
        name_turn = partial(turn_name, recording.shown(recording.latest.state))
        super().__init__(recording.setup.scenario, book, read, name_turn)
        self._projector, self._entries = projector, recording.log
        self._followed: tuple[int, float] | None = None
        self._is_clicked = False
        self._heights: dict[tuple[int, float, float], float] = {}

    def draw_story(self, canvas: Canvas, room: FRect) -> None:
        told = self._projector.frame.entries
        if self._followed != (told, room.height) and not self._is_clicked:
            self.scroll.offset = NOTCH * self._first_to_show(canvas, room, told)
        self._followed, self._is_clicked = (told, room.height), False
        self.scroll.show(canvas, room, room.height + NOTCH * max(0, len(self._entries) - 1))
        top = room.top
        with canvas.within(room.inflate(OUTSET, 0)):
            for index in range(round(self.scroll.offset / NOTCH), len(self._entries)):
                if top >= room.bottom:
                    break
                top = self._draw_line(canvas, room, index, top, told)

    def _height(self, canvas: Canvas, room: FRect, index: int) -> float:
        if (key := (index, canvas.scale, room.width)) not in self._heights:
            row = partial(self._draw_row, canvas, room, self._entries, index)
            self._heights[key] = canvas.measure(row)
        return self._heights[key]

    def _first_to_show(self, canvas: Canvas, room: FRect, told: int) -> int:
        spare = room.height * PAST_SHARE
        for index in reversed(range(told)):
            if (spare := spare - self._height(canvas, room, index)) < 0:
                return min(index + 1, told - 1)
        return 0

    def _draw_line(self, canvas: Canvas, room: FRect, index: int, top: float, told: int) -> float:
        height = self._height(canvas, room, index)
        rect = FRect(room.left, top - ENTRY_GAP / 2, room.width, height)
        is_pointed_at = canvas.hovers(rect)
        if index == told - 1:
            canvas.box(rect.inflate(OUTSET, 0), theme.CARD.lerp(theme.ACCENT, 0.12), OUTSET)
        elif is_pointed_at:
            canvas.box(rect.inflate(OUTSET, 0), theme.CARD, OUTSET)
        earlier = len(canvas.controls)
        self._draw_row(canvas, room, self._entries, index, top)
        del canvas.controls[earlier:]  # Here a line leads to its moment, and not to its rule.
        canvas.add(Control(self._entries[index].text, rect, partial(self._go_to, index)))
        if index >= told and not is_pointed_at:
            area = canvas.pixels(rect.inflate(OUTSET, 0))
            wash = pygame.Surface(area.size, pygame.SRCALPHA)
            wash.fill((*theme.PANEL[:3], DIMMING))
            canvas.surface.blit(wash, area)
        return top + height

    def _go_to(self, index: int) -> None:
        """The line stays under the pointer."""
        self._is_clicked = True
        self._projector.go_to_entry(index)
