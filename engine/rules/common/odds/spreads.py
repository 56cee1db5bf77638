"""How likely each count is, such as of wounds, kept in whole numbers so that it stays exact."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import comb


@dataclass(frozen=True, slots=True)
class Spread:
    ways: tuple[int, ...] = (1,)
    """In how many equally likely ways each count comes up, from 0."""

    @staticmethod
    def of_tries(tries: int, chance: Fraction) -> "Spread":
        """How many succeed, when each has this chance."""
        good, bad = chance.numerator, chance.denominator - chance.numerator
        return Spread(
            tuple(comb(tries, n) * good**n * bad ** (tries - n) for n in range(tries + 1))
        )

    @staticmethod
    def of_samples(counts: Iterable[int]) -> "Spread":
        return Spread._tallied(Counter(counts))

    @staticmethod
    def _tallied(ways: Counter[int]) -> "Spread":
        return Spread(tuple(ways[count] for count in range(max(ways) + 1)))

    def __add__(self, other: "Spread") -> "Spread":
        """The total of two counts that do not depend on each other."""
        ways = [0] * (len(self.ways) + len(other.ways) - 1)
        for count, ours in enumerate(self.ways):
            for total, theirs in enumerate(other.ways, count):
                ways[total] += ours * theirs
        return Spread(tuple(ways))

    def mapped(self, change: Callable[[int], int]) -> "Spread":
        ways: Counter[int] = Counter()
        for count, each in enumerate(self.ways):
            ways[change(count)] += each
        return Spread._tallied(ways)

    @property
    def chances(self) -> list[Fraction]:
        total = sum(self.ways)
        return [Fraction(each, total) for each in self.ways]

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(count * each for count, each in enumerate(self.ways)), sum(self.ways))

    def at_least(self, count: int) -> Fraction:
        return Fraction(sum(self.ways[max(count, 0) :]), sum(self.ways))

    @property
    def usual(self) -> tuple[int, int]:
        """The least and the most, leaving out up to 1 time in 20 at each end."""
        total = sum(self.ways)
        so_far = list(enumerate(accumulate(self.ways)))
        low = next(count for count, ways in so_far if 20 * ways > total)
        return low, next(count for count, ways in so_far if 20 * ways >= 19 * total)
