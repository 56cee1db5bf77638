"""A part of the window that is kept as a picture for as long as what it shows stays the same."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

import pygame
from pygame import FRect

from engine.ui import theme
from engine.ui.widgets.canvas import Canvas, Control, Label

T = TypeVar("T")


class Still:
    def __init__(self) -> None:
        self._subject: object = None
        self._picture = pygame.Surface((0, 0))
        self._is_kept = False

    def show(self, surface: pygame.Surface, area: pygame.Rect, subject: object) -> bool:
        """False if it must be drawn afresh. `subject` is equal only for what looks the same."""
        subject = tuple(area), tuple(surface.get_clip()), theme.palette(), subject
        self._is_kept, self._subject = self._is_kept and subject == self._subject, subject
        if self._is_kept:
            surface.blit(self._picture, area.clip(surface.get_clip()))
        return self._is_kept

    def keep(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        """What has just been drawn afresh."""
        seen = area.clip(surface.get_clip())
        if self._picture.size != seen.size:
            self._picture = pygame.Surface(seen.size, 0, surface)
        self._picture.blit(surface, (0, 0), seen)
        self._is_kept = True


class _Drawn(NamedTuple, Generic[T]):
    result: T
    controls: list[Control]
    labels: list[Label]
    tips: list[Label]


class StillPanel(Generic[T]):
    """A still that also keeps what can be clicked and read on it. It needs a plain background."""

    def __init__(self) -> None:
        self._still = Still()
        self._drawn: _Drawn[T] | None = None

    def draw(self, canvas: Canvas, room: FRect, subject: object, draw: Callable[[], T]) -> T:
        """`draw` stays within the room, and depends only on the subject and the pointer."""
        area, pointer = canvas.pixels(room), canvas.pointer if canvas.hovers(room) else None
        is_shown = self._still.show(canvas.surface, area, (canvas.scale, pointer, subject))
        if is_shown and (drawn := self._drawn) is not None:
            canvas.controls += drawn.controls
            canvas.labels += drawn.labels
            canvas.tips += drawn.tips
            return drawn.result
        controls, labels, tips = len(canvas.controls), len(canvas.labels), len(canvas.tips)
        result = draw()
        self._drawn = _Drawn(
            result, canvas.controls[controls:], canvas.labels[labels:], canvas.tips[tips:]
        )
        self._still.keep(canvas.surface, area)
        return result


def very(thing: object) -> object:
    """For a subject: equal only to this same object, and quick to compare however large it is."""
    return id(thing), thing
