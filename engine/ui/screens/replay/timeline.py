"""The whole game as one bar, marked with its turns, sides and phases, to click or drag along."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

import pygame
from pygame import FRect

from engine.ui import theme
from engine.ui.screens.replay.projector import Projector
from engine.ui.widgets.buttons import EDGE, side_colour
from engine.ui.widgets.canvas import Canvas, Spot
from engine.ui.widgets.lettering import RUBRIC, Style

NAMES = 20
"""The height of the row of turns' names."""
BAND = 24
SEAM = 2
NOTCH = 7
"""The height of the mark where a phase begins."""
CLOSEST_NOTCHES = 4
INSET = 5
HEAD_WIDTH = 5
MOST = 0.75
_NOTCH_INK = theme.DIM.lerp(theme.INK, 0.3)
_SIDE = Style("medium", 13)


class _Stretch(NamedTuple):
    """Of frames, from the first up to the end."""

    first: int
    end: int
    name: str


class Timeline:
    def __init__(self, projector: Projector) -> None:
        self._projector, self._recording, self._reel = (
            projector,
            projector.recording,
            projector.reel,
        )
        self.room = FRect()
        """As last drawn."""
        self._scale = 1.0
        self.is_held = False
        self._turns: list[_Stretch] = []

    def x_of(self, frame: float) -> float:
        return self.room.left + self.room.width * frame / len(self._reel.frames)

    def let_go(self) -> None:
        self.is_held = False

    def handle(self, event: pygame.Event, pointer: Spot | None) -> bool:
        """Whether the event was for this."""
        if pointer is None:
            return False
        x, y = pointer[0] / self._scale, pointer[1] / self._scale
        is_over = self._grip.collidepoint(x, y)
        if event.type == pygame.MOUSEWHEEL and is_over and event.y:
            self._projector.step(-1 if event.y > 0 else 1)
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.is_held = is_over
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self.let_go()
        elif event.type != pygame.MOUSEMOTION:
            return False
        if self.is_held:
            self._projector.go(self._frame_at(x))
        return self.is_held

    def draw(self, canvas: Canvas, room: FRect) -> None:
        self.room, self._scale = room, canvas.scale
        band = FRect(room.left, room.top + NAMES, room.width, BAND)
        head = self.x_of(self._projector.at + 0.5)
        self._draw_names(canvas)
        for first, end in self._spans(self._reel.turns):
            self._draw_turn(canvas, self._part(band, first, end), first, head)
        self._draw_notches(canvas, band)
        if canvas.pointer is not None and canvas.hovers(self._grip) and not self.is_held:
            index = self._frame_at(canvas.pointer[0])
            canvas.box(FRect(self.x_of(index + 0.5) - 1, band.top, 2, BAND), theme.INK)
            canvas.explain(self._grip, self._recording.when(self._reel.frames[index]))
        knob = FRect(0, 0, HEAD_WIDTH, BAND + 8).move_to(center=(head, band.centery))
        canvas.box(knob.inflate(4, 2), theme.PANEL, HEAD_WIDTH)
        canvas.box(knob, theme.ACCENT, HEAD_WIDTH / 2)

    @property
    def _grip(self) -> FRect:
        return self.room.inflate(24, 8)

    def _frame_at(self, x: float) -> int:
        share = (x - self.room.left) / max(1, self.room.width)
        return min(max(int(share * len(self._reel.frames)), 0), self._reel.last)

    def _spans(self, starts: Sequence[int]) -> Iterator[tuple[int, int]]:
        return pairwise((*starts, len(self._reel.frames)))

    def _part(self, row: FRect, first: int, end: int) -> FRect:
        left = self.x_of(first)
        return FRect(left, row.top, max(1, self.x_of(end) - left - SEAM), row.height)

    def _game_turns(self) -> Iterator[_Stretch]:
        frames, spans = self._reel.frames, self._spans(self._reel.turns)
        for name, group in groupby(spans, lambda span: self._recording.turn_name(frames[span[0]])):
            halves = list(group)
            if not self._reel.is_opening(frames[halves[0][0]]):
                yield _Stretch(halves[0][0], halves[-1][1], name)

    def _draw_names(self, canvas: Canvas) -> None:
        """Unless most have room in full, all are cut down to their numbers."""
        self._turns = self._turns or list(self._game_turns())
        row = FRect(self.room.topleft, (0, NAMES - 4))
        rooms = [self._part(row, first, end) for first, end, _ in self._turns]
        names = [turn.name.upper() for turn in self._turns]
        fitting = sum(map(partial(_fits, canvas, RUBRIC), names, rooms))
        for turn, name, room in zip(self._turns, names, rooms, strict=True):
            if fitting < MOST * len(names) or not _fits(canvas, RUBRIC, name, room):
                name = ".".join(word for word in name.split() if word.isdecimal())
            is_now = turn.first <= self._projector.at < turn.end
            style = RUBRIC.coloured(theme.ACCENT) if is_now else RUBRIC
            canvas.box(FRect(room.topleft, (1.3, room.height)), EDGE)
            if _fits(canvas, style, name, room):
                canvas.text(name, style, room.move(INSET, 0))

    def _draw_turn(self, canvas: Canvas, rect: FRect, first: int, head: float) -> None:
        """What has been played is lit."""
        frame, sides = self._reel.frames[first], self._recording.setup.scenario.sides
        side = None if self._reel.is_opening(frame) else sides[frame.side]
        colour = side_colour(side)
        canvas.box(rect, colour.lerp(theme.GROUND, 0.72), 3)
        if head > rect.left:
            lit = FRect(rect.topleft, (min(rect.width, head - rect.left), rect.height))
            canvas.box(lit, colour.lerp(theme.GROUND, 0.35 if side else 0.5), 3)
        if _fits(canvas, _SIDE, name := "Set-up" if side is None else side.name, rect):
            room = FRect(rect.left + INSET, rect.top, rect.width - INSET, rect.height - NOTCH + 3)
            canvas.text(name, _SIDE, room)

    def _draw_notches(self, canvas: Canvas, band: FRect) -> None:
        turns, last = set(self._reel.turns), -float(CLOSEST_NOTCHES)
        for first in self._reel.phases:
            x = self.x_of(first)
            if first not in turns and x - last >= CLOSEST_NOTCHES:
                canvas.box(FRect(x - 1, band.bottom - NOTCH + 2, 1.5, NOTCH - 2), _NOTCH_INK)
            last = x if first in turns or x - last >= CLOSEST_NOTCHES else last


def _fits(canvas: Canvas, style: Style, text: str, room: FRect) -> bool:
    return canvas.width(text, style) <= room.width - INSET
