"""A picture of each save's table, painted on another thread and only once it is in view."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import pygame
from pygame import FRect

from engine.errors import BadInput
from engine.storage.glancing import view_in
from engine.storage.save_format import Unusable
from engine.storage.saves import SaveSummary
from engine.table.geometry import Point
from engine.ui import theme
from engine.ui.screens.saves.grounds import camera_for, ground_of
from engine.ui.widgets.buttons import side_colour
from engine.ui.widgets.canvas import Canvas

MOST_KEPT = 40
LEAST_RADIUS = 4
"""Pixels, so that one model still shows in a thumbnail."""

_painter = ThreadPoolExecutor(1, "thumbnails")


class Gallery:
    def __init__(self) -> None:
        self._pictures: dict[SaveSummary, pygame.Surface | None] = {}
        self._wanted: list[SaveSummary] = []
        self._painting: tuple[SaveSummary, Future[pygame.Surface | None]] | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._wanted) or self._painting is not None

    def look_away(self) -> None:
        """Before each frame, so that what has been scrolled past is never painted."""
        self._wanted = []

    def draw(self, canvas: Canvas, room: FRect, save: SaveSummary) -> None:
        canvas.box(room, theme.GROUND, 4)
        if save not in self._pictures:
            self._wanted.append(save)
            return
        picture = self._pictures[save] = self._pictures.pop(save)
        if picture is not None:
            across, down = picture.get_rect().fit(canvas.pixels(room)).size
            canvas.picture(_scaled(picture, (max(1, across), max(1, down))), room.center)

    def tick(self) -> bool:
        """Returns whether a picture has come."""
        if has_come := self._painting is not None and self._painting[1].done():
            self._collect()
        self._wanted = [save for save in self._wanted if save not in self._pictures]
        if self._painting is None and self._wanted:
            self._painting = self._wanted[0], _painter.submit(_picture_of, self._wanted[0])
        return has_come

    def _collect(self) -> None:
        assert self._painting is not None
        (save, painting), self._painting = self._painting, None
        self._pictures[save] = None  # A fault is met only once.
        self._pictures[save] = painting.result()
        if len(self._pictures) > MOST_KEPT:
            del self._pictures[next(iter(self._pictures))]


@lru_cache(maxsize=24)
def _scaled(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(picture, size)


def _picture_of(save: SaveSummary) -> pygame.Surface | None:
    try:
        return picture_of(save.path)
    except (Unusable, BadInput):
        return None  # Opening it will say why.


def picture_of(save: Path) -> pygame.Surface:
    view = view_in(save)
    table = view.setup.table.with_features(view.sketch.terrain)
    camera = camera_for(table)
    whole = ground_of(table, save.parent / ".pictures")
    for blot in view.sketch.blots:
        if (side := view.setup.scenario.sides.get(blot.side)) is None:
            continue
        fill = side_colour(side)
        edge = "white" if side.shade == "light" else "black"
        if len(corners := [camera.to_screen(Point(*corner)) for corner in blot.corners]) > 2:
            pygame.draw.polygon(whole, fill, corners)
            pygame.draw.polygon(whole, edge, corners, 2)
        for x, y, inches in blot.discs:
            centre = camera.to_screen(Point(x, y))
            radius = min(max(LEAST_RADIUS, inches * camera.pixels_per_inch), whole.height)
            pygame.draw.circle(whole, edge, centre, radius + 1)
            pygame.draw.circle(whole, fill, centre, radius)
    return whole.subsurface(camera.table_rect.clip(whole.get_rect())).copy()
