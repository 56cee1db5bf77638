"""The faces of dice."""

from functools import lru_cache

import pygame
from pygame import FRect

from engine.core.dice import DieKind
from engine.ui import theme
from engine.ui.widgets.canvas import SUPERSAMPLING, Canvas

MISFIRE = 6
SCATTER_HITS_FROM = 5
_UNLIT = theme.CARD.lerp(theme.DIM, 0.3)
_LIT: dict[DieKind, pygame.Color] = {
    "d6": theme.INK,
    "artillery": theme.ACCENT,
    "scatter": pygame.Color("#a9cdee"),
}
_PIP_PAIRS = ((1, -1), (1, 1), (1, 0))
_ARROW = ((0, -3.4), (2.5, -0.3), (0.8, -0.3), (0.8, 3.2), (-0.8, 3.2), (-0.8, -0.3), (-2.5, -0.3))


def draw_die(
    canvas: Canvas, rect: FRect, face: int, lit: bool = True, kind: DieKind = "d6"
) -> None:
    if canvas.shows(rect):
        canvas.picture(die_face(round(rect.width * canvas.scale), face, lit, kind), rect.center)
        canvas.explain(rect, _reading(face, kind))


def _reading(face: int, kind: DieKind) -> str:
    if kind == "artillery":
        return f"Artillery die: {'misfire' if face == MISFIRE else 2 * face}"
    if kind == "scatter":
        return f"Scatter die: {'a hit' if face >= SCATTER_HITS_FROM else 'an arrow'}"
    return ""


def die_face(pixels: int, face: int, lit: bool, kind: DieKind) -> pygame.Surface:
    return _die_face(pixels, face, lit, kind, theme.palette().illegal)


@lru_cache(maxsize=256)
def _die_face(pixels: int, face: int, lit: bool, kind: DieKind, alarm: str) -> pygame.Surface:
    size = pixels * SUPERSAMPLING
    tenth, centre, ink = size / 10, pygame.Vector2(size / 2), theme.GROUND
    misfired = kind == "artillery" and face == MISFIRE
    body = pygame.Color(alarm) if misfired else _LIT[kind] if lit else _UNLIT
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    surface.fill((body.r, body.g, body.b, 0))
    pygame.draw.rect(surface, body, surface.get_rect(), border_radius=round(2.2 * tenth))
    if kind == "artillery":
        figure = theme.font("bold", round(6.4 * tenth)).render(
            "!" if misfired else str(2 * face), True, ink
        )
        surface.blit(figure, figure.get_rect(center=centre))
    elif kind == "scatter" and face >= SCATTER_HITS_FROM:
        pygame.draw.circle(surface, ink, centre, 3.4 * tenth, round(0.8 * tenth))
        pygame.draw.circle(surface, ink, centre, 1.3 * tenth)
    elif kind == "scatter":
        arrow = [centre + pygame.Vector2(corner).rotate(45) * tenth for corner in _ARROW]
        pygame.draw.polygon(surface, ink, arrow)
    else:
        pips = [pygame.Vector2(pair) * way for pair in _PIP_PAIRS[: face // 2] for way in (1, -1)]
        for pip in pips + [pygame.Vector2()] * (face % 2):
            pygame.draw.circle(surface, ink, centre + pip * 2.5 * tenth, 0.95 * tenth)
    return pygame.transform.smoothscale(surface, (pixels, pixels))
