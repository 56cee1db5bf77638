"""Finding room on a map for its labels. All is in pixels, from the top left."""

from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import east_asian_width

from engine.table.geometry import Point

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
HEIGHT = 15
LETTER = 6.0
PADDING = 8
LONGEST = 34
GAPS = (2, 17, 33, 50, 70, 95)
"""How far from its subject a label may stand."""


class Label(NamedTuple):
    text: str
    style: str
    box: Box
    subject: Point
    """Where its pointer ends."""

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

    def add(self, text: str, style: str, subject: Box, note: str = "") -> None:
        """A long `text` is cut short, but never the `note` after it."""
        text = (text if len(text) <= LONGEST else f"{text[: LONGEST - 1]}…") + note
        letters = sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
        reach = GAPS[-1] + (width := letters * LETTER + PADDING)
        near = _grown(subject, reach)
        drawn = [box for box in self._drawn if _shared(box, near)]
        taken = [label.box for label in self.placed if _shared(label.box, near)]

        def cost(place: tuple[float, Box]) -> float:
            gap, box = place
            hidden = sum(_shared(box, each) for each in drawn)
            return 3 * gap + hidden + 8 * sum(_shared(_grown(box, 1), each) for each in taken)

        _, box = min(self._places(subject, width), key=cost)
        self.placed.append(Label(text, style, box, _middle(subject)))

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


def box_round(spot: Point, radius: float) -> Box:
    return _grown((*spot, *spot), radius)


def _middle(box: Box) -> Point:
    return Point(round((box[0] + box[2]) / 2, 1), round((box[1] + box[3]) / 2, 1))


def _grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def _shared(one: Box, other: Box) -> float:
    across = min(one[2], other[2]) - max(one[0], other[0])
    return max(0, across) * max(0, min(one[3], other[3]) - max(one[1], other[1]))
