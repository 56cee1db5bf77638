"""What an answer led to, in a few words: who was lost, and the entries that tell most."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from engine.core.log import LogEntry, Moment
from engine.core.state import State
from engine.core.units import ModelId, Whereabouts
from engine.reports.kinds import in_kinds, kind_name

FEWEST_ENTRIES = 3
"""The log shows fewer than this at a glance."""


class Weight(NamedTuple):
    """How much an entry tells."""

    rank: int
    slain: int


@dataclass(frozen=True, slots=True)
class Upshot:
    losses: str
    """Such as "Halberdiers −5 · Giant −1"."""
    entries: tuple[LogEntry, ...]
    weights: tuple[Weight, ...]

    def account(self, fits: Callable[[str], bool]) -> str:
        """As many of the weightiest entries as fit, in the order in which they happened."""
        kept: list[int] = []
        for index in sorted(range(len(self.entries)), key=self.weights.__getitem__, reverse=True):
            if kept and not fits(self._told([*kept, index])):
                break
            kept.append(index)
        return self._told(kept)

    def _told(self, kept: Sequence[int]) -> str:
        return "\n".join(f"{self.entries[index].text.rstrip('.')}." for index in sorted(kept))


def upshot_of(before: State, moments: Sequence[Moment]) -> Upshot | None:
    """None if no dice were rolled, or there is too little to sum up."""
    first = next((moment.entry for moment in moments if moment.entry.rolls), None)
    if first is None or len(moments) < FEWEST_ENTRIES:
        return None
    entries = tuple(moment.entry for moment in moments)
    steps = pairwise((before, *(moment.state for moment in moments)))
    weights = (_weight(entry, first, *step) for entry, step in zip(entries, steps, strict=True))
    return Upshot(_losses(before, moments[-1].state), entries, tuple(weights))


def _weight(entry: LogEntry, first: LogEntry, before: State, after: State) -> Weight:
    """The end of a unit tells most. Then come the first roll's phase, and any later harm."""
    slain = max(0, _headcount(before) - _headcount(after))
    if _units_gone(after) > _units_gone(before):
        return Weight(5, slain)
    if (entry.turn, entry.side, entry.phase) == (first.turn, first.side, first.phase):
        return Weight(_rank_in_first_phase(entry, slain, before.units != after.units), slain)
    return Weight(2 if slain else int(_wounds(after) < _wounds(before)), slain)


def _rank_in_first_phase(entry: LogEntry, slain: int, had_effect: bool) -> int:
    """Rulings, and then rolls that had an effect."""
    if not entry.rolls:
        return 4 if entry.detail else 2
    if slain:
        return 2
    return 3 if had_effect else 1


def _units_gone(state: State) -> int:
    return sum(unit.whereabouts is Whereabouts.GONE for unit in state.units.values())


def _wounds(state: State) -> int:
    return sum(model.wounds for unit in state.units.values() for model in unit.models)


def _headcount(state: State) -> int:
    return sum(len(unit.models) for unit in state.units.values())


def _losses(before: State, after: State) -> str:
    left: set[ModelId] = {model.id for unit in after.units.values() for model in unit.models}
    counts = (
        (kind_name(kind), sum(model.id not in left for unit in kind for model in unit.models))
        for kind in in_kinds(before.units.values())
    )
    return " · ".join(f"{name} −{lost}" for name, lost in counts if lost)
