"""Antialiased lines, dashes and circles, in screen pixels."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, sqrt

import pygame
from pygame import Color, Vector2

STRAND = 0.6
"""Pixels between the thin lines that make up a thick one."""
DASH_SHARE = 0.6
CIRCLE_SMOOTHNESS = 7


def stroke(surface: pygame.Surface, colour: Color, points: Sequence[Vector2], width: float) -> None:
    strands = ceil(max(0.0, width - 1) / STRAND)
    offsets = [(width - 1) * (i / strands - 0.5) for i in range(strands + 1)] if strands else [0.0]
    view = surface.get_clip().inflate(2 * width, 2 * width)
    for start, end in pairwise(points):
        if start != end and view.clipline(start, end):
            along = (end - start).normalize()
            across, cap = along.rotate(90), along * (width - 1) / 2
            for offset in offsets:
                shift = across * offset
                pygame.draw.aaline(surface, colour, start + shift - cap, end + shift + cap)


def dashes(points: Sequence[Vector2], period: float) -> Iterator[tuple[Vector2, Vector2]]:
    """The inked stretches of a dashed line, which keeps its rhythm round corners."""
    gone = 0.0
    for start, end in pairwise(points):
        length = start.distance_to(end)
        for index in range(int(gone // period), ceil((gone + length) / period)):
            first = max(0.0, index * period - gone)
            last = min(length, (index + DASH_SHARE) * period - gone)
            if first < last:
                yield start.lerp(end, first / length), start.lerp(end, last / length)
        gone += length


def circle(centre: Vector2, radius: float) -> list[Vector2]:
    """Points round a circle, ending where they start."""
    count = max(12, round(CIRCLE_SMOOTHNESS * sqrt(max(0.0, radius))))
    return [centre + Vector2(radius, 0).rotate(360 * step / count) for step in range(count + 1)]
