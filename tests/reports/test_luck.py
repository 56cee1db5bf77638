from itertools import product

import pytest

from engine.core.dice import Roll
from engine.core.log import LogEntry
from engine.reports.luck import Throws, luck_in
from tests.reports.staging import SWORDSMEN, WARRIORS, staged


def roll(label, *faces, **more):
    return Roll(label, faces, (True,) * len(faces), **more)


def entry(*rolls, rule="regiments.melee-to-hit", hurt=None, actor="chaos"):
    told = {"event": "regiments.Casualties", "fields": {"unit": hurt}} if hurt else {}
    return LogEntry(1, "chaos", "combat", rule, "", actor=actor, rolls=rolls, **told)


def scores(*entries):
    luck = luck_in(staged({}), entries)
    return [sorted(luck.sides[side].scores.elements()) for side in ("chaos", "empire")]


@pytest.mark.parametrize("hurt", [SWORDSMEN, None])
def test_a_save_and_its_reroll_are_the_victims(hurt):
    rolls = roll("hit 3+", 6), roll("reroll", 5), roll("save 5+", 1), roll("reroll ones", 2)
    assert scores(entry(*rolls, hurt=hurt)) == [[5, 6], [1, 2]]


def test_low_dice_are_lucky_in_a_test():
    tests = entry(roll("Leadership", 1, 2), roll("reroll", 6), roll("Strength 3 or less", 3))
    assert scores(tests) == [[1, 4, 5, 6], []]


def test_wounding_your_own_side_is_no_luck_but_saving_is():
    assert scores(entry(roll("wound 4+", 6), roll("save 4+", 5), hurt=WARRIORS)) == [[5], []]


def test_each_side_channels_for_itself():
    winds = roll("winds", 3, 3), roll("Chaos channel 6+", 6), roll("Empire channel 6+", 1)
    assert scores(entry(*winds)) == [[6], [1]]


def test_dice_with_no_better_direction_are_listed_and_not_counted():
    rolls = roll("scatter", 6, kind="scatter"), roll("drowns on 3+", 6, 6), roll("reroll", 6)
    assert scores(entry(*rolls)) == [[], []]
    others = luck_in(staged({}), [entry(*rolls)]).others
    assert others == {"scatter": 1, "drowns on": 2, "reroll": 1}


def test_the_umpires_dice_are_left_out():
    log = entry(roll("hit 4+", 6, 6, 2, fixed=2)), entry(roll("hit 4+", 6), rule="umpire.roll")
    assert scores(*log) == [[2], []]
    assert luck_in(staged({}), log).umpires == 3


def throws_of(*faces):
    throws = Throws()
    throws.scores.update(faces)
    return throws


def test_the_chance_of_a_gap_agrees_with_counting_every_throw():
    exact = sum(abs(sum(faces) - 21) >= 7 for faces in product(range(1, 7), repeat=6)) / 6**6
    assert throws_of(6, 6, 6, 4, 3, 3).chance == pytest.approx(exact, abs=0.005)


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ([6] * 19, "Too few dice to judge"),
        ([3, 4] * 50, "Ordinary luck"),
        ([3] * 25 + [4] * 75, "A little lucky, but ordinary"),
        ([3] * 100, "Unusually unlucky"),
    ],
)
def test_the_verdict_allows_for_the_number_of_dice(faces, verdict):
    assert throws_of(*faces).verdict == verdict
