"""Drawing the table that is being edited: its zones, the selection's handles, and measurements."""

from collections.abc import Iterator, Sequence

import pygame
from pygame import Color, Rect, Vector2

from engine.core.marks import Caption, inches
from engine.storage.scenario_draft import shaping
from engine.storage.scenario_draft.draft import ScenarioDraft
from engine.storage.scenario_draft.shaping import Handle
from engine.storage.scenario_draft.snags import title_of
from engine.table.geometry import Point
from engine.table.regions import Region
from engine.table.terrain import Feature
from engine.ui import theme
from engine.ui.board import lettering, surround
from engine.ui.board.art.paints import faint
from engine.ui.board.art.sketch import fill_polygon
from engine.ui.board.markings import BOLD, DASH, THIN, Markings
from engine.ui.board.pills import captions_of
from engine.ui.board.strokes import dashed_stroke, stroke
from engine.ui.screens.editor.hand import Hand
from engine.ui.screens.editor.picking import REACH
from engine.ui.screens.editor.scenery import Scenery, flat_colour
from engine.ui.widgets.canvas import Canvas

GRID, GRID_LIGHT = 6, (14, 14, 12)
ZONE_WASH, GHOST_WASH = 0.16, 0.72
ZONE_TYPE, WIDEST_LABEL = 13, 320
ARROW_STEP = 8
"""Inches between the arrows of a current."""
KNOB = 5.5


def measure_of(piece: Region) -> str:
    if piece.spine is not None:
        return f"{inches(piece.width or 0)} wide, {inches(piece.spine.length)} long"
    west, south, east, north = piece.shape.bounds
    across, along = piece.size or (east - west, north - south)
    return f"{inches(across)} × {inches(along)}" + f", {piece.angle:g}°" * bool(piece.angle)


def purpose_of(draft: ScenarioDraft, zone: str) -> tuple[str, Color]:
    """What a zone is for, and its colour."""
    scenario = draft.scenario
    sides = [side for side in scenario.sides.values() if side.deploys == zone]
    prizes = [each for each in scenario.objectives.values() if each.zone == zone]
    words = [f"Deployment: {side.name}" for side in sides]
    words += [each.kind + f", {each.points} points" * bool(each.points) for each in prizes]
    colour = Color(sides[0].colour) if sides else theme.ACCENT if prizes else theme.INK
    return " · ".join(words), colour


