"""One frame's drawing, which also records what can be clicked and read.

Screens are laid out in units: a pixel at 1920x1080. There are always at least 1600x900 of them.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import FRect

from engine.ui import theme
from engine.ui.widgets import lettering
from engine.ui.widgets.lettering import Style

DESIGN_SIZE = (1920, 1080)
FEWEST_UNITS = (1600, 900)
SMALLEST_LEGIBLE_SCALE = 0.8
ROUND_TYPE_UP = 0.2
"""Pixels. Small type loses its spaces when it is rounded down."""
HAIRLINE = 2
"""A box no thicker than this is as thick wherever it falls, and is never rounded away."""
SUPERSAMPLING = 4
VEIL_LIGHT = 105
"""Out of 255."""

Action = Callable[[], object]
Align = Literal["left", "centre", "right"]
Spot = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Control:
    label: str
    rect: FRect
    action: Action | None
    """None while it is greyed."""
    key: int | None = None


class Label(NamedTuple):
    text: str
    rect: FRect


def scale_for(size: tuple[int, int], percent: int = 100) -> float:
    """As near to what the player asks for as can be read, and leaves room for every screen."""
    natural = min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1])
    largest = min(size[0] / FEWEST_UNITS[0], size[1] / FEWEST_UNITS[1])
    return min(max(natural * percent / 100, SMALLEST_LEGIBLE_SCALE), largest)


@lru_cache(maxsize=256)
def _disc(radius: int, colour: tuple[int, ...]) -> pygame.Surface:
    large = radius * SUPERSAMPLING
    surface = pygame.Surface((2 * large, 2 * large), pygame.SRCALPHA)
    surface.fill((*colour[:3], 0))
    pygame.draw.circle(surface, colour, (large, large), large)
    return pygame.transform.smoothscale(surface, (2 * radius, 2 * radius))


class Canvas:
    def __init__(
        self, surface: pygame.Surface, pointer: Spot | None = None, percent: int = 100
    ) -> None:
        """`pointer` is in pixels, and None when it is outside the window."""
        self.surface = surface
        self.percent = percent
        self.scale = scale_for(surface.get_size(), percent)
        self.rect = FRect((0, 0), self.units(surface.get_size()))
        self.pointer = None if pointer is None else self.units(pointer)
        self.controls: list[Control] = []
        self.labels: list[Label] = []
        self.tips: list[Label] = []
        self._view: FRect | None = None

    def units(self, pixel: Spot) -> Spot:
        return pixel[0] / self.scale, pixel[1] / self.scale

    def pixels(self, rect: FRect) -> pygame.Rect:
        left, top = round(rect.left * self.scale), round(rect.top * self.scale)
        right, bottom = round(rect.right * self.scale), round(rect.bottom * self.scale)
        return pygame.Rect(left, top, right - left, bottom - top)

    def hovers(self, rect: FRect) -> bool:
        return self.pointer is not None and self._seen(rect).collidepoint(self.pointer)

    def control_at(self, pixel: Spot) -> Control | None:
        spot = self.units(pixel)
        return next((c for c in reversed(self.controls) if c.rect.collidepoint(spot)), None)

    def add(self, control: Control, tip: str = "") -> None:
        seen = self._seen(control.rect)
        if seen.height > 0:
            self.controls.append(replace(control, rect=seen))
            self.explain(seen, tip)

    def explain(self, rect: FRect, tip: str) -> None:
        if tip and self.shows(rect):
            self.tips.append(Label(tip, self._seen(rect)))

    @contextmanager
    def within(self, view: FRect) -> Iterator[None]:
        """Draw part of something that scrolls. A line is left out rather than cut in half."""
        outer, clip = self._view, self.surface.get_clip()
        self._view = view
        self.surface.set_clip(self.pixels(view))
        try:
            yield
        finally:
            self._view = outer
            self.surface.set_clip(clip)

    def measure(self, draw: Callable[[float], float]) -> float:
        """The height of something that draws downwards from a top and returns its bottom."""
        with self.within(FRect(0, -1, 0, 0)):
            return draw(0)

    def shows(self, rect: FRect) -> bool:
        view = self._view
        return view is None or (view.top - 1 <= rect.top and rect.bottom <= view.bottom + 1)

    def veil(self, room: FRect | None = None) -> None:
        """Dim all that is drawn so far, or a part of it."""
        self.surface.fill(
            (VEIL_LIGHT,) * 3, self.pixels(room or self.rect), special_flags=pygame.BLEND_RGB_MULT
        )

    def box(
        self, rect: FRect, colour: pygame.Color, radius: float = 0, edge: pygame.Color | None = None
    ) -> None:
        area, corner = self.pixels(rect), round(radius * self.scale)
        if 0 < rect.height <= HAIRLINE:
            area.height = max(1, round(rect.height * self.scale))
        if 0 < rect.width <= HAIRLINE:
            area.width = max(1, round(rect.width * self.scale))
        if edge is not None:
            thickness = max(1, round(1.5 * self.scale))
            self._round_box(area, edge, corner)
            area, corner = area.inflate(-2 * thickness, -2 * thickness), corner - thickness
        self._round_box(area, colour, corner)

    def picture(self, image: pygame.Surface, centre: Spot) -> None:
        spot = round(centre[0] * self.scale), round(centre[1] * self.scale)
        self.surface.blit(image, image.get_rect(center=spot))

    def width(self, text: str, style: Style) -> float:
        return lettering.measure(text, style.face, self._size(style)) / self.scale

    def wrap(self, text: str, style: Style, width: float) -> tuple[str, ...]:
        return lettering.wrap(text, style.face, self._size(style), width * self.scale)

    def height(self, text: str, style: Style, width: float) -> float:
        return len(self.wrap(text, style, width)) * style.line

    def text(self, text: str, style: Style, room: FRect, align: Align = "left") -> FRect:
        """One line, in the middle of the room's height. If elided, hovering shows it all."""
        size = self._size(style)
        shown = lettering.elide(text, style.face, size, room.width * self.scale + 1)
        width = self.width(shown, style)
        spare = (room.width - width) * {"left": 0, "centre": 0.5, "right": 1}[align]
        rect = FRect(room.left + spare, room.centery - style.size * 0.6, width, style.size * 1.2)
        if shown and self.shows(rect):
            image = lettering.render(shown, style.face, size, tuple(style.colour))
            baseline = (room.centery + style.size * 0.36) * self.scale
            top = round(baseline) - theme.font(style.face, size).get_ascent()
            self.surface.blit(image, (round(rect.left * self.scale), top))
            self.labels.append(Label(shown, rect))
            self.explain(rect, "" if shown == text else text)
        return rect

    def paragraph(
        self, text: str, style: Style, at: Spot, width: float, most: int | None = None
    ) -> float:
        """Wrapped text, of at `most` so many lines. Returns where it ends."""
        lines, top = self.wrap(text, style, width), at[1]
        if most is not None and len(lines) > most:
            lines = (*lines[: most - 1], " ".join(lines[most - 1 :]))
        for line in lines:
            self.text(line, style, FRect(at[0], top, width, style.line))
            top += style.line
        return top

    def _size(self, style: Style) -> int:
        return max(1, round(style.size * self.scale + ROUND_TYPE_UP))

    def _seen(self, rect: FRect) -> FRect:
        return rect if self._view is None else rect.clip(self._view)

    def _round_box(self, area: pygame.Rect, colour: pygame.Color, radius: int) -> None:
        radius = max(0, min(radius, area.width // 2, area.height // 2))
        clip = self.surface.get_clip()
        self.surface.fill(colour, area.inflate(0, -2 * radius).clip(clip))
        if radius:
            self.surface.fill(colour, area.inflate(-2 * radius, 0).clip(clip))
            disc = _disc(radius, tuple(colour))
            for x, from_x in ((area.left, 0), (area.right - radius, radius)):
                for y, from_y in ((area.top, 0), (area.bottom - radius, radius)):
                    self.surface.blit(disc, (x, y), (from_x, from_y, radius, radius))
