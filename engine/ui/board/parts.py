"""What the picture of a unit is made of: sketches, each in its place, bottom first."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

import pygame

from engine.armies.lists import BEARERS
from engine.reports.pieces import Figure, Piece
from engine.table.geometry import Degrees, Inches, Point
from engine.ui.board.art import counters, figures, timber
from engine.ui.board.art.folk import GILDED
from engine.ui.board.art.outlines import box, grown
from engine.ui.board.art.paints import faint
from engine.ui.board.art.sketch import Sketch

SWIMMERS_STRAY = 0.17
"""Of a base's width."""
HALO: Inches = 0.6
HALO_BANDS = 6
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


def size_of(piece: Piece) -> tuple[Inches, Inches]:
    return piece.footprint[1:]


def _middle(piece: Piece) -> Point:
    """Of its footprint."""
    return Point(
        0, (0 if piece.platform is None else piece.platform.margin) - size_of(piece)[1] / 2
    )


def ranks(piece: Piece) -> Iterator[Part]:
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


def loose(piece: Piece, figure: Figure, radius: Inches) -> Iterator[Part]:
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


def platform(piece: Piece) -> Iterator[Part]:
    if piece.platform is not None:
        yield Part(
            timber.platform(piece.platform.look, *size_of(piece)), _middle(piece), height=0.12
        )


def halo(piece: Piece) -> Iterator[Part]:
    yield Part(_glow(*size_of(piece)), _middle(piece))


@lru_cache(maxsize=64)
def _glow(width: Inches, depth: Inches) -> Sketch:
    sketch, area = Sketch(), box(-width / 2, -depth / 2, width / 2, depth / 2)
    for band in range(1, HALO_BANDS + 1):
        sketch.flat(faint(pygame.Color("white"), 0.13), *grown(area, HALO * band / HALO_BANDS))
    return sketch
