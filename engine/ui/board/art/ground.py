"""The soft colours of the ground and the water, as one picture of the whole table."""

from functools import lru_cache
from math import ceil, sqrt
from typing import Any

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray

from engine.table.geometry import Inches
from engine.table.shapes import Shape
from engine.table.terrain import Feature, Table, Terrain

Field = NDArray[np.floating[Any]]
"""A value, or a colour, for each pixel: x first, and y from the north."""

PIXELS = 600_000
FINEST = 16
"""Pixels to the inch, at most."""
DEEPEST: Inches = 20
"""Water this far from land is as dark as it gets."""
HILL_SHADING = 0.36
SPREAD: Inches = 2
"""How far beyond its edge a feature can colour the ground."""

GRASS = "#3f5b30", "#7b8c4c"
SHALLOWS, DEEPS = "#3f8390", "#123a55"
LOOKS = {"earth": ("#7b6847", "#b09c72"), "road": ("#9f906b", "#c6b893")}
KINDS = {
    Terrain.HILL: ("#5f7840", "#8b9a58"),
    Terrain.WOOD: ("#34492a", "#4d6335"),
    Terrain.MARSH: ("#3b5a50", "#6d7645"),
    Terrain.RIVER: ("#4f8f94", "#6fa8a2"),
}
MUD = "#5f5a3c", "#7d7450"


def covers_ground(feature: Feature) -> bool:
    return feature.kind in KINDS or feature.kind in (Terrain.OPEN, Terrain.WATER)


