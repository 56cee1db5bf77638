"""The numbers of its own that a scenario reports about a finished game, for playtests."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Self

from engine.core.log import LogEntry
from engine.core.records import Query


class Figures(Query):
    """Asked once, after the verdict. Each of its `values` is averaged over the games."""

    log: Sequence[LogEntry]
    slain: Mapping[str, int]
    """Models of either side, by the id of the rule that took them."""
    values: dict[str, float]

    def times(self, rule: str, saying: str = "") -> int:
        """How many lines of the log cite a rule, and have these words in them."""
        return sum(entry.rule == rule and saying in entry.text for entry in self.log)

    def lost_to(self, *rules: str) -> int:
        return sum(self.slain.get(rule, 0) for rule in rules)

    def adding(self, values: Mapping[str, float]) -> Self:
        return replace(self, values={**self.values, **values})
