from fractions import Fraction
from itertools import product

import pytest

from engine.rules.common.magic.odds import cast_odds, dispel_chance
from engine.rules.common.odds.wording import percent


def share(dice, happens):
    throws = list(product(range(1, 7), repeat=dice))
    return Fraction(sum(map(happens, throws)), len(throws))


@pytest.mark.parametrize(("dice", "need", "level"), [(1, 3, 2), (2, 7, 0), (3, 25, 1), (5, 18, 4)])
def test_the_odds_are_those_of_counting_every_throw(dice, need, level):
    def works(faces):
        return faces.count(6) > 1 or (sum(faces) > 2 and sum(faces) + level >= need)

    sixes, ones = share(dice, lambda f: f.count(6) > 1), share(dice, lambda f: f.count(1) > 1)
    assert cast_odds(dice, need, level) == (share(dice, works), sixes, sixes)
    assert dispel_chance(dice, need, level) == share(dice, works)
    assert cast_odds(dice, need, level, 1) == (
        share(dice, lambda f: works(f) and f.count(1) < 2),
        share(dice, lambda f: f.count(6) > 1 and f.count(1) < 2),
        ones,
    )


def test_six_dice_miscast_about_one_time_in_four():
    assert cast_odds(6, 5, 0).miscast == Fraction(12281, 46656)


def test_only_a_certainty_reads_as_one():
    chances = (0, Fraction(1, 1000), Fraction(1, 3), Fraction(999, 1000), 1)
    assert list(map(percent, chances)) == ["0%", "under 1%", "33%", "over 99%", "100%"]
