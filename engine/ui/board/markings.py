"""Marks, outlines and grips, drawn over the table."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, radians

import numpy as np
import pygame
from pygame import Color, Vector2

from engine.core.marks import Area, Line, Mark, Ring
from engine.reports.pieces import Disc, Piece
from engine.table.geometry import Point
from engine.table.shapes import rectangle
from engine.ui import theme
from engine.ui.board.art.paints import faint
from engine.ui.board.art.sketch import fill_polygon
from engine.ui.board.camera import Camera
from engine.ui.board.strokes import Pixels, circle, dashed_curve, loop, pairs, pixels_of, stroke

DASH = 15
THIN, BOLD = 1.6, 2.6
WASH, TEMPLATE = 0.13, 0.3
OUTLINE_GAP = 3
BRACKET = 11
CROSS_HAIR = 2, 5
"""Where it starts and ends, outside a base."""
GRIP = 7
PATCH_EDGE = 0.7
"""Added to the width of its edge, which has to be seen among many bases."""
PATCH, LIT_PATCH = 0.22, 0.34


class Markings:
    """Sizes are in pixels at an interface scale of 1."""

    def __init__(self, surface: pygame.Surface, camera: Camera, scale: float) -> None:
        self._surface = surface
        self._camera = camera
        self._scale = scale

    def mark(self, mark: Mark) -> None:
        """Captions are left to the labels."""
        colour, camera = theme.TONES[mark.tone], self._camera
        match mark:
            case Line() if mark.dashed:
                self._dashes(colour, pixels_of(self._pixels(mark.points)), BOLD)
            case Line():
                self._line(colour, self._pixels(mark.points), BOLD)
            case Ring():
                centre, radius = camera.to_screen(mark.centre), mark.radius * camera.pixels_per_inch
                self._ring(colour, centre, radius, mark.filled)
            case Area():
                edge = self._pixels((*mark.corners, *mark.corners[:1]))
                if mark.filled:
                    self._area(colour, edge)
                else:
                    self._dashes(colour, pixels_of(edge), THIN)

    def outline(self, piece: Piece, colour: Color, width: float, wash: float = 0) -> None:
        if piece.discs:
            self.rings(piece.bases, colour, width)
            return
        edge = self._around(piece)
        if wash:
            self._wash(colour, pixels_of(edge), wash)
        self._line(colour, edge, width)

    def patch(self, piece: Piece, colour: Color, width: float, dashed: bool = False) -> None:
        """The ground that a squad holds, to go under its models. With a width, it has an edge."""
        corner = complex(*self._camera.to_screen(piece.pose.position))
        turn = np.exp(1j * radians(90 - piece.pose.facing)) * self._camera.pixels_per_inch
        for patch in piece.own_patches:
            edge = corner + (patch[:, 0] - 1j * patch[:, 1]) * turn
            self._wash(colour, edge, LIT_PATCH if width >= BOLD else PATCH)
            if width and dashed:
                self._dashes(colour, edge, width + PATCH_EDGE)
            elif width:
                loop(self._surface, colour, edge, (width + PATCH_EDGE) * self._scale)

    def brackets(self, piece: Piece, colour: Color) -> None:
        """The corners of a gunsight, or its cross-hairs on each loose model."""
        ticks = self._cross_hairs(piece) if piece.discs else self._corners(piece)
        for ink, width in ((theme.GROUND, 2 * BOLD), (colour, BOLD)):
            for tick in ticks:
                self._line(ink, tick, width)
        self.rings(piece.bases, colour, THIN)

    def _corners(self, piece: Piece) -> list[tuple[Vector2, Vector2]]:
        reach = BRACKET * self._scale
        sides = list(pairwise(self._around(piece, gap=2 * OUTLINE_GAP)))
        return [
            (corner, corner.move_towards(other, min(reach, corner.distance_to(other) / 3)))
            for corner, other in (*sides, *(side[::-1] for side in sides))
        ]

    def _cross_hairs(self, piece: Piece) -> list[tuple[Vector2, Vector2]]:
        camera = self._camera
        gap, reach = (n * self._scale / camera.pixels_per_inch for n in CROSS_HAIR)
        return [
            (
                camera.to_screen(centre.towards(angle, radius + gap)),
                camera.to_screen(centre.towards(angle, radius + reach)),
            )
            for centre, radius in piece.bases
            for angle in range(45, 360, 90)
        ]

    def box(self, corner: Point, opposite: Point) -> None:
        turns = corner, Point(corner.x, opposite.y), opposite, Point(opposite.x, corner.y), corner
        self._area(theme.ACCENT, self._pixels(turns))

    def grip(self, point: Point) -> None:
        centre, radius = self._camera.to_screen(point), GRIP * self._scale
        for colour, share in ((theme.GROUND, 1.25), (theme.ACCENT, 1), (theme.GROUND, 0.35)):
            pygame.draw.aacircle(self._surface, colour, centre, radius * share)

    def rings(self, bases: Sequence[Disc], colour: Color, width: float) -> None:
        camera, pixels = self._camera, ceil(width * self._scale)
        for centre, radius in bases:
            reach = radius * camera.pixels_per_inch + pixels
            pygame.draw.aacircle(self._surface, colour, camera.to_screen(centre), reach, pixels)

    def _ring(self, colour: Color, centre: Vector2, radius: float, is_filled: bool) -> None:
        view = self._surface.get_clip().inflate(2 * BOLD * self._scale, 2 * BOLD * self._scale)
        if centre.distance_to(pygame.Rect(centre, (0, 0)).clamp(view).topleft) > radius:
            return
        if is_filled:
            self._wash(colour, rim := circle(centre, radius), TEMPLATE)
            loop(self._surface, colour, rim, THIN * self._scale)
        else:
            self._dashes(colour, circle(centre, radius), THIN)

    def _area(self, colour: Color, edge: Sequence[Vector2]) -> None:
        self._wash(colour, pixels_of(edge), WASH)
        self._line(colour, edge, THIN)

    def _wash(self, colour: Color, edge: Pixels, opacity: float) -> None:
        if len(edge) > 2:
            corners = np.floor(edge.real) + 1j * np.floor(edge.imag)
            fill_polygon(self._surface, faint(colour, opacity), pairs(corners))

    def _line(self, colour: Color, points: Sequence[Vector2], width: float) -> None:
        stroke(self._surface, colour, points, width * self._scale)

    def _dashes(self, colour: Color, points: Pixels, width: float) -> None:
        dashed_curve(self._surface, colour, points, width * self._scale, DASH * self._scale)

    def _pixels(self, points: Sequence[Point]) -> list[Vector2]:
        return [self._camera.to_screen(point) for point in points]

    def _around(self, piece: Piece, gap: float = OUTLINE_GAP) -> list[Vector2]:
        inches = gap * self._scale / self._camera.pixels_per_inch
        front, width, depth = piece.footprint
        corners = rectangle(
            front.stepped(0, inches), width + 2 * inches, depth + 2 * inches
        ).corners
        return self._pixels((*corners, corners[0]))
