"""The arrow that shows what a tip is about, and the trail of a drag."""

from collections.abc import Mapping
from functools import lru_cache

import pygame
from pygame import FRect, Vector2

from engine.core.coaching import Part, Tip
from engine.core.units import Unit
from engine.table.geometry import Point
from engine.ui import theme
from engine.ui.board.camera import Camera
from engine.ui.play.layout import Layout
from engine.ui.widgets.canvas import SUPERSAMPLING, Canvas

ARROW = 58
SPOT = 30
CLEARANCE = 5
CORNER = 12
DOT, DOT_PITCH = 6, 14
"""All in layout units."""
_ARROW_OUTLINE = ((0, 0), (-0.48, 0.4), (-0.48, 0.17), (-1, 0.17))
"""Half of one that points east, from its tip."""
_TOOLS: dict[str, Part] = {"Undo": "undo", "Hint": "hint"}


def parts_beside(canvas: Canvas, layout: Layout, log: FRect) -> dict[Part, FRect]:
    """Where the side panel's parts and the buttons were drawn in this frame."""
    parts: dict[Part, FRect] = {"log": log}
    if (height := log.top - layout.panel.top - 4 * CLEARANCE) > SPOT:
        parts["card"] = FRect(log.left, layout.panel.top + 2 * CLEARANCE, log.width, height)
    for control in canvas.controls:
        if control.key == pygame.K_RETURN:
            parts["main button"] = control.rect
        elif control.label in _TOOLS:
            parts[_TOOLS[control.label]] = control.rect
    return parts


def draw_pointers(
    canvas: Canvas, tip: Tip, camera: Camera, layout: Layout, parts: Mapping[Part, FRect]
) -> None:
    if isinstance(tip.at, Unit | Point):
        with canvas.within(layout.table):
            _draw_on_the_table(canvas, camera, layout.table, tip.at, tip.to)
    elif tip.at is not None and tip.at in parts:
        rect = parts[tip.at].inflate(2 * CLEARANCE, 2 * CLEARANCE)
        _outline(canvas, rect, CORNER)
        _point_at(canvas, rect, _approach(rect, layout))


def _approach(rect: FRect, layout: Layout) -> Vector2:
    """The way that an arrow points, coming from the middle of the window."""
    if rect.centery < layout.middle.top:
        return Vector2(0, -1)
    return Vector2(0, 1) if rect.centery > layout.middle.bottom else Vector2(1, 0)


def _draw_on_the_table(
    canvas: Canvas, camera: Camera, table: FRect, at: Unit | Point, to: Unit | Point | None
) -> None:
    rect = _place_on_the_table(canvas, camera, at)
    way = Vector2(1, 0) if rect.left - ARROW > table.left + SPOT else Vector2(0, 1)
    if to is not None:
        goal = _place_on_the_table(canvas, camera, to)
        _draw_trail(canvas, Vector2(rect.center), Vector2(goal.center))
        _outline(canvas, goal, SPOT / 2)
    _point_at(canvas, rect, way)


def _place_on_the_table(canvas: Canvas, camera: Camera, thing: Unit | Point) -> FRect:
    points = thing.hull.corners if isinstance(thing, Unit) else (thing,)
    margin = CLEARANCE if isinstance(thing, Unit) else SPOT / 2
    spots = (canvas.units((x, y)) for x, y in map(camera.to_screen, points))
    first, *rest = (FRect(x - margin, y - margin, 2 * margin, 2 * margin) for x, y in spots)
    return first.unionall(rest)


def _draw_trail(canvas: Canvas, start: Vector2, end: Vector2) -> None:
    for gone in range(DOT_PITCH, round(start.distance_to(end) - SPOT / 2), DOT_PITCH):
        dot = FRect(0, 0, DOT + 2, DOT + 2).move_to(center=start.move_towards(end, gone))
        canvas.box(dot, theme.ACCENT, DOT, theme.GROUND)


def _outline(canvas: Canvas, rect: FRect, radius: float) -> None:
    area, scale = canvas.pixels(rect), canvas.scale
    for colour, outset, thickness in ((theme.GROUND, 2, 5), (theme.ACCENT, 0, 3)):
        edge, corner = area.inflate(outset, outset), round(radius * scale)
        pygame.draw.rect(canvas.surface, colour, edge, round(thickness * scale), corner)


def _point_at(canvas: Canvas, rect: FRect, way: Vector2) -> None:
    reach = abs(way.x) * rect.width / 2 + abs(way.y) * rect.height / 2 + CLEARANCE + ARROW / 2
    x, y = rect.center - way * reach
    arrow = _arrow(round(ARROW * canvas.scale), way.angle_to((1, 0)), tuple(theme.ACCENT))
    canvas.picture(arrow, (x, y))


@lru_cache(maxsize=8)
def _arrow(pixels: int, angle: float, colour: tuple[int, ...]) -> pygame.Surface:
    large = pixels * SUPERSAMPLING
    surface = pygame.Surface((large, large), pygame.SRCALPHA)
    halves = (*_ARROW_OUTLINE, *((x, -y) for x, y in reversed(_ARROW_OUTLINE)))
    corners = [Vector2(x + 0.5, y) * large * 0.9 + (large / 2, large / 2) for x, y in halves]
    pygame.draw.polygon(surface, colour, corners)
    pygame.draw.lines(surface, theme.GROUND, True, corners, large // 18)
    return pygame.transform.smoothscale(pygame.transform.rotate(surface, angle), (pixels, pixels))
