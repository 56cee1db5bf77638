"""Loose models of one troop, which lists show as one line."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from engine.core.units import Unit


def in_kinds(units: Iterable[Unit]) -> list[list[Unit]]:
    """Lone troopers on round bases are gathered by side and troop. Any other unit stands alone."""
    kinds: dict[object, list[Unit]] = {}
    for unit in units:
        is_one_of_many = unit.size == 1 and unit.troop.round_base and not unit.is_character
        key = (unit.side, unit.troop.name) if is_one_of_many else unit.id
        kinds.setdefault(key, []).append(unit)
    return list(kinds.values())


def kind_name(units: Sequence[Unit]) -> str:
    """The words that all their names begin with, or else their troop's name."""
    columns = zip(*(unit.name.split() for unit in units), strict=False)
    shared = takewhile(lambda words: len(set(words)) == 1, columns)
    return " ".join(words[0] for words in shared) or units[0].troop.name
