"""Each team's banners and camps. Order is pale and pointed; Disorder is dark and ragged."""

from functools import cache, lru_cache
from typing import NamedTuple

import pygame
from pygame import Color

from engine.campaigns.map.state import Team
from engine.ui import theme
from engine.ui.board.art.outlines import arc, box, disc, grown, oval, pair, rod, star, symmetric
from engine.ui.board.art.paints import BONE, FIRE, GOLD, INK, SHADOW, WOOD, darker, faint, lighter
from engine.ui.board.art.sketch import Sketch
from engine.ui.widgets import lettering

SUPERSAMPLING = 3
BANNER_SPAN = 1.4
"""The side of the square that holds a banner, whose cloth is in the middle."""
CAMP_SPAN = 1.6
LETTER_SIZE, LETTERS_WIDTH = 0.37, 0.52
MOST_STARS = 3
TRODDEN, ASH = Color("#a8946a"), Color("#3a3630")


class Livery(NamedTuple):
    cloth: Color
    trim: Color
    letters: Color
    bright: Color
    """For words and lines on a dark ground."""


LIVERIES = {
    Team.ORDER: Livery(Color("#f5efdc"), Color("#2f66b0"), Color("#17335e"), Color("#a9cdfb")),
    Team.DISORDER: Livery(Color("#2b1216"), Color("#d9482b"), Color("#ffe9d6"), Color("#f0714f")),
}
_CLOTHS = {
    Team.ORDER: symmetric((0.32, 0.3), (0.32, -0.2), (0.2, -0.33), (0, -0.43)),
    Team.DISORDER: symmetric((0.32, 0.3), (0.33, -0.45), (0.16, -0.26), (0, -0.47)),
}


def picture_from(sketch: Sketch, span: float, zoom: float) -> pygame.Surface:
    """A smooth square picture, with the sketch's origin in its middle."""
    side = max(2, round(span * zoom))
    large = pygame.Surface((side * SUPERSAMPLING,) * 2, pygame.SRCALPHA)
    sketch.paint(large, -span / 2, span / 2, large.width / span)
    return pygame.transform.smoothscale(large, (side, side))


@cache
def _banner(team: Team, stars: int, is_lit: bool) -> Sketch:
    sketch, livery, cloth = Sketch(0.022), LIVERIES[team], _CLOTHS[team]
    sketch.flat(SHADOW, oval(0.07, -0.6, 0.27, 0.07))
    if is_lit:
        sketch.flat(faint(GOLD, 0.4), *grown(cloth, 0.17))
        sketch.flat(lighter(GOLD, 0.25), *grown(cloth, 0.085))
    sketch.inked(WOOD, box(-0.025, -0.6, 0.025, 0.4))
    sketch.inked(livery.trim, cloth)
    sketch.flat(livery.cloth, *grown(cloth, -0.05))
    if team is Team.ORDER:
        sketch.inked(GOLD, rod(0.05, (-0.35, 0.31), (0.35, 0.31)), disc(0, 0.44, 0.075))
    else:
        sketch.inked(BONE, *pair([(0.02, 0.33), (0.17, 0.39), (0.2, 0.56), (0.1, 0.45), (0, 0.42)]))
        sketch.inked(darker(WOOD, 0.4), rod(0.05, (-0.35, 0.31), (0.35, 0.31)))
    for index in range(stars):
        sketch.inked(GOLD, star(0.2 * (index - (stars - 1) / 2), -0.28, 0.105, 0.05, 5))
    return sketch


@lru_cache(maxsize=256)
def banner_picture(
    team: Team, letters: str, zoom: int, honours: int = 0, is_lit: bool = False
) -> pygame.Surface:
    """`zoom` is in pixels to the side of a hex."""
    picture = picture_from(_banner(team, min(honours, MOST_STARS), is_lit), BANNER_SPAN, zoom)
    size = max(1, round(LETTER_SIZE * zoom))
    while size > 1 and lettering.measure(letters, "bold", size) > LETTERS_WIDTH * zoom:
        size -= 1
    words = lettering.render(letters, "bold", size, tuple(LIVERIES[team].letters))
    baseline = picture.height / 2 - 0.03 * zoom + 0.36 * size
    top = baseline - theme.font("bold", size).get_ascent()
    picture.blit(words, (round((picture.width - words.width) / 2), round(top)))
    return picture


