"""The table's wooden frame, its inch rulers, and the names of its places."""

from collections.abc import Iterator
from itertools import count, groupby, islice, product
from typing import NamedTuple

import pygame
from pygame import Color

from engine.table.geometry import Inches, Point, Pose
from engine.table.shapes import Shape, rectangle
from engine.table.terrain import Feature, Table, Terrain
from engine.ui import theme
from engine.ui.board import lettering
from engine.ui.board.art.paints import faint
from engine.ui.board.boxes import margins
from engine.ui.board.camera import Camera

FRAME_SHARE = 0.28
"""Of the camera's border."""
FRAME = tuple(map(Color, ("#1d140c", "#5b4026", "#6d4e2e", "#4e361f", "#573c23", "#241810")))
"""Bands of wood, from the outside in."""
RULER_TYPE, PLACE_TYPE = 12, 15
RULER_STEPS = (1, 2, 3, 6, 12, 24, 48)
NUMBER_GAP = 70
"""The least room for each number on a ruler, in pixels."""
WATER_INK = Color("#bfe0ea")
ARROWS = "→↗↑↖←↙↓↘"
LETTER: Inches = 0.85
NAME_HEIGHT: Inches = 1.6
SEARCH_STEP: Inches = 0.8
SPOTS = 60
ROW_COST = 3
"""A name would rather move this many steps east than one south."""


class PlaceName(NamedTuple):
    text: str
    spots: list[Point]
    """Where the middle of its left end may go, best first."""
    ink: Color


def place_names(table: Table) -> list[PlaceName]:
    """Waters and zones, each with clear spots for its name near its north-west corner."""
    solid = table.of(Terrain.BUILDING, Terrain.WALL, Terrain.FENCE, Terrain.WOOD)
    solid += [feature for feature in table.features if feature.look in ("stone", "planks")]
    taken = [feature.shape for feature in solid]
    zones = [zone for zone in table.zones.values() if zone.name]
    places = [(zone.name, zone, theme.INK) for zone in zones]
    for water in table.of(Terrain.WATER, Terrain.RIVER):
        if water.name and all(zone.name != water.name for zone in zones):
            places.append((_arrow(water) + water.name, water, WATER_INK))
    names = []
    for text, place, ink in places:
        shape, spine, width = place.shape, place.spine, LETTER * len(text)
        in_the_way = [other for other in taken if not other.contains(shape)]
        clear = (s for s in _spots(shape, width) if not any(map(s.overlaps, in_the_way)))
        x, y = shape.centre if spine is None else spine.at(spine.length / 2).position
        middle = _name_box(x - width / 2, y + NAME_HEIGHT / 2, width)
        spots = list(islice(clear, SPOTS)) or [middle]
        names.append(PlaceName(text, [Point(s.bounds[0], s.centre.y) for s in spots], ink))
    return names


def _arrow(water: Feature) -> str:
    """A course has its arrows on the water."""
    if water.current is None or water.course is not None:
        return ""
    return f"{ARROWS[round(water.current / 45) % 8]} "


def _name_box(west: Inches, north: Inches, width: Inches) -> Shape:
    return rectangle(Pose(west + width / 2, north, 90), width, NAME_HEIGHT)


def _spots(shape: Shape, width: Inches) -> Iterator[Shape]:
    west, south, east, north = shape.bounds
    columns = range(1, int((east - west - width) / SEARCH_STEP) + 1)
    grid = product(columns, range(int((north - south) / SEARCH_STEP)))
    for column, row in sorted(grid, key=lambda cell: cell[0] + ROW_COST * cell[1]):
        spot = _name_box(west + column * SEARCH_STEP, north - (row + 0.4) * SEARCH_STEP, width)
        if shape.contains(spot):
            yield spot


def draw_names(
    surface: pygame.Surface,
    camera: Camera,
    names: list[PlaceName],
    taken: list[pygame.Rect],
    scale: float,
) -> None:
    """Each at its best spot that nothing covers, or else not at all."""
    taken = list(taken)
    for text, spots, ink in names:
        picture = lettering.capitals(text, lettering.type_size(PLACE_TYPE, scale), tuple(ink))
        areas = (picture.get_rect(midleft=camera.to_screen(spot)) for spot in spots)
        if (area := next((a for a in areas if a.collidelist(taken) < 0), None)) is not None:
            surface.blit(picture, area)
            taken.append(area)


def draw_frame(surface: pygame.Surface, camera: Camera) -> None:
    """All of the viewport but the table itself."""
    view, table, width = surface.get_clip(), camera.table_rect, _frame_width(camera)
    if table.contains(view):
        return
    for area in margins(camera.viewport, table):
        surface.fill(theme.GROUND, area)
    bands = groupby(range(width), lambda ring: round(ring / (width - 1) * (len(FRAME) - 1)))
    outer = table.inflate(2 * width, 2 * width)
    for band, rings in bands:
        inset = 2 * len(list(rings))
        for area in margins(outer, inner := outer.inflate(-inset, -inset)):
            surface.fill(FRAME[band], area.clip(view))
        outer = inner


def draw_rulers(surface: pygame.Surface, camera: Camera, scale: float) -> None:
    """Along the north and west edges, or along the viewport's where those are out of sight."""
    view, table, frame = camera.viewport, camera.table_rect, _frame_width(camera)
    room, size = camera.border - frame, lettering.type_size(RULER_TYPE, scale)
    top = pygame.Rect(view.left, max(view.top, table.top - frame - room), view.width, room)
    left = pygame.Rect(max(view.left, table.left - frame - room), view.top, room, view.height)
    for strip in (top, left):
        if (over := strip.clip(table)).width:
            film = pygame.Surface(over.size, pygame.SRCALPHA)
            film.fill(faint(theme.GROUND, 0.72))
            surface.blit(film, over)
    wide = (step for step in RULER_STEPS if step * camera.pixels_per_inch >= NUMBER_GAP * scale)
    for inches in count(0, next(wide, RULER_STEPS[-1])):
        if inches > max(camera.table.width, camera.table.depth):
            break
        x, y = camera.to_screen(Point(inches, inches))
        number = lettering.plain(str(inches), size, tuple(theme.DIM))
        across = number.get_rect(center=(x, top.centery))
        down = number.get_rect(center=(left.centerx, y))
        if inches <= camera.table.width and left.right <= across.left <= view.right - across.w:
            surface.blit(number, across)
        if inches <= camera.table.depth and top.bottom <= down.centery <= view.bottom - down.h / 2:
            surface.blit(number, down)


def within_rulers(camera: Camera) -> pygame.Rect:
    """The part of the viewport where a label hides no ruler."""
    view, frame = camera.viewport, _frame_width(camera)
    room = camera.border - frame
    framed = camera.table_rect.inflate(2 * frame, 2 * frame)
    left, top = max(view.left + room, framed.left), max(view.top + room, framed.top)
    return pygame.Rect(left, top, view.right - left, view.bottom - top)


def table_in_view(camera: Camera) -> pygame.Rect:
    """Where a name hides neither a ruler nor the frame."""
    return within_rulers(camera).clip(camera.table_rect)


def _frame_width(camera: Camera) -> int:
    return round(camera.border * FRAME_SHARE)
