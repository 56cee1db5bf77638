"""Builds a picture large from stamps of its parts, and shrinks it, in steps that can be paused."""

from collections.abc import Iterable

import pygame

from engine.table.geometry import Degrees, Pose
from engine.ui.board.art.paints import SHADOW
from engine.ui.board.art.sketch import Sketch
from engine.ui.board.parts import Part
from engine.ui.board.shelf import Shelf, Sprite
from engine.ui.board.work import Work

KEPT_PIXELS = 12_000_000
FINE_ZOOM = 110
"""Stamps have about this many pixels to the inch, and never less than twice the screen's."""
MOST_SUPERSAMPLE = 6
PARTS_A_STEP = 24
STRIP = 150_000
"""Pixels of the large picture that are laid out and shrunk at a time."""


class Stamps:
    def __init__(self) -> None:
        self._stamps = Shelf(KEPT_PIXELS)

    def building(
        self, parts: Iterable[Part], facing: Degrees, zoom: float, tint: pygame.Color | None = None
    ) -> Work[Sprite]:
        times = max(2, min(MOST_SUPERSAMPLE, round(FINE_ZOOM / zoom)))
        fine, origin = zoom * times, Pose(0, 0, facing)
        layers: list[tuple[pygame.Surface, pygame.Rect]] = []
        for count, part in enumerate(parts, 1):
            x, y = part.at if part.turn is None else origin.point(*part.at)
            angle = 90 if part.turn is None else facing + part.turn
            for is_shadow in (True, False) if part.height else (False,):
                picture, offset = yield from self._stamp(part.sketch, angle, fine, is_shadow)
                fall = part.height * is_shadow
                corner = round((x + fall) * fine + offset.x), round((fall - y) * fine + offset.y)
                layers.append((picture, picture.get_rect(topleft=corner)))
            if not count % PARTS_A_STEP:
                yield
        whole = layers[0][1].unionall([area for _, area in layers])
        left, top = whole.left // times, whole.top // times
        size = whole.right // times + 1 - left, whole.bottom // times + 1 - top
        shrunk, areas = pygame.Surface(size, pygame.SRCALPHA), [area for _, area in layers]
        rows = max(1, STRIP // (size[0] * times**2))
        for row in range(0, size[1], rows):
            strip = shrunk.subsurface(0, row, size[0], min(rows, size[1] - row))
            large = pygame.Surface((strip.width * times, strip.height * times), pygame.SRCALPHA)
            band = large.get_rect(left=left * times, top=(top + row) * times)
            for index in band.collidelistall(areas):
                large.blit(layers[index][0], areas[index].move(-band.x, -band.y))
            pygame.transform.smoothscale(large, strip.size, strip)
            yield
        return Sprite(
            shrunk if tint is None else _multiply(shrunk, tint), pygame.Vector2(left, top)
        )

    def _stamp(self, sketch: Sketch, facing: Degrees, zoom: float, is_shadow: bool) -> Work[Sprite]:
        if (stamp := self._stamps.get(key := (sketch, facing, zoom, is_shadow))) is not None:
            return stamp
        if not is_shadow:
            picture, offset = yield from sketch.stamping(zoom, facing - 90)
            yield
            return self._stamps.put(key, Sprite(picture, offset))
        picture, offset = yield from self._stamp(sketch, facing, zoom, is_shadow=False)
        return self._stamps.put(key, Sprite(_multiply(picture.copy(), SHADOW), offset))


def _multiply(picture: pygame.Surface, colour: pygame.Color) -> pygame.Surface:
    picture.fill(colour, special_flags=pygame.BLEND_RGBA_MULT)
    return picture