def _tent(team: Team | None) -> Sketch:
    tent = Sketch(0.03)
    cloth, trim = (Color("#c9b78f"), WOOD) if team is None else LIVERIES[team][:2]
    if team is Team.DISORDER:
        tent.inked(BONE, *pair(rod(0.05, (-0.05, 0.7), (0.2, 1.1))))
        tent.inked(lighter(cloth, 0.12), symmetric((0, 0.85), (0.22, 0.4), (0.56, 0)))
        tent.flat(cloth, [(0, 0.85), (0.22, 0.4), (0.56, 0), (0.05, 0)])
        tent.flat(trim, symmetric((0.16, 0.52), (0.22, 0.4), (0.11, 0.46), (0, 0.36)))
        tent.flat(trim, symmetric((0, 0.3), (0.14, 0)))
        return tent
    tent.inked(trim, [(0, 0.8), (0, 1.12), (0.32, 1.02), (0.03, 0.94)])
    tent.inked(cloth, symmetric((0.42, 0.42), (0.48, 0)))
    tent.flat(darker(cloth, 0.2), [(0.2, 0.42), (0.42, 0.42), (0.48, 0), (0.24, 0)])
    tent.inked(trim, symmetric((0, 0.86), (0.2, 0.6), (0.5, 0.42)))
    tent.flat(cloth, symmetric((0, 0.86), (0.15, 0.42)))
    tent.flat(darker(trim, 0.6), symmetric((0, 0.34), (0.12, 0)))
    return tent


def _camp(team: Team | None) -> Sketch:
    camp, tent = Sketch(0.012), _tent(team)
    camp.flat(faint(TRODDEN, 0.45), oval(0, -0.1, 0.74, 0.42))
    camp.flat(TRODDEN, oval(0, -0.1, 0.64, 0.34))
    for x, y, size in ((-0.38, -0.1, 0.46), (0.38, -0.1, 0.46), (0, -0.2, 0.68)):
        camp.flat(SHADOW, oval(x + 0.06, y, 0.58 * size, 0.14 * size))
        camp.add(tent, x, y, size=size)
    for step in (-6, -5, -4, -3, -2, 2, 3, 4, 5, 6):
        x, y = step * 0.105, -0.46 + 0.0062 * step**2
        stake = [(x - 0.04, y), (x + 0.04, y), (x + 0.04, y + 0.12), (x, y + 0.19)]
        camp.inked(WOOD, [*stake, (x - 0.04, y + 0.12)])
    return camp


def _ashes(team: Team) -> Sketch:
    ashes = Sketch(0.012)
    ashes.flat(faint(ASH, 0.45), oval(0, -0.15, 0.68, 0.36))
    ashes.flat(ASH, oval(0, -0.15, 0.52, 0.25))
    for x, y in ((-0.27, -0.15), (0.03, -0.26), (0.28, -0.12)):
        ashes.flat(INK, rod(0.04, (x - 0.14, y), (x + 0.04, y + 0.3)))
        ashes.flat(INK, rod(0.04, (x + 0.13, y), (x, y + 0.2)))
        ashes.flat(FIRE, [(x - 0.05, y), (x + 0.06, y), (x + 0.02, y + 0.13)])
    ashes.inked(LIVERIES[team].trim, [(-0.42, -0.3), (-0.18, -0.28), (-0.26, -0.35), (-0.2, -0.4)])
    for puff in range(4):
        smoke = disc(0.02 + 0.035 * puff**2, 0.12 + 0.13 * puff, 0.09 + 0.025 * puff)
        ashes.flat(faint(Color("#55524e"), 0.65 - 0.13 * puff), smoke)
    return ashes


@lru_cache(maxsize=32)
def camp_picture(team: Team | None, zoom: int, is_burnt: bool = False) -> pygame.Surface:
    """With no team, a site that is yet to be picked."""
    return picture_from(_ashes(team) if team and is_burnt else _camp(team), CAMP_SPAN, zoom)


@lru_cache(maxsize=8)
def boat_picture(zoom: int) -> pygame.Surface:
    boat = Sketch()
    boat.flat(faint(BONE, 0.3), arc(0, 0.75, 0.95, 235, 305, 0.07))
    hull = symmetric((0.26, 0.03), (0.44, 0.17), (0.38, -0.03), (0.24, -0.14))
    boat.inked(WOOD, hull)
    boat.flat(darker(WOOD, 0.3), symmetric((0.37, -0.04), (0.24, -0.14)))
    return picture_from(boat, BANNER_SPAN, zoom)


@lru_cache(maxsize=16)
def swords_picture(zoom: int, is_fought: bool = False) -> pygame.Surface:
    """The mark of a battle."""
    mark, sword = Sketch(0.04), Sketch()
    steel = theme.DIM if is_fought else INK
    mark.inked(theme.CARD if is_fought else theme.ACCENT, disc(0, 0, 0.45))
    sword.flat(steel, symmetric((0, 0.38), (0.05, 0.28), (0.04, -0.34)))
    sword.flat(steel, box(-0.12, -0.21, 0.12, -0.14))
    for turn in (-42, 42):
        mark.add(sword, turn=turn)
    return picture_from(mark, 1, zoom)
