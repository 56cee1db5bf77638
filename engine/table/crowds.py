"""Many round bases at once: the gaps between them, and the ways past them."""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from engine.table.geometry import TOUCH, Inches, Point
from engine.table.lazy import cached_property
from engine.table.shapes import Shape
from engine.table.wayfinding import Disc

Numbers: TypeAlias = NDArray[np.float64]
Spots: TypeAlias = NDArray[np.float64]
"""One row of x and y for each point."""
Mask: TypeAlias = NDArray[np.bool_]

SLACK: Inches = TOUCH / 4
DETOUR_SHARES = (0.2, 0.45, 0.7)
"""Of a move, at which a base may turn a corner."""


@cache
def compass(points: int) -> Spots:
    """Evenly spaced directions, each an inch long."""
    angles = np.arange(points) * (2 * np.pi / points)
    return np.column_stack((np.cos(angles), np.sin(angles)))


def rings(centre: Point, radii: Sequence[Inches], points: int) -> Spots:
    return np.concatenate([np.array(centre) + radius * compass(points) for radius in radii])


def distances(spots: Spots, point: Point) -> Numbers:
    return np.hypot(spots[:, 0] - point.x, spots[:, 1] - point.y)


def point_of(spot: Numbers) -> Point:
    return Point(round(float(spot[0]), 6), round(float(spot[1]), 6))


class Crowd:
    def __init__(self, centres: Spots, radii: Numbers) -> None:
        self.centres, self.radii = centres, radii

    @staticmethod
    def of(discs: Sequence[Disc]) -> "Crowd":
        centres = np.array([disc.centre for disc in discs], dtype=float).reshape(-1, 2)
        return Crowd(centres, np.array([disc.radius for disc in discs], dtype=float))

    @staticmethod
    def joined(crowds: Sequence["Crowd"]) -> "Crowd":
        if not crowds:
            return Crowd.of(())
        return Crowd(
            np.concatenate([crowd.centres for crowd in crowds]),
            np.concatenate([crowd.radii for crowd in crowds]),
        )

    def __len__(self) -> int:
        return len(self.radii)

    @cached_property
    def centre(self) -> Point:
        return point_of(self.centres.mean(axis=0))

    @cached_property
    def outline(self) -> Shape:
        rims = self.centres[:, None] + self.radii[:, None, None] * compass(16)
        return Shape(shapely.LineString(rims.reshape(-1, 2)).convex_hull)

    def grown(self, inches: Inches) -> "Crowd":
        return Crowd(self.centres, self.radii + inches)

    def near(self, point: Point, inches: Inches) -> "Crowd":
        kept = self.gaps_to(point) <= inches
        return Crowd(self.centres[kept], self.radii[kept])

    def gaps_to(self, point: Point) -> Numbers:
        return distances(self.centres, point) - self.radii

    def gaps(self, other: "Crowd") -> Numbers:
        """Edge to edge: a row for each of these bases, and a column for each of the other's."""
        return other.gaps_from(self.centres) - self.radii[:, None]

    def gaps_from(self, spots: Spots) -> Numbers:
        east = spots[:, 0, None] - self.centres[:, 0]
        north = spots[:, 1, None] - self.centres[:, 1]
        return np.hypot(east, north) - self.radii

    def clearance(self, spots: Spots, radius: Inches) -> Numbers:
        """How far a base on each spot would be from the nearest of these."""
        nearest: Numbers = self.gaps_from(spots).min(axis=1, initial=np.inf)
        return nearest - radius

    def ways(self, base: Disc, spots: Spots, within: Inches) -> Numbers:
        """How far a base must go to each spot, turning at most once. Too far is infinite."""
        start, direct = base.centre, distances(spots, base.centre)
        direct[direct > within + SLACK] = np.inf
        near = self.near(start, within + base.radius)
        if not len(near):
            return direct
        # A base that starts too near another may still lead away from it.
        radii = np.minimum(near.radii + base.radius, distances(near.centres, start)) - SLACK
        walls, origin = Crowd(near.centres, radii), np.array([start], dtype=float)
        blocked = np.isfinite(direct) & ~walls._clear(origin, spots)[0]
        direct[blocked] = np.inf
        if blocked.any():
            corners = rings(start, [within * share for share in DETOUR_SHARES], 8)
            corners = np.concatenate((corners, walls._shoulders(start)))
            corners = corners[walls._clear(origin, corners)[0]]
            ends = Crowd(spots[blocked], np.zeros(int(blocked.sum())))
            lengths = distances(corners, start)[:, None] + ends.gaps_from(corners)
            lengths[(lengths > within + SLACK) | ~walls._clear(corners, ends.centres)] = np.inf
            direct[blocked] = lengths.min(axis=0, initial=np.inf)
        return direct

    def _shoulders(self, start: Point) -> Spots:
        """A point just past each side of each base, as seen from a start."""
        offsets = self.centres - np.array(start)
        away = np.maximum(np.hypot(*offsets.T), 1e-9)
        spread = np.arcsin(np.clip((self.radii + 2 * SLACK) / away, 0, 1))
        angles = np.arctan2(offsets[:, 1], offsets[:, 0]) + np.stack((spread, -spread))
        lengths = away * np.cos(spread) + self.radii / 2
        legs = np.stack((np.cos(angles), np.sin(angles)), axis=-1) * lengths[:, None]
        return np.asarray(np.array(start) + legs.reshape(-1, 2))

    def _clear(self, starts: Spots, ends: Spots) -> Mask:
        """For each start and each end, whether the line between them misses every base."""
        legs = ends[None] - starts[:, None]
        squared = np.maximum((legs**2).sum(axis=2), 1e-12)[:, :, None]
        offsets = self.centres[None] - starts[:, None]
        along = legs @ offsets.transpose(0, 2, 1)
        share = np.clip(along / squared, 0, 1)
        misses = (offsets**2).sum(axis=2)[:, None] - share * (2 * along - share * squared)
        return np.asarray((misses >= np.maximum(self.radii, 0) ** 2 - 1e-9).all(axis=2))

    def links(self, root: int = 0) -> list[tuple[int, int, Inches]]:
        """The shortest chain through every base, outwards from one: two bases and their gap."""
        gaps = self.gaps(self).tolist()
        nearest = {far: (gap, root) for far, gap in enumerate(gaps[root]) if far != root}
        links = []
        while nearest:
            far = min(nearest, key=nearest.__getitem__)
            gap, near = nearest.pop(far)
            links.append((near, far, gap))
            nearest = {other: min(old, (gaps[far][other], far)) for other, old in nearest.items()}
        return links

    def groups(self, link: Inches) -> list[list[int]]:
        """The bases that are chained together by gaps no wider than a link, largest first."""
        linked, groups = (self.gaps(self) <= link + TOUCH).tolist(), []
        left = list(range(len(self)))
        while left:
            group = [left.pop(0)]
            for member in group:
                group += [index for index in left if linked[member][index]]
                left = [index for index in left if not linked[member][index]]
            groups.append(group)
        return sorted(groups, key=len, reverse=True)
