"""The last picture of the table, which slides as the camera pans and is mended where it must be."""

import pygame
from pygame import Rect

from engine.ui import theme
from engine.ui.board.boxes import margins

BLEED = 4
"""Pixels by which a sharp picture may overhang the one that stood in for it."""
MOST_MENDS = 3
"""Each costs a pass over all that is on the table, so more than this are mended as one."""


class Backdrop:
    """Areas are on the screen. Inside, they are kept from the table's corner, so as to slide."""

    def __init__(self) -> None:
        self.is_mended = False
        """Whether it was drawn in parts, which can leave faint seams."""
        self.sprites: dict[pygame.Surface, Rect] = {}
        """The pictures that are on it."""
        self._picture = pygame.Surface((0, 0))
        self._subject: object = None
        self._is_kept = False
        self._view = Rect()
        self._corner = pygame.Vector2()
        self._spoilt: list[Rect] = []

    def show(self, surface: pygame.Surface, corner: pygame.Vector2, subject: object) -> list[Rect]:
        """Fill the clip with what is kept, and return the areas that must be drawn afresh.

        `corner` is the table's, in whole pixels. `subject` is equal only for what looks the same.
        """
        view = surface.get_clip()
        subject, slide = (tuple(view), theme.palette(), subject), corner - self._corner
        spoilt = [area.move(corner).clip(view) for area in self._spoilt]
        old = view.move(slide)
        self._is_kept &= subject == self._subject and view.colliderect(old)
        self._subject, self._view, self._corner, self._spoilt = subject, view, corner.copy(), []
        if not self._is_kept:
            self.is_mended, self.sprites = False, {}
            return [view]
        if slide:
            self._picture.scroll(round(slide.x), round(slide.y))
        surface.blit(self._picture, view)
        areas = [*filter(None, margins(view, old)), *_merged(list(filter(None, spoilt)))]
        self.is_mended |= bool(areas)
        return areas

    def keep(self, surface: pygame.Surface, areas: list[Rect]) -> None:
        """Those that `show` asked for, now that they are drawn."""
        view = self._view
        if self._picture.size != view.size:
            self._picture = pygame.Surface(view.size, 0, surface)
        self._picture.blits([(surface, area.move(-view.x, -view.y), area) for area in areas])
        self._is_kept = True

    def forget(self) -> None:
        self._is_kept = False

    def spoil(self, area: Rect) -> None:
        self._spoilt.append(area.move(-self._corner))

    def note(self, sprite: pygame.Surface, area: Rect) -> None:
        area = area.move(-self._corner)
        self.sprites[sprite] = area.union(self.sprites.get(sprite, area))

    def spoil_under(self, sprite: pygame.Surface) -> None:
        if (area := self.sprites.pop(sprite, None)) is not None:
            self._spoilt.append(area.inflate(2 * BLEED, 2 * BLEED))


def _merged(areas: list[Rect]) -> list[Rect]:
    return areas if len(areas) <= MOST_MENDS else [areas[0].unionall(areas[1:])]
