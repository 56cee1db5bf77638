"""Loose models of one troop, which lists show as one line and the table in one tint."""

from collections import Counter
from collections.abc import Iterable, Sequence
from colorsys import hls_to_rgb, rgb_to_hls
from functools import cache
from itertools import takewhile

from engine.core.setup import Setup
from engine.core.units import Unit

TINTS = ((0, 0), (-42, 0.04), (16, 0.2), (0, -0.2), (-42, 0.22))
"""Degrees of hue, and lightness, by which each kind departs from its side's colour."""


def _is_one_of_many(unit: Unit) -> bool:
    return unit.size == 1 and unit.troop.round_base and not unit.is_character


def in_kinds(units: Iterable[Unit]) -> list[list[Unit]]:
    """Lone troopers on round bases are gathered by side and troop. Any other unit stands alone."""
    kinds: dict[object, list[Unit]] = {}
    for unit in units:
        key = (unit.side, unit.troop.name) if _is_one_of_many(unit) else unit.id
        kinds.setdefault(key, []).append(unit)
    return list(kinds.values())


def kind_name(units: Sequence[Unit]) -> str:
    """The words that all their names begin with, or else their troop's name."""
    columns = zip(*(unit.name.split() for unit in units), strict=False)
    shared = takewhile(lambda words: len(set(words)) == 1, columns)
    return " ".join(words[0] for words in shared) or units[0].troop.name


def colour_of(setup: Setup, unit: Unit) -> str:
    """Its side's colour. In a crowd, all but the commonest kind wear a tint of it."""
    colour = setup.scenario.sides[unit.side].colour
    if unit.is_loose or not _is_one_of_many(unit):
        return colour
    kinds = Counter(entry.troop.name for entry in setup.armies[unit.side].units)
    names = [name for name, count in kinds.most_common() if count > 1]
    if unit.troop.name not in names[1:]:
        return colour
    return tints_of(colour)[names.index(unit.troop.name) % len(TINTS)]


@cache
def tints_of(colour: str) -> tuple[str, ...]:
    """The first is the colour itself."""
    return colour, *(_tinted(colour, *tint) for tint in TINTS[1:])


def _tinted(colour: str, turn: float, lift: float) -> str:
    hue, light, strength = rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))
    parts = hls_to_rgb((hue + turn / 360) % 1, min(0.9, max(0.1, light + lift)), strength)
    return "#" + bytes(round(255 * part) for part in parts).hex()
