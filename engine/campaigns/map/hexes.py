"""The grid: flat-topped hexes, with odd columns half a hex higher.

Points are in sides of a hex, from the top left of the board, with y running down.
"""

from functools import cache
from math import cos, dist, pi, sin, sqrt
from string import ascii_uppercase
from typing import NamedTuple

from engine.campaigns.refusals import Refused

COLUMNS, ROWS = 8, 6
HEX_HEIGHT = sqrt(3)
COLUMN_STEP = 1.5
WIDTH = COLUMN_STEP * (COLUMNS - 1) + 2
HEIGHT = HEX_HEIGHT * (ROWS + 0.5)

Point = tuple[float, float]


class Hex(NamedTuple):
    column: int
    """From 1, on the left."""
    row: int
    """From 1, at the top."""

    def __str__(self) -> str:
        return f"{ascii_uppercase[self.column - 1]}{self.row}"

    @property
    def half_rows(self) -> int:
        """How far it lies below A1."""
        return 2 * (self.row - 1) + (self.column % 2 == 0)

    @property
    def centre(self) -> Point:
        return 1 + COLUMN_STEP * (self.column - 1), HEX_HEIGHT * (self.half_rows + 1) / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        """Clockwise from the right."""
        x, y = self.centre
        return tuple((x + cos(n * pi / 3), y + sin(n * pi / 3)) for n in range(6))

    def distance(self, other: "Hex") -> int:
        across, down = abs(self.column - other.column), abs(self.half_rows - other.half_rows)
        return across + max(0, down - across) // 2


BOARD = tuple(Hex(column, row) for row in range(1, ROWS + 1) for column in range(1, COLUMNS + 1))
_NAMED = {str(place): place for place in BOARD}


@cache
def neighbours(place: Hex) -> tuple[Hex, ...]:
    return tuple(other for other in BOARD if place.distance(other) == 1)


def hex_named(name: str, rule: str) -> Hex:
    if (place := _NAMED.get(name.replace(" ", "").upper())) is None:
        raise Refused(rule, f"There is no hex '{name}'. They run from {BOARD[0]} to {BOARD[-1]}.")
    return place


def hex_at(point: Point) -> Hex | None:
    """None at sea."""
    nearest = min(BOARD, key=lambda place: dist(place.centre, point))
    (x, y), half = nearest.centre, HEX_HEIGHT / 2
    across, down = abs(point[0] - x), abs(point[1] - y)
    return nearest if down <= half and across * HEX_HEIGHT + down <= HEX_HEIGHT else None
