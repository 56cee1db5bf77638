"""Pictures of tables, each painted on another thread and only once it is in view."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from typing import Generic, TypeVar

import pygame
from pygame import FRect

from engine.ui import theme
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import QUIET

T = TypeVar("T", bound=Hashable)
MOST_KEPT = 40

_painter = ThreadPoolExecutor(1, "thumbnails")


class Gallery(Generic[T]):
    def __init__(self, paint: Callable[[T], pygame.Surface | None]) -> None:
        self._paint = paint
        self._pictures: dict[T, pygame.Surface | None] = {}
        self._wanted: list[T] = []
        self._painting: tuple[T, Future[pygame.Surface | None]] | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._wanted) or self._painting is not None

    def look_away(self) -> None:
        """Before each frame, so that what has been scrolled past is never painted."""
        self._wanted = []

    def draw(self, canvas: Canvas, room: FRect, subject: T) -> None:
        canvas.box(room, theme.GROUND, 4)
        if subject not in self._pictures:
            self._wanted.append(subject)
            return
        picture = self._pictures[subject] = self._pictures.pop(subject)
        if picture is not None:
            across, down = picture.get_rect().fit(canvas.pixels(room)).size
            canvas.picture(_scaled(picture, (max(1, across), max(1, down))), room.center)

    def draw_chosen(self, canvas: Canvas, room: FRect, subject: T) -> None:
        """It is painted before the rest."""
        self.draw(canvas, room, subject)
        if subject not in self._pictures:
            self._wanted.insert(0, subject)
            canvas.text("Painting the table", QUIET, room, "centre")

    def tick(self) -> bool:
        """Returns whether a picture has come."""
        if has_come := self._painting is not None and self._painting[1].done():
            self._collect()
        self._wanted = [subject for subject in self._wanted if subject not in self._pictures]
        if self._painting is None and self._wanted:
            self._painting = self._wanted[0], _painter.submit(self._paint, self._wanted[0])
        return has_come

    def _collect(self) -> None:
        assert self._painting is not None
        (subject, painting), self._painting = self._painting, None
        self._pictures[subject] = None  # A fault is met only once.
        self._pictures[subject] = painting.result()
        if len(self._pictures) > MOST_KEPT:
            del self._pictures[next(iter(self._pictures))]


@lru_cache(maxsize=24)
def _scaled(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(picture, size)
