"""The picture behind the menu: a table some way into a game, fading into the dark."""

from functools import lru_cache

import pygame

from assets import ASSETS
from engine.ui import theme

PICTURE = ASSETS / "backdrop.jpg"
SHADE = (255, 250, 225, 150, 95, 70, 70, 90)
"""How dark the picture is, out of 255, from left to right."""


@lru_cache(maxsize=1)
def backdrop(size: tuple[int, int]) -> pygame.Surface:
    whole = pygame.image.load(PICTURE)
    middle = whole.subsurface(pygame.Rect((0, 0), size).fit(whole.get_rect()))
    picture = pygame.Surface(size, depth=32)
    picture.blit(pygame.transform.smoothscale(middle, size))
    shade = pygame.Surface((len(SHADE), 2), pygame.SRCALPHA)
    for x, alpha in enumerate(SHADE):
        shade.fill((theme.GROUND.r, theme.GROUND.g, theme.GROUND.b, alpha), (x, 0, 1, 2))
    picture.blit(pygame.transform.smoothscale(shade, size))
    return picture
