"""Night, and the glow of a ring that stays on the table."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Rect

from engine.core.marks import Ring
from engine.table.geometry import Inches
from engine.ui import theme
from engine.ui.board.art.paints import lighter
from engine.ui.board.camera import Camera

NIGHT_SKY = Color(2, 6, 26)
"""Added to the ground, so that even grass turns blue."""
MOONLIGHT = Color(88, 102, 150)
"""The ground is multiplied by it. Models are not, so that they can still be told apart."""
COARSE = 4
"""A glow is worked out once in so many pixels."""
STEPS = 200
"""Shades to the inch."""
HAZE, HEART, RIM = 0.07, 0.3, 0.3
"""Its brightness everywhere, and what is added at the middle and at the edge."""
HEART_FADES: Inches = 2.2
RIM_FADES: Inches = 0.55
SPILL: Inches = 0.12
"""How fast it fades outside the edge."""
EDGE = 1.6
"""Pixels, at an interface scale of 1."""


def darken(surface: pygame.Surface) -> None:
    surface.fill(MOONLIGHT, surface.get_clip(), special_flags=pygame.BLEND_RGB_MULT)
    surface.fill(NIGHT_SKY, surface.get_clip(), special_flags=pygame.BLEND_RGB_ADD)


def draw_glow(surface: pygame.Surface, camera: Camera, ring: Ring, scale: float) -> None:
    zoom, (x, y) = camera.pixels_per_inch, round(camera.to_screen(ring.centre))
    reach = (ring.radius + 5 * SPILL) * zoom
    area = Rect(x - reach, y - reach, 2 * reach, 2 * reach).clip(surface.get_clip())
    if area.width and area.height:
        light = _light(tuple(area.move(-x, -y)), zoom, ring.radius, tuple(theme.TONES[ring.tone]))
        surface.blit(light, area, special_flags=pygame.BLEND_RGB_ADD)
        colour, width = lighter(theme.TONES[ring.tone], 0.55), max(1, round(EDGE * scale))
        pygame.draw.aacircle(surface, colour, (x, y), ring.radius * zoom, width)


@lru_cache(maxsize=4)
def _light(
    area: tuple[int, ...], zoom: float, radius: Inches, colour: tuple[int, ...]
) -> pygame.Surface:
    """`area` is in pixels from the ring's middle."""
    left, top, width, height = area
    xs = np.linspace(left, left + width, width // COARSE + 2, dtype=np.float32)
    ys = np.linspace(top, top + height, height // COARSE + 2, dtype=np.float32)
    steps = np.sqrt((xs**2)[:, None] + (ys**2)[None, :]) * np.float32(STEPS / zoom)
    small = pygame.Surface(steps.shape, depth=32)
    pygame.surfarray.blit_array(small, _shades(radius, colour).take(steps.astype(int), mode="clip"))
    return pygame.transform.smoothscale(small, (width, height))


@lru_cache(maxsize=16)
def _shades(radius: Inches, colour: tuple[int, ...]) -> NDArray[np.uint32]:
    """As pixels, at each step from the middle."""
    away = np.arange(0, radius + 8 * SPILL, 1 / STEPS)
    inside, outside = np.maximum(radius - away, 0), np.maximum(away - radius, 0)
    bright = HAZE + HEART * np.exp(-away / HEART_FADES) + RIM * np.exp(-inside / RIM_FADES)
    bright *= np.exp(-outside / SPILL)
    colours = (bright[:, None] * colour[:3]).astype(np.uint8)
    shades = pygame.surfarray.map_array(pygame.Surface((1, 1), depth=32), colours)
    return shades.astype(np.uint32)
