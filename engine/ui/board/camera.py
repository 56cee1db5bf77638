"""Which part of the table is in view, and the way between inches and pixels. North is up."""

from copy import copy

import pygame
from pygame.typing import Point as Pixel

from engine.table.geometry import Inches, Point
from engine.table.terrain import Table

BORDER_SHARE = 0.034
"""Of the viewport's shorter side: the room on each side of the table for its frame and rulers."""
LEAST_BORDER = 24
CLOSEST_VIEW: Inches = 12
"""How much of the table the viewport's shorter side shows when zoomed right in."""
SHOW_MARGIN = 0.15
"""Of the viewport: how far inside its edge `show` brings a point."""


class Camera:
    def __init__(self, table: Table, viewport: pygame.Rect) -> None:
        self.table = table
        self.viewport = viewport.copy()
        self.pixels_per_inch = 1.0
        self.origin = pygame.Vector2()
        """Where the table's north-west corner is on the screen."""
        self.fit()

    @property
    def border(self) -> int:
        return max(LEAST_BORDER, round(min(self.viewport.size) * BORDER_SHARE))

    @property
    def is_fitted(self) -> bool:
        return self.pixels_per_inch <= self._fitted_zoom

    @property
    def table_rect(self) -> pygame.Rect:
        """The whole table in screen pixels, which may reach beyond the viewport."""
        across, down = self._table_size
        return pygame.Rect(round(self.origin.x), round(self.origin.y), round(across), round(down))

    def snapped(self) -> "Camera":
        """A copy at a whole pixel, whose pictures differ after a pan only by where they lie."""
        twin = copy(self)
        twin.origin = round(self.origin)
        return twin

    def to_screen(self, point: Point) -> pygame.Vector2:
        zoom = self.pixels_per_inch
        return self.origin + pygame.Vector2(point.x * zoom, (self.table.depth - point.y) * zoom)

    def to_table(self, pos: Pixel) -> Point:
        zoom = self.pixels_per_inch
        return Point(
            (pos[0] - self.origin.x) / zoom, self.table.depth - (pos[1] - self.origin.y) / zoom
        )

    def fit(self) -> None:
        self._zoom_to(self._fitted_zoom)
        self._keep_table_in_view()

    def zoom_at(self, pos: Pixel, factor: float) -> None:
        """Zoom, keeping what is under `pos` there unless the table would leave the view."""
        held = self.to_table(pos)
        self._zoom_to(self.pixels_per_inch * factor)
        self.pan(*(pygame.Vector2(pos) - self.to_screen(held)))

    def pan(self, dx: float, dy: float) -> None:
        """Slide the table across the screen by so many pixels."""
        self.origin += (dx, dy)
        self._keep_table_in_view()

    def resize(self, viewport: pygame.Rect) -> None:
        """Show the same part of the table in a new viewport."""
        centre = self.to_table(self.viewport.center)
        closeness = self.pixels_per_inch / self._fitted_zoom
        self.viewport = viewport.copy()
        self._zoom_to(self._fitted_zoom * closeness)
        self.pan(*(pygame.Vector2(viewport.center) - self.to_screen(centre)))

    def show(self, point: Point) -> None:
        """Pan just enough to bring a point comfortably into view."""
        inner = self.viewport.scale_by(1 - 2 * SHOW_MARGIN)
        x, y = self.to_screen(point)
        self.pan(
            pygame.math.clamp(x, inner.left, inner.right) - x,
            pygame.math.clamp(y, inner.top, inner.bottom) - y,
        )

    @property
    def _table_size(self) -> tuple[float, float]:
        return self.table.width * self.pixels_per_inch, self.table.depth * self.pixels_per_inch

    @property
    def _fitted_zoom(self) -> float:
        across, down = (max(1, side - 2 * self.border) for side in self.viewport.size)
        return min(across / self.table.width, down / self.table.depth)

    def _zoom_to(self, pixels_per_inch: float) -> None:
        closest = min(self.viewport.size) / CLOSEST_VIEW
        self.pixels_per_inch = max(self._fitted_zoom, min(pixels_per_inch, closest))

    def _keep_table_in_view(self) -> None:
        """A fitted table is centred. A larger one slides until its frame meets the view's edge."""
        room = self.viewport.inflate(-2 * self.border, -2 * self.border)
        for axis, size in enumerate(self._table_size):
            low, high = sorted((room.topleft[axis], room.bottomright[axis] - size))
            if self.is_fitted:
                low = high = round((low + high) / 2)
            self.origin[axis] = pygame.math.clamp(self.origin[axis], low, high)
