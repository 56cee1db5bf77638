"""Something taller than the room that it has."""

from collections.abc import Callable

import pygame
from pygame import FRect

from engine.ui.widgets.buttons import EDGE, FAINT
from engine.ui.widgets.canvas import Canvas, Spot

NOTCH = 66
THUMB_WIDTH = 5
SHORTEST_THUMB = 32
GRIP_WIDTH = 16


class Scroll:
    """Moved by the wheel, or by dragging the bar that it draws to the right of its view."""

    def __init__(self) -> None:
        self.offset = 0.0
        self.most = 0.0
        self._view = FRect()
        self._scale = 1.0
        self._held = False

    @property
    def look(self) -> tuple[float, bool]:
        """All of its own that changes what is drawn."""
        return self.offset, self._held

    def show(self, canvas: Canvas, view: FRect, height: float) -> float:
        """Draw the bar, and return where the top of the content is."""
        self._view, self._scale = view, canvas.scale
        self.most = max(0, round(height - view.height))
        self.move(0)
        if self.most:
            length = min(view.height, max(SHORTEST_THUMB, view.height**2 / height))
            top = view.top + (view.height - length) * self.offset / self.most
            lit = self._held or canvas.hovers(self._track)
            thumb = FRect(view.right + THUMB_WIDTH, top, THUMB_WIDTH, length)
            canvas.box(thumb, FAINT if lit else EDGE, THUMB_WIDTH / 2)
        return view.top - self.offset

    def draw(self, canvas: Canvas, view: FRect, contents: Callable[[float], float]) -> None:
        """`contents` draws downwards from a top, and returns its bottom."""
        top = self.show(canvas, view, canvas.measure(contents))
        with canvas.within(view):
            contents(top)

    def move(self, distance: float) -> None:
        self.offset = min(max(self.offset + distance, 0.0), self.most)

    def reveal(self, rect: FRect, margin: float = 0) -> float:
        """Bring something into view, with room around it. Returns how far it went."""
        view, before = self._view, self.offset
        self.move(max(0, rect.bottom + margin - view.bottom) + min(0, rect.top - margin - view.top))
        return self.offset - before

    def holds(self, rect: FRect) -> bool:
        return self._view.collidepoint(rect.center)

    def page(self, pages: float) -> None:
        self.move(pages * (self._view.height - NOTCH))

    def handle(self, event: pygame.Event, pointer: Spot | None) -> bool:
        """Whether the event was for this."""
        if pointer is None:
            return False
        spot = pointer[0] / self._scale, pointer[1] / self._scale
        if event.type == pygame.MOUSEWHEEL and self._view.union(self._track).collidepoint(spot):
            self.move(-event.y * NOTCH)
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._held = self.most > 0 and self._track.collidepoint(spot)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._held = False
        if self._held:
            self.move(self.most * (spot[1] - self._view.top) / self._view.height - self.offset)
        return self._held

    @property
    def _track(self) -> FRect:
        return FRect(self._view.topright, (GRIP_WIDTH, self._view.height))
