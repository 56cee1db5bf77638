"""The pictures of name labels and captions."""

from collections.abc import Iterable

import pygame
from pygame import Color, Rect

from engine.core.marks import Caption, Mark
from engine.core.props import Prop
from engine.reports.pieces import Piece
from engine.ui import theme
from engine.ui.board import lettering, surround
from engine.ui.board.art.paints import darker, lighter, uniform_of
from engine.ui.board.camera import Camera
from engine.ui.board.labels import arrange_captions, strays
from engine.ui.board.strokes import stroke

NAME_TYPE, CAPTION_TYPE = 13, 15
WIDEST_NAME, WIDEST_CAPTION = 320, 560


def captions_of(
    camera: Camera, among: Iterable[Mark], scale: float
) -> list[tuple[pygame.Surface, Rect]]:
    view = surround.within_rulers(camera)
    marks = [mark for mark in among if isinstance(mark, Caption) and mark.text]
    pills = [_caption_pill(mark, view, scale) for mark in marks]
    wanted = [p.get_rect(center=camera.to_screen(m.at)) for p, m in zip(pills, marks, strict=True)]
    areas = zip(pills, arrange_captions(wanted, view), strict=True)
    return [(pill, area) for pill, area in areas if area is not None]


def name_pill(piece: Piece, edge: Color | None, scale: float) -> pygame.Surface:
    uniform = uniform_of(piece.livery)
    fill = darker(uniform.cloth, 0.74 if uniform.is_dark else 0.25)
    if edge is None:
        edge = darker(uniform.cloth, 0.45) if uniform.is_dark else lighter(uniform.cloth, 0.15)
    size, colours = lettering.type_size(NAME_TYPE, scale), (lighter(theme.INK, 0.5), fill, edge)
    ink, inside, rim = map(tuple, colours)
    return lettering.pill(piece.caption, size, ink, inside, rim, round(WIDEST_NAME * scale))


def prop_pill(prop: Prop, scale: float) -> pygame.Surface:
    ink, fill, rim = map(tuple, (theme.INK, theme.GROUND, theme.DIM))
    size = lettering.type_size(NAME_TYPE, scale)
    return lettering.pill(prop.caption, size, ink, fill, rim, round(WIDEST_NAME * scale))


def _caption_pill(caption: Caption, view: Rect, scale: float) -> pygame.Surface:
    ink, fill = tuple(theme.GROUND), tuple(theme.TONES[caption.tone])
    if caption.tone == "plain":
        ink, fill = fill, ink
    size, widest = lettering.type_size(CAPTION_TYPE, scale), round(WIDEST_CAPTION * scale)
    return lettering.pill(caption.text, size, ink, fill, fill, min(widest, view.width))


def draw_leader(
    surface: pygame.Surface, label: Rect, unit: Rect, others: list[Rect], scale: float
) -> None:
    """A thread from a label that has had to stand away from its unit, or nearer to another."""
    is_away = not label.inflate(label.height, label.height).colliderect(unit)
    if is_away or strays(label, unit, others):
        end = Rect(label.center, (1, 1)).clamp(unit.scale_by(0.8)).center
        stroke(surface, theme.INK, (pygame.Vector2(label.center), pygame.Vector2(end)), scale)
