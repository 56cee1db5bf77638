import pytest

from engine.rules.regiments.status import Declared, Fleeing
from tests.fights import FAIL, PASS, Fight

STEADY = ["Unbreakable"]


@pytest.mark.rule("regiments.fear")
def test_fear_is_tested_each_round_and_costs_weapon_skill_both_ways():
    field = Fight()
    field.attack(field.reds(1), field.blues(1, rules=["Fear"]))
    field.begin("combat", "combat", dice=[*FAIL, 1, 1, *PASS, 1, 1])
    assert field.working() == [f"1 attack, hit {needed}+" for needed in (5, 3, 4, 4)]


@pytest.mark.rule("regiments.fear", "regiments.terror", "regiments.immune")
@pytest.mark.parametrize(
    ("ours", "theirs", "tests"),
    [
        ([], "Terror", 1),
        (["Fear"], "Fear", 0),
        (["Fear"], "Terror", 1),
        (["Terror"], "Terror", 0),
        (["Immune to Psychology"], "Terror", 0),
        (["Frenzy"], "Fear", 0),
    ],
)
def test_who_is_afraid_of_whom(ours, theirs, tests):
    field = Fight()
    field.attack(field.reds(attacks=0, rules=ours), field.blues(attacks=0, rules=[theirs]))
    field.fight(*PASS * tests)
    assert len(field.entries("regiments.fear")) == tests


def charged_by_terror(dice, rules=()):
    field = Fight()
    reds, blues = field.reds(rules=["Terror"], at=(30, 12)), field.blues(rules=rules)
    field.reds(name="Others", at=(37, 12))
    field.begin("charges")
    field.order("charge", reds, blues, dice=dice)
    return field, blues


@pytest.mark.rule("regiments.terror")
def test_a_failed_terror_test_is_flight():
    field, blues = charged_by_terror([*FAIL, 1, 1])
    assert field.unit(blues).has(Fleeing)
    field, blues = charged_by_terror(PASS)
    assert field.decision.rule == "regiments.charge-reactions"


@pytest.mark.rule("regiments.terror")
def test_those_who_cause_fear_take_no_terror_test():
    field, _ = charged_by_terror([], ["Fear"])
    assert field.refusal("flee") is None


@pytest.mark.rule("regiments.immune", "regiments.unbreakable")
@pytest.mark.parametrize("rule", ["Immune to Psychology", "Unbreakable"])
def test_the_immune_ignore_terror_and_cannot_flee(rule):
    field, _ = charged_by_terror([], [rule])
    assert field.texts()[-1] == "Blues hold"


@pytest.mark.rule("regiments.immune")
def test_the_immune_do_not_panic():
    field = Fight()
    reds = field.reds(2, kit=["bow"], at=(30, 15))
    blues = field.blues(rules=["Immune to Psychology"])
    field.open_fire()
    field.order("shoot", reds, blues, dice=[6] * 4)
    assert (field.left(blues), field.entries("regiments.panic")) == (3, [])


@pytest.mark.rule("regiments.frenzy")
def test_frenzy_adds_an_attack_until_a_defeat():
    field = Fight()
    field.attack(field.reds(1, rules=["Frenzy", *STEADY]), field.dummies(10))
    field.begin("combat", "combat", dice=[1, 1, 1])
    assert field.working() == ["2 attacks, hit 4+", "1 attack, hit 4+"]


@pytest.mark.rule("regiments.frenzy")
def test_the_frenzied_must_pursue_and_overrun():
    field = Fight()
    field.attack(field.reds(1, rules=["Frenzy"]), field.dummies(1), charged=True)
    field.fight(6, 1, 6, 2, 2)
    assert len(field.entries("regiments.overrun")) == 1
    field = Fight()
    blues = field.blues(attacks=0)
    field.attack(field.reds(10, attacks=0, rules=["Frenzy"]), blues)
    field.fight(*FAIL, 1, 1, 2, 2)
    assert field.left(blues) == 0


@pytest.mark.rule("regiments.frenzy")
@pytest.mark.parametrize(("dice", "charges"), [(PASS, False), (FAIL, True)])
def test_the_frenzied_charge_unless_they_pass_a_test(dice, charges):
    field = Fight()
    reds = field.reds(rules=["Frenzy"], at=(30, 12))
    field.blues()
    field.begin("charges")
    field.order("done", dice=dice)
    assert field.unit(reds).has(Declared) == charges


@pytest.mark.rule("regiments.hatred-stupidity")
def test_hatred_rerolls_misses_in_the_first_round_only():
    field = Fight()
    blues = field.dummies()
    field.attack(field.reds(1, rules=["Hatred"]), blues)
    field.begin("combat", "combat", dice=[1, 4, 4, 1])
    assert field.left(blues) == 4
