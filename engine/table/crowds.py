"""Many round bases at once: the gaps between them, and the ways past them."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from engine.table.discs import Disc
from engine.table.geometry import TOUCH, Inches, Point
from engine.table.lazy import cached_property
from engine.table.shapes import Shape

Numbers: TypeAlias = NDArray[np.float64]
Spots: TypeAlias = NDArray[np.float64]
"""One row of x and y for each point."""
Mask: TypeAlias = NDArray[np.bool_]

SLACK: Inches = TOUCH / 4
DETOUR_SHARES = (0.2, 0.45, 0.7)
"""Of a move, at which a base may turn a corner."""
DETOURS_AT_ONCE = 8


@cache
def compass(points: int) -> Spots:
    """Evenly spaced directions, each an inch long."""
    angles = np.arange(points) * (2 * np.pi / points)
    return np.column_stack((np.cos(angles), np.sin(angles)))


def rings(centre: Point, radii: Sequence[Inches], points: int) -> Spots:
    spokes: Spots = np.array(radii)[:, None, None] * compass(points)
    return np.add(spokes.reshape(-1, 2), centre)


def distances(spots: Spots, point: Point) -> Numbers:
    return np.hypot(spots[:, 0] - point.x, spots[:, 1] - point.y)


def point_of(spot: Numbers) -> Point:
    return Point(round(float(spot[0]), 6), round(float(spot[1]), 6))


class Crowd:
    def __init__(self, centres: Spots, radii: Numbers) -> None:
        self.centres, self.radii = centres, radii

    @staticmethod
    def of(discs: Sequence[Disc]) -> "Crowd":
        rows = np.array([(x, y, radius) for (x, y), radius in discs], dtype=float).reshape(-1, 3)
        return Crowd(rows[:, :2], rows[:, 2])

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
        east = self.centres[:, :1] - spots[:, 0]
        north = self.centres[:, 1:] - spots[:, 1]
        gaps = np.hypot(east, north) - self.radii[:, None]
        return np.asarray(gaps.min(axis=0, initial=np.inf) - radius)

    def leaves_room(self, spots: Spots, radius: Inches) -> Mask:
        """Whether a base on each spot would overlap none of these. Quicker than `clearance`."""
        east = self.centres[:, :1] - spots[:, 0]
        north = self.centres[:, 1:] - spots[:, 1]
        least = self.radii[:, None] + (radius - SLACK)
        return np.asarray((east * east + north * north >= least * least).all(axis=0))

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


def _misses(legs: Spots, along: Numbers, away_squared: Numbers, limits: Numbers) -> Mask:
    """Whether each leg misses every base. `along` is each leg times the way to each base."""
    squared = np.maximum(legs[:, :1] ** 2 + legs[:, 1:] ** 2, 1e-12)
    share = np.minimum(np.maximum(along / squared, 0), 1)
    return np.asarray((away_squared - share * (2 * along - share * squared) >= limits).all(axis=1))


class Ways:
    """Where one base can go among a crowd in one move, turning at most once."""

    def __init__(self, crowd: Crowd, base: Disc, within: Inches) -> None:
        self.start, self.within = base.centre, within
        away = distances(crowd.centres, self.start)
        near = away - crowd.radii <= within + base.radius
        self._centres, self._away = crowd.centres[near], away[near]
        # A base that starts too near another may still lead away from it.
        self._radii = np.minimum(crowd.radii[near] + base.radius, self._away) - SLACK
        self._origin = np.array(self.start, dtype=float)
        self._offsets = self._centres - self._origin
        self._limits = np.maximum(self._radii, 0) ** 2 - 1e-9

    def lengths(self, spots: Spots) -> Numbers:
        """To each spot. Too far is infinite."""
        lengths, blocked = self._straight(spots)
        if blocked.any():
            lengths[blocked] = self._detours(spots[blocked])
        return lengths

    def in_turn(self, spots: Spots) -> Iterator[tuple[int, Inches]]:
        """Each spot that it can reach, and how far that is. Detours are sought only as needed."""
        lengths, blocked = self._straight(spots)
        for index in np.flatnonzero(blocked | np.isfinite(lengths)).tolist():
            if blocked[index]:
                batch = np.flatnonzero(blocked)
                batch = batch[: max(DETOURS_AT_ONCE, 2 * index)]
                lengths[batch], blocked[batch] = self._detours(spots[batch]), False
            if lengths[index] < np.inf:
                yield index, float(lengths[index])

    def _straight(self, spots: Spots) -> tuple[Numbers, Mask]:
        """The lengths of the open lines, and which others are short enough to try a detour."""
        lengths = distances(spots, self.start)
        in_reach = lengths <= self.within + SLACK
        blocked = in_reach & ~self._is_open(spots)
        lengths[blocked | ~in_reach] = np.inf
        return lengths, blocked

    def _is_open(self, spots: Spots) -> Mask:
        if not len(self._radii):
            return np.ones(len(spots), dtype=bool)
        legs = spots - self._origin
        return _misses(legs, legs @ self._offsets.T, self._away**2, self._limits)

    def _detours(self, spots: Spots) -> Numbers:
        corners, first_legs = self._corners
        legs = spots - corners[:, None]
        lengths = first_legs[:, None] + np.hypot(legs[..., 0], legs[..., 1])
        short = lengths <= self.within + SLACK
        legs, turns = legs[short], np.nonzero(short)[0]
        near = self._on_the_way(spots)
        east, north = (self._centres[near, axis] - corners[:, axis, None] for axis in (0, 1))
        along = legs[:, :1] * east[turns] + legs[:, 1:] * north[turns]
        short[short] = _misses(legs, along, (east**2 + north**2)[turns], self._limits[near])
        return np.asarray(np.where(short, lengths, np.inf).min(axis=0, initial=np.inf))

    def _on_the_way(self, spots: Spots) -> Mask:
        """The bases that it could brush past on a short enough way to any of the spots."""
        beyond = Crowd(self._centres, self._radii).gaps_from(spots).min(axis=0)
        return np.asarray(self._away - self._radii + beyond <= self.within + TOUCH)

    @cached_property
    def _corners(self) -> tuple[Spots, Numbers]:
        """The places in plain view at which it may turn, and how far off they are."""
        around = rings(self.start, [self.within * share for share in DETOUR_SHARES], 8)
        corners = np.concatenate((around, self._shoulders()))
        corners = corners[self._is_open(corners)]
        return corners, distances(corners, self.start)

    def _shoulders(self) -> Spots:
        """A point just past each side of each base."""
        away = np.maximum(self._away, 1e-9)
        spread = np.arcsin(np.minimum(np.maximum((self._radii + 2 * SLACK) / away, 0), 1))
        ahead = np.arctan2(self._offsets[:, 1], self._offsets[:, 0])
        angles = np.concatenate((ahead + spread, ahead - spread))
        lengths = np.tile(away * np.cos(spread) + self._radii / 2, 2)
        legs: Spots = np.column_stack((np.cos(angles) * lengths, np.sin(angles) * lengths))
        return np.asarray(legs + self._origin)
