"""Turns of phrase for the log."""

from collections.abc import Iterable

from engine.armies.lists import Army


def listed(things: Iterable[object], joiner: str = "and") -> str:
    *most, last = [str(thing) for thing in things] or ["nothing"]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def units_of(army: Army) -> str:
    return ", ".join(f"{u.models} {u.name}" if u.models > 1 else u.name for u in army.units)
