from fractions import Fraction

import pytest

from engine.rules.common.odds.spreads import Spread
from engine.rules.common.odds.wording import Chances, Losses, Measure

TEN_SHOTS = Spread.of_tries(10, Fraction(1, 4))


@pytest.mark.parametrize(
    ("odds", "text"),
    [
        (Losses(TEN_SHOTS, Measure()), "2.5 slain on average · usually 0 to 5"),
        (Losses(TEN_SHOTS, Measure(), True), "About 2.5 slain on average · usually 0 to 5"),
        (Losses(Spread(), Measure()), "0.0 slain on average · usually none"),
        (Losses(TEN_SHOTS, Measure("wounds", 3)), "2.5 wounds on average · 47% to slay it"),
        (Losses(TEN_SHOTS, Measure(fatal=1), True), "About 95% to slay it"),
        (Chances("Wins {}", (Fraction(999, 1000),)), "Wins over 99%"),
        (Chances("Wins {}", (Fraction(84, 100),), True), "Wins about 85%"),
    ],
)
def test_only_sampled_odds_say_about(odds, text):
    assert odds.text == text


@pytest.mark.parametrize("tries", [1, 5, 20, 60])
def test_the_usual_range_holds_at_least_nine_times_in_ten(tries):
    spread = Spread.of_tries(tries, Fraction(2, 9))
    low, high = spread.usual
    assert spread.at_least(low) - spread.at_least(high + 1) >= Fraction(9, 10)
    assert spread.at_least(low + 1) < Fraction(19, 20)
    assert spread.at_least(high) > Fraction(1, 20)
