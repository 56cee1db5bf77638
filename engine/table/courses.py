"""A line that bends smoothly through some points, and the band of table that lies along it."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, radians, tan
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from engine.table.geometry import Degrees, Inches, Point, Pose, turn_between
from engine.table.shapes import Shape

Numbers = NDArray[np.floating[Any]]

FINEST: Inches = 0.25
MOST_PIECES = 1000
ROUGHNESS: Inches = 0.04
"""How far a band's edge may stray from the true curve. Fewer corners make every rule quicker."""
AT_THE_EDGE: Inches = 1.0
"""A course that ends this near to the table's edge runs off it."""
GLANCING: Degrees = 10
"""One that meets the edge at less than this runs beside it instead."""


class Course:
    """Places are told by how far along it they are. Beyond each end it carries straight on."""

    def __init__(self, points: Numbers, headings: Numbers) -> None:
        self._points, self._headings = points, headings
        self._pieces = np.diff(points, axis=0)
        self._lengths = np.hypot(*self._pieces.T)
        self._marks = np.concatenate(([0], self._lengths.cumsum()))
        self.length: Inches = float(self._marks[-1])
        self.bends = bool(np.ptp(headings) > 1e-6)
        self._only_heading = None if np.ptp(headings) else float(headings[0]) % 360

    @staticmethod
    def through(points: Sequence[Point]) -> "Course":
        curve = _spline(np.array(points, dtype=float))
        east, north = np.gradient(curve, axis=0).T
        return Course(curve, np.degrees(np.unwrap(np.arctan2(north, east))))

    @staticmethod
    def across(shape: Shape, direction: Degrees) -> "Course":
        """Straight through a shape's middle, from one extreme of it to the other."""
        middle = Pose(*shape.centre, direction)
        aheads = [ahead for _, ahead in middle.locals(shape.corners)]
        ends = middle.points(((0, min(aheads)), (0, max(aheads))))
        return Course(np.array(ends), np.full(2, direction))

    def along(self, point: Point) -> Inches:
        """How far from the start a point is, by way of the course. Negative if it is before it."""
        offsets = point - self._points[:-1]
        shares = (offsets * self._pieces).sum(axis=1) / self._lengths**2
        misses = offsets - shares.clip(0, 1)[:, None] * self._pieces
        piece = int((misses**2).sum(axis=1).argmin())
        near = float(self._marks[piece] + min(max(shares[piece], 0), 1) * self._lengths[piece])
        return near + self.at(near).local(point).y

    def at(self, along: Inches) -> Pose:
        """The middle of the course at that distance, facing the way that it runs."""
        within = min(max(along, 0), self.length)
        x, y, heading = (
            float(np.interp(within, self._marks, values))
            for values in (*self._points.T, self._headings)
        )
        return Pose(x, y, heading % 360).stepped(0, along - within)

    def offset(self, point: Point) -> Inches:
        """How far a point is to the right of the middle. Negative if it is to the left."""
        return self.at(self.along(point)).local(point).x

    def direction(self, point: Point) -> Degrees:
        """The way that it runs past a point."""
        if self._only_heading is not None:
            return self._only_heading
        return self.at(self.along(point)).facing

    def meets_itself(self, width: Inches) -> bool:
        """Whether a band of this width would, other than on the inside of a bend."""
        xs, ys = self._points.T
        is_near = np.hypot(xs - xs[:, None], ys - ys[:, None]) <= width
        is_later = self._marks - self._marks[:, None] > 2 * width
        doubles_back = np.abs(np.diff(self._headings)).max() > 80
        crosses = not shapely.LineString(self._points).is_simple
        return bool(crosses or doubles_back or (is_near & is_later).any())

    def band(self, width: Inches, table: Shape | None = None) -> Shape:
        """With square ends. Given a table, it is cut to fit, and leaves no wedge at the edge."""
        start, end = self.at(0), self.at(self.length)
        outwards = start._replace(facing=start.facing + 180), end
        before, after = (
            [pose.point(0, run)] if table and (run := _overrun(pose, width, table)) else []
            for pose in outwards
        )
        line = shapely.linestrings([*before, *self._points.tolist(), *after])
        band = line.buffer(width / 2, cap_style="flat").simplify(ROUGHNESS)
        return Shape(band if table is None else band.intersection(table.geometry))


def _overrun(end: Pose, width: Inches, table: Shape) -> Inches:
    """How much further a band must go for both its sides to cross the edge that it has reached."""
    west, south, east, north = table.bounds
    edges = {0: east - end.x, 90: north - end.y, 180: end.x - west, 270: end.y - south}
    slants = ((90 - abs(turn_between(end.facing, out)), gap) for out, gap in edges.items())
    runs = (
        (width / 2 + AT_THE_EDGE) / tan(radians(slant)) + 2 * AT_THE_EDGE
        for slant, gap in slants
        if gap <= AT_THE_EDGE and slant >= GLANCING
    )
    return max(runs, default=0.0)


def _spline(points: Numbers) -> Numbers:
    """Centripetal Catmull-Rom, which never loops, and where a moved point alters only its reach."""
    chords = np.diff(points, axis=0)
    lengths = np.hypot(*chords.T)
    spans = np.sqrt(lengths)[:, None]
    speeds = chords / spans
    inner = (speeds[:-1] * spans[1:] + speeds[1:] * spans[:-1]) / (spans[:-1] + spans[1:])
    tangents = np.concatenate((speeds[:1], inner, speeds[-1:]))
    step = max(FINEST, lengths.sum() / MOST_PIECES)
    curve = [points[:1]]
    for index, (leaving, arriving) in enumerate(pairwise(tangents)):
        t = np.linspace(0, 1, ceil(lengths[index] / step) + 1)[1:, None]
        bow = t * (1 - t) * ((1 - t) * leaving - t * arriving) * spans[index]
        curve.append(points[index] + t * t * (3 - 2 * t) * chords[index] + bow)
    return np.concatenate(curve)
