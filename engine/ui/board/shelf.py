"""A store of pictures that forgets the least recently used once it is full."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import NamedTuple

import pygame


class Sprite(NamedTuple):
    picture: pygame.Surface
    offset: pygame.Vector2
    """From the point that it is drawn at to the picture's top left."""

    @property
    def pixels(self) -> int:
        return self.picture.width * self.picture.height


class Shelf:
    def __init__(self, most_pixels: int) -> None:
        self._room = most_pixels
        self._sprites: OrderedDict[Hashable, Sprite] = OrderedDict()

    def get(self, key: Hashable) -> Sprite | None:
        if (sprite := self._sprites.get(key)) is not None:
            self._sprites.move_to_end(key)
        return sprite

    def put(self, key: Hashable, sprite: Sprite) -> Sprite:
        if (old := self._sprites.pop(key, None)) is not None:
            self._room += old.pixels
        self._sprites[key] = sprite
        self._room -= sprite.pixels
        while self._room < 0:
            self._room += self._sprites.popitem(last=False)[1].pixels
        return sprite
