"""Pictures of words: pills, spaced capitals and outlined numbers."""

from functools import lru_cache

import pygame
from pygame import Color

from engine.ui import theme

Rgb = tuple[int, ...]
"""A colour that can be a cache's key."""

SUPERSAMPLE = 3
SMALLEST_TYPE = 11


def type_size(pixels: float, scale: float) -> int:
    return max(SMALLEST_TYPE, round(pixels * scale))


@lru_cache(maxsize=512)
def pill(text: str, size: int, ink: Rgb, fill: Rgb, edge: Rgb, widest: int) -> pygame.Surface:
    """Text that is too wide runs on to further lines."""
    font, pad = theme.font("bold", size), round(size * 0.6)
    wrap = max(4 * size, widest - 2 * pad) if font.size(text)[0] > widest - 2 * pad else 0
    words = font.render(text, True, ink, wraplength=wrap)
    area = words.get_rect().inflate(2 * pad, 2 * round(size * 0.14))
    large = pygame.Surface((area.w * SUPERSAMPLE, area.h * SUPERSAMPLE), pygame.SRCALPHA)
    large.fill((*edge[:3], 0))
    radius, rim = round(size * 0.8 * SUPERSAMPLE), round(size / 10 * SUPERSAMPLE)
    pygame.draw.rect(large, edge, large.get_rect(), border_radius=radius)
    inner = large.get_rect().inflate(-2 * rim, -2 * rim)
    pygame.draw.rect(large, fill, inner, border_radius=radius - rim)
    picture = pygame.transform.smoothscale(large, area.size)
    picture.blit(words, words.get_rect(center=picture.get_rect().center))
    return picture


@lru_cache(maxsize=256)
def plain(text: str, size: int, ink: Rgb) -> pygame.Surface:
    return theme.font("medium", size).render(text, True, ink)


@lru_cache(maxsize=64)
def capitals(text: str, size: int, ink: Rgb) -> pygame.Surface:
    """Spaced out and shadowed, like a name on a map."""
    font, spacing = theme.font("bold", size), round(size * 0.16)
    letters = text.upper()
    width = sum(font.size(letter)[0] + spacing for letter in letters)
    picture = pygame.Surface((width + 1, font.get_height() + 2), pygame.SRCALPHA)
    for colour, drop in ((theme.GROUND, 1), (Color(ink), 0)):
        x = drop
        for letter in letters:
            picture.blit(font.render(letter, True, colour), (x, drop))
            x += font.size(letter)[0] + spacing
    return picture


@lru_cache(maxsize=64)
def outlined(text: str, size: int, ink: Rgb) -> pygame.Surface:
    font, rim = theme.font("bold", size), max(1, size // 9)
    edge = font.render(text, True, theme.GROUND)
    picture = pygame.Surface(edge.get_rect().inflate(2 * rim, 2 * rim).size, pygame.SRCALPHA)
    picture.blits([(edge, (x * rim, y * rim)) for x in range(3) for y in range(3)])
    picture.blit(font.render(text, True, ink), (rim, rim))
    return picture
