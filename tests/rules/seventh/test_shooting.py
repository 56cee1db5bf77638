import pytest

from engine.armies.troops import TroopType
from engine.table.geometry import Point
from tests.fights import BASE
from tests.rules.seventh.scenes import MISS, Seventh, band

SHOOTING, ARTILLERY = "seventh.shooting", "seventh.artillery"
HIT = [5, 90, 1]
"""The scatter die, the way that it points, and the artillery die."""
TRUE_GUESS = [3, 3]
MIDDLE = Point(30, 30 + 2.5 * BASE)
"""Of five ranks whose front is at y = 30."""


def archers(*features, models=20, rules=(), **target):
    field = Seventh(*features)
    unit = field.reds(models, files=5, at=(30, 10), kit=["bow"], rules=rules)
    blues = field.dummies(**target)
    field.open_fire()
    return field, unit, blues


@pytest.mark.rule("seventh.shooting")
@pytest.mark.parametrize(
    ("features", "rules", "shots"),
    [([], [], 5), ([band("hill", 2, 12)], [], 10), ([], ["Martial Prowess"], 10)],
)
def test_one_rank_shoots_or_two_on_a_hill(features, rules, shots):
    field, unit, blues = archers(*features, rules=rules)
    assert field.preview("shoot", unit, blues).text == f"{shots} shots, hit 4+"
    field.order("shoot", unit, blues, dice=[MISS] * shots)
    assert field.told(SHOOTING) == ["Reds shoot at Blues: no harm"]


@pytest.mark.rule("seventh.shooting")
@pytest.mark.parametrize(
    ("target", "working"),
    [
        ({"rules": ["Large Target"], "type": TroopType.MONSTER}, "3+ (+1 for a large target)"),
        ({}, "5+ (lone model)"),
        ({"rules": ["Skirmishers"]}, "5+ (skirmishers)"),
        ({"type": TroopType.CAVALRY}, "4+"),
    ],
)
def test_large_targets_are_easier_to_hit_and_lone_men_harder(target, working):
    field = Seventh()
    unit, blues = field.reds(at=(30, 10), kit=["bow"]), field.dummies(1, **target)
    field.open_fire()
    field.order("shoot", unit, blues, dice=[MISS] * 5)
    assert field.working(SHOOTING) == [f"5 shots, hit {working}"]


@pytest.mark.rule("seventh.wound")
def test_the_odds_of_a_volley_know_what_cannot_be_wounded():
    def odds(toughness):
        field, unit, blues = archers(toughness=toughness)
        return field.preview("shoot", unit, blues).odds.settle(field.game).spread.mean

    assert odds(7) == 0 < odds(6)


@pytest.mark.rule("regiments.sight")
@pytest.mark.parametrize("hills", [[], [band("hill", 2, 11)]])
def test_more_than_two_inches_of_wood_blocks_sight(hills):
    field, unit, blues = archers(band("wood", 13, 15.2), *hills)
    assert field.offer("shoot", unit).ask.check(blues) == "It cannot see Blues."
    field, unit, blues = archers(band("wood", 13, 15), *hills)
    assert field.refusal("shoot", unit, blues) is None


@pytest.mark.rule("regiments.sight")
@pytest.mark.parametrize(("inside", "is_seen"), [(2, True), (2.2, False)])
def test_troops_deep_in_a_wood_cannot_be_charged(inside, is_seen):
    field = Seventh(band("wood", 20 - inside, 30))
    unit, blues = field.reds(at=(30, 16), movement=8), field.blues()
    field.begin("charges")
    assert (not field.is_paused and field.refusal("charge", unit, blues) is None) == is_seen


def battery(weapon, **target):
    field = Seventh()
    gun = field.reds(1, "Gun", troop="Great Cannon", kit=[weapon], at=(30, 5))
    blues = field.dummies(**{"models": 25, "at": (30, 30)} | target)
    field.open_fire()
    return field, gun, blues


@pytest.mark.rule("seventh.artillery")
@pytest.mark.parametrize(
    ("guess", "told", "landing"), [([6, 2], '4" too long', 26), ([1, 4], '3" too short', 19)]
)
def test_a_guess_moves_the_aim_along_the_line_of_fire(guess, told, landing):
    field, gun, _ = battery("great cannon")
    assert field.preview("aim", gun, Point(30, 20)).text.endswith('a guess, out by up to 5"')
    field.order("aim", gun, Point(30, 20), dice=[*guess, 1, 6])
    assert field.told(ARTILLERY) == [f"Gun's crew guess the range {told}"]
    assert field.entries("regiments.cannon")[0].marks[0].points[-1] == pytest.approx((30, landing))


@pytest.mark.rule("seventh.artillery")
def test_a_short_guess_never_puts_the_ball_behind_the_gun():
    field, gun, _ = battery("great cannon")
    field.order("aim", gun, Point(30, 6), dice=[1, 6, 1, 6])
    assert field.entries("regiments.cannon")[0].marks[0].points[-1] == pytest.approx((30, 7.5))


@pytest.mark.rule("seventh.artillery")
def test_partly_covered_bases_are_hit_on_a_four_and_stones_ignore_armour():
    """The template covers the middle base, and part of twelve more."""
    field, gun, blues = battery("stone thrower", kit=["full plate"], toughness=5)
    partial = [4, 4, *[3] * 10]
    field.order("aim", gun, MIDDLE, dice=[*TRUE_GUESS, *HIT, *partial, 2, 5, 4])
    assert field.told(ARTILLERY)[-1] == "Blues take 3 hits: 2 slain"
    assert field.left(blues) == 23


@pytest.mark.rule("seventh.artillery")
@pytest.mark.parametrize(("y", "partial", "strength"), [(30.5, [], 8), (29, [4], 4)])
def test_a_stone_is_strength_eight_or_four_and_does_d6_wounds(y, partial, strength):
    field, gun, blues = battery("stone thrower", models=1, toughness=strength, wounds=6)
    field.order("aim", gun, Point(30, y), dice=[*TRUE_GUESS, *HIT, *partial, 4, 5])
    assert field.working(ARTILLERY)[-1] == "wound 4+"
    assert field.unit(blues).models[0].wounds == 1


@pytest.mark.rule("seventh.artillery")
def test_a_unit_that_is_only_clipped_may_escape():
    field, gun, _ = battery("stone thrower", models=1)
    field.order("aim", gun, Point(30, 29), dice=[*TRUE_GUESS, *HIT, 3])
    assert field.told(ARTILLERY)[-1] == "Blues escapes the edge of the blast"
