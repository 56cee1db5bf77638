"""The score needed on a D6 to hit, to wound and to save."""

from fractions import Fraction
from functools import cache

BEST_SAVE, NO_SAVE = 2, 7
BEST_ARMOUR = 1
"""Before a Strength modifies it."""
IMPOSSIBLE_SHOT = 10


def within_reason(needed: int) -> int:
    """A natural 1 fails and a natural 6 succeeds."""
    return min(max(needed, 2), 6)


def to_hit_in_melee(weapon_skill: int, enemy_skill: int) -> int:
    if weapon_skill > enemy_skill:
        return 3
    return 5 if enemy_skill > 2 * weapon_skill else 4


def to_hit_at_range(ballistic_skill: int, modifier: int) -> int:
    """May be over 6: see `second_roll`."""
    return max(2, 7 - ballistic_skill - modifier)


def second_roll(needed: int) -> int:
    """A shot that needs 7, 8 or 9 takes a 6 and then this."""
    return needed - 3


@cache
def chance_to_hit(needed: int) -> Fraction:
    if needed >= IMPOSSIBLE_SHOT:
        return Fraction(0)
    return Fraction(7 - needed, 6) if needed <= 6 else Fraction(7 - second_roll(needed), 36)


def to_wound(strength: int, toughness: int) -> int:
    return within_reason(4 - strength + toughness)


def modified_save(armour: int, strength: int, piercing: bool) -> int:
    return armour + max(0, strength - 3) + piercing
