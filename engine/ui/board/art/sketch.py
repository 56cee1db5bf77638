"""A drawing: coloured polygons, bottom first, that can be painted at any size and angle."""

from collections.abc import Iterable
from functools import cached_property
from math import cos, radians, sin, sqrt
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color

from engine.table.geometry import Degrees
from engine.ui.board.art.outlines import Outline, area_of, grown, placed
from engine.ui.board.art.paints import INK, darker, lighter

OPAQUE = 255
EDGE = 0.02
"""The width of an inked edge, in the drawing's own units."""


class Patch(NamedTuple):
    outline: Outline
    colour: Color


class Sketch:
    """Add everything before painting it. Sketches are compared by identity."""

    def __init__(self, edge: float = EDGE) -> None:
        self.patches: list[Patch] = []
        self._edge = edge

    def flat(self, colour: Color, *outlines: Outline) -> None:
        self.patches.extend(Patch(outline, colour) for outline in outlines)

    def inked(self, colour: Color, *outlines: Outline) -> None:
        for outline in outlines:
            self.flat(INK, *grown(outline, self._edge))
        self.flat(colour, *outlines)

    def rounded(self, colour: Color, *outlines: Outline) -> None:
        """Inked, and shaded as if it bulged towards the viewer."""
        self.inked(darker(colour, 0.16), *outlines)
        for outline in outlines:
            area = area_of(outline)
            girth = min(2.6 * area.area / area.length, sqrt(area.area / np.pi))
            self.flat(colour, *grown(outline, -0.2 * girth))
            self.flat(lighter(colour, 0.16), *grown(outline, -0.55 * girth))

    def add(
        self, other: "Sketch", x: float = 0, y: float = 0, turn: Degrees = 0, size: float = 1
    ) -> None:
        self.patches.extend(
            Patch(placed(outline, x, y, turn, size), colour) for outline, colour in other.patches
        )

    def stamp(self, zoom: float, turn: Degrees) -> tuple[pygame.Surface, pygame.Vector2]:
        """A picture of it all, and where that picture's top left is from the sketch's origin."""
        along, across = cos(radians(turn)) * zoom, sin(radians(turn)) * zoom
        pixels = self._points @ np.array([[along, -across], [-across, -along]])
        low, high = np.floor(pixels.min(axis=0)), np.ceil(pixels.max(axis=0))
        picture = pygame.Surface((high - low + 1).tolist(), pygame.SRCALPHA)
        _fill(picture, pixels - low, self.patches)
        return picture, pygame.Vector2(low.tolist())

    def paint(self, surface: pygame.Surface, west: float, north: float, zoom: float) -> None:
        """Paint the part that falls on a surface whose top left shows the given point."""
        east, south = west + surface.width / zoom, north - surface.height / zoom
        low, high = self._boxes
        seen = (low <= (east, north)).all(axis=1) & (high >= (west, south)).all(axis=1)
        pixels = (self._points[seen.repeat(self._lengths)] - (west, north)) * (zoom, -zoom)
        _fill(surface, pixels, [self.patches[i] for i in np.flatnonzero(seen).tolist()])

    @cached_property
    def _points(self) -> NDArray[np.float64]:
        return np.array([spot for patch in self.patches for spot in patch.outline]).reshape(-1, 2)

    @cached_property
    def _lengths(self) -> NDArray[np.int_]:
        return np.array([len(patch.outline) for patch in self.patches], dtype=int)

    @cached_property
    def _boxes(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        starts = self._lengths.cumsum() - self._lengths
        return np.minimum.reduceat(self._points, starts), np.maximum.reduceat(self._points, starts)


def _fill(surface: pygame.Surface, pixels: NDArray[np.float64], patches: Iterable[Patch]) -> None:
    """`pixels` are the corners of all these patches, in order."""
    corners, start = np.floor(pixels).tolist(), 0
    for outline, colour in patches:
        fill_polygon(surface, colour, corners[start : start + len(outline)])
        start += len(outline)


def fill_polygon(surface: pygame.Surface, colour: Color, corners: Outline) -> None:
    """Like `pygame.draw.polygon`, but a translucent colour is blended with what is beneath."""
    if colour.a == OPAQUE:
        pygame.draw.polygon(surface, colour, corners)
        return
    xs, ys = zip(*corners, strict=True)
    left, top = min(xs), min(ys)
    area = pygame.Rect(left, top, max(xs) - left + 2, max(ys) - top + 2).clip(surface.get_clip())
    if area.width and area.height:
        film = pygame.Surface(area.size, pygame.SRCALPHA)
        pygame.draw.polygon(film, colour, [(x - area.x, y - area.y) for x, y in corners])
        surface.blit(film, area)
