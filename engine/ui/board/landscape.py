"""The terrain on the screen: square tiles, painted as they come into view and then kept."""

from collections.abc import Iterator
from math import ceil, floor
from time import perf_counter

import numpy as np
import pygame

from engine.table.terrain import Table
from engine.ui.board.art.ground import Ground
from engine.ui.board.art.scenery import scenery
from engine.ui.board.camera import Camera
from engine.ui.board.shelf import Shelf, Sprite

TILE = 128
SUPERSAMPLE = 2
PAINTING = 0.006
"""Seconds in a frame after which no further tile is begun."""
KEPT_PIXELS = 24_000_000
"""Three screens at 4K."""
GRAIN = 13
"""Out of 255: how much the finest speckle darkens the picture."""


class Landscape:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._ground = Ground(table)
        self._scenery = scenery(table)
        self._tiles = Shelf(KEPT_PIXELS)
        speckle = np.random.default_rng(0).integers(255 - GRAIN, 256, (TILE, TILE, 1))
        self._grain = pygame.Surface((TILE, TILE), depth=32)
        pygame.surfarray.blit_array(self._grain, speckle.repeat(3, axis=2))
        self._overview = self._painted(self._ground.picture.get_rect(), self._ground.zoom)
        self._last_sharp: float | None = None

    def draw(
        self, surface: pygame.Surface, camera: Camera, at_rest: bool, seconds: float = PAINTING
    ) -> bool:
        """Draw what is in view, and say whether all of it is sharp.

        Tiles are painted only at rest, and a few at a time after the first frame. Until then,
        older pictures are stretched to stand in for them.
        """
        zoom, table = camera.pixels_per_inch, camera.table_rect
        view = surface.get_clip().clip(table).move(-table.x, -table.y)
        areas = list(_tiles_over(view))
        missing = [area for area in areas if self._tiles.get((zoom, *area.topleft)) is None]
        missing.sort(key=lambda area: pygame.Vector2(area.center).distance_to(view.center))
        is_first, until = self._last_sharp is None, perf_counter() + seconds
        while missing and (is_first or at_rest):
            area = missing.pop(0)
            picture = self._painted(area, zoom)
            self._tiles.put((zoom, *area.topleft), Sprite(picture, pygame.Vector2(area.topleft)))
            at_rest = perf_counter() < until
        # A pan uncovers tiles along two edges, and a box round those would be the whole view.
        is_most = 2 * len(missing) > len(areas)
        for gap in [missing[0].unionall(missing[1:])] if is_most else missing:
            self._stand_in(surface, camera, gap.clip(view))
        if not missing:
            self._last_sharp = zoom
        for area in areas:
            if (tile := self._tiles.get((zoom, *area.topleft))) is not None:
                surface.blit(tile.picture, tile.offset + table.topleft)
        return not missing

    def _stand_in(self, surface: pygame.Surface, camera: Camera, gap: pygame.Rect) -> None:
        zoom, corner = camera.pixels_per_inch, camera.table_rect.topleft
        old = self._last_sharp or zoom
        areas = _tiles_over(_scaled(gap, old / zoom))
        tiles = [self._tiles.get((old, *area.topleft)) for area in areas]
        if None in tiles:
            stretch = zoom / self._ground.zoom
            part = _scaled(gap, 1 / stretch).inflate(2, 2).clip(self._overview.get_rect())
            _stretch(surface, self._overview.subsurface(part), _scaled(part, stretch).move(corner))
        for tile in tiles if old != zoom else ():
            if tile is not None:
                area = _scaled(tile.picture.get_rect(topleft=tile.offset), zoom / old)
                _stretch(surface, tile.picture, area.move(corner))

    def _painted(self, area: pygame.Rect, zoom: float) -> pygame.Surface:
        """A picture of an area, given in pixels from the table's north-west corner."""
        large = _scaled(area, SUPERSAMPLE)
        canvas = pygame.Surface(large.size, depth=32)
        self._lay_ground(canvas, large, zoom * SUPERSAMPLE / self._ground.zoom)
        west, north = area.x / zoom, self.table.depth - area.y / zoom
        self._scenery.paint(canvas, west, north, zoom * SUPERSAMPLE)
        picture = pygame.transform.smoothscale(canvas, area.size)
        for patch in _tiles_over(picture.get_rect()):
            picture.blit(self._grain, patch, special_flags=pygame.BLEND_RGB_MULT)
        return picture

    def _lay_ground(self, canvas: pygame.Surface, area: pygame.Rect, stretch: float) -> None:
        ground = self._ground.picture
        left, top = floor(area.left / stretch), floor(area.top / stretch)
        right, bottom = ceil(area.right / stretch) + 1, ceil(area.bottom / stretch) + 1
        part = pygame.Rect(left, top, right - left, bottom - top).clip(ground.get_rect())
        # Enlarging runs from the first pixel's middle to the last one's: one pixel fewer.
        spanned = pygame.Rect(part.topleft, (part.w - (stretch > 1), part.h - (stretch > 1)))
        target = _scaled(spanned, stretch)
        enlarged = pygame.transform.smoothscale(ground.subsurface(part), target.size)
        canvas.blit(enlarged, target.move(-area.x, -area.y))


def _tiles_over(area: pygame.Rect) -> Iterator[pygame.Rect]:
    for top in range(area.top // TILE * TILE, area.bottom, TILE):
        for left in range(area.left // TILE * TILE, area.right, TILE):
            yield pygame.Rect(left, top, TILE, TILE)


def _scaled(area: pygame.Rect, by: float) -> pygame.Rect:
    """Edges are rounded alike, so that neighbours still meet."""
    left, top, right, bottom = (round(edge * by) for edge in (*area.topleft, *area.bottomright))
    return pygame.Rect(left, top, right - left, bottom - top)


def _stretch(surface: pygame.Surface, picture: pygame.Surface, area: pygame.Rect) -> None:
    is_alike = (surface.get_bitsize(), surface.get_masks()) == (32, picture.get_masks())
    if is_alike and area and surface.get_clip().contains(area):
        pygame.transform.scale(picture, area.size, surface.subsurface(area))
    else:
        surface.blit(pygame.transform.scale(picture, area.size), area)
