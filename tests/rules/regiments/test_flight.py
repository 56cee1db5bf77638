import pytest

from engine.rules.regiments.status import Fleeing, Rallied
from tests.field import Field
from tests.rules.regiments.parade import (
    FAIL,
    PASS,
    about_centre,
    cut_down,
    knights,
    marauders,
    mark,
    patch,
    swordsmen,
)


def fleeing(troop=swordsmen, features=(), **details):
    field = Field(features=features)
    unit = troop(field, **details)
    mark(field, unit, Fleeing())
    return field, unit


@pytest.mark.rule("regiments.rally")
def test_a_unit_that_rallies_reforms_and_does_no_more():
    field, unit = fleeing(lambda f: f.add("south", "Handgunners", models=10, at=(30, 10)))
    field.add("south", "Handgunners", models=10, at=(50, 10))
    marauders(field, at=(40, 25))
    field.begin("compulsory", "moves", "shooting", dice=PASS)
    field.order("reform", unit, about_centre(field, unit, 80, files=10))
    field.order("done")
    assert field.unit(unit).files == 10 and not field.unit(unit).has(Fleeing)
    assert field.offer("move", unit).refusal == "It rallied this turn."
    field.order("done")
    assert field.offer("shoot", unit).refusal == "It rallied this turn."


@pytest.mark.rule("regiments.rally")
@pytest.mark.parametrize(
    ("left", "dice", "rallies"), [(6, [3, 4], True), (5, [1, 2, 1, 1], False), (5, [1, 1], True)]
)
def test_a_quarter_of_a_unit_rallies_only_on_double_one(left, dice, rallies):
    field, unit = fleeing(models=20)
    cut_down(field, unit, left)
    field.begin("compulsory", dice=dice)
    assert field.unit(unit).has(Rallied) == rallies


@pytest.mark.rule("regiments.rally")
def test_a_musician_adds_one_to_rally():
    field, unit = fleeing(command=("musician",))
    field.begin("compulsory", dice=[4, 4])
    assert field.unit(unit).has(Rallied)


@pytest.mark.rule("regiments.rally")
def test_a_unit_that_took_flight_this_turn_does_not_test():
    field = Field()
    unit = marauders(field, (30, 10), "south", models=4)
    guns = field.add("north", "Handgunners", models=1, at=(30, 20))
    field.begin("charges", "compulsory")
    field.order("charge", unit, guns)
    field.order("shoot", dice=[6, 6, *FAIL, 1, 1])
    assert field.is_paused and not field.entries("regiments.rally")


@pytest.mark.rule("regiments.flee", "regiments.swiftstride")
@pytest.mark.parametrize(("troop", "dice"), [(swordsmen, [3, 4]), (knights, [3, 1, 4])])
def test_an_unrallied_unit_runs_straight_on(troop, dice):
    field, unit = fleeing(troop)
    field.begin("compulsory", dice=[*FAIL, *dice])
    assert field.unit(unit).pose == pytest.approx((30, 17, 90))


@pytest.mark.rule("regiments.flee")
@pytest.mark.parametrize("through", ["enemy", "building"])
def test_fleeing_through_an_enemy_or_a_building_is_dangerous_and_ends_an_inch_clear(through):
    field, unit = fleeing(features=[patch("building", (30, 15), (4, 2))] * (through == "building"))
    if through == "enemy":
        marauders(field, at=(30, 14))
    field.begin("compulsory", dice=[*FAIL, 2, 3, 1, 1, *[2] * 8])
    assert len(field.unit(unit).models) == 8
    assert field.unit(unit).outline.bounds[1] == pytest.approx(17, abs=0.11)


@pytest.mark.rule("regiments.flee")
@pytest.mark.parametrize(("second", "rear", "tests"), [(19.5, 21.5, 20), (22, 17, 10)])
def test_a_flight_goes_on_past_one_thing_after_another_until_there_is_room(second, rear, tests):
    field, unit = fleeing(features=[patch("building", (30, y), (4, 2)) for y in (15, second)])
    field.begin("compulsory", dice=[*FAIL, 2, 3, *[2] * tests])
    assert field.unit(unit).outline.bounds[1] == pytest.approx(rear, abs=0.11)


@pytest.mark.rule("regiments.flee", "regiments.panic")
def test_friends_who_are_run_through_test_for_panic():
    field, _ = fleeing()
    friend = swordsmen(field, at=(30, 14))
    marauders(field, at=(50, 13))
    field.begin("compulsory", dice=[*FAIL, 6, 6, *FAIL, 2, 2])
    assert field.unit(friend).has(Fleeing)
    assert field.unit(friend).centre.x == pytest.approx(26, abs=0.05)


def test_a_friend_is_run_through_even_if_the_turn_about_already_reaches_it():
    field = Field()
    charger = swordsmen(field, at=(30, 10))
    line = marauders(field, at=(30, 20), facing=0, files=10)
    marauders(field, at=(33, 18), files=2)
    field.begin("charges")
    field.order("charge", charger, line)
    field.order("flee", dice=[6, 6, *PASS])
    assert field.entries("regiments.panic")


@pytest.mark.rule("regiments.flee")
@pytest.mark.parametrize(("at", "gone"), [((30, 41), True), ((30, 40.5), False)])
def test_touching_the_edge_removes_a_unit(at, gone):
    field, unit = fleeing(at=at)
    field.begin("compulsory", dice=[*FAIL, 3, 4])
    assert field.unit(unit).is_on_table != gone


def test_a_line_that_turns_about_over_the_side_edge_has_left_the_table():
    field = Field()
    charger = swordsmen(field, at=(2, 10))
    line = marauders(field, at=(3, 22), facing=0, files=10)
    field.begin("charges")
    field.order("charge", charger, line)
    field.order("flee", dice=[1, 1, 1, 1])
    assert not field.unit(line).is_on_table
