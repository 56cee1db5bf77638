import pytest

from engine.rules.skirmish.status import Charged
from tests.patrol import FAIL, PASS, Patrol

pytestmark = pytest.mark.rule("skirmish.special-rules")


def duel(rule, *dice, charged=False, kit=(), **blue):
    """Red has the rule, and Blue does not strike back."""
    patrol = Patrol()
    patrol.red((20, 10), rules=[rule], initiative=9, status=[Charged()] * charged, kit=kit)
    target = patrol.blue((20, 11), **{"attacks": 0, "wounds": 3} | blue)
    patrol.begin("combat", dice=dice)
    return patrol, target


def labels(patrol):
    return [roll.label for roll in patrol.match.log[-1].rolls]


def next_round(patrol, *dice):
    patrol.go_on()
    patrol.order("done", dice=dice)


def test_hatred_rerolls_misses_in_the_first_round_only():
    patrol, _ = duel("Hatred", 1, 1)
    assert labels(patrol) == ["hit 4+", "reroll"]
    next_round(patrol, 1)
    assert labels(patrol) == ["hit 4+"]


def test_primal_fury_is_tested_for_in_each_round():
    patrol, _ = duel("Primal Fury", *PASS, 1, 1)
    assert labels(patrol) == ["hit 4+", "reroll"]
    next_round(patrol, *FAIL, 1)
    assert labels(patrol) == ["hit 4+"]


def test_a_flail_is_strong_in_the_first_round_only():
    patrol, _ = duel("Stubborn", 4, 1, kit=["flail"])
    assert labels(patrol)[-1] == "wound 2+"
    next_round(patrol, 4, 1)
    assert labels(patrol)[-1] == "wound 4+"


@pytest.mark.parametrize("rule", ["Resolute", "Daemon of Khorne"])
@pytest.mark.parametrize(("charged", "needed"), [(True, 3), (False, 4)])
def test_some_are_stronger_when_they_charge(rule, charged, needed):
    assert labels(duel(rule, 4, 1, charged=charged)[0])[-1] == f"wound {needed}+"


def test_a_daemon_of_nurgle_is_harder_to_hit():
    assert labels(duel("Stubborn", 4, rules=["Daemon of Nurgle"])[0]) == ["hit 5+"]


def test_regeneration_stops_a_wound_on_a_four():
    patrol, _ = duel("Stubborn", 4, 4, 4, rules=["Regeneration"])
    assert patrol.texts() == ["Red hits Blue, but a ward stops it"]


def test_a_vampire_is_feared_as_the_undead_are():
    patrol = Patrol()
    red, vampire = patrol.red((20, 10)), patrol.model("north", "Vampire", (20, 14))
    patrol.begin("charges")
    patrol.order("charge", red, vampire, dice=FAIL)
    assert patrol.texts() == ["Red dares not charge Vampire"]


@pytest.mark.parametrize("rule", ["Armour Piercing", "Daemon of Slaanesh"])
def test_armour_piercing_worsens_the_save(rule):
    patrol = Patrol()
    patrol.red((20, 10), rules=[rule], initiative=9)
    patrol.blue((20, 11), attacks=0, kit=["light armour"], rules=["Scaly Skin (5+)"])
    patrol.begin("combat", dice=[4, 4, 5])
    assert labels(patrol)[-1] == "save 5+"


def test_poison_wounds_on_a_six_to_hit_however_tough_the_enemy():
    assert duel("Poisoned Attacks", 6, toughness=9)[0].texts() == [
        "Red hits Blue, and causes 1 wound"
    ]


def test_a_killing_blow_takes_all_wounds_and_only_a_ward_stops_it():
    patrol, blue = duel("Killing Blow", 4, 6)
    assert patrol.is_gone(blue)
    patrol, blue = duel("Killing Blow", 4, 6, 5, rules=["Daemonic"])
    assert patrol.texts() == ["Red hits Blue, but a ward stops it"]


def test_a_minotaur_crashes_in_first_and_stamps_last():
    patrol = Patrol()
    bull = patrol.model("south", "Minotaurs", (20, 10), name="Bull")
    blue = patrol.blue((20, 16), attacks=0, rules=["Fear"])
    patrol.begin("charges", "combat")
    attacks = patrol.unit(bull).troop.profile.attacks
    patrol.order("charge", bull, blue, dice=[1, *[1] * attacks, 1])
    assert [text.partition(",")[0] for text in patrol.texts()[1:]] == [
        "Bull crashes into Blue",
        "Bull strikes at Blue",
        "Bull stamps on Blue",
    ]
