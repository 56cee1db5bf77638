"""How each side's dice fell, against the average."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import erfc, sqrt

from engine.core.game import Game
from engine.core.log import LogEntry
from engine.core.units import SideId
from engine.reports.credit import PURPOSES, credits_in

FACES = range(1, 7)
AVERAGE = 3.5
VARIANCE = 35 / 12
FEWEST = 20
"""Dice, below which nothing is said of luck."""
UNUSUAL = 0.05
NOTABLE = 0.2


@dataclass
class Throws:
    """Dice, each scored from 1 for the worst face to 6 for the best."""

    scores: Counter[int] = field(default_factory=Counter)

    @property
    def count(self) -> int:
        return self.scores.total()

    @property
    def gap(self) -> float:
        """Pips above the average, in all."""
        return sum(score * n for score, n in self.scores.items()) - AVERAGE * self.count

    @property
    def mean(self) -> float:
        return AVERAGE + self.gap / max(self.count, 1)

    @property
    def chance(self) -> float:
        """That as many fair dice stray at least so far, either way: the normal approximation."""
        spread = sqrt(2 * VARIANCE * max(self.count, 1))
        return min(1.0, erfc((abs(self.gap) - 0.5) / spread))

    @property
    def verdict(self) -> str:
        if self.count < FEWEST:
            return "Too few dice to judge"
        if self.chance < UNUSUAL:
            return "Unusually lucky" if self.gap > 0 else "Unusually unlucky"
        if self.chance < NOTABLE:
            return f"A little {'lucky' if self.gap > 0 else 'unlucky'}, but ordinary"
        return "Ordinary luck"

    @property
    def odds(self) -> str:
        if self.count < FEWEST:
            return ""
        if self.chance < 0.001:
            return "Fair dice stray this far in fewer than 1 game in 1,000."
        if self.chance >= 0.95:
            return "Fair dice seldom come closer."
        games = (
            f"1 game in {round(1 / self.chance)}"
            if self.chance < NOTABLE
            else f"{round(10 * self.chance)} games in 10"
        )
        return f"Fair dice stray at least this far, one way or the other, in about {games}."


@dataclass
class Luck:
    sides: dict[SideId, Throws]
    by_purpose: dict[str, dict[SideId, Throws]]
    others: Counter[str] = field(default_factory=Counter)
    """The dice that are credited to nobody, by label."""
    umpires: int = 0
    """The dice that the umpire fixed or rolled."""


def luck_in(game: Game, log: Iterable[LogEntry]) -> Luck:
    sides = game.setup.scenario.sides
    purposes = {purpose.name: {side: Throws() for side in sides} for purpose in PURPOSES}
    luck = Luck({side: Throws() for side in sides}, purposes)
    for entry in log:
        for roll, credit in credits_in(game, entry):
            fair = () if entry.is_umpires else roll.faces[roll.fixed :]
            luck.umpires += len(roll.faces) - len(fair)
            if credit is None:
                luck.others += {re.sub(r" \+?\d+\+?$", "", roll.label) or "unnamed": len(fair)}
                continue
            scores = [7 - face if credit.purpose.wants_low else face for face in fair]
            luck.sides[credit.side].scores.update(scores)
            purposes[credit.purpose.name][credit.side].scores.update(scores)
    luck.by_purpose = {
        name: throws for name, throws in purposes.items() if any(t.count for t in throws.values())
    }
    return luck
