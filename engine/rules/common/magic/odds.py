"""What a throw of magic dice comes to, and the exact chance of each outcome."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

LEAST_NATURAL_TOTAL = 3
PAIR = 2
MiscastFace = Literal[1, 6]


class Throw(NamedTuple):
    """All that matters of a handful of dice. Ones and sixes are counted as far as a pair."""

    total: int = 0
    ones: int = 0
    sixes: int = 0

    @staticmethod
    def of(faces: Sequence[int]) -> "Throw":
        return Throw(sum(faces), min(faces.count(1), PAIR), min(faces.count(6), PAIR))

    def plus(self, face: int) -> "Throw":
        ones, sixes = self.ones + (face == 1), self.sixes + (face == 6)
        return Throw(self.total + face, min(ones, PAIR), min(sixes, PAIR))

    def reaches(self, need: int, bonus: int) -> bool:
        """Two sixes always do, and a natural 1 or 2 never does."""
        return self.sixes == PAIR or self.total >= max(need - bonus, LEAST_NATURAL_TOTAL)


class Outcome(NamedTuple):
    cast: bool
    irresistible: bool
    miscast: bool


class CastOdds(NamedTuple):
    cast: Fraction
    """Irresistibly or not, and before any attempt to dispel."""
    irresistible: Fraction
    miscast: Fraction


def outcome_of(throw: Throw, need: int, bonus: int, miscast_face: MiscastFace = 6) -> Outcome:
    """A miscast on sixes follows the spell. A miscast on ones takes its place."""
    if miscast_face == 1 and throw.ones == PAIR:
        return Outcome(cast=False, irresistible=False, miscast=True)
    irresistible = throw.sixes == PAIR
    return Outcome(throw.reaches(need, bonus), irresistible, irresistible and miscast_face == 6)


@cache
def _throws(dice: int) -> Mapping[Throw, int]:
    """In how many ways each can come up."""
    if dice <= 0:
        return {Throw(): 1}
    ways: Counter[Throw] = Counter()
    for throw, count in _throws(dice - 1).items():
        for face in range(1, 7):
            ways[throw.plus(face)] += count
    return ways


def _chance(dice: int, happens: Callable[[Throw], bool]) -> Fraction:
    ways = _throws(dice)
    return Fraction(sum(n for throw, n in ways.items() if happens(throw)), sum(ways.values()))


@cache
def cast_odds(dice: int, need: int, bonus: int, miscast_face: MiscastFace = 6) -> CastOdds:
    def outcome(throw: Throw) -> Outcome:
        return outcome_of(throw, need, bonus, miscast_face)

    return CastOdds(
        _chance(dice, lambda throw: outcome(throw).cast),
        _chance(dice, lambda throw: outcome(throw).irresistible),
        _chance(dice, lambda throw: outcome(throw).miscast),
    )


@cache
def dispel_chance(dice: int, need: int, bonus: int) -> Fraction:
    return _chance(dice, lambda throw: throw.reaches(need, bonus))
