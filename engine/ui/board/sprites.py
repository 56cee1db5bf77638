"""Pictures of units. Each is built large from stamps of its parts, shrunk, and kept."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from random import Random
from typing import NamedTuple

import pygame

from engine.core.props import Prop
from engine.reports.scene import Figure, Piece
from engine.table.geometry import Degrees, Inches, Point, Pose
from engine.ui.board.art import counters, figures, props, timber
from engine.ui.board.art.flags import flag
from engine.ui.board.art.folk import BEARERS, GILDED
from engine.ui.board.art.outlines import box, grown
from engine.ui.board.art.paints import SHADOW, faint
from engine.ui.board.art.scenery import loose_piece
from engine.ui.board.art.sketch import Sketch
from engine.ui.board.shelf import Shelf, Sprite

KEPT_PIXELS = 12_000_000
FINE_ZOOM = 110
"""Stamps have about this many pixels to the inch, and never less than twice the screen's."""
MOST_SUPERSAMPLE = 6
UNDER_WATER = pygame.Color(175, 220, 240, 175)
SWIMMERS_STRAY = 0.17
"""Of a base's width."""
HALO: Inches = 0.6
HALO_BANDS = 6
LOOSE_TURN: Degrees = 10
"""A loose model faces a multiple of this, so that a crowd on the move shares its pictures."""
LOOSE_FIGURE = 1.7
"""A figure's width, in radii of its round base."""
FALLEN_TURN: Degrees = 90


class Part(NamedTuple):
    sketch: Sketch
    at: Point
    """To the right and ahead of the piece's pose."""
    height: Inches = 0
    """How far its shadow falls."""
    turn: Degrees | None = 0
    """From the piece's facing. With None it stands upright on the screen, and `at` is on it too."""


