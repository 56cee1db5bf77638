"""What is worked out once for a table's terrain, from which any part of it can be painted."""

from collections import deque
from collections.abc import Iterator
from itertools import zip_longest
from math import ceil, floor

import numpy as np
import pygame

from engine.table.terrain import Table, Terrain
from engine.ui.board.art.ground import SPREAD, Ground
from engine.ui.board.art.scenery import scenery
from engine.ui.board.work import Work, finish

TILE = 128
SUPERSAMPLE = 2
GRAIN = 13
"""Out of 255: how much the finest speckle darkens the picture."""

_recent: deque["Groundwork"] = deque(maxlen=3)


def groundwork_for(table: Table) -> "Groundwork":
    """The last few are kept, since a load, a replay or an undo asks for an equal table."""
    recent, layout = tuple(_recent), table.model_dump_json()  # The editor asks from a thread.
    found = next((each for each in recent if each.layout == layout), None)
    if found is None:
        _recent.append(found := Groundwork(table, layout, recent[-1] if recent else None))
    return found


class Groundwork:
    """Areas are in pixels from the table's north-west corner. It never changes once it is made."""

    def __init__(self, table: Table, layout: str, earlier: "Groundwork | None") -> None:
        self.layout, self._depth = layout, table.depth
        self._setting = table.model_dump_json(exclude={"features"})
        self._features = [
            (f.model_dump_json(), f.kind in (Terrain.WATER, Terrain.RIVER), f.shape.bounds)
            for f in table.features
        ]
        ground = Ground(table)
        self.zoom, self._ground, self._scenery = ground.zoom, ground.picture, scenery(table)
        speckle = np.random.default_rng(0).integers(255 - GRAIN, 256, (TILE, TILE, 1))
        self._grain = pygame.Surface((TILE, TILE), depth=32)
        pygame.surfarray.blit_array(self._grain, speckle.repeat(3, axis=2))
        whole = self._ground.get_rect()
        changes = None if earlier is None else self.changes_since(earlier, self.zoom)
        if earlier is None or changes is None:
            self.overview: pygame.Surface = finish(self.painting(whole, self.zoom))
            return
        self.overview = earlier.overview.copy()
        for area in (tile.clip(whole) for tile in tiles_over(whole)):
            if area.collidelist(changes) >= 0:
                self.overview.blit(finish(self.painting(area, self.zoom)), area)

    def changes_since(self, earlier: "Groundwork", zoom: float) -> list[pygame.Rect] | None:
        """Where the two may look different, or None if that could be anywhere."""
        ours, theirs = self._features, earlier._features
        pairs = (pair for pair in zip_longest(ours, theirs) if pair[0] != pair[1])
        changed = [feature for pair in pairs for feature in pair if feature is not None]
        if self._setting != earlier._setting or any(is_wet for _, is_wet, _ in changed):
            return None
        areas = [self._around(bounds, zoom) for _, _, bounds in changed]
        # What is strewn on a feature is strewn afresh when part of it is covered.
        others = (self._around(bounds, zoom) for _, _, bounds in ours)
        return areas + [area for area in others if area.collidelist(areas) >= 0]

    def _around(self, bounds: tuple[float, float, float, float], zoom: float) -> pygame.Rect:
        west, south, east, north = bounds
        inches = pygame.FRect(west, self._depth - north, east - west, north - south)
        return pygame.Rect([edge * zoom for edge in inches.inflate(2 * SPREAD, 2 * SPREAD)])

    def painting(self, area: pygame.Rect, zoom: float) -> Work[pygame.Surface]:
        """A picture of an area, given in pixels from the table's north-west corner."""
        large = scaled(area, SUPERSAMPLE)
        canvas = pygame.Surface(large.size, depth=32)
        self._lay_ground(canvas, large, zoom * SUPERSAMPLE / self.zoom)
        west, north = area.x / zoom, self._depth - area.y / zoom
        yield
        yield from self._scenery.painting(canvas, west, north, zoom * SUPERSAMPLE)
        picture = pygame.transform.smoothscale(canvas, area.size)
        for patch in tiles_over(picture.get_rect()):
            picture.blit(self._grain, patch, special_flags=pygame.BLEND_RGB_MULT)
        return picture

    def _lay_ground(self, canvas: pygame.Surface, area: pygame.Rect, stretch: float) -> None:
        ground = self._ground
        left, top = floor(area.left / stretch), floor(area.top / stretch)
        right, bottom = ceil(area.right / stretch) + 1, ceil(area.bottom / stretch) + 1
        part = pygame.Rect(left, top, right - left, bottom - top).clip(ground.get_rect())
        # Enlarging runs from the first pixel's middle to the last one's: one pixel fewer.
        spanned = pygame.Rect(part.topleft, (part.w - (stretch > 1), part.h - (stretch > 1)))
        target = scaled(spanned, stretch)
        enlarged = pygame.transform.smoothscale(ground.subsurface(part), target.size)
        canvas.blit(enlarged, target.move(-area.x, -area.y))


def tiles_over(area: pygame.Rect) -> Iterator[pygame.Rect]:
    for top in range(area.top // TILE * TILE, area.bottom, TILE):
        for left in range(area.left // TILE * TILE, area.right, TILE):
            yield pygame.Rect(left, top, TILE, TILE)


def scaled(area: pygame.Rect, by: float) -> pygame.Rect:
    """Edges are rounded alike, so that neighbours still meet."""
    left, top, right, bottom = (round(edge * by) for edge in (*area.topleft, *area.bottomright))
    return pygame.Rect(left, top, right - left, bottom - top)