class Easel:
    def __init__(self, hand: Hand) -> None:
        self.scenery = Scenery()
        self._hand, self._draft, self._lens = hand, hand.draft, hand.lens
        self._surface, self._scale = pygame.Surface((1, 1)), 1.0

    def draw(self, canvas: Canvas) -> None:
        surface, camera, hand = canvas.surface, self._lens.camera, self._hand
        self._surface, self._scale = surface, canvas.scale
        surface.set_clip(camera.viewport)
        surround.draw_frame(surface, camera)
        surface.set_clip(camera.viewport.clip(camera.table_rect))
        lifted = self._draft.selected if hand.ghost is not None else None
        features = [f for at, f in enumerate(self._draft.table.features) if at != lifted]
        self.scenery.draw(surface, camera, features)
        self._draw_grid()
        hand.labels.clear()
        for key, zone in self._draft.table.zones.items():
            if key != lifted:
                self._draw_zone(key, zone)
        self.scenery.draw_names(surface, camera, list(hand.labels.values()), canvas.scale)
        captions = list(self._draw_ghost())
        surface.set_clip(camera.viewport)
        surround.draw_rulers(surface, camera, canvas.scale)
        if hand.ghost is None:
            self._draw_selection()
        for point in hand.tool.points if hand.tool is not None else ():
            Markings(surface, camera, canvas.scale).grip(point)
        surface.blits(captions_of(camera, captions, canvas.scale))
        surface.set_clip(None)

    def _draw_grid(self) -> None:
        camera, table = self._lens.camera, self._draft.table
        area, clip = camera.table_rect, self._surface.get_clip()
        for gone in range(GRID, int(max(table.width, table.depth)), GRID):
            x, y = camera.to_screen(Point(gone, gone))
            for line in (Rect(x, area.top, 1, area.height), Rect(area.left, y, area.width, 1)):
                self._surface.fill(GRID_LIGHT, line.clip(clip), pygame.BLEND_RGB_ADD)

    def _draw_zone(self, key: str, zone: Region) -> None:
        purpose, colour = purpose_of(self._draft, key)
        self._outline(
            zone, colour.lerp("white", 0.3), THIN, True, colour, ZONE_WASH * bool(purpose)
        )
        is_said = purpose.startswith(f"Deployment: {zone.name}") or not zone.name
        text = (purpose if is_said else " · ".join(filter(None, (zone.name, purpose)))) or title_of(
            key, zone
        )
        ink, fill, rim = map(tuple, (theme.INK, colour.lerp(theme.GROUND, 0.78), colour))
        size = lettering.type_size(ZONE_TYPE, self._scale)
        pill = lettering.pill(text, size, ink, fill, rim, round(WIDEST_LABEL * self._scale))
        west, south, east, north = zone.shape.bounds
        camera, gap = self._lens.camera, 10 * self._scale
        left, right = (camera.to_screen(Point(x, north)) for x in (west, east))
        area = pill.get_rect(topright=right + Vector2(-gap, gap))
        if area.left < left.x + gap:
            area.midtop = camera.to_screen(Point((west + east) / 2, south)) + Vector2(0, gap)
        area, others = area.clamp(camera.table_rect), list(self._hand.labels.values())
        towards_middle = 1 if area.centery < camera.table_rect.centery else -1
        while area.collidelist(others) >= 0:
            area.top += towards_middle * (area.height + 2)
        self._hand.labels[key] = self._surface.blit(pill, area)

    def _draw_selection(self) -> None:
        hand, point = self._hand, self._lens.point
        pointed = None if point is None else hand.handle_at(point)
        if point is not None and pointed is None and hand.tool is None:
            for place in hand.places_at(point)[:1]:
                self._outline(self._draft.pieces[place], theme.INK, THIN)
        if (piece := hand.piece) is not None:
            self._outline(piece, theme.ACCENT, BOLD)
            if piece.course is None or not self.scenery.is_painted:
                self._draw_current(piece)
            for handle in hand.handles:
                self._draw_handle(handle, piece, handle == pointed)

    def _draw_ghost(self) -> Iterator[Caption]:
        hand, camera = self._hand, self._lens.camera
        if hand.ghost is None:
            return
        piece, objection = hand.ghost
        if objection:
            x, y = self._lens.pointer or camera.viewport.center
            yield Caption(camera.to_table((x, y - 34 * self._scale)), objection, "illegal")
        if piece is None:
            return
        handle, was = hand.grip.handle if hand.grip else None, hand.piece
        is_moved = handle is not None and handle.kind == "move"
        wash = flat_colour(piece) if isinstance(piece, Feature) else theme.ACCENT
        opacity = GHOST_WASH if isinstance(piece, Feature) else ZONE_WASH
        if is_moved and isinstance(was, Feature) and was.course is None:
            now, then = piece.shape.centre, was.shape.centre
            shift, opacity = Point(now.x - then.x, now.y - then.y), 0
            self.scenery.draw_piece(self._surface, camera, was, shift)
        edge = theme.ILLEGAL if objection else theme.LEGAL
        self._outline(piece, edge, BOLD, False, wash, opacity)
        self._draw_current(piece)
        if piece.course is None and (is_moved or handle is None):
            yield from self._draw_gaps(piece)
        if not objection and not is_moved:
            top = Point(shaping.middle_of(piece).x, piece.shape.bounds[3] + self._lens.inches(22))
            yield Caption(
                shaping.middle_of(piece) if piece.course else top, measure_of(piece), "legal"
            )

    def _draw_gaps(self, piece: Region) -> Iterator[Caption]:
        """To the nearer edge of the table each way, as one would measure it out on a real one."""
        west, south, east, north = piece.shape.bounds
        (x, y), table = piece.shape.centre, self._draft.table
        across = (0, west) if x <= table.width / 2 else (east, table.width)
        along = (0, south) if y <= table.depth / 2 else (north, table.depth)
        for start, end in (
            (Point(across[0], y), Point(across[1], y)),
            (Point(x, along[0]), Point(x, along[1])),
        ):
            if end.x - start.x + end.y - start.y > self._lens.inches(12):
                self._line(theme.INK, (start, end), THIN, True)
                yield Caption(start.between(end), inches(start.distance(end)))

    def _draw_current(self, piece: Region) -> None:
        if not isinstance(piece, Feature) or (stream := piece.stream) is None:
            return
        size = self._lens.inches(7)
        for gone in range(ARROW_STEP // 3, int(stream.length), ARROW_STEP):
            barbs = stream.at(gone).points(((-size, -size), (0, 0), (size, -size)))
            self._line(surround.WATER_INK, barbs, BOLD)

    def _draw_handle(self, handle: Handle, piece: Region, is_lit: bool) -> None:
        surface, at = self._surface, self._lens.camera.to_screen(handle.at)
        radius, ink = KNOB * self._scale * (1.3 if is_lit else 1), theme.ACCENT
        if handle.kind == "turn":
            middle = self._lens.camera.to_screen(shaping.middle_of(piece))
            stalk = at.move_towards(middle, 2 * REACH * self._scale)
            stroke(surface, ink, (at, stalk), THIN * self._scale)
        if handle.kind in ("edge", "width"):
            box = pygame.FRect(0, 0, 2 * radius, 2 * radius).move_to(center=at)
            pygame.draw.rect(surface, theme.GROUND, box.inflate(3, 3), border_radius=3)
            pygame.draw.rect(surface, theme.INK if is_lit else ink, box, border_radius=2)
            return
        radius *= 0.9 if handle.kind == "between" else 1.2
        hollow = {"turn": 0.55, "between": 0.75}.get(handle.kind, 0)
        for colour, share in ((theme.GROUND, 1.25), (theme.INK if is_lit else ink, 1)):
            pygame.draw.aacircle(surface, colour, at, radius * share)
        if hollow:
            pygame.draw.aacircle(surface, theme.GROUND, at, radius * hollow)
        if handle.kind in ("between", "move"):
            for arm in (Vector2(radius * 0.55, 0), Vector2(0, radius * 0.55)):
                stroke(surface, ink if hollow else theme.GROUND, (at - arm, at + arm), 1.4)

    def _outline(
        self,
        piece: Region,
        colour: Color,
        width: float,
        dashed: bool = False,
        wash: Color = theme.INK,
        opacity: float = 0,
    ) -> None:
        corners = piece.shape.corners
        if opacity:
            edge = [(x, y) for x, y in self._pixels(corners)]
            fill_polygon(self._surface, faint(wash, opacity), edge)
        self._line(colour, (*corners, corners[0]), width, dashed)

    def _line(
        self, colour: Color, points: Sequence[Point], width: float, dashed: bool = False
    ) -> None:
        pixels = self._pixels(points)
        if dashed:
            dashed_stroke(self._surface, colour, pixels, width * self._scale, DASH * self._scale)
        else:
            stroke(self._surface, colour, pixels, width * self._scale)

    def _pixels(self, points: Sequence[Point]) -> list[Vector2]:
        return [self._lens.camera.to_screen(point) for point in points]
