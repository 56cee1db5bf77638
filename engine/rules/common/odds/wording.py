"""Odds as the player reads them, in one line beside the pointer."""

from dataclasses import dataclass
from fractions import Fraction

from engine.core.units import Unit
from engine.rules.common.odds.spreads import Spread

FIRST_ROUND = "First round: wins {} · breaks the enemy {}"
NEXT_ROUND = "Next round: wins {} · breaks the enemy {}"
SLAIN = "slain"
ROUGHLY = 5
"""A sampled chance is rounded to so many per cent."""


def percent(chance: Fraction) -> str:
    """Only a certainty reads as 0% or 100%."""
    whole = round(100 * chance)
    if 0 < chance < 1 and whole in (0, 100):
        return "over 99%" if whole else "under 1%"
    return f"{whole}%"


def told(chance: Fraction, is_sampled: bool) -> str:
    return f"about {round(100 * chance / ROUGHLY) * ROUGHLY}%" if is_sampled else percent(chance)


@dataclass(frozen=True, slots=True)
class Measure:
    """What an attack's harm is counted in."""

    noun: str = SLAIN
    """Any other counts wounds, not models."""
    fatal: int | None = None
    """How many finish off a target that is a single model."""
    end: str = "slay"


@dataclass(frozen=True, slots=True)
class Losses:
    spread: Spread
    measure: Measure
    is_sampled: bool = False

    @property
    def text(self) -> str:
        spread, measure = self.spread, self.measure
        mean = f"{'About ' * self.is_sampled}{float(spread.mean):.1f} {measure.noun} on average"
        if measure.fatal is None:
            low, high = spread.usual
            return f"{mean} · usually {f'{low} to {high}' if low < high else low or 'none'}"
        end = f"{told(spread.at_least(measure.fatal), self.is_sampled)} to {measure.end} it"
        return end.capitalize() if measure.fatal == 1 else f"{mean} · {end}"


@dataclass(frozen=True, slots=True)
class Chances:
    """Of several things, each of which may happen or not."""

    wording: str
    """With a {} for each."""
    chances: tuple[Fraction, ...]
    is_sampled: bool = False

    @property
    def text(self) -> str:
        return self.wording.format(*(told(chance, self.is_sampled) for chance in self.chances))


def measure_for(unit: Unit) -> Measure:
    """Models if each of its own has one Wound, and otherwise wounds."""
    fatal = unit.models[0].wounds if len(unit.models) == 1 else None
    is_frail = all(model.profile.wounds == 1 for model in unit.troopers)
    return Measure(SLAIN if is_frail else "wounds", fatal)
