"""Measuring, wrapping and rendering text. There is no markup, so users' text stays text."""

from functools import lru_cache
from typing import NamedTuple

import pygame

from engine.ui import theme
from engine.ui.theme import Face

LEADING = 1.4
ELLIPSIS = "…"


class Style(NamedTuple):
    face: Face
    size: float
    colour: pygame.Color = theme.INK

    @property
    def line(self) -> float:
        return self.size * LEADING

    def coloured(self, colour: pygame.Color) -> "Style":
        return self._replace(colour=colour)


TITLE = Style("title", 34)
HEADING = Style("title", 25)
STRONG = Style("bold", 18)
BODY = Style("regular", 16)
QUIET = Style("regular", 15, theme.DIM)
SMALL = Style("regular", 14, theme.DIM)
RUBRIC = Style("bold", 13, theme.DIM)


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


@lru_cache(maxsize=16384)
def measure(text: str, face: Face, pixels: int) -> int:
    return theme.font(face, pixels).size(printable(text))[0]


@lru_cache(maxsize=512)
def render(text: str, face: Face, pixels: int, colour: tuple[int, ...]) -> pygame.Surface:
    return theme.font(face, pixels).render(printable(text), True, colour)


def _fitting(text: str, face: Face, pixels: int, width: float, ending: str = "") -> int:
    """How many characters fit before the ending."""
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        if measure(text[:middle] + ending, face, pixels) <= width:
            low = middle
        else:
            high = middle - 1
    return low


def elide(text: str, face: Face, pixels: int, width: float) -> str:
    if measure(text, face, pixels) <= width:
        return text
    return text[: _fitting(text, face, pixels, width, ELLIPSIS)].rstrip() + ELLIPSIS


@lru_cache(maxsize=4096)
def wrap(text: str, face: Face, pixels: int, width: float) -> tuple[str, ...]:
    """Break between words, and within any word that is wider than a line, such as a path."""
    lines = []
    for paragraph in text.splitlines():
        line = ""
        for word in paragraph.split():
            joined = f"{line} {word}" if line else word
            if measure(joined, face, pixels) <= width:
                line = joined
                continue
            if line:
                lines.append(line)
            line = word
            while len(line) > 1 and measure(line, face, pixels) > width:
                cut = max(1, _fitting(line, face, pixels, width))
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)
