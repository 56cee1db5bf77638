"""The exact chance to manifest or deny a power, and to suffer Perils."""

from fractions import Fraction
from functools import cache
from math import perm

from engine.rules.common.odds.chances import chance_to_roll
from engine.rules.common.odds.spreads import Spread
from engine.rules.squads.perils import PAIRS_FROM
from engine.rules.squads.queries import Peril

FAIR_CHANCE = 0.65


@cache
def chance_of(dice: int, needed: int, score: int) -> Fraction:
    """Of at least so many dice showing a score or more."""
    return Spread.of_tries(dice, chance_to_roll(score)).at_least(needed)


def chance_of_perils(dice: int, on: Peril) -> Fraction:
    if on in PAIRS_FROM:
        return chance_of(dice, 2, PAIRS_FROM[on])
    return 1 - Fraction(perm(6, dice), 6**dice)


def enough_dice(needed: int, most: int, score: int) -> int:
    """The fewest dice that give a fair chance, or else all of them."""
    return next(
        (n for n in range(needed, most) if chance_of(n, needed, score) >= FAIR_CHANCE), most
    )
