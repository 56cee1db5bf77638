"""A camera over a table, and its controls."""

import pygame
from pygame import FRect

from engine.table.geometry import Inches, Point
from engine.table.terrain import Table
from engine.ui.board.camera import Camera
from engine.ui.widgets.canvas import DESIGN_SIZE, Canvas
from engine.ui.widgets.field import COMMAND

ZOOM_A_NOTCH = 1.2
PAN_SPEED = 1100
"""Layout units a second."""
TAP = 0.05
"""Seconds of panning for a key that goes down and up within one frame."""
PAN_KEYS = {
    pygame.K_w: (0, 1),
    pygame.K_a: (1, 0),
    pygame.K_s: (0, -1),
    pygame.K_d: (-1, 0),
    pygame.K_UP: (0, 1),
    pygame.K_LEFT: (1, 0),
    pygame.K_DOWN: (0, -1),
    pygame.K_RIGHT: (-1, 0),
}
ZOOM_KEYS = {pygame.K_EQUALS: 1, pygame.K_KP_PLUS: 1, pygame.K_MINUS: -1, pygame.K_KP_MINUS: -1}


class Lens:
    def __init__(self, table: Table) -> None:
        self.camera = Camera(table, pygame.Rect((0, 0), DESIGN_SIZE))
        self.scale = 1.0
        self.pointer: pygame.Vector2 | None = None
        self._held_keys: set[int] = set()
        self._unfelt_keys: set[int] = set()
        self._is_grabbed = False

    @property
    def point(self) -> Point | None:
        """Where the pointer is in inches, unless it is off the view."""
        if self.pointer is None or not self.camera.viewport.collidepoint(self.pointer):
            return None
        return self.camera.to_table(self.pointer)

    @property
    def is_moving(self) -> bool:
        return bool(self._held_keys)

    def inches(self, units: float) -> Inches:
        return units * self.scale / self.camera.pixels_per_inch

    def fill(self, canvas: Canvas, room: FRect) -> None:
        self.scale = canvas.scale
        if canvas.pixels(room) != self.camera.viewport:
            self.camera.resize(canvas.pixels(room))

    def follow(self, table: Table) -> None:
        """For a table that is being edited, whose size may change."""
        if (table.width, table.depth) != (self.camera.table.width, self.camera.table.depth):
            self.camera = Camera(table, self.camera.viewport)
        self.camera.table = table

    def look_as(self, other: "Lens") -> None:
        """Take over the camera of one that is done with."""
        table, self.camera = self.camera.table, other.camera
        self.follow(table)

    def rest(self) -> None:
        """Forget held keys and buttons, whose release will go to another screen or window."""
        self._held_keys.clear()
        self._is_grabbed = False

    def tick(self, seconds: float) -> None:
        self._unfelt_keys.clear()
        for key in self._held_keys:
            self._pan(key, seconds)

    def _pan(self, key: int, seconds: float) -> None:
        self.camera.pan(*pygame.Vector2(PAN_KEYS[key]) * PAN_SPEED * self.scale * seconds)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL and self.pointer is not None and self.point is not None:
            self.camera.zoom_at(self.pointer, ZOOM_A_NOTCH**event.y)
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            if event.button == pygame.BUTTON_MIDDLE:
                self._is_grabbed = event.type == pygame.MOUSEBUTTONDOWN
        elif event.type == pygame.MOUSEMOTION and self._is_grabbed:
            self.camera.pan(*event.rel)
        elif event.type == pygame.KEYUP:
            if event.key in self._held_keys & self._unfelt_keys:
                self._pan(event.key, TAP)
            self._held_keys.discard(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.rest()
        elif event.type == pygame.KEYDOWN and not event.mod & COMMAND:
            if event.key in PAN_KEYS:
                self._held_keys.add(event.key)
                self._unfelt_keys.add(event.key)
            elif event.key in ZOOM_KEYS:
                self.camera.zoom_at(
                    self.camera.viewport.center, ZOOM_A_NOTCH ** ZOOM_KEYS[event.key]
                )
            elif event.key == pygame.K_HOME:
                self.camera.fit()
