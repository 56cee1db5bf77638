"""Antialiased lines, dashes and circles, in screen pixels."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, sqrt, tau

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Vector2

STRAND = 0.6
"""Pixels between the thin lines that make up a thick one."""
DASH_SHARE = 0.6
CIRCLE_SMOOTHNESS = 7

Pixels = NDArray[np.complex128]
"""Each is x + yj."""


def stroke(surface: pygame.Surface, colour: Color, points: Sequence[Vector2], width: float) -> None:
    view, offsets = surface.get_clip().inflate(2 * width, 2 * width), _strands(width)
    for start, end in pairwise(points):
        if start != end and view.clipline(start, end):
            along = (end - start).normalize()
            across, cap = along.rotate(90), along * (width - 1) / 2
            first, last = start - cap, end + cap
            for offset in offsets:
                shift = across * offset
                pygame.draw.aaline(surface, colour, first + shift, last + shift)


def loop(surface: pygame.Surface, colour: Color, points: Pixels, width: float) -> None:
    """A stroke round a smooth shape of many corners, which ends where it starts."""
    corners = points[:-1]
    along = np.exp(1j * np.angle(points[1:] - corners))
    across = 1j * np.exp(1j * np.angle(along + np.roll(along, 1)))
    for offset in _strands(width):
        pygame.draw.aalines(surface, colour, True, pairs(corners + across * offset))


def pairs(points: Pixels) -> list[tuple[float, float]]:
    return list(_each(points))


def _each(points: Pixels) -> Iterator[tuple[float, float]]:
    return zip(points.real.ravel().tolist(), points.imag.ravel().tolist(), strict=True)


def pixels_of(points: Sequence[Vector2]) -> Pixels:
    return np.array([complex(*point) for point in points])


def dashed_stroke(
    surface: pygame.Surface, colour: Color, points: Sequence[Vector2], width: float, period: float
) -> None:
    dashed_curve(surface, colour, pixels_of(points), width, period)


def dashed_curve(
    surface: pygame.Surface, colour: Color, points: Pixels, width: float, period: float
) -> None:
    """A long one has hundreds of dashes, so they are worked out all at once."""
    if len(points) < 2:
        return
    starts, ends = _dashes(points, period)
    view = surface.get_clip().inflate(2 * (width + period), 2 * (width + period))
    seen = (view.left < starts.real) & (starts.real < view.right) & (starts != ends)
    seen &= (view.top < starts.imag) & (starts.imag < view.bottom)
    starts, ends = starts[seen, None], ends[seen, None]
    along = (ends - starts) / abs(ends - starts)
    shifts, cap = along * 1j * np.array(_strands(width)), along * (width - 1) / 2
    for first, last in zip(_each(starts - cap + shifts), _each(ends + cap + shifts), strict=True):
        pygame.draw.aaline(surface, colour, first, last)


def _strands(width: float) -> list[float]:
    """How far each thin line is from the middle."""
    gaps = ceil(max(0.0, width - 1) / STRAND)
    return [(width - 1) * (i / gaps - 0.5) for i in range(gaps + 1)] if gaps else [0.0]


def _dashes(points: Pixels, period: float) -> tuple[Pixels, Pixels]:
    """The ends of the inked stretches of a dashed line, which keeps its rhythm round corners."""
    corners = np.concatenate(([0], abs(np.diff(points)).cumsum()))
    beats = np.arange(0, corners[-1], period)
    cuts = np.sort(np.concatenate((corners, beats, beats + DASH_SHARE * period)))
    inked = (cuts[:-1] + cuts[1:]) / 2 % period < DASH_SHARE * period
    places = np.interp(cuts, corners, points)
    return places[:-1][inked], places[1:][inked]


def circle(centre: Vector2, radius: float) -> Pixels:
    """Points round a circle, ending where they start."""
    count = max(12, round(CIRCLE_SMOOTHNESS * sqrt(max(0.0, radius))))
    rim: Pixels = radius * np.exp(1j * tau / count * np.arange(count + 1))
    return rim + complex(*centre)
