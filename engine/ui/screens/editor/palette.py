"""The panel of things to put on the table."""

from functools import lru_cache, partial

import pygame
from pygame import FRect

from engine.storage.scenario_draft.stock import sample_of, set_down, stock
from engine.table.geometry import Point
from engine.table.terrain import Feature, Terrain
from engine.ui import theme
from engine.ui.screens.editor.hand import Hand
from engine.ui.screens.editor.scenery import thumbnail
from engine.ui.screens.editor.tools import Tool, terrain_tools, zone_tools
from engine.ui.widgets.buttons import RADIUS, RAISED
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.lettering import RUBRIC, Style

ACROSS, GAP = 3, 6
TILE, PICTURE, ROW = 74, 48, 34
_CAPTION = Style("medium", 12.5)
_NAME = Style("medium", 14)


def draw_palette(canvas: Canvas, hand: Hand, room: FRect, top: float) -> float:
    width = (room.width + GAP) / ACROSS - GAP
    canvas.text("TERRAIN", RUBRIC, FRect(room.left, top, room.width, 30))
    for index, tool in enumerate(terrain_tools()):
        row, column = divmod(index, ACROSS)
        tile = FRect(room.left + column * (width + GAP), top + 32 + row * (TILE + GAP), width, TILE)
        _draw_tile(canvas, hand, tool, tile)
        if canvas.shows(tile):
            area = canvas.pixels(FRect(tile.left + 4, tile.top + 4, width - 8, PICTURE))
            canvas.surface.blit(_picture(index, area.size), area)
        caption = FRect(tile.left + 1, tile.bottom - 22, width - 2, 20)
        canvas.text(tool.title, _CAPTION, caption, "centre")
    top = tile.bottom + 12
    canvas.text("ZONES", RUBRIC, FRect(room.left, top, room.width, 30))
    sides = hand.draft.scenario.sides
    for index, tool in enumerate(zone_tools(hand.draft)):
        tile = FRect(room.left, top + 32 + index * (ROW + GAP), room.width, ROW)
        _draw_tile(canvas, hand, tool, tile)
        colour = theme.ACCENT if tool.is_objective else theme.INK
        if tool.side:
            colour = pygame.Color(sides[hand.draft.scenario.side(tool.side)].colour)
        swatch = FRect(tile.left + 10, tile.centery - 8, 22, 16)
        canvas.box(swatch, colour.lerp(theme.GROUND, 0.65), 3, colour)
        canvas.text(tool.title, _NAME, tile.inflate(-50, 0).move(17, 0))
    return tile.bottom


def _draw_tile(canvas: Canvas, hand: Hand, tool: Tool, tile: FRect) -> None:
    is_held = hand.tool is not None and hand.tool.title == tool.title
    fill = RAISED.lerp("white", 0.05) if canvas.hovers(tile) else theme.CARD
    if is_held:
        fill = fill.lerp(theme.ACCENT, 0.15)
    canvas.box(tile, fill, RADIUS, theme.ACCENT if is_held else None)
    canvas.add(Control(tool.title, tile, partial(hand.take, tool)), tool.tip * (not is_held))


@lru_cache(maxsize=64)
def _picture(index: int, size: tuple[int, int]) -> pygame.Surface:
    """The piece on a table just large enough for it, and over water if it is a crossing."""
    item = stock()[index]
    west, south, east, north = sample_of(item.feature).shape.bounds
    shape = size[0] / size[1]
    width = max(east - west, (north - south) * shape) * (0.7 if "course" in item.feature else 1.15)
    table = Point(width * (1 + 0.3 * item.spans), width * (1 + 0.3 * item.spans) / shape)
    middle = Point(table.x / 2, table.y / 2)
    features = [Feature.model_validate(set_down(item.feature, middle))]
    if item.spans:
        features.insert(0, Feature(kind=Terrain.WATER, at=middle, size=(table.x, 4.5)))
    return thumbnail(tuple(features), table, size)
