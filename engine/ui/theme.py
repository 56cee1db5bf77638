"""The palette and type that every screen shares."""

from functools import cache
from typing import Literal, NamedTuple

import pygame

from assets import ASSETS
from engine.core.marks import Tone
from engine.storage.settings import PaletteName

INK = pygame.Color("#ece6d8")
DIM = pygame.Color("#9aa5b1")
GROUND = pygame.Color("#14181d")
PANEL = pygame.Color("#1c2229")
CARD = pygame.Color("#262e37")
ACCENT = pygame.Color("#e3b455")


class Palette(NamedTuple):
    legal: str
    illegal: str
    light: tuple[str, ...] = ()
    """For the side on light bases, and then for its other kinds in a crowd. None keeps its own."""
    dark: tuple[str, ...] = ()


PALETTES: dict[PaletteName, Palette] = {
    "standard": Palette("#7fd6a4", "#ff8a6b"),
    "red-green": Palette(
        "#6cbcff",
        "#f6656f",
        ("#2468d8", "#7fb4ff", "#152f6e", "#5f8194"),
        ("#ec7414", "#fff0a8", "#7d3c12", "#d9a8a0"),
    ),
    "blue-yellow": Palette(
        "#4fe0d8",
        "#ff5a52",
        ("#087f8c", "#52cfd8", "#0b3f4a", "#66788c"),
        ("#f0384a", "#ffc2c8", "#9c1626", "#d98a70"),
    ),
}
_palette = PALETTES["standard"]
LEGAL = pygame.Color(_palette.legal)
ILLEGAL = pygame.Color(_palette.illegal)
"""These two change in place with the palette, so a cache must have their values in its key."""
TONES: dict[Tone, pygame.Color] = {
    "legal": LEGAL,
    "illegal": ILLEGAL,
    "accent": ACCENT,
    "plain": INK,
}

Face = Literal["regular", "medium", "bold", "title"]
_FONT_FILES: dict[Face, str] = {
    "regular": "Inter-Regular.otf",
    "medium": "Inter-Medium.otf",
    "bold": "Inter-SemiBold.otf",
    "title": "Vollkorn-SemiBold.ttf",
}


def use_palette(name: PaletteName) -> None:
    global _palette
    _palette = PALETTES[name]
    LEGAL.update(_palette.legal)
    ILLEGAL.update(_palette.illegal)


def palette() -> Palette:
    return _palette


def dyes(shade: Literal["light", "dark"]) -> tuple[str, ...]:
    """What a side wears in place of its own colours, if anything. The sides differ in shade."""
    return _palette.light if shade == "light" else _palette.dark


@cache
def font(face: Face, pixels: int) -> pygame.Font:
    return pygame.Font(ASSETS / "fonts" / _FONT_FILES[face], pixels)
