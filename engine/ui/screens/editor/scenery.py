"""The terrain of a table that keeps changing.

The ground takes most of a second to paint, so that is done in the background. What stands on it,
and any ground that is not painted yet, is drawn piece by piece.
"""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Color, Vector2

from engine.table.geometry import Point
from engine.table.terrain import Feature, Table, Terrain
from engine.ui.board import surround
from engine.ui.board.art.ground import GRASS, KINDS, LOOKS, SHALLOWS, covers_ground
from engine.ui.board.art.outlines import outlines_of
from engine.ui.board.art.scenery import loose_piece
from engine.ui.board.art.sketch import Sketch
from engine.ui.board.camera import Camera
from engine.ui.board.landscape import Landscape
from engine.ui.board.shelf import Shelf, Sprite

LULL = 0.12
"""Seconds for which the ground must stay the same before it is painted."""
KEPT_PIXELS = 8_000_000
LARGEST_SPRITE = 300_000
"""Pixels. A larger piece is painted straight on the screen, without smoothing."""
SUPERSAMPLE = 2
RESTING_FRAMES = 5
FLAT_LOOKS = {"stone": "#8d8b84", "planks": "#8a6a42"} | {k: v[1] for k, v in LOOKS.items()}
_PAINTER = ThreadPoolExecutor(1, "ground")


class _Layout(NamedTuple):
    width: float
    depth: float
    features: tuple[str, ...]
    """As JSON, so that the painter shares no geometry with the window."""


class _Painted(NamedTuple):
    layout: _Layout
    landscape: Landscape
    names: list[surround.PlaceName]


class Scenery:
    def __init__(self) -> None:
        self._sprites = Shelf(KEPT_PIXELS)
        self._painted: _Painted | None = None
        self._painting: Future[_Painted] | None = None
        self._wanted: _Layout | None = None
        self._waited = 0.0
        self._zoom, self._still_frames = 0.0, RESTING_FRAMES
        self._is_settling = False

    @property
    def is_painted(self) -> bool:
        return self._painted is not None and self._painted.layout == self._wanted

    def draw(self, surface: pygame.Surface, camera: Camera, features: list[Feature]) -> None:
        ground = {f.model_dump_json(): f for f in features if covers_ground(f)}
        layout = _Layout(camera.table.width, camera.table.depth, tuple(ground))
        if layout != self._wanted:
            self._wanted, self._waited = layout, 0.0
        zoom, painted = camera.pixels_per_inch, self._painted
        self._still_frames = self._still_frames + 1 if self._zoom in (0, zoom) else 0
        self._zoom, at_rest = zoom, self._still_frames >= RESTING_FRAMES
        if painted is None or painted.layout[:2] != layout[:2]:
            surface.fill(Color(GRASS[0]).lerp(GRASS[1], 0.45))
            done: tuple[str, ...] = ()
        else:
            is_sharp = painted.landscape.draw(surface, camera, at_rest)
            self._is_settling, done = not (is_sharp and at_rest), painted.layout.features
        for feature in (feature for key, feature in ground.items() if key not in done):
            self.draw_piece(surface, camera, feature)
        for feature in features:
            if not covers_ground(feature):
                self.draw_piece(surface, camera, feature)

    def draw_names(
        self, surface: pygame.Surface, camera: Camera, taken: list[pygame.Rect], scale: float
    ) -> None:
        """Clear of what is `taken`, and not those that a zone's label gives already."""
        if (painted := self._painted) is not None and self.is_painted:
            zones = {zone.name for zone in camera.table.zones.values()}
            names = [name for name in painted.names if name.text not in zones]
            surround.draw_names(surface, camera, names, taken, scale)

    def draw_piece(
        self, surface: pygame.Surface, camera: Camera, piece: Feature, shift: Point | None = None
    ) -> None:
        zoom, sketch, (east, north) = camera.pixels_per_inch, _sketch(piece), shift or (0, 0)
        left, bottom, right, top = piece.shape.bounds
        if not sketch.patches:
            return
        if (right - left) * (top - bottom) * zoom**2 > LARGEST_SPRITE or not self._still_frames:
            corner = camera.to_table((0, 0))
            sketch.paint(surface, corner.x - east, corner.y - north, zoom)
            return
        if (sprite := self._sprites.get((sketch, zoom))) is None:
            large, offset = sketch.stamp(zoom * SUPERSAMPLE, 0)
            picture = pygame.transform.smoothscale_by(large, 1 / SUPERSAMPLE)
            sprite = self._sprites.put((sketch, zoom), Sprite(picture, offset / SUPERSAMPLE))
        surface.blit(sprite.picture, round(camera.to_screen(Point(east, north)) + sprite.offset))

    def tick(self, seconds: float) -> bool:
        """Returns whether there is something new to draw."""
        self._waited += seconds
        if self._painting is not None and self._painting.done():
            painting, self._painting = self._painting, None
            self._painted = painting.result()
            return True
        is_due = self._painting is None and not self.is_painted and self._waited >= LULL
        if is_due and self._wanted is not None:
            self._painting = _PAINTER.submit(_paint, self._wanted)
        is_settling, self._is_settling = self._is_settling, False
        return is_settling


def _paint(layout: _Layout) -> _Painted:
    features = tuple(map(Feature.model_validate_json, layout.features))
    table = Table(width=layout.width, depth=layout.depth, features=features)
    return _Painted(layout, Landscape(table), surround.place_names(table))


def flat_colour(piece: Feature) -> Color:
    if piece.kind in KINDS:
        return Color(KINDS[piece.kind][1])
    if piece.kind is Terrain.WATER:
        return Color(SHALLOWS)
    return Color(FLAT_LOOKS.get(piece.look, GRASS[1] if covers_ground(piece) else "#b9b2a2"))


@lru_cache(maxsize=512)
def _sketch(piece: Feature) -> Sketch:
    if not covers_ground(piece) or piece.kind is Terrain.WOOD:
        return loose_piece(piece)
    sketch = Sketch()
    sketch.flat(flat_colour(piece), *outlines_of(piece.shape.geometry))
    return sketch


@lru_cache(maxsize=64)
def thumbnail(features: tuple[Feature, ...], table: Point, size: tuple[int, int]) -> pygame.Surface:
    """A small table, as the game would draw it."""
    top = Table(width=table.x, depth=table.y, features=features)
    camera, picture = Camera(top, pygame.Rect((0, 0), size)), pygame.Surface(size, depth=32)
    camera.pixels_per_inch, camera.origin = size[0] / table.x, Vector2()
    Landscape(top).draw(picture, camera, True)
    return picture