class Sprites:
    def __init__(self) -> None:
        self.detail = 1.0
        """The zoom that pictures are built for. At any other they are stretched."""
        self.zoom = 1.0
        self._stamps = Shelf(KEPT_PIXELS)
        self._built = Shelf(KEPT_PIXELS)

    def ranks(self, piece: Piece) -> Sprite:
        key = piece.block[1:], piece.figures, piece.livery, piece.in_water, piece.veiled
        return self._sprite(
            (key, piece.has_pointer), piece, _ranks, UNDER_WATER if piece.veiled else None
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
        return self._kept(look, facing, lambda: _loose(piece, figure, radius))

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
        return self._sprite((piece.platform, _size(piece)), piece, _platform)

    def halo(self, piece: Piece, colour: pygame.Color) -> Sprite:
        key = tuple(colour), piece.platform, _size(piece)
        return self._sprite(key, piece, _halo, colour)

    def icon(self, piece: Piece, size: int) -> pygame.Surface:
        icon = pygame.Surface((size, size), pygame.SRCALPHA)
        if not piece.figures:
            return icon
        # The last model is one of the unit's own: characters and command stand first.
        kit, role, *_ = piece.figures[-1]
        shape = piece.livery, piece.block.base_width, piece.block.base_depth
        if (sprite := self._built.get(key := (kit, role, shape, piece.discs[-1:], size))) is None:
            model = figures.model(kit, role, *shape)
            layers = figures.rim(*shape[1:]), figures.base(role, *shape), model
            parts = [Part(layer, Point(0, 0)) for layer in layers]
            if piece.discs:
                at_ease = replace(piece, posture="upright", veiled=False, in_water=False)
                parts = list(_loose(at_ease, Figure(kit, role, 1, 0), shape[1] / 2))
            picture = self._build(parts, 90, size / max(shape[1:])).picture
            area = picture.get_rect().fit(icon.get_rect())
            fitted = pygame.transform.smoothscale(picture, area.size)
            sprite = self._built.put(key, Sprite(fitted, pygame.Vector2(area.topleft)))
        icon.blit(*sprite)
        return icon

    def _sprite(
        self,
        look: Hashable,
        piece: Piece,
        parts: Callable[[Piece], Iterator[Part]],
        tint: pygame.Color | None = None,
    ) -> Sprite:
        return self._kept(look, piece.pose.facing, partial(parts, piece), tint)

    def _kept(
        self,
        look: Hashable,
        facing: Degrees,
        parts: Callable[[], Iterable[Part]],
        tint: pygame.Color | None = None,
    ) -> Sprite:
        facing = round(facing % 360, 1)
        if (sprite := self._built.get(key := (look, facing, self.detail))) is None:
            sprite = self._built.put(key, self._build(list(parts()), facing, self.detail))
            if tint is not None:
                multiply(sprite.picture, tint)
        if (stretch := self.zoom / self.detail) == 1:
            return sprite
        size = [max(1, round(side * stretch)) for side in sprite.picture.size]
        return Sprite(pygame.transform.smoothscale(sprite.picture, size), sprite.offset * stretch)

    def _build(self, parts: list[Part], facing: Degrees, zoom: float) -> Sprite:
        times = max(2, min(MOST_SUPERSAMPLE, round(FINE_ZOOM / zoom)))
        fine, origin = zoom * times, Pose(0, 0, facing)
        layers: list[tuple[pygame.Surface, pygame.Rect]] = []
        for part in parts:
            x, y = part.at if part.turn is None else origin.point(*part.at)
            angle = 90 if part.turn is None else facing + part.turn
            for is_shadow in (True, False) if part.height else (False,):
                picture, offset = self._stamp(part.sketch, angle, fine, is_shadow)
                fall = part.height * is_shadow
                corner = round((x + fall) * fine + offset.x), round((fall - y) * fine + offset.y)
                layers.append((picture, picture.get_rect(topleft=corner)))
        whole = layers[0][1].unionall([area for _, area in layers])
        left, top = whole.left // times, whole.top // times
        size = whole.right // times + 1 - left, whole.bottom // times + 1 - top
        canvas = pygame.Surface((size[0] * times, size[1] * times), pygame.SRCALPHA)
        canvas.blits(
            [(picture, area.move(-left * times, -top * times)) for picture, area in layers]
        )
        return Sprite(pygame.transform.smoothscale(canvas, size), pygame.Vector2(left, top))

    def _stamp(self, sketch: Sketch, facing: Degrees, zoom: float, is_shadow: bool) -> Sprite:
        if (stamp := self._stamps.get(key := (sketch, facing, zoom, is_shadow))) is not None:
            return stamp
        if not is_shadow:
            return self._stamps.put(key, Sprite(*sketch.stamp(zoom, facing - 90)))
        picture, offset = self._stamp(sketch, facing, zoom, is_shadow=False)
        return self._stamps.put(key, Sprite(multiply(picture.copy(), SHADOW), offset))


def multiply(picture: pygame.Surface, colour: pygame.Color) -> pygame.Surface:
    picture.fill(colour, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def _size(piece: Piece) -> tuple[Inches, Inches]:
    return piece.footprint[1:]


def _middle(piece: Piece) -> Point:
    """Of its footprint."""
    return Point(0, (0 if piece.platform is None else piece.platform.margin) - _size(piece)[1] / 2)


def _ranks(piece: Piece) -> Iterator[Part]:
    block, livery = piece.block, piece.livery
    width, depth = block.base_width, block.base_depth
    fronts = (block.offset(slot) for slot in block.slots)
    stands = [
        (f, Point(x, y - depth / 2)) for f, (x, y) in zip(piece.figures, fronts, strict=False)
    ]
    if piece.in_water:
        chance = Random(0)
        for figure, middle in stands:
            at = middle.towards(chance.uniform(0, 360), width * SWIMMERS_STRAY)
            yield Part(figures.swimmer(figure, livery, width), at)
    else:
        yield from (Part(figures.rim(width, depth), at, height=0.1) for _, at in stands)
        yield from (Part(figures.base(f.role, livery, width, depth), at) for f, at in stands)
    if piece.has_pointer:
        yield Part(figures.pointer(livery), Point(0, 0))
    if not piece.in_water:
        # Banners and leaders are drawn last, so that no weapon hides them.
        for figure, at in sorted(stands, key=lambda stand: stand[0].role in (*BEARERS, *GILDED)):
            model = figures.model(figure.kit, figure.role, livery, width, depth)
            yield Part(model, at, height=0.035)
    for figure, (x, y) in stands:
        if figure.wounds_lost:
            pips = figures.wound_pips(figure.wounds, figure.wounds_lost, width)
            yield Part(pips, Point(x, y - depth / 2 + figures.PIP / 3))


def _loose(piece: Piece, figure: Figure, radius: Inches) -> Iterator[Part]:
    middle, size, livery = Point(0, 0), radius * LOOSE_FIGURE, piece.livery
    if piece.in_water:
        yield Part(figures.swimmer(figure, livery, size), middle)
    else:
        yield Part(counters.base(livery, radius), middle, height=0.07)
        model = figures.model(figure.kit, figure.role, livery, size, size)
        has_fallen = piece.posture in ("prone", "senseless")
        yield Part(model, middle, height=0.035, turn=FALLEN_TURN * has_fallen)
    if piece.veiled:
        yield Part(counters.thicket(radius), middle, turn=None)
    if piece.posture != "upright":
        yield Part(counters.token(piece.posture, radius), middle, turn=None)
    elif piece.is_badged:
        yield Part(counters.badge(radius), middle, turn=None)
    if figure.wounds_lost and figure.wounds > 1:
        pips = figures.wound_pips(figure.wounds, figure.wounds_lost, size)
        yield Part(pips, Point(0, -radius * 0.8), turn=None)


def _platform(piece: Piece) -> Iterator[Part]:
    if piece.platform is not None:
        yield Part(timber.platform(piece.platform.look, *_size(piece)), _middle(piece), height=0.12)


def _halo(piece: Piece) -> Iterator[Part]:
    yield Part(_glow(*_size(piece)), _middle(piece))


@lru_cache(maxsize=64)
def _glow(width: Inches, depth: Inches) -> Sketch:
    sketch, area = Sketch(), box(-width / 2, -depth / 2, width / 2, depth / 2)
    for band in range(1, HALO_BANDS + 1):
        sketch.flat(faint(pygame.Color("white"), 0.13), *grown(area, HALO * band / HALO_BANDS))
    return sketch
