"""Draws units, their ghosts, and what singles them out."""

from collections.abc import Callable

import pygame
from pygame import Color, Rect

from engine.core.props import Prop
from engine.core.units import UnitId
from engine.reports.pieces import Piece, pointing_clear
from engine.reports.scene import Scene
from engine.table.geometry import Point
from engine.ui import theme
from engine.ui.board import boxes
from engine.ui.board.art.paints import uniform_of
from engine.ui.board.camera import Camera
from engine.ui.board.markings import BOLD, THIN, Markings
from engine.ui.board.overlay import Ghost, Overlay
from engine.ui.board.shelf import Sprite
from engine.ui.board.sprites import Sprites

OVERHANG = 2
"""Inches that a unit's picture may reach beyond its hull."""
GHOST_OPACITY, GHOST_WASH = 0.68, 0.18
HIDDEN_OPACITY = 0.6


class Pieces:
    """For one frame. `note` is told where each picture is put."""

    def __init__(
        self,
        surface: pygame.Surface,
        camera: Camera,
        sprites: Sprites,
        markings: Markings,
        note: Callable[[pygame.Surface, Rect], None] = lambda *_: None,
    ) -> None:
        self._note = note
        self._surface = surface
        self._camera = camera
        self._sprites = sprites
        self._markings = markings

    def draw_prop(self, prop: Prop) -> None:
        self._blit(prop.pose.position, self._sprites.prop(prop))

    def draw(self, scene: Scene, overlay: Overlay) -> None:
        camera, sprites = self._camera, self._sprites
        pieces = *scene.fading, *scene.pieces
        seen = self._seen(pieces)
        self._draw_patches(self._seen(scene.pieces), overlay)
        areas = [boxes.box(camera, piece.bounds) for piece in pieces] if seen else []
        for piece in seen:
            if not piece.discs and (colour := glow(piece.id, overlay)) is not None:
                self._put(piece, sprites.halo(piece, colour))
        for piece in seen:
            if piece.platform is not None:
                self._put(piece, sprites.platform(piece))
        for piece in sorted(seen, key=lambda piece: not piece.veiled):
            under = () if piece.discs else boxes.tip(camera, piece).collidelistall(areas)
            self._draw_models(pointing_clear(piece, (pieces[i] for i in under)))

    def single_out(self, scene: Scene, overlay: Overlay) -> None:
        markings = self._markings
        unpatched = (piece for piece in self._seen(scene.pieces) if len(piece.models) < 2)
        for piece in sorted(unpatched, key=lambda piece: overlay.selects(piece.id)):
            if (edge := _edge(piece.id, overlay)) is not None:
                markings.outline(piece, *edge)
            if piece.id in overlay.targets:
                markings.brackets(piece, theme.ILLEGAL)

    def draw_ghost(self, ghost: Ghost) -> None:
        piece, colour = ghost.piece, theme.TONES[ghost.tone]
        if len(piece.models) > 1:
            self._markings.patch(piece, colour, BOLD)
            self._draw_models(piece, GHOST_OPACITY)
            return
        if piece.platform is not None:
            self._put(piece, self._sprites.platform(piece), GHOST_OPACITY)
        self._draw_models(piece, GHOST_OPACITY)
        self._markings.outline(piece, colour, BOLD, wash=GHOST_WASH)

    def _seen(self, pieces: tuple[Piece, ...]) -> list[Piece]:
        camera, view = self._camera, self._surface.get_clip()
        (west, north), (east, south) = map(camera.to_table, (view.topleft, view.bottomright))
        return [
            piece
            for piece in pieces
            if west - OVERHANG < (edges := piece.bounds)[2] and edges[0] < east + OVERHANG
            if south - OVERHANG < edges[3] and edges[1] < north + OVERHANG
        ]

    def _draw_patches(self, pieces: list[Piece], overlay: Overlay) -> None:
        for piece in pieces:
            if len(piece.models) > 1 and piece.opacity == 1:
                colour, width = _edge(piece.id, overlay) or (uniform_of(piece.livery).cloth, 0)
                is_target = piece.id in overlay.targets
                if is_target and not overlay.selects(piece.id):
                    colour, width = theme.ILLEGAL, BOLD
                self._markings.patch(
                    piece, colour, width, is_target and piece.id != overlay.hovered
                )

    def _draw_models(self, piece: Piece, opacity: float = 1) -> None:
        if not piece.discs:
            self._put(piece, self._sprites.ranks(piece), opacity)
        opacity *= piece.opacity * (HIDDEN_OPACITY if piece.veiled else 1)
        for figure, (centre, radius) in zip(piece.figures, piece.bases, strict=False):
            self._blit(centre, self._sprites.loose(piece, figure, radius), opacity)

    def _put(self, piece: Piece, sprite: Sprite, opacity: float = 1) -> None:
        self._blit(piece.pose.position, sprite, opacity * piece.opacity)

    def _blit(self, at: Point, sprite: Sprite, opacity: float = 1) -> None:
        sprite.picture.set_alpha(round(255 * opacity))
        area = sprite.picture.get_rect(topleft=round(self._camera.to_screen(at) + sprite.offset))
        self._surface.blit(sprite.picture, area)
        self._note(sprite.picture, area)


def reach_of(camera: Camera, piece: Piece) -> Rect:
    """All of the screen that drawing it can touch."""
    overhang = 2 * OVERHANG * camera.pixels_per_inch
    return boxes.box(camera, piece.bounds).inflate(overhang, overhang)


def _edge(unit: UnitId, overlay: Overlay) -> tuple[Color, float] | None:
    if overlay.selects(unit):
        return theme.ACCENT, BOLD
    if unit == overlay.hovered:
        return theme.INK, BOLD
    return (theme.LEGAL, THIN) if unit in overlay.able else None


def glow(unit: UnitId, overlay: Overlay) -> Color | None:
    if overlay.selects(unit):
        return theme.ACCENT
    if unit in overlay.targets:
        return theme.ILLEGAL
    return theme.LEGAL if unit in overlay.able else None
