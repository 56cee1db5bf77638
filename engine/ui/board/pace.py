"""How the view has been moving, and so how much of a frame can go on sharpening it."""

import pygame

from engine.ui.board.camera import Camera
from engine.ui.board.work import Deadline

RESTING_FRAMES = 5
"""The zoom has come to rest once it has stayed the same for this many frames."""
AT_REST, ON_THE_MOVE = 0.009, 0.004
"""Seconds for drawing and then sharpening. The second is for a pan or a drag."""
LEAST_SHARPENING = 0.3
"""The share of those that sharpening has, however long the drawing took."""


class Pace:
    def __init__(self) -> None:
        self.is_zooming = self.is_panning = False
        self._last: tuple[float, pygame.Vector2] | None = None
        self._still_frames = RESTING_FRAMES
        self._seconds = AT_REST
        self._deadline = Deadline(0)

    @property
    def is_resting(self) -> bool:
        return self._still_frames >= RESTING_FRAMES

    def begin_frame(self, camera: Camera, is_dragging: bool) -> None:
        now = camera.pixels_per_inch, camera.origin.copy()
        (zoom, origin), self._last = self._last or now, now
        self.is_zooming, self.is_panning = zoom != now[0], origin != now[1]
        self._still_frames = 0 if self.is_zooming else self._still_frames + 1
        self._seconds = ON_THE_MOVE if self.is_panning or is_dragging else AT_REST
        self._deadline = Deadline(self._seconds)

    def rest_of_frame(self) -> Deadline:
        self._deadline.leave(LEAST_SHARPENING * self._seconds)
        return self._deadline
