"""Antialiased lines, dashes and circles, in screen pixels."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import ceil, sqrt

import pygame
from pygame import Color, Vector2

STRAND = 0.6
"""Pixels between the thin lines that make up a thick one."""
DASH_SHARE = 0.6
CIRCLE_SMOOTHNESS = 7

Run = tuple[Vector2, Vector2]


def stroke(surface: pygame.Surface, colour: Color, points: Sequence[Vector2], width: float) -> None:
    _draw(surface, colour, pairwise(points), width)


def dashed_stroke(
    surface: pygame.Surface, colour: Color, points: Sequence[Vector2], width: float, period: float
) -> None:
    view = surface.get_clip().inflate(2 * width, 2 * width)
    _draw(surface, colour, _dashes(points, period, view), width)


def _draw(surface: pygame.Surface, colour: Color, runs: Iterable[Run], width: float) -> None:
    strands = ceil(max(0.0, width - 1) / STRAND)
    offsets = [(width - 1) * (i / strands - 0.5) for i in range(strands + 1)] if strands else [0.0]
    view = surface.get_clip().inflate(2 * width, 2 * width)
    for start, end in runs:
        if start != end and view.clipline(start, end):
            along = (end - start).normalize()
            across, cap = along.rotate(90), along * (width - 1) / 2
            first, last = start - cap, end + cap
            for offset in offsets:
                shift = across * offset
                pygame.draw.aaline(surface, colour, first + shift, last + shift)


def _dashes(points: Sequence[Vector2], period: float, view: pygame.Rect) -> Iterator[Run]:
    """The inked stretches of a dashed line, which keeps its rhythm round corners."""
    gone = 0.0
    for start, end in pairwise(points):
        length = start.distance_to(end)
        seen = [(gone + start.distance_to(edge)) / period for edge in view.clipline(start, end)]
        # One more dash at each end, since the line is clipped to whole pixels.
        for index in range(int(min(seen)) - 1, ceil(max(seen)) + 1) if seen else ():
            first = max(0.0, index * period - gone)
            last = min(length, (index + DASH_SHARE) * period - gone)
            if first < last:
                yield start.lerp(end, first / length), start.lerp(end, last / length)
        gone += length


def circle(centre: Vector2, radius: float) -> list[Vector2]:
    """Points round a circle, ending where they start."""
    count = max(12, round(CIRCLE_SMOOTHNESS * sqrt(max(0.0, radius))))
    return [centre + Vector2(radius, 0).rotate(360 * step / count) for step in range(count + 1)]
