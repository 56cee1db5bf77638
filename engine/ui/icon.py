"""The game's emblem, for the window and the executable."""

import pygame

from assets import ASSETS


def icon(pixels: int) -> pygame.Surface:
    return pygame.image.load_sized_svg(ASSETS / "icon.svg", (pixels, pixels))
