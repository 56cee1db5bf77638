import pytest

from engine.rules.regiments.status import Charged, Engaged, Fleeing
from engine.table.formations import Arc
from tests.fights import FAIL, PASS, Fight

IDLE = {"attacks": 0, "rules": ["Unbreakable"]}


def rout(field=None, **blues):
    """Blues break before Reds, whose front is at y = 20."""
    field = field or Fight()
    losers = field.blues(attacks=0, **blues)
    reds = field.attack(field.reds(10, **IDLE), losers, charged=True)
    field.fight(*FAIL)
    return field, reds, losers


@pytest.mark.rule("regiments.pursuit")
def test_an_equal_roll_catches_the_fugitives():
    field, reds, blues = rout()
    field.order(blues, dice=[3, 4, 5, 2])
    assert field.left(blues) == 0
    assert field.unit(reds).pose.y == pytest.approx(27)


@pytest.mark.rule("regiments.pursuit")
def test_fugitives_who_escape_lose_their_standard_and_are_not_reached():
    field, reds, blues = rout(command=["standard"])
    field.order(blues, dice=[3, 4, 3, 3])
    fled = field.unit(blues)
    assert fled.has(Fleeing)
    assert [model.role for model in fled.models] == ["trooper"] * 4
    assert field.unit(reds).gap(fled) == pytest.approx(1, abs=0.05)


@pytest.mark.rule("regiments.pursuit")
def test_holding_back_takes_a_test_and_allows_a_reform():
    field, reds, _ = rout()
    field.order("hold", dice=[*PASS, 3, 3])
    assert (field.unit(reds).pose.y, field.decision.rule) == (20, "regiments.reform")
    field, reds, _ = rout()
    field.order("hold", dice=[*FAIL, 6, 6, 2, 2])
    assert field.unit(reds).pose.y == pytest.approx(24)


@pytest.mark.rule("regiments.pursuit")
def test_flight_is_away_from_the_deepest_enemy():
    field = Fight()
    blues = field.blues(attacks=0)
    field.attack(field.reds(**IDLE), blues)
    field.attack(field.reds(10, "Deep", **IDLE), blues, Arc.LEFT)
    field.fight(*FAIL)
    field.order(blues)
    field.order(blues, dice=[6, 6, 1, 1, 1, 1])
    assert field.unit(blues).pose.facing == pytest.approx(180)


@pytest.mark.rule("regiments.pursuit")
def test_nobody_pursues_while_an_enemy_still_holds():
    field = Fight()
    blues = field.blues(attacks=0)
    reds = field.attack(field.reds(20, **IDLE), blues)
    field.attack(field.dummies(1, "Flanker", at=None), reds, Arc.LEFT)
    field.fight(*FAIL, 3, 3)
    assert field.unit(blues).has(Fleeing)
    assert (field.unit(reds).pose.y, field.is_paused) == (20, True)


@pytest.mark.rule("regiments.pursuit")
def test_pursuit_into_a_fresh_enemy_is_a_charge_that_is_fought_next_turn():
    field = Fight()
    field.dummies(name="Reserve", at=(30, 26))
    field, reds, blues = rout(field)
    field.order(blues, dice=[1, 1, 4, 4])
    assert field.unit(reds).has(Engaged)
    assert field.unit(reds).has(Charged)
    assert len(field.entries("regiments.combat-result")) == 1


@pytest.mark.rule("regiments.pursuit")
def test_pursuers_fight_again_in_a_combat_still_to_come_but_do_not_chase_twice():
    field = Fight()
    first = field.blues(attacks=0)
    reds = field.attack(field.reds(10, **IDLE), first)
    second = field.blues(5, "Reserve", at=(30, 30), attacks=0)
    field.attack(field.reds(1, "Holder", **IDLE), second, Arc.LEFT)
    field.fight()
    field.order("fight", reds, dice=FAIL)
    field.order(first, dice=[1, 1, 6, 6, *FAIL])
    assert field.told("regiments.break-test") == ["Blues break", "Reserve break"]
    assert field.decision.subject == "south/holder"


@pytest.mark.rule("regiments.overrun")
@pytest.mark.parametrize("charged", [True, False])
def test_only_a_charger_overruns(charged):
    field = Fight()
    reds = field.attack(field.reds(1), field.dummies(1), charged=charged)
    field.fight(6, 6)
    assert (field.decision.rule == "regiments.overrun") == charged
    if charged:
        field.order("yes", dice=[4, 5])
        assert field.unit(reds).pose[:2] == pytest.approx((30, 29))
