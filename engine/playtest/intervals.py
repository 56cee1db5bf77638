"""95% intervals for rates, and for the change between two."""

from collections.abc import Mapping
from math import hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)
FIRST_STUDENTS = (12.706, 4.303, 3.182, 2.776)
"""For one to four degrees of freedom, where the series in `student` is poor."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


def student(freedom: int) -> float:
    """What takes the place of `Z` for the mean of a few games, by Fisher's series."""
    if freedom <= len(FIRST_STUDENTS):
        return FIRST_STUDENTS[freedom - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, start=1))


def wilson(successes: float, trials: int) -> Estimate:
    """With no trials, anything is possible."""
    if not trials:
        return Estimate(0.0, 0.0, 1.0)
    rate, pull = successes / trials, Z**2 / trials
    middle = (rate + pull / 2) / (1 + pull)
    reach = Z * sqrt((rate * (1 - rate) + pull / 4) / trials) / (1 + pull)
    low, high = max(0.0, min(rate, middle - reach)), min(1.0, max(rate, middle + reach))
    return Estimate(rate, low, high)


def unpaired_change(before: Estimate, after: Estimate) -> Estimate:
    """Newcombe's interval, from the two Wilson intervals."""
    change = after.value - before.value
    below = hypot(after.value - after.low, before.high - before.value)
    above = hypot(after.high - after.value, before.value - before.low)
    return Estimate(change, change - below, change + above)


def paired_change(pairs: Mapping[tuple[str, str], int], result: str) -> Estimate:
    """Agresti and Min's interval, from how many pairs of games went from each result to each."""
    if not (count := sum(pairs.values())):
        return Estimate(0.0, -1.0, 1.0)
    gained = sum(n for (before, after), n in pairs.items() if before != result == after)
    lost = sum(n for (before, after), n in pairs.items() if before == result != after)
    padded = count + 2
    middle = (gained - lost) / padded
    reach = Z * sqrt(gained + lost + 1 - (gained - lost) ** 2 / padded) / padded
    change = (gained - lost) / count
    low, high = min(change, middle - reach), max(change, middle + reach)
    return Estimate(change, max(-1.0, low), min(1.0, high))
