from dataclasses import replace
from fractions import Fraction

import pytest
from icepool import Die, d6

from engine.core.modules import Module
from engine.rules.skirmish.queries import Defence
from engine.rules.skirmish.status import has_fallen
from tests.field import PAUSE
from tests.patrol import Patrol
from tests.rules.odds.reckoning import assert_chances, odds_of, outlook, played, preview

charms = Module("charms")
charms.adjusts(Defence)(lambda game, defence: replace(defence, armour=5, ward=5))


def fate(match, unit_id):
    unit = match.game.any_unit(unit_id)
    return has_fallen(unit) or not unit.is_on_table, not unit.is_on_table


def archery(rules=(), **target):
    patrol = Patrol(modules=[charms])
    red = patrol.red((20, 10), kit=["short bow"], ballistic_skill=4, rules=rules)
    blue = patrol.blue((20, 16), **target)
    patrol.pickets()
    patrol.begin("shooting")
    return patrol, red, blue


@pytest.mark.parametrize("poisoned", [False, True])
def test_a_shot_agrees_with_icepool_and_with_real_shots(poisoned):
    patrol, red, blue = archery(["Poisoned Attacks"] * poisoned)
    past_ward = (d6 < 5).if_else(1, 0)
    plain = (d6 < 5) * past_ward
    hit = Die([0, 0, 0, plain, plain, 2 @ past_ward])
    wounds = Die([0, 0, hit, hit, hit, plain if poisoned else hit])
    out = wounds @ (d6 >= 5).if_else(1, 0)
    odds = odds_of(patrol, "shoot", red, blue)
    assert odds.chances == ((wounds > 0).probability(True), (out > 0).probability(True))
    assert_chances(odds, (fate(match, blue) for match in played(patrol, 400, "shoot", red, blue)))


def test_only_a_critical_hit_fells_a_model_with_two_wounds():
    patrol, red, blue = archery(wounds=2)
    odds = odds_of(patrol, "shoot", red, blue)
    assert odds.chances[1] == Fraction(4, 6) * Fraction(1, 6) * Fraction(4, 6) ** 2
    assert odds.text == "Wounded 20% · felled 5%"


def test_nothing_comes_of_a_shot_that_is_too_weak():
    patrol, red, blue = archery(toughness=7)
    assert odds_of(patrol, "shoot", red, blue).text == "Felled 0% · out of action 0%"


@pytest.mark.parametrize(
    ("machine", "key"), [("Eagle Claw Bolt Thrower", "volley"), ("Great Cannon", "stone")]
)
def test_machines_agree_with_real_shots(machine, key):
    patrol = Patrol()
    gun, *_ = patrol.machine("south", machine, (20, 10))
    blue = patrol.blue((20, 30))
    patrol.pickets()
    patrol.begin("shooting")
    odds = odds_of(patrol, key, gun, blue)
    assert odds.text.startswith("Felled about ")
    assert odds.chances[0] > 0
    assert_chances(odds, (fate(match, blue) for match in played(patrol, 300, key, gun, blue)))


def test_a_charge_agrees_with_real_fights():
    patrol = Patrol(modules=[charms])
    red, blue = patrol.red((20, 10), attacks=3), patrol.blue((20, 16), attacks=2)
    patrol.begin("charges", "combat")
    matches = played(patrol, 300, "charge", red, blue, until=lambda m: m.decision.rule == PAUSE)
    outcomes = ((fate(match, blue)[0], fate(match, red)[0]) for match in matches)
    assert_chances(odds_of(patrol, "charge", red, blue), outcomes)


def test_a_charge_on_a_horror_shows_the_chance_of_daring_to():
    patrol = Patrol()
    red, blue = patrol.red((20, 10)), patrol.blue((20, 16), rules=["Fear"])
    patrol.begin("charges")
    assert preview(patrol, "charge", red, blue).text == 'Charge 5" · needs a Fear test · 58%'
    assert outlook(patrol, red) is None
    patrol.order("charge", red, blue, dice=[1, 2])
    assert outlook(patrol, red).text.startswith("Next round: fells the enemy about ")
