"""The numbers of its own that a scenario reports about a finished game, for playtests."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Self

from engine.core.log import LogEntry
from engine.core.records import Event, Query


class Figures(Query):
    """Asked once, after the verdict. Each of its `values` is averaged over the games."""

    log: Sequence[LogEntry]
    slain: Mapping[str, int]
    """Models of either side, by the id of the rule that took them."""
    values: dict[str, float]

    def times(self, rule: str) -> int:
        """How many lines of the log cite a rule."""
        return sum(entry.rule == rule for entry in self.log)

    def count(self, event: type[Event], **fields: object) -> int:
        """How many events of this kind were recorded, with these values in their fields."""
        recorded = (entry.fields for entry in self.log if entry.event == event.saved_as)
        return sum(all(own[name] == fields[name] for name in fields) for own in recorded)

    def lost_to(self, *rules: str) -> int:
        return sum(self.slain.get(rule, 0) for rule in rules)

    def adding(self, values: Mapping[str, float]) -> Self:
        return replace(self, values={**self.values, **values})
