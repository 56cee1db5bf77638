import pytest

from engine.rules.regiments.status import Declared, Engaged, Fleeing
from tests.field import Field
from tests.rules.regiments.parade import FAIL, PASS, knights, marauders, mark, swordsmen


def gun_line(charger="Chaos Marauders", at=(30, 10), facing=None, models=4):
    field = Field()
    unit = field.add("south", charger, models=models, at=at, facing=facing)
    guns = field.add("north", "Handgunners", models=2, at=(30, 20))
    field.begin("charges")
    field.order("charge", unit, guns)
    return field, unit, guns


@pytest.mark.rule("regiments.stand-and-shoot")
def test_stand_and_shoot_is_at_minus_one_and_can_panic_the_charger():
    field, unit, _ = gun_line()
    field.order("shoot", dice=[4, 5, 6, *FAIL, 1, 2])
    assert len(field.unit(unit).models) == 3
    assert field.unit(unit).has(Fleeing) and not field.unit(unit).has(Engaged)
    assert field.is_paused


@pytest.mark.rule("regiments.stand-and-shoot")
@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        ({"at": (30, 16)}, "too close"),
        ({"at": (30, 11), "charger": "Chaos Furies"}, "too close"),
        ({"at": (20, 20), "facing": 0}, "its front"),
    ],
)
def test_no_stand_and_shoot_at_close_quarters_or_to_a_flank(scene, reason):
    field, _, _ = gun_line(**scene)
    assert reason in field.refusal("shoot")


@pytest.mark.rule("regiments.charge-reactions")
def test_a_unit_stands_and_shoots_once_a_turn():
    field = Field()
    first, second = swordsmen(field, at=(27, 10)), swordsmen(field, at=(33, 10))
    guns = field.add("north", "Handgunners", models=2, at=(30, 20))
    field.begin("charges")
    field.order("charge", first, guns)
    field.order("shoot", dice=[1, 1])
    field.order("charge", second, guns)
    assert field.refusal("shoot")
    assert field.refusal("hold") is None


@pytest.mark.rule("regiments.flee-reaction")
def test_fleeing_is_directly_away_from_the_chargers_centre():
    field = Field()
    unit, target = swordsmen(field), marauders(field, at=(35, 20))
    field.begin("charges")
    start = field.unit(target).centre
    away = field.unit(unit).centre.bearing(start)
    field.order("charge", unit, target)
    field.order("flee", dice=[3, 4, 1, 1])
    assert field.unit(target).centre == pytest.approx(start.towards(away, 7))
    assert field.unit(target).pose.facing == pytest.approx(away)


@pytest.mark.rule("regiments.flee-reaction")
@pytest.mark.parametrize("dice", [PASS, FAIL])
def test_a_charger_may_test_once_to_turn_on_a_new_target(dice):
    field = Field()
    unit, first, second = swordsmen(field), marauders(field), marauders(field, at=(38, 18))
    marauders(field, at=(22, 18))
    field.begin("charges")
    field.order("charge", unit, first)
    field.order("flee", dice=[6, 6])
    field.order("redirect", unit, second, dice=dice)
    if dice == PASS:
        field.order("flee", dice=[6, 6, 1, 1])
    assert field.is_paused
    assert field.unit(unit).status(Declared).target == (second if dice == PASS else first)


@pytest.mark.rule("regiments.charge-reactions", "regiments.charge-side")
@pytest.mark.parametrize("dice", [PASS, FAIL])
def test_fugitives_must_flee_again_and_are_destroyed_if_caught(dice):
    field = Field()
    unit, target = swordsmen(field), marauders(field)
    mark(field, target, Fleeing())
    field.begin("charges")
    field.order("charge", unit, target, dice=[1, 1, 4, 4, *dice])
    assert not field.unit(target).is_on_table
    assert field.unit(unit).pose.y == pytest.approx(22)
    assert (field.decision.rule == "regiments.reform") == (dice == PASS)


def test_fugitives_are_not_caught_through_the_unit_that_they_hide_behind():
    field = Field()
    unit, target = knights(field), marauders(field, at=(30, 13), models=5)
    marauders(field, at=(30, 16), files=10)
    field.begin("charges")
    field.order("charge", unit, target)
    field.order("flee", dice=[2, 2, *PASS])
    field.order("keep", dice=[6, 6, 6])
    assert field.unit(target).is_on_table
    assert field.unit(unit).pose.y == pytest.approx(15, abs=0.05)


@pytest.mark.rule("regiments.failed-charge")
def test_a_charge_fails_when_its_target_has_left_the_table():
    field = Field()
    unit, target = swordsmen(field, at=(30, 34)), marauders(field, at=(30, 44))
    field.begin("charges")
    field.order("charge", unit, target)
    field.order("flee", dice=[3, 3, 5, 6])
    assert field.texts()[-1] == 'Swordsmen find Chaos Marauders gone and move 6"'
