"""The table as the player sees it: the camera, its controls, and what is under the pointer."""

import pygame
from pygame import FRect

from engine.core.setup import Setup
from engine.core.units import UnitId
from engine.reports.scene import Scene
from engine.table.geometry import Inches, Point
from engine.ui import theme
from engine.ui.board.camera import Camera
from engine.ui.board.overlay import Overlay
from engine.ui.board.painter import Board
from engine.ui.dyeing import Dyer
from engine.ui.widgets.canvas import DESIGN_SIZE, Canvas
from engine.ui.widgets.field import COMMAND

ZOOM_A_NOTCH = 1.2
PAN_SPEED = 1100
"""Layout units a second."""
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


class View:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.board, self.dyer = Board(setup), Dyer(setup.scenario)
        self.camera = Camera(setup.table, pygame.Rect((0, 0), DESIGN_SIZE))
        self.scale = 1.0
        self.pointer: pygame.Vector2 | None = None
        self._held_keys: set[int] = set()
        self._is_grabbed = False

    @property
    def point(self) -> Point | None:
        """Where the pointer is in inches, unless it is off the view."""
        if self.pointer is None or not self.camera.viewport.collidepoint(self.pointer):
            return None
        return self.camera.to_table(self.pointer)

    @property
    def unit(self) -> UnitId | None:
        if self.pointer is None or self.point is None:
            return None
        return self.board.unit_at(self.pointer)

    @property
    def is_moving(self) -> bool:
        return bool(self._held_keys) or self.board.settling

    def inches(self, units: float) -> Inches:
        return units * self.scale / self.camera.pixels_per_inch

    def fill(self, canvas: Canvas, room: FRect) -> None:
        self.scale = canvas.scale
        if canvas.pixels(room) != self.camera.viewport:
            self.camera.resize(canvas.pixels(room))

    def draw(self, canvas: Canvas, scene: Scene, overlay: Overlay) -> None:
        if self.dyer.palette is not theme.palette():
            self.board, self.dyer = Board(self._setup), Dyer(self._setup.scenario)
        scene, overlay = self.dyer.scene(scene), self.dyer.overlay(overlay)
        self.board.draw(canvas.surface, self.camera, scene, overlay, canvas.scale)

    def rest(self) -> None:
        """Forget held keys and buttons, whose release will go to another screen or window."""
        self._held_keys.clear()
        self._is_grabbed = False

    def tick(self, seconds: float) -> None:
        for key in self._held_keys:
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
            self._held_keys.discard(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.rest()
        elif event.type == pygame.KEYDOWN and not event.mod & COMMAND:
            if event.key in PAN_KEYS:
                self._held_keys.add(event.key)
            elif event.key in ZOOM_KEYS:
                self.camera.zoom_at(
                    self.camera.viewport.center, ZOOM_A_NOTCH ** ZOOM_KEYS[event.key]
                )
            elif event.key == pygame.K_HOME:
                self.camera.fit()
