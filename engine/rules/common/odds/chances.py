"""The exact chance of each roll in `rolls.py`, given the score that it needs."""

from fractions import Fraction

from engine.core.dice import TWO_D6, Dice
from engine.rules.common.charts import BEST_SAVE, chance_to_hit

SIX = Fraction(1, 6)


def chance_to_roll(needed: int) -> Fraction:
    """This or more on a D6."""
    return Fraction(min(max(7 - needed, 0), 6), 6)


def chance_unsaved(*saves: int) -> Fraction:
    """That a wound gets past each of these in turn."""
    chance = Fraction(1)
    for needed in saves:
        chance *= 1 - chance_to_roll(max(needed, BEST_SAVE))
    return chance


def chances_of_shot(needed: int, poisoned: bool = False) -> tuple[Fraction, Fraction]:
    """Of a hit that must roll to wound, and of one that poison makes wound by itself."""
    certain = SIX if poisoned and needed <= 6 else Fraction(0)
    return chance_to_hit(needed) - certain, certain


def with_reroll(chance: Fraction) -> Fraction:
    return chance + (1 - chance) * chance


def chance_to_pass(most: int, dice: Dice = TWO_D6) -> Fraction:
    """Of rolling this or less."""
    return 1 - dice.chance(most + 1)
