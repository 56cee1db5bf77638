import pytest

from engine.rules.regiments.status import Engaged, Fleeing
from tests.fights import FAIL, PASS
from tests.rules.seventh.scenes import MISS, MOVEMENT, Seventh

FEAR = "seventh.fear"
KILL_ONE = [6, *[MISS] * 4, 6]


def facing(reds=(), blues=(), models=5):
    field = Seventh()
    unit = field.reds(models, at=(30, 14), rules=reds, attacks=0)
    return field, unit, field.blues(rules=blues)


@pytest.mark.rule("seventh.fear")
def test_a_unit_must_pass_a_test_to_charge_what_it_fears():
    field, reds, blues = facing(blues=["Fear"])
    field.begin(*MOVEMENT)
    preview = field.preview("charge", reds, blues).text
    assert preview == "Charge is in reach, after a test for Fear · front"
    field.charge(reds, blues, declaring=PASS)
    assert field.told(FEAR) == ["Reds dare to charge Blues"]
    assert field.unit(reds).has(Engaged)


@pytest.mark.rule("seventh.fear")
def test_a_unit_that_dare_not_charge_stays_put_and_draws_no_reaction():
    field, reds, blues = facing(blues=["Fear"])
    field.begin(*MOVEMENT)
    field.order("charge", reds, blues, dice=FAIL)
    assert field.is_paused
    assert field.texts()[-1] == "Reds do not dare to charge Blues"
    assert field.unit(reds).pose.y == 14


@pytest.mark.rule("seventh.fear")
def test_a_frightened_unit_flees_from_a_charger_that_outnumbers_it():
    field, reds, blues = facing(["Fear"], models=6)
    field.begin("charges")
    field.order("charge", reds, blues, dice=[*FAIL, 3, 3])
    assert field.told(FEAR) == ["Blues are outnumbered by Reds, and afraid"]
    assert field.unit(blues).has(Fleeing)


@pytest.mark.rule("seventh.fear")
@pytest.mark.parametrize(("test", "needed"), [(FAIL, 6), (PASS, 4)])
def test_any_other_frightened_unit_hits_only_on_sixes(test, needed):
    field, reds, blues = facing(["Fear"])
    field.begin(*MOVEMENT, "combat")
    field.charge(reds, blues, declaring=test, reacting=[MISS] * 5)
    assert field.working("seventh.blows") == [f"5 attacks, hit {needed}+"]


@pytest.mark.rule("seventh.fear")
@pytest.mark.parametrize(("test", "needed"), [(FAIL, 6), (PASS, 4)])
@pytest.mark.parametrize("pursuers_cause_fear", [True, False])
def test_pursuit_into_a_fresh_enemy_is_tested_for_as_the_fight_begins(
    pursuers_cause_fear, test, needed
):
    field = Seventh()
    horrors = {"rules": ["Fear"], "attacks": 0}
    reds, reserve = (horrors, {}) if pursuers_cause_fear else ({}, horrors)
    blues = field.blues(attacks=0, rules=["Immune to Psychology"])
    field.attack(field.reds(6, files=6, **reds), blues)
    field.blues(6, "Reserve", files=6, at=(30, 28), **reserve)
    field.begin("combat", "combat", dice=[*[MISS] * 6 * (not pursuers_cause_fear), *FAIL])
    field.order(blues, dice=[1, 1, 5, 5, *test, *[MISS] * 6])
    assert field.working("seventh.blows")[-1] == f"6 attacks, hit {needed}+"
    assert len(field.told(FEAR)) == 1


@pytest.mark.rule("seventh.fear")
def test_a_unit_that_a_random_move_meets_tests_and_stays_however_outnumbered():
    field = Seventh()
    field.reds(6, files=6, at=(30, 17), attacks=0, rules=["Fear", "Random Movement (2D6)"])
    field.blues(rules=["Stubborn"])
    field.begin("compulsory", "combat")
    field.go_on([3, 3, *FAIL, *[MISS] * 5])
    assert field.told(FEAR)[0] == "Blues quail before Reds, and will hit only on 6s"
    assert field.working("seventh.blows") == ["5 attacks, hit 6+"]


@pytest.mark.rule("seventh.fear")
def test_terror_is_tested_in_place_of_fear():
    field, reds, blues = facing(["Terror"])
    field.begin(*MOVEMENT)
    field.charge(reds, blues, declaring=PASS)
    assert (len(field.told("regiments.terror")), field.told(FEAR)) == (1, [])
    assert field.unit(reds).has(Engaged)


@pytest.mark.rule("seventh.fear")
@pytest.mark.parametrize("rules", [[], ["Stubborn"]])
def test_losing_to_a_stronger_enemy_that_it_fears_breaks_a_unit(rules):
    field = Seventh()
    field.attack(field.reds(rules=["Fear"]), field.blues(attacks=0, leadership=10, rules=rules))
    field.fight(*KILL_ONE)
    assert field.told(FEAR) == ["Blues break in fear of Reds"]
    assert field.decision.rule == "regiments.pursuit"


@pytest.mark.rule("seventh.fear")
@pytest.mark.parametrize(
    ("models", "rules"), [(6, []), (5, ["Immune to Psychology"]), (5, ["Fear"])]
)
def test_equal_numbers_or_no_fear_leave_the_usual_break_test(models, rules):
    field = Seventh()
    field.attack(field.reds(rules=["Fear"]), field.blues(models, files=5, attacks=0, rules=rules))
    field.fight(*KILL_ONE, *PASS)
    assert field.told("regiments.break-test") == ["Blues hold"]


def with_a_battle_standard():
    field = Seventh()
    bearer = {"troop": "Captain of the Empire", "command": ["battle standard"]}
    field.blues(1, "Bearer", at=(40, 24), **bearer)
    return field


@pytest.mark.rule("seventh.battle-standard")
def test_the_battle_standard_rerolls_a_break_test():
    field = with_a_battle_standard()
    field.attack(field.reds(), field.blues(attacks=0))
    field.fight(*KILL_ONE, *FAIL, *PASS)
    assert field.told("seventh.battle-standard") == [
        "Blues are near the battle standard, and may reroll a break test"
    ]
    assert field.told("regiments.break-test") == ["Blues hold"]


@pytest.mark.rule("seventh.battle-standard")
def test_the_battle_standard_rerolls_no_other_test():
    field = with_a_battle_standard()
    field.marked(field.blues(), Fleeing())
    field.begin("compulsory", side="north", dice=[*FAIL, 1, 1])
    assert field.told("regiments.rally") == ["Blues fail to rally"]
