import pytest

from engine.rules.regiments.combat_result import footing_of
from engine.rules.regiments.status import Engaged, Fleeing
from tests.field import Field
from tests.rules.regiments.parade import (
    FAIL,
    PASS,
    about_centre,
    ahead,
    charge,
    marauders,
    mark,
    patch,
    swordsmen,
)

LOOSE = {"rules": ("Skirmishers",)}


def chimera(field):
    return field.add("south", "Chimera", at=(30, 10), changes={"rules": ("Fly", "Large Target")})


def pistoliers(field, at=(30, 10), **details):
    return field.add("south", "Pistoliers", models=5, at=at, **details)


@pytest.mark.rule("regiments.fly")
def test_a_flyer_marches_twenty_inches_over_anything_but_must_have_room_to_land():
    strips = [patch(kind, (30, y), (20, 1)) for kind, y in (("river", 12), ("wood", 14))]
    field = Field(features=[*strips, patch("building", (30, 17), (4, 2))])
    unit = chimera(field)
    swordsmen(field, at=(30, 23))
    field.begin("moves")
    assert field.refusal("move", unit, ahead(field, unit, 20.5))
    assert field.refusal("move", unit, ahead(field, unit, 14)) == 'Keep 1" from Swordsmen.'
    field.order("move", unit, ahead(field, unit, 20))
    assert field.texts() == ['Chimera marches 20"']


@pytest.mark.rule("regiments.fly")
def test_a_flyer_charges_over_troops_with_ten_inches_and_swiftstride():
    field = Field()
    unit, target = chimera(field), marauders(field, at=(30, 30))
    marauders(field, files=10)
    field.begin("charges")
    charge(field, unit, target, [5, 1, 5])
    assert field.unit(unit).has(Engaged)


@pytest.mark.rule("regiments.fly")
def test_a_flyer_flees_on_foot():
    field = Field(features=[patch("marsh", (30, 12), (20, 1))])
    unit = chimera(field)
    mark(field, unit, Fleeing())
    field.begin("compulsory", dice=[*FAIL, 4, 4, 1])
    assert field.unit(unit).pose.y == pytest.approx(18)
    assert field.unit(unit).models[0].wounds_lost == 1


@pytest.mark.rule("regiments.terrain")
def test_a_wood_is_dangerous_to_a_flyer_that_takes_off_but_not_to_one_that_only_turns():
    field = Field(features=[patch("wood", (30, 9), (8, 8))])
    unit = chimera(field)
    field.begin("moves")
    field.order("move", unit, about_centre(field, unit, 45))
    assert not field.entries("regiments.dangerous-terrain")
    field.order("move", unit, ahead(field, unit, 10), dice=[1])
    assert field.unit(unit).models[0].wounds_lost == 1


@pytest.mark.rule("regiments.skirmishers")
def test_skirmishers_stand_apart_and_close_up_to_charge_or_be_charged():
    field = Field()
    unit, target = swordsmen(field, changes=LOOSE), marauders(field, changes=LOOSE)
    field.stage(lambda game: game.change(target, spacing=0.5))
    field.begin("start", "charges")
    middle, beside = (stand.base for stand in field.unit(unit).stands[:2])
    assert middle.gap(beside) == pytest.approx(0.5)
    charge(field, unit, target, [6, 6])
    assert field.unit(unit).spacing == field.unit(target).spacing == 0
    assert footing_of(field.game, field.unit(unit)).ranks == 0


@pytest.mark.rule("regiments.skirmishers")
def test_skirmishers_are_at_minus_one_to_be_shot():
    field = Field()
    guns = field.add("south", "Handgunners", models=2, at=(30, 10))
    target = marauders(field, changes=LOOSE)
    field.begin("shooting")
    field.order("shoot", guns, target, dice=[4, 5, 6])
    assert len(field.unit(target).models) == 9


@pytest.mark.rule("regiments.skirmishers", "regiments.fast-cavalry")
@pytest.mark.parametrize("rule", ["Skirmishers", "Fast Cavalry"])
def test_nimble_troops_reform_as_they_march_and_still_shoot(rule):
    field = Field()
    unit, target = pistoliers(field, changes={"rules": (rule,)}), marauders(field, at=(45, 30))
    field.begin("moves", "shooting")
    riders = field.unit(unit)
    field.order("move", unit, riders.centred(riders.centre.towards(45, 16), 70, files=3))
    assert field.unit(unit).files == 3 and field.entries("regiments.march")
    field.order("done")
    assert field.refusal("shoot", unit, target) is None


@pytest.mark.rule("regiments.fast-cavalry")
@pytest.mark.parametrize("by_choice", [True, False])
def test_fast_cavalry_who_chose_to_flee_may_move_once_rallied(by_choice):
    field = Field()
    unit, enemy = pistoliers(field, at=(30, 20)), marauders(field, at=(30, 24))
    swordsmen(field, at=(60, 10))
    if by_choice:
        field.begin("charges", side="north", turn=1)
        field.order("charge", enemy, unit)
        field.order("flee", dice=[3, 3, 3, 1, 1])
        field.go_on(PASS)
    else:
        mark(field, unit, Fleeing())
        field.begin("compulsory", "moves", dice=PASS)
    while field.game.state.phase != "moves":
        field.go_on()
    assert (field.offer("move", unit).refusal is None) == by_choice


@pytest.mark.rule("regiments.fast-cavalry")
def test_a_vanguard_goes_twelve_inches_and_does_not_charge_in_the_opening_turn():
    field = Field()
    unit, foot = pistoliers(field), swordsmen(field, at=(40, 20))
    target = marauders(field, at=(33, 32))
    field.begin("vanguard", turn=0)
    assert field.offer("move", foot) is None
    assert field.refusal("move", unit, ahead(field, unit, 12.5))
    field.order("move", unit, ahead(field, unit, 12))
    field.order("done")
    field.go_on()
    assert field.refusal("charge", unit, target) == "It went ahead of the army."
    field.order("done")
    assert field.refusal("move", unit, ahead(field, unit, -8)) is None
