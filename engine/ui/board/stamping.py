"""Builds a picture large from stamps of its parts, and shrinks it, in steps that can be paused."""

from collections.abc import Generator, Iterable

import pygame

from engine.table.geometry import Degrees, Pose
from engine.ui.board.art.paints import SHADOW
from engine.ui.board.art.sketch import Sketch
from engine.ui.board.parts import Part
from engine.ui.board.shelf import Shelf, Sprite

KEPT_PIXELS = 12_000_000
FINE_ZOOM = 110
"""Stamps have about this many pixels to the inch, and never less than twice the screen's."""
MOST_SUPERSAMPLE = 6
STRIP = 64
"""Rows of the finished picture that are shrunk in one step."""

Building = Generator[None, None, Sprite]


class Stamps:
    def __init__(self) -> None:
        self._stamps = Shelf(KEPT_PIXELS)

    def building(
        self, parts: Iterable[Part], facing: Degrees, zoom: float, tint: pygame.Color | None = None
    ) -> Building:
        times = max(2, min(MOST_SUPERSAMPLE, round(FINE_ZOOM / zoom)))
        fine, origin = zoom * times, Pose(0, 0, facing)
        layers: list[tuple[pygame.Surface, pygame.Rect]] = []
        for part in parts:
            x, y = part.at if part.turn is None else origin.point(*part.at)
            angle = 90 if part.turn is None else facing + part.turn
            for is_shadow in (True, False) if part.height else (False,):
                picture, offset = self._stamp(part.sketch, angle, fine, is_shadow)
                fall = part.height * is_shadow
                corner = round((x + fall) * fine + offset.x), round((fall - y) * fine + offset.y)
                layers.append((picture, picture.get_rect(topleft=corner)))
            yield
        whole = layers[0][1].unionall([area for _, area in layers])
        left, top = whole.left // times, whole.top // times
        size = whole.right // times + 1 - left, whole.bottom // times + 1 - top
        canvas = pygame.Surface((size[0] * times, size[1] * times), pygame.SRCALPHA)
        for picture, area in layers:
            canvas.blit(picture, area.move(-left * times, -top * times))
            yield
        shrunk = pygame.Surface(size, pygame.SRCALPHA)
        for row in range(0, size[1], STRIP):
            strip = shrunk.subsurface(0, row, size[0], min(STRIP, size[1] - row))
            large = canvas.subsurface(0, row * times, canvas.width, strip.height * times)
            pygame.transform.smoothscale(large, strip.size, strip)
            yield
        return Sprite(
            shrunk if tint is None else _multiply(shrunk, tint), pygame.Vector2(left, top)
        )

    def _stamp(self, sketch: Sketch, facing: Degrees, zoom: float, is_shadow: bool) -> Sprite:
        if (stamp := self._stamps.get(key := (sketch, facing, zoom, is_shadow))) is not None:
            return stamp
        if not is_shadow:
            return self._stamps.put(key, Sprite(*sketch.stamp(zoom, facing - 90)))
        picture, offset = self._stamp(sketch, facing, zoom, is_shadow=False)
        return self._stamps.put(key, Sprite(_multiply(picture.copy(), SHADOW), offset))


def _multiply(picture: pygame.Surface, colour: pygame.Color) -> pygame.Surface:
    picture.fill(colour, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def finish(building: Building) -> Sprite:
    while (sprite := advance(building)) is None:
        pass
    return sprite


def advance(building: Building) -> Sprite | None:
    """Take one step. The last one gives the picture."""
    try:
        next(building)
    except StopIteration as end:
        sprite: Sprite = end.value
        return sprite
    return None
