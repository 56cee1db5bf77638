"""The points of a written list, whose figures may or may not include the lines under them."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.storage.rosters.roster import DETACHMENT, Choice
from engine.storage.rosters.written_lines import Line


class _Habit(NamedTuple):
    """Which of the figures under a unit's own are extra to it."""

    adds_options: bool
    adds_units: bool

    def included(self, unit: Choice, line: Line) -> float:
        if unit.points is None:
            return 0
        return sum(child.cost for child in unit.children if not self._adds(child, line))

    def _adds(self, child: Choice, line: Line) -> bool:
        is_extra = self.adds_units if child.kind == DETACHMENT else self.adds_options
        return is_extra and not line.is_bracketed

    def total(self, read: Sequence[tuple[Choice, Line]]) -> float:
        return sum(
            (unit.cost - self.included(unit, line)) * (line.copies if line.is_each else 1)
            for unit, line in read
        )


HABITS = (_Habit(False, True), _Habit(True, True), _Habit(False, False))
"""The commonest first."""


def settle_points(read: Sequence[tuple[Choice, Line]], total: float | None) -> None:
    """Leaves each choice with its own points, in the way that gives the list's total."""
    for unit, line in read:
        if line.is_each and line.copies == 1 and unit.points is not None:
            unit.points *= unit.count
        for child in unit.children:
            _take_out_children(child)
    habit = next((habit for habit in HABITS if habit.total(read) == total), HABITS[0])
    for unit, line in read:
        if unit.points is not None:
            unit.points -= habit.included(unit, line)
        for choice in unit.walk():
            if choice.points is not None and not line.is_each:
                choice.points /= max(1, line.copies)


def _take_out_children(choice: Choice) -> None:
    for child in choice.children:
        _take_out_children(child)
    if choice.points is not None:
        choice.points = max(0, choice.points - sum(child.cost for child in choice.children))
