"""The painted island, which is stretched while the window is being resized."""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Color, FRect, Vector2

from engine.campaigns.map.hexes import BOARD
from engine.campaigns.map.island import Island
from engine.ui import theme
from engine.ui.screens.campaigns.map.art.land import island_picture
from engine.ui.screens.campaigns.map.chart import Chart
from engine.ui.screens.campaigns.map.marks import beside
from engine.ui.widgets import lettering
from engine.ui.widgets.canvas import Canvas

NAME_SIZE, SMALLEST_NAME = 0.2, 10
NAME_AT = -0.3, 0.64
"""From the middle of a hex."""
HALO = Color("#435230")
SETTLING = 0.25
"""Seconds at one size, after which the island is painted for it."""


class Likeness(NamedTuple):
    """All that a painting depends on."""

    island: Island
    size: tuple[int, int]
    zoom: float


@lru_cache(maxsize=2)
def painting_of(likeness: Likeness) -> pygame.Surface:
    picture = island_picture(*likeness)
    chart = Chart(FRect(0, 0, *likeness.size), 1)
    pixels = max(SMALLEST_NAME, round(NAME_SIZE * likeness.zoom))
    halo = [(HALO, Vector2(max(1, pixels / 14), 0).rotate(turn)) for turn in range(0, 360, 45)]
    for place in BOARD:
        at = Vector2([round(part) for part in chart.pixel(beside(place, NAME_AT))])
        for colour, (x, y) in (*halo, (theme.INK, Vector2())):
            name = lettering.render(str(place), "medium", pixels, tuple(colour))
            picture.blit(name, name.get_rect(center=(at.x + round(x), at.y + round(y))))
    return picture


class Ground:
    def __init__(self) -> None:
        self._painted: Likeness | None = None
        self._wanted: Likeness | None = None
        self._wait = 0.0

    def tick(self, seconds: float) -> bool:
        """Returns whether there is something new to draw."""
        self._wait -= seconds
        if is_due := self._wanted != self._painted and self._wait <= 0:
            self._painted = self._wanted
        return is_due

    def draw(self, canvas: Canvas, chart: Chart, island: Island) -> None:
        area = canvas.pixels(chart.rect)
        if (wanted := Likeness(island, area.size, chart.zoom)) != self._wanted:
            self._wanted, self._wait = wanted, SETTLING
        if self._painted is None or self._painted.island != island:
            self._painted = wanted
        picture = painting_of(self._painted)
        if self._painted != wanted:
            canvas.surface.fill(picture.get_at((0, 0)), area)
            picture = pygame.transform.scale_by(picture, wanted.zoom / self._painted.zoom)
        canvas.surface.blit(picture, picture.get_rect(center=area.center))
