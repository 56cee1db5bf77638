"""A territory as an emblem, and as a card."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import pygame
from pygame import FRect

from engine.campaigns.terms import CAMPAIGN_DATA, plain
from engine.campaigns.territory.chart import Land
from engine.campaigns.territory.state import Territory
from engine.ui import theme
from engine.ui.widgets.buttons import EDGE, RADIUS, RAISED, flow
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import SMALL, Style

EMBLEMS = CAMPAIGN_DATA / "territory" / "emblems"
LIKE = {"relic": "sacred-relic", "spies": "spy-ring", "land": "land"}
"""For a territory of another chart, whose name has no emblem."""
NARROWEST_CARD, CARD_HEIGHT, CARD_GAP = 250, 84, 8
EMBLEM = 64
_NAME = Style("title", 19)
_EFFECT = SMALL._replace(size=13.5)
_MARK = Style("bold", 11, theme.GROUND)


@cache
def _emblem_files() -> dict[str, Path]:
    return {path.stem: path for path in EMBLEMS.glob("*.svg")}


def emblem_of(land: Land, pixels: int) -> pygame.Surface:
    files, name = _emblem_files(), re.sub(r"\W+", "-", plain(land.name).replace("'", ""))
    return _drawn(files.get(name, files[LIKE[land.kind]]), pixels)


@lru_cache(maxsize=128)
def _drawn(file: Path, pixels: int) -> pygame.Surface:
    large = pygame.image.load_sized_svg(file, (2 * pixels, 2 * pixels))
    return pygame.transform.smoothscale(large, (pixels, pixels))


def draw_emblem(canvas: Canvas, rect: FRect, territory: Territory) -> None:
    """The Capital's has a gold frame."""
    if canvas.shows(rect):
        if territory.is_capital:
            canvas.box(rect.inflate(5, 5), theme.ACCENT, rect.width / 8 + 2)
        canvas.picture(emblem_of(territory.land, round(rect.width * canvas.scale)), rect.center)


def draw_territory(canvas: Canvas, rect: FRect, territory: Territory, mark: str = "") -> None:
    mark = mark or "Capital" * territory.is_capital
    canvas.box(rect, RAISED, RADIUS, theme.ACCENT if territory.is_capital else EDGE)
    emblem = FRect(rect.left + 10, rect.centery - EMBLEM / 2, EMBLEM, EMBLEM)
    canvas.picture(emblem_of(territory.land, round(EMBLEM * canvas.scale)), emblem.center)
    line = FRect(emblem.right + 12, rect.top + 10, rect.right - emblem.right - 22, 24)
    canvas.text(territory.name, _NAME, line)
    effect = f"{territory.effect[:1].upper()}{territory.effect[1:]}"
    canvas.paragraph(effect, _EFFECT, (line.left, line.bottom + 2), line.width, 2)
    if mark:
        band = FRect(emblem.left, emblem.bottom - 16, EMBLEM, 16)
        canvas.box(band, theme.ACCENT if territory.is_capital else theme.INK, 5)
        canvas.text(mark.upper(), _MARK, band, "centre")


def draw_territories(
    column: Column, territories: Sequence[Territory], marks: Sequence[str] = (), fills: bool = False
) -> None:
    """With `fills`, a few cards stretch across the whole column."""
    abreast = max(1, int((column.width + CARD_GAP) // (NARROWEST_CARD + CARD_GAP)))
    abreast = min(abreast, len(territories)) if fills else abreast
    width = (column.width + CARD_GAP) / abreast - CARD_GAP
    at, widths = (column.left, column.top), [width] * len(territories)
    for index, rect in enumerate(flow(widths, at, column.width + 1, CARD_HEIGHT, CARD_GAP)):
        draw_territory(column.canvas, rect, territories[index], marks[index] if marks else "")
        column.top = rect.bottom + CARD_GAP


def in_order(territories: Sequence[Territory]) -> list[Territory]:
    """The Capital, then as on the chart."""
    return sorted(territories, key=lambda each: (not each.is_capital, each.land.rolls))
