"""What is drawn over the island: camps, reach, marches, battles and captions."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from random import Random

import pygame
from pygame import Color, FRect, Vector2

from engine.campaigns.map.hexes import BOARD, Hex, Point
from engine.campaigns.map.picture import Picture
from engine.campaigns.map.reach import Route
from engine.campaigns.map.state import War
from engine.ui import theme
from engine.ui.board.art.outlines import disc, grown, placed, rod
from engine.ui.board.art.paints import INK, darker, faint
from engine.ui.board.art.sketch import Sketch
from engine.ui.screens.campaigns.map.art.heraldry import (
    LIVERIES,
    camp_picture,
    picture_from,
    swords_picture,
)
from engine.ui.screens.campaigns.map.art.landmarks import ruin
from engine.ui.screens.campaigns.map.chart import Chart
from engine.ui.widgets import lettering
from engine.ui.widgets.buttons import RADIUS
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import Style

HEX_SPAN = 2.1
COST_AT, CLASH_AT, CAMP_AT = (0.3, -0.6), (-0.1, -0.74), (0, -0.08)
"""From the middle of a hex."""
TOKEN_AT, TOKEN_STEP, TOKEN_RADIUS = (0, 0.8), 0.56, 0.27
TOKEN_SIZE, RUIN_SPAN = 0.4, 1.6
"""Of the picture on a token, beside the real thing."""
MOSS = Color("#5d7a3c")
STRIDE = 0.2
SHADE = 85
"""Out of 255."""
CAPTION, CAPTION_WIDTH = Style("bold", 15, theme.GROUND), 400
Rgba = tuple[int, ...]


def beside(place: Hex, offset: Point) -> Point:
    return place.centre[0] + offset[0], place.centre[1] + offset[1]


def draw_camps(canvas: Canvas, chart: Chart, picture: Picture) -> None:
    zoom = round(chart.zoom)
    for tile in picture.tiles:
        if tile.camp or tile.burnt or tile.is_camp_site:
            camp = camp_picture(tile.camp or tile.burnt, zoom, tile.burnt is not None)
            canvas.picture(camp, chart.spot(beside(tile.hex, CAMP_AT)))


@lru_cache(maxsize=2)
def _small_ruin(zoom: int) -> pygame.Surface:
    sketch = Sketch()
    sketch.add(ruin(Random(0), 0), 0, -0.2)
    return picture_from(sketch, RUIN_SPAN, zoom)


def draw_tokens(canvas: Canvas, chart: Chart, war: War) -> None:
    """In front of each crowd of banners, a small picture of any camp or ruin that it hides."""
    zoom, crowds = round(TOKEN_SIZE * chart.zoom), Counter(b.hex for b in war.banners.values())
    for place in (place for place in BOARD if crowds[place] > 1):
        hidden = [camp_picture(war.camps[place], zoom, False)] if place in war.camps else []
        hidden += [_small_ruin(zoom)] if place in war.island.ruins else []
        for index, picture in enumerate(hidden):
            across = TOKEN_AT[0] + (index - (len(hidden) - 1) / 2) * TOKEN_STEP
            spot = chart.spot(beside(place, (across, TOKEN_AT[1])))
            canvas.picture(_dot(tuple(MOSS), round(chart.zoom), TOKEN_RADIUS), spot)
            canvas.picture(picture, spot)


@lru_cache(maxsize=16)
def _tint(colour: Rgba, zoom: int, is_bold: bool) -> pygame.Surface:
    x, y = BOARD[0].centre
    rim = grown(placed(BOARD[0].corners, -x, -y), -0.05)[0]
    edge = Sketch()
    edge.flat(
        darker(Color(colour), 0.65),
        *(rod(0.11 if is_bold else 0.065, *side) for side in pairwise(rim)),
    )
    edge.flat(Color(colour), *(rod(0.075 if is_bold else 0.035, *side) for side in pairwise(rim)))
    wash = Sketch()
    wash.flat(Color(colour), rim)
    picture = picture_from(wash, HEX_SPAN, zoom)
    picture.fill((255, 255, 255, 95 if is_bold else 50), special_flags=pygame.BLEND_RGBA_MULT)
    picture.blit(picture_from(edge, HEX_SPAN, zoom))
    return picture


@lru_cache(maxsize=2)
def _shade(zoom: int) -> pygame.Surface:
    (x, y), shade = BOARD[0].centre, Sketch()
    shade.flat(theme.GROUND, placed(BOARD[0].corners, -x, -y))
    picture = picture_from(shade, HEX_SPAN, zoom)
    picture.set_alpha(SHADE)
    return picture


def shade_all_but(canvas: Canvas, chart: Chart, places: Collection[Hex | None]) -> None:
    for place in (place for place in BOARD if place not in places):
        canvas.picture(_shade(round(chart.zoom)), chart.spot(place.centre))


def light_hex(canvas: Canvas, chart: Chart, place: Hex, colour: Color, is_bold: bool) -> None:
    canvas.picture(_tint(tuple(colour), round(chart.zoom), is_bold), chart.spot(place.centre))


def colour_for(route: Route) -> Color:
    return theme.ACCENT if route.enemies or route.burns else theme.LEGAL


@lru_cache(maxsize=16)
def _dot(colour: Rgba, zoom: int, radius: float) -> pygame.Surface:
    dot = Sketch()
    dot.flat(faint(INK, 0.8), disc(0, 0, radius + 0.025))
    dot.flat(Color(colour), disc(0, 0, radius))
    return picture_from(dot, 2 * radius + 0.1, zoom)


def draw_costs(canvas: Canvas, chart: Chart, reach: Mapping[Hex, Route]) -> None:
    """And crossed swords wherever a move would bring a battle."""
    zoom, size = round(chart.zoom), round(0.27 * chart.zoom)
    for place, route in reach.items():
        if route.cost:
            spot = chart.spot(beside(place, COST_AT))
            canvas.picture(_dot(tuple(colour_for(route)), zoom, 0.17), spot)
            canvas.picture(lettering.render(str(route.cost), "bold", size, tuple(INK)), spot)
        if route.enemies:
            draw_swords(canvas, chart, place)


def draw_swords(canvas: Canvas, chart: Chart, place: Hex, is_fought: bool = False) -> None:
    swords = swords_picture(round(0.46 * chart.zoom), is_fought)
    canvas.picture(swords, chart.spot(beside(place, CLASH_AT)))


def draw_trail(canvas: Canvas, chart: Chart, points: Sequence[Point], colour: Color) -> None:
    zoom = round(chart.zoom)
    for start, end in pairwise(map(Vector2, points)):
        strides = round(start.distance_to(end) / STRIDE)
        for stride in range(strides):
            x, y = start.lerp(end, stride / strides)
            canvas.picture(_dot(tuple(colour), zoom, 0.04), chart.spot((x, y)))
    canvas.picture(_dot(tuple(colour), zoom, 0.09), chart.spot(points[0]))


def draw_marches(canvas: Canvas, chart: Chart, picture: Picture) -> None:
    for team, points in picture.trails:
        draw_trail(canvas, chart, points, LIVERIES[team].bright)


def draw_clashes(canvas: Canvas, chart: Chart, picture: Picture) -> None:
    for clash in sorted(picture.clashes, key=lambda clash: not clash.is_fought):
        draw_swords(canvas, chart, clash.hex, clash.is_fought)


def draw_caption(canvas: Canvas, chart: Chart, text: str, at: Point, colour: Color) -> None:
    """Above a hex or, at the top of the chart, below it."""
    lines = canvas.wrap(text, CAPTION, CAPTION_WIDTH)
    width = max(canvas.width(line, CAPTION) for line in lines)
    rect, (x, y) = FRect(0, 0, width + 24, len(lines) * CAPTION.line + 10), chart.spot(at)
    rect.midbottom = x, y - 1.1 * chart.side
    if rect.top < chart.rect.top:
        rect.top = y + chart.side
    rect.clamp_ip(chart.rect.inflate(-12, -12))
    canvas.box(rect, colour, RADIUS, theme.GROUND)
    canvas.paragraph(text, CAPTION, (rect.left + 12, rect.top + 5), CAPTION_WIDTH)
