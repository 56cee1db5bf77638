"""Turns of phrase for the log."""

from engine.armies.lists import Army


def units_of(army: Army) -> str:
    return ", ".join(f"{u.models} {u.name}" if u.models > 1 else u.name for u in army.units)