class Ground:
    def __init__(self, table: Table) -> None:
        self.zoom = min(FINEST, sqrt(PIXELS / (table.width * table.depth)))
        self._table = table
        self._size = ceil(table.width * self.zoom) + 2, ceil(table.depth * self.zoom) + 2
        self._rough, self._mottle, turf = _turf(table.width, table.depth, self._size)
        self._colours = turf.copy()
        self._window = np.s_[:, :]
        """The pixels near the feature that is being laid. Masks cover only these."""
        self._is_wet = np.zeros(self._size, bool)
        for feature in filter(covers_ground, table.features):
            self._lay(feature)
        self.picture = pygame.Surface(self._size, depth=32)
        pygame.surfarray.blit_array(self.picture, self._colours.clip(0, 255).astype(np.uint8))

    def _lay(self, feature: Feature) -> None:
        self._window = window = self._around(feature.shape)
        if feature.kind in (Terrain.WATER, Terrain.RIVER):
            banks = self._ragged(feature.shape.grown(0.35))
            self._cover(np.where(self._is_wet[window], 0, banks), MUD)
            self._is_wet[window] |= self._mask(feature.shape) > 0
        if feature.kind is Terrain.WATER:
            self._flood(feature)
        elif feature.kind in KINDS:
            self._cover(self._ragged(feature.shape), KINDS[feature.kind])
        elif feature.kind is Terrain.OPEN and feature.look not in ("planks", "stone"):
            self._cover(self._ragged(feature.shape), LOOKS.get(feature.look, GRASS))
        if feature.kind is Terrain.HILL:
            height = self._blurred(self._blurred(self._mask(feature.shape.grown(-1)), 0.8), 0.8)
            slope = np.add(*np.gradient(height)) * self.zoom
            self._colours[window] *= np.expand_dims(1 + slope * HILL_SHADING, -1)

    def _around(self, shape: Shape) -> tuple[slice, slice]:
        west, south, east, north = shape.bounds
        top, bottom = self._table.depth - north, self._table.depth - south

        def pixels(low: Inches, high: Inches, most: int) -> slice:
            start = min(max(0, int((low - SPREAD) * self.zoom)), most - 2)
            return slice(start, max(start + 2, ceil((high + SPREAD) * self.zoom)))

        return pixels(west, east, self._size[0]), pixels(top, bottom, self._size[1])

    def _cover(self, mask: Field, colours: tuple[str, str]) -> None:
        under = mask > 0
        self._blend(mask, _mix(*colours, self._mottle[self._window][under]))

    def _flood(self, water: Feature) -> None:
        mask = self._mask(water.shape)
        if water.width is None:
            depths, streaks = self._depths(DEEPEST, 12), self._streaks(3, 0.3)
        else:  # Too narrow to darken at the usual rate, and it does not run from east to west.
            depths, streaks = self._depths(min(water.width, DEEPEST), 6), self._streaks(1, 1)
        depth = depths + (self._mottle - 0.5) * 0.16 + (streaks - 0.5) * 0.09
        self._blend(mask, _mix(SHALLOWS, DEEPS, depth[self._window][mask > 0]))

    def _blend(self, mask: Field, colours: Field) -> None:
        under, ground = mask > 0, self._colours[self._window]
        ground[under] += (colours - ground[under]) * mask[under][:, None]

    def _depths(self, deepest: Inches, pixels_apart: int) -> Field:
        """From 0 at the bank to 1 far out. Piers do not make water shallow."""
        table = self._table
        water = Shape.union(feature.shape for feature in table.of(Terrain.WATER))
        bank = table.shape.without(water)
        if bank.is_empty:
            return np.full(self._size, 0.7, np.float32)
        across, down = (side // pixels_apart + 2 for side in self._size)
        xs, ys = np.linspace(0, table.width, across), np.linspace(table.depth, 0, down)
        grid = shapely.points(np.stack(np.meshgrid(xs, ys, indexing="ij"), axis=-1))
        shares = np.minimum(shapely.distance(grid, bank.geometry) / deepest, 1) ** 0.7
        return _stretched(shares.astype(np.float32), self._size)

    def _mask(self, shape: Shape) -> Field:
        stencil = pygame.Surface(self._size, depth=8)
        zoom, depth = self.zoom, self._table.depth
        # A feature that ends at the table's edge must also cover the picture's spare pixels.
        corners = [(x * zoom, (depth - y) * zoom) for x, y in shape.corners]
        if len(corners) > 2:
            pygame.draw.polygon(stencil, 1, corners)
        mask = pygame.surfarray.pixels2d(stencil)
        mask[-3:], mask[:, -3:] = mask[-4:-3], mask[:, -4:-3]
        return mask[self._window].astype(np.float32)

    def _ragged(self, shape: Shape) -> Field:
        soft = self._blurred(self._mask(shape), 0.3)
        edge: Field = (soft - 0.5 + (self._rough[self._window] - 0.5) * 0.7) * 3.2 + 0.5
        return np.where(soft > 0.01, edge.clip(0, 1), 0)

    def _blurred(self, field: Field, reach: Inches) -> Field:
        radius = max(1, round(reach * self.zoom))
        span = 2 * radius + 1
        for _ in range(2):
            sums = np.pad(field, ((radius + 1, radius), (0, 0)), mode="edge").cumsum(axis=0)
            field = ((sums[span:] - sums[:-span]) / span).T
        return field

    def _streaks(self, across: Inches, down: Inches) -> Field:
        return _noise(self._table.width / across, self._table.depth / down, self._size)


@lru_cache(maxsize=1)
def _turf(width: Inches, depth: Inches, size: tuple[int, int]) -> tuple[Field, Field, Field]:
    """A bare table's fine noise, its mottling and its colours, which no terrain changes."""
    fine, finest, broad, middling = (_noise(width / n, depth / n, size) for n in (0.7, 0.22, 6, 2))
    rough = 0.6 * fine + 0.4 * finest
    mottle = 0.4 * broad + 0.28 * middling + 0.32 * rough
    return rough, mottle, _mix(*GRASS, mottle)


def _noise(across: float, down: float, size: tuple[int, int]) -> Field:
    """Smooth values from 0 to 1, in about this many blotches."""
    cells = ceil(across) + 1, ceil(down) + 1
    return _stretched(np.random.default_rng(cells).random(cells, dtype=np.float32), size)


def _stretched(cells: Field, size: tuple[int, int]) -> Field:
    for side in size:
        places = np.linspace(0, len(cells) - 1, side, endpoint=False, dtype=np.float32)
        whole = places.astype(int)
        share = (places % 1)[:, None]
        cells = (cells[whole] * (1 - share) + cells[whole + 1] * share).T
    return cells


def _mix(low: str, high: str, shares: Field) -> Field:
    start, end = (np.array(pygame.Color(colour)[:3], np.float32) for colour in (low, high))
    mixed: Field = start + (end - start) * shares[..., None]
    return mixed
