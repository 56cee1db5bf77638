"""The palette and type that every screen shares."""

from functools import cache
from typing import Literal

import pygame

from assets import ASSETS
from engine.core.marks import Tone

INK = pygame.Color("#ece6d8")
DIM = pygame.Color("#9aa5b1")
GROUND = pygame.Color("#14181d")
PANEL = pygame.Color("#1c2229")
CARD = pygame.Color("#262e37")
ACCENT = pygame.Color("#e3b455")
LEGAL = pygame.Color("#7fd6a4")
ILLEGAL = pygame.Color("#ff8a6b")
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


@cache
def font(face: Face, pixels: int) -> pygame.Font:
    return pygame.Font(ASSETS / "fonts" / _FONT_FILES[face], pixels)
