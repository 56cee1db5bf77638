"""States that keep a unit from doing something."""

from collections.abc import Iterable

from engine.core.records import Status
from engine.core.units import Unit


def first_bar(unit: Unit, bars: Iterable[tuple[type[Status], str]]) -> str | None:
    """The reason that goes with the first of these statuses that it has."""
    return next((reason for status, reason in bars if unit.has(status)), None)
