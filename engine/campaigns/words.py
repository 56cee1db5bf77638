"""Turns of phrase for the log."""

from engine.armies.lists import Army
from engine.core.words import listed

__all__ = ["listed", "units_of"]


def units_of(army: Army) -> str:
    return ", ".join(f"{u.models} {u.name}" if u.models > 1 else u.name for u in army.units)
