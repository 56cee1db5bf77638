import pytest

from engine.rules.regiments.combat_result import footing_of
from engine.rules.regiments.status import Charged, Engaged, Fleeing
from tests.field import Field
from tests.rules.regiments.parade import (
    FAIL,
    PASS,
    ahead,
    charge,
    knights,
    marauders,
    mark,
    patch,
    swordsmen,
    wheeled,
)

RULE = "regiments.dangerous-terrain"


def before(kind, troop=swordsmen, **details):
    """A unit with a strip of terrain 2" to 3" ahead of it."""
    field = Field(features=[patch(kind, (30, 12.5), (20, 1))])
    return field, troop(field, **details)


def skirmishers(field):
    return swordsmen(field, changes={"rules": ("Skirmishers",)})


@pytest.mark.rule("regiments.dangerous-terrain")
def test_a_walk_is_safe_and_not_slowed_but_a_march_costs_a_model_for_each_one():
    field, unit = before("marsh")
    field.begin("moves")
    field.order("move", unit, ahead(field, unit, 4))
    assert not field.entries(RULE)
    field.order("move", unit, ahead(field, unit, 4), dice=[1, 1, *[2] * 8])
    assert len(field.unit(unit).models) == 8


@pytest.mark.rule("regiments.dangerous-terrain")
def test_each_model_tests_once_however_many_legs_the_march_takes():
    field, unit = before("marsh", at=(30, 7.5))
    field.begin("moves")
    field.order("move", unit, ahead(field, unit, 5), dice=[2] * 5)
    field.order("move", unit, ahead(field, unit, 3), dice=[2] * 5)
    assert [len(entry.dice) for entry in field.entries(RULE)] == [5, 5]


@pytest.mark.rule("regiments.dangerous-terrain", "regiments.march")
def test_a_failed_march_is_still_dangerous():
    field, unit = before("marsh")
    marauders(field, at=(38, 16))
    field.begin("moves")
    field.order("move", unit, ahead(field, unit, 8), dice=[*FAIL, 1, *[2] * 9])
    assert len(field.unit(unit).models) == 9


@pytest.mark.rule("regiments.dangerous-terrain")
def test_flight_is_dangerous_too():
    field, unit = before("marsh")
    mark(field, unit, Fleeing())
    field.begin("compulsory", dice=[*FAIL, 3, 3, 1, *[2] * 9])
    assert len(field.unit(unit).models) == 9


@pytest.mark.rule("regiments.dangerous-terrain")
@pytest.mark.parametrize(("wounds", "survives"), [(3, True), (4, False)])
def test_a_charging_chariot_takes_d6_wounds_and_a_wreck_leaves_its_target_free(wounds, survives):
    field, unit = before("wood", lambda field: field.add("south", "Chaos Chariot", at=(30, 10)))
    target = marauders(field)
    field.begin("charges")
    charge(field, unit, target, [6, 6, 6, 1, wounds])
    assert field.unit(unit).is_on_table == field.unit(target).has(Engaged) == survives


@pytest.mark.rule("regiments.terrain")
@pytest.mark.parametrize(("kind", "left"), [("wood", 9), ("wall", 9), ("fence", 9), ("marsh", 8)])
def test_what_is_dangerous_to_cavalry(kind, left):
    field, unit = before(kind, knights, models=10)
    field.begin("moves")
    field.order("move", unit, ahead(field, unit, 10), dice=[1, 2, *[3] * 8])
    assert len(field.unit(unit).models) == left


@pytest.mark.rule("regiments.terrain")
@pytest.mark.parametrize(
    ("kind", "troop"),
    [("wood", swordsmen), ("wall", swordsmen), ("hill", knights), ("marsh", skirmishers)],
)
def test_what_is_safe_to_march_through(kind, troop):
    field, unit = before(kind, troop)
    field.begin("moves")
    field.order("move", unit, ahead(field, unit, 8))
    assert field.entries("regiments.march") and not field.entries(RULE)


@pytest.mark.rule("regiments.terrain")
@pytest.mark.parametrize("first_leg", [0, 2.5, 6])
def test_nobody_marches_across_a_river_in_one_leg_or_two(first_leg):
    field, unit = before("river", knights)
    field.begin("moves")
    if first_leg:
        field.order("move", unit, ahead(field, unit, first_leg))
    assert "river" in field.refusal("move", unit, ahead(field, unit, 12 - first_leg))


@pytest.mark.rule("regiments.terrain")
def test_a_bridge_is_open_ground():
    field = Field(features=[patch("river", (30, 14), (30, 4)), patch("open", (30, 14), (6, 5))])
    unit = swordsmen(field)
    field.begin("moves")
    assert "river" in field.refusal("move", unit, wheeled(field, unit, 30, after=4))
    field.order("move", unit, ahead(field, unit, 5))
    assert footing_of(field.game, field.unit(unit)).scores_ranks


@pytest.mark.rule("regiments.terrain")
@pytest.mark.parametrize(
    ("kind", "troop", "ranks_steadfast_stubborn"),
    [
        ("hill", swordsmen, (True, True, False)),
        ("river", swordsmen, (False, False, False)),
        ("wood", swordsmen, (True, False, False)),
        ("wood", skirmishers, (True, False, True)),
    ],
)
def test_rivers_and_woods_break_up_ranks(kind, troop, ranks_steadfast_stubborn):
    field = Field(features=[patch(kind, (30, 10), (8, 8))])
    unit = troop(field)
    field.begin()
    footing = footing_of(field.game, field.unit(unit))
    found = (footing.scores_ranks, footing.may_be_steadfast, footing.stubborn)
    assert found == ranks_steadfast_stubborn


@pytest.mark.rule("regiments.terrain")
def test_a_charge_downhill_is_measured_to_a_defended_wall():
    field = Field(features=[patch("hill", (30, 9), (8, 4)), patch("wall", (30, 19.25), (8, 0.5))])
    unit, target = swordsmen(field), marauders(field)
    field.begin("charges")
    charge(field, unit, target, [2, 3])
    assert field.unit(unit).status(Charged) == Charged(downhill=True, over_obstacle=True)


def test_heavy_losses_to_the_ground_cause_a_panic_test():
    field, unit = before("marsh")
    marauders(field, at=(30, 40))
    field.begin("moves")
    field.order("move", unit, ahead(field, unit, 6), dice=[1, 1, 1, *[2] * 7, *PASS])
    assert field.entries("regiments.panic")
