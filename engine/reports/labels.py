"""Finding room on a map for its labels. All is in pixels, from the top left."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, inf
from typing import NamedTuple
from unicodedata import east_asian_width

from engine.table.geometry import Point

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
HEIGHT = 15
PADDING = 8
LONGEST = 34
STRIDE = 12
GAPS = (2, 17, 33, 50, 70, 95)
"""How far from its subject a label may stand."""


class Label(NamedTuple):
    text: str
    style: str
    box: Box
    subject: Point | None
    """Where its pointer ends, if it stands too far off to do without."""

    @property
    def middle(self) -> Point:
        return _middle(self.box)


class Labels:
    """Each label takes the nearest place that hides least of the others and of what is drawn."""

    def __init__(self, width: float, height: float) -> None:
        self._width, self._height = width, height
        self._drawn: list[Box] = []
        self.placed: list[Label] = []

    def avoid(self, box: Box) -> None:
        self._drawn.append(box)

    def avoid_line(self, spots: Sequence[Point]) -> None:
        """Above all its last point, where an arrow has its head."""
        for start, end in pairwise(spots):
            steps = ceil(start.distance(end) / STRIDE)
            self._drawn += (box_round(start.between(end, n / steps), 3) for n in range(steps))
        self._drawn += [box_round(spots[-1], 7)] * 2

    def add(self, text: str, style: str, subject: Box, note: str = "") -> None:
        """A long `text` is cut short, but never the `note` after it."""
        text = (text if len(text) <= LONGEST else f"{text[: LONGEST - 1]}…") + note
        box = self._best_place(subject, round(sum(map(_width_of, text))) + PADDING)
        is_beside = _shared(_grown(box, GAPS[0] + 1), subject) > 2 * HEIGHT / 3
        self.placed.append(Label(text, style, box, None if is_beside else _middle(subject)))

    def write_on(self, text: str, style: str, spot: Point) -> None:
        """On a point and not beside it, unless another label is there."""
        self.add(text, style, (spot.x, spot.y - 10, spot.x, spot.y - 10))
        if _shared(self.placed[-1].box, box_round(spot, HEIGHT / 2)):
            self.placed[-1] = self.placed[-1]._replace(subject=None)
        else:
            self.placed[-1] = self.placed[-1]._replace(subject=spot)

    def _best_place(self, subject: Box, width: float) -> Box:
        near = _grown(subject, GAPS[-1] + width)
        hidden = [(box, 1) for box in self._drawn if _shared(box, near)]
        hidden += ((_grown(each.box, 1), 8) for each in self.placed if _shared(each.box, near))
        least, best = inf, subject
        for gap, box in self._places(subject, width):
            if (cost := 3 * gap) >= least:
                continue
            left, top, right, bottom = box
            for each, weight in hidden:
                if each[0] < right and left < each[2] and each[1] < bottom and top < each[3]:
                    cost += weight * _shared(box, each)
            if cost < least:
                least, best = cost, box
        return best

    def _places(self, subject: Box, width: float) -> Iterator[tuple[float, Box]]:
        left, top, right, bottom = subject
        x, y = _middle(subject)
        for gap in GAPS:
            lefts = x - width / 2, right + gap, left - gap - width
            tops = bottom + gap, top - gap - HEIGHT, y - HEIGHT / 2
            for across, down in ((0, 0), (0, 1), (1, 2), (2, 2), (1, 0), (2, 0), (1, 1), (2, 1)):
                at = round(max(1, min(lefts[across], self._width - width - 1)), 1)
                level = round(max(1, min(tops[down], self._height - HEIGHT - 1)), 1)
                is_diagonal = across > 0 and down < 2
                yield gap * (1 + is_diagonal / 2), (at, level, at + width, level + HEIGHT)


def _width_of(letter: str) -> float:
    """A generous guess, as the reader's browser chooses the font."""
    if letter in "mwMW…" or east_asian_width(letter) in "WF":
        return 10.5
    if letter in " ijlfrt.,:'()":
        return 3.8
    return 6.5 if letter.islower() else 7.4


def box_round(spot: Point, radius: float) -> Box:
    return _grown((*spot, *spot), radius)


def _middle(box: Box) -> Point:
    return Point(round((box[0] + box[2]) / 2, 1), round((box[1] + box[3]) / 2, 1))


def _grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def _shared(one: Box, other: Box) -> float:
    across = min(one[2], other[2]) - max(one[0], other[0])
    return max(0, across) * max(0, min(one[3], other[3]) - max(one[1], other[1]))
