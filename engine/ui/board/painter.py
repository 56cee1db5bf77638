"""Draws the table and all that is on it."""

import pygame
from pygame.typing import Point as Pixel

from engine.core.setup import Setup
from engine.core.units import UnitId
from engine.reports.scene import Piece, Scene
from engine.ui import theme
from engine.ui.board.camera import Camera
from engine.ui.board.overlay import Overlay


class Board:
    def __init__(self, setup: Setup) -> None:
        self.settling = False
        """Whether it wants another frame, though nothing has changed."""
        self._drawn: tuple[Camera, Scene] | None = None

    def draw(
        self, surface: pygame.Surface, camera: Camera, scene: Scene, overlay: Overlay, scale: float
    ) -> None:
        clip = surface.get_clip()
        surface.set_clip(camera.viewport)
        surface.fill(theme.GROUND)
        surface.fill("#55683a", camera.table_rect)
        for piece in (*scene.pieces, *([overlay.ghost.piece] if overlay.ghost else [])):
            corners = [camera.to_screen(corner) for corner in piece.hull.corners]
            pygame.draw.polygon(surface, piece.livery.colour, corners)
        surface.set_clip(clip)
        self._drawn = camera, scene

    def unit_at(self, pos: Pixel) -> UnitId | None:
        """The unit or name label at a pixel, as last drawn."""
        if self._drawn is None:
            return None
        camera, scene = self._drawn
        return scene.unit_at(camera.to_table(pos))

    def icon(self, piece: Piece, size: int) -> pygame.Surface:
        """A square picture of one of the unit's own models."""
        icon = pygame.Surface((size, size), pygame.SRCALPHA)
        icon.fill(piece.livery.colour)
        return icon
