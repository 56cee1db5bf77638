"""The pictures of units and props, and what makes two of them look the same."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import partial

import pygame

from engine.core.props import Prop
from engine.reports.pieces import Figure, Piece
from engine.table.geometry import Degrees, Inches, Point
from engine.ui.board import parts
from engine.ui.board.art import figures, props
from engine.ui.board.art.flags import flag
from engine.ui.board.art.scenery import loose_piece
from engine.ui.board.gallery import Gallery, Version
from engine.ui.board.parts import Part
from engine.ui.board.shelf import Shelf, Sprite
from engine.ui.board.work import finish

ICON_PIXELS = 1_000_000
UNDER_WATER = pygame.Color(175, 220, 240, 175)
LOOSE_TURN: Degrees = 10
"""A loose model faces a multiple of this, so that a crowd on the move shares its pictures."""


class Sprites:
    def __init__(self) -> None:
        self.zoom = 1.0
        self.gallery = Gallery()
        self._icons = Shelf(ICON_PIXELS)

    def ranks(self, piece: Piece) -> Sprite:
        key = piece.block[1:], piece.figures, piece.livery, piece.in_water, piece.veiled
        return self._sprite(
            (key, piece.has_pointer), piece, parts.ranks, UNDER_WATER if piece.veiled else None
        )

    def loose(self, piece: Piece, figure: Figure, radius: Inches) -> Sprite:
        """One model on a round base, drawn at its middle."""
        look = (
            figure,
            radius,
            piece.livery,
            piece.posture,
            piece.veiled,
            piece.in_water,
            piece.is_badged,
        )
        facing = round(piece.pose.facing / LOOSE_TURN) * LOOSE_TURN
        # Each facing is a look of its own, never turned to stand in: its tokens stay upright.
        return self._kept((look, facing % 360), facing, partial(parts.loose, piece, figure, radius))

    def prop(self, prop: Prop) -> Sprite:
        look = prop.look, round(prop.width, 2), round(prop.depth, 2), prop.face
        middle = Point(0, -prop.depth / 2)
        if (feature := prop.feature) is not None:
            return self._kept(
                feature, prop.pose.facing, lambda: [Part(loose_piece(feature), middle, 0.2)]
            )
        if prop.look == "flag":
            flying = partial(flag, prop.width, prop.colour)
            return self._kept(
                (*look, prop.colour), prop.pose.facing, lambda: [Part(flying(), middle, 0.1)]
            )
        return self._kept(look, prop.pose.facing, lambda: [Part(props.prop(*look), middle, 0.1)])

    def platform(self, piece: Piece) -> Sprite:
        return self._sprite((piece.platform, parts.size_of(piece)), piece, parts.platform)

    def halo(self, piece: Piece, colour: pygame.Color) -> Sprite:
        key = tuple(colour), piece.platform, parts.size_of(piece)
        version = self._version(key, piece.pose.facing)._replace(is_soft=True)
        return self.gallery.picture(version, partial(parts.halo, piece), colour)

    def icon(self, piece: Piece, size: int) -> pygame.Surface:
        icon = pygame.Surface((size, size), pygame.SRCALPHA)
        if not piece.figures:
            return icon
        # The last model is one of the unit's own: characters and command stand first.
        kit, role, *_ = piece.figures[-1]
        shape = piece.livery, piece.block.base_width, piece.block.base_depth
        if (sprite := self._icons.get(key := (kit, role, shape, piece.discs[-1:], size))) is None:
            model = figures.model(kit, role, *shape)
            layers = figures.rim(*shape[1:]), figures.base(role, *shape), model
            stack = [Part(layer, Point(0, 0)) for layer in layers]
            if piece.discs:
                at_ease = replace(piece, posture="upright", veiled=False, in_water=False)
                stack = list(parts.loose(at_ease, Figure(kit, role, 1, 0), shape[1] / 2))
            picture = finish(self.gallery.stamps.building(stack, 90, size / max(shape[1:]))).picture
            area = picture.get_rect().fit(icon.get_rect())
            fitted = pygame.transform.smoothscale(picture, area.size)
            sprite = self._icons.put(key, Sprite(fitted, pygame.Vector2(area.topleft)))
        icon.blit(*sprite)
        return icon

    def _sprite(
        self,
        look: Hashable,
        piece: Piece,
        stack: Callable[[Piece], Iterator[Part]],
        tint: pygame.Color | None = None,
    ) -> Sprite:
        return self._kept(look, piece.pose.facing, partial(stack, piece), tint)

    def _kept(
        self,
        look: Hashable,
        facing: Degrees,
        stack: Callable[[], Iterable[Part]],
        tint: pygame.Color | None = None,
    ) -> Sprite:
        return self.gallery.picture(self._version(look, facing), stack, tint)

    def _version(self, look: Hashable, facing: Degrees) -> Version:
        return Version(look, round(facing % 360, 1), self.zoom)
