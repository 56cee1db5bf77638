"""A drawing: coloured polygons, bottom first, that can be painted at any size and angle."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from math import cos, radians, sin, sqrt
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color

from engine.table.geometry import Degrees
from engine.ui.board.art.outlines import Outline, area_of, grown, placed
from engine.ui.board.art.paints import INK, darker, lighter
from engine.ui.board.work import Work, finish

OPAQUE = 255
STEP = 1_500_000
"""Between pauses: the patches that are painted, times the pixels that each might cover."""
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
        return finish(self.stamping(zoom, turn))

    def stamping(self, zoom: float, turn: Degrees) -> Work[tuple[pygame.Surface, pygame.Vector2]]:
        along, across = cos(radians(turn)) * zoom, sin(radians(turn)) * zoom
        pixels = self._points @ np.array([[along, -across], [-across, -along]])
        low, high = np.floor(pixels.min(axis=0)), np.ceil(pixels.max(axis=0))
        picture = pygame.Surface((high - low + 1).tolist(), pygame.SRCALPHA)
        yield from _filling(picture, pixels - low, self.patches)
        return picture, pygame.Vector2(low.tolist())

    def paint(self, surface: pygame.Surface, west: float, north: float, zoom: float) -> None:
        """Paint the part that falls on a surface whose top left shows the given point."""
        for _ in self.painting(surface, west, north, zoom):
            pass

    def painting(
        self, surface: pygame.Surface, west: float, north: float, zoom: float
    ) -> Iterator[None]:
        east, south = west + surface.width / zoom, north - surface.height / zoom
        wests, souths, easts, norths = self._boxes
        seen = (wests <= east) & (souths <= north) & (easts >= west) & (norths >= south)
        points = self._points.compress(seen.repeat(self._lengths), axis=0)
        patches = [self.patches[i] for i in np.flatnonzero(seen).tolist()]
        return _filling(surface, (points - (west, north)) * (zoom, -zoom), patches)

    @cached_property
    def _points(self) -> NDArray[np.float64]:
        spots = chain.from_iterable(patch.outline for patch in self.patches)
        return np.fromiter(chain.from_iterable(spots), np.float64).reshape(-1, 2)

    @cached_property
    def _lengths(self) -> NDArray[np.int_]:
        return np.array([len(patch.outline) for patch in self.patches], dtype=int)

    @cached_property
    def _boxes(self) -> NDArray[np.float64]:
        """Rows of every patch's west, south, east and north."""
        starts = self._lengths.cumsum() - self._lengths
        edges = [most.reduceat(self._points, starts) for most in (np.minimum, np.maximum)]
        return np.hstack(edges).T.copy()


def _filling(
    surface: pygame.Surface, pixels: NDArray[np.float64], patches: Sequence[Patch]
) -> Iterator[None]:
    """`pixels` are the corners of all these patches, in order."""
    # Pairs are made a patch at a time: thousands at once would set the garbage collector going.
    corners = zip(*np.floor(pixels).T.tolist(), strict=True)
    step = max(1, STEP // max(1, surface.width * surface.height))
    for count, (outline, colour) in enumerate(patches, 1):
        fill_polygon(surface, colour, list(islice(corners, len(outline))))
        if not count % step:
            yield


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
