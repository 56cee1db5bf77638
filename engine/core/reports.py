"""A report that comes with a decision: tables of text and dice, whose rows may hold buttons."""

from dataclasses import dataclass

from engine.core.marks import Tone


@dataclass(frozen=True, slots=True)
class Row:
    cells: tuple[str, ...]
    dice: tuple[int, ...] = ()
    """Shown after the first cell."""
    tone: Tone = "plain"
    """Of the last cell."""
    offers: tuple[str, ...] = ()
    """The keys of the decision's buttons that stand in this row, and not in the bottom bar."""


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    rows: tuple[Row, ...]
    columns: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    summary: str
    sections: tuple[Section, ...]
