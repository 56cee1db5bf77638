from math import radians

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.marks import inches
from engine.rules.regiments.status import Fleeing, Moved
from engine.table.geometry import TOUCH, Point
from tests.field import Field
from tests.rules.regiments.parade import (
    FAIL,
    PASS,
    about_centre,
    ahead,
    knights,
    marauders,
    mark,
    patch,
    swordsmen,
    wheeled,
)


def moving(troop=swordsmen, enemy=(60, 40), features=(), **details):
    field = Field(features=features)
    unit = troop(field, **details)
    marauders(field, at=enemy)
    field.begin("moves", "shooting")
    return field, unit


def lone(name):
    return lambda field: field.add("south", name, at=(30, 10))


def pistols(field, **details):
    """Troops in ranks who may shoot after an ordinary move."""
    return field.add("south", "Pistoliers", at=(30, 10), models=5, changes={"rules": ()}, **details)


@pytest.mark.rule("regiments.advance")
@pytest.mark.parametrize(("right", "forward"), [(0, -2), (2, 0), (-2, 0)])
def test_back_and_sideways_are_at_half_rate(right, forward):
    field, unit = moving()
    assert field.refusal("move", unit, ahead(field, unit, forward * 1.1, right * 1.1))
    field.order("move", unit, ahead(field, unit, forward, right))
    assert field.unit(unit).pose.position == pytest.approx((30 + right, 10 + forward))
    assert field.is_paused, "it has no movement left"


@pytest.mark.rule("regiments.advance")
def test_barding_costs_an_inch_and_a_regiment_cannot_slide_aslant():
    field, unit = moving(knights)
    assert "only advance" in field.refusal("move", unit, ahead(field, unit, 2, 2))
    field.order("move", unit, ahead(field, unit, 7))
    assert not field.unit(unit).status(Moved).marched
    field.order("move", unit, ahead(field, unit, 1))
    assert field.unit(unit).status(Moved).marched


@pytest.mark.rule("regiments.one-inch")
def test_a_move_keeps_an_inch_from_units_and_buildings():
    field, unit = moving(enemy=(30, 14))
    assert field.refusal("move", unit, ahead(field, unit, 3.2)) == 'Keep 1" from Chaos Marauders.'
    assert field.refusal("move", unit, ahead(field, unit, 3)) is None
    field, unit = moving(features=[patch("building", (33.5, 13), (2, 1))])
    assert field.refusal("move", unit, ahead(field, unit, 8)) == "It cannot get past the building."


@pytest.mark.rule("regiments.one-inch")
def test_a_unit_that_starts_too_close_may_leave_but_not_close_in():
    field, unit = moving(enemy=(30, 10.5))
    assert field.refusal("move", unit, ahead(field, unit, 0.2))
    assert field.refusal("move", unit, ahead(field, unit, -0.2)) is None


@pytest.mark.rule("regiments.wheel")
def test_a_wheel_costs_the_outer_models_distance_and_mixes_with_advances():
    field, unit = moving()
    corner, width = field.unit(unit).outline.corners[0], field.unit(unit).block.width
    field.order("move", unit, wheeled(field, unit, 30))
    assert field.unit(unit).outline.corners[0] == pytest.approx(corner)
    field.order("move", unit, wheeled(field, unit, -30, before=1, after=2))
    assert field.unit(unit).status(Moved).spent == pytest.approx(3 + width * radians(60))
    assert "left" in field.refusal("move", unit, wheeled(field, unit, 30))


@pytest.mark.rule("regiments.march")
@pytest.mark.parametrize(("distance", "refusal"), [(8, None), (16, "It marched this turn.")])
def test_a_march_is_double_and_forbids_shooting(distance, refusal):
    field, unit = moving(pistols, enemy=(30, 29))
    field.add("south", "Handgunners", models=5, at=(40, 10))
    field.begin("moves", "shooting")
    assert field.refusal("move", unit, ahead(field, unit, 16.2))
    field.order("move", unit, ahead(field, unit, distance))
    field.order("done")
    assert field.offer("shoot", unit).refusal == refusal


@pytest.mark.rule("regiments.march")
@pytest.mark.parametrize(("dice", "reached"), [(PASS, 18), (FAIL, 14)])
def test_marching_near_the_enemy_takes_a_test(dice, reached):
    field, unit = moving(enemy=(38, 14))
    field.order("move", unit, ahead(field, unit, 8), dice=dice)
    assert field.unit(unit).pose.y == pytest.approx(reached)
    assert field.unit(unit).status(Moved).marched


@pytest.mark.rule("regiments.march")
def test_a_fleeing_enemy_does_not_hinder_a_march():
    field = Field()
    unit = swordsmen(field)
    mark(field, marauders(field, at=(38, 14)), Fleeing())
    field.begin("moves")
    field.order("move", unit, ahead(field, unit, 8))
    assert [entry.dice for entry in field.entries("regiments.march")] == [[]]


@pytest.mark.rule("regiments.march", "regiments.troop-types")
def test_no_march_in_a_chariot_or_after_a_step_sideways():
    field, unit = moving(lone("Chaos Chariot"))
    assert "chariot cannot march" in field.refusal("move", unit, ahead(field, unit, 9))
    field, unit = moving()
    field.order("move", unit, ahead(field, unit, 0, 0.5))
    assert "sideways" in field.refusal("move", unit, ahead(field, unit, 4))


@pytest.mark.rule("regiments.reform")
def test_a_reform_takes_the_place_of_moving_and_shooting():
    field, unit = moving(pistols, enemy=(30, 20))
    field.add("south", "Handgunners", models=5, at=(40, 10))
    field.begin("moves", "shooting")
    centre = field.unit(unit).centre
    assert (
        field.refusal("reform", unit, ahead(field, unit, 1)) == "A unit reforms about its centre."
    )
    field.order("reform", unit, about_centre(field, unit, 100, files=3))
    assert (field.unit(unit).pose.facing, field.unit(unit).files) == (100, 3)
    assert field.unit(unit).centre == pytest.approx(centre)
    assert field.offer("move", unit).refusal == "It reformed in place of moving."
    field.order("done")
    assert field.offer("shoot", unit).refusal == "It reformed this turn."


@pytest.mark.rule("regiments.reform")
def test_no_model_goes_more_than_twice_its_movement_in_a_reform():
    field, unit = moving(models=30)
    assert '8"' in field.refusal("reform", unit, about_centre(field, unit, 90, files=30))
    assert field.refusal("reform", unit, about_centre(field, unit, 90, files=20)) is None
    field.order("move", unit, ahead(field, unit, 1))
    assert field.offer("reform", unit).refusal == "It has moved."


@pytest.mark.rule("regiments.swift-reform")
@pytest.mark.parametrize("dice", [PASS, FAIL])
def test_a_swift_reform_leaves_a_move_but_no_march(dice):
    plain, unit = moving()
    assert plain.offer("swift-reform", unit) is None
    field, unit = moving(command=("musician",))
    field.order("swift-reform", unit, dice=dice)
    field.order("reform", unit, about_centre(field, unit, 0))
    field.order("done")
    assert field.unit(unit).pose.facing == 0
    assert (field.refusal("move", unit, ahead(field, unit, 4)) is None) == (dice == PASS)
    assert field.refusal("move", unit, ahead(field, unit, 5))


@pytest.mark.rule("regiments.lone-model")
def test_a_lone_model_pivots_for_nothing():
    field, unit = moving(lone("Chaos Giant"))
    field.order("move", unit, about_centre(field, unit, 200))
    assert not field.unit(unit).has(Moved)
    giant = field.unit(unit)
    field.order("move", unit, giant.centred(giant.centre.towards(45, 6), 300))
    assert field.unit(unit).status(Moved).spent == pytest.approx(6)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    troop=st.sampled_from([("Swordsmen", 13), ("Pistoliers", 5), ("Chaos Giant", 1)]),
    facing=st.floats(0, 359),
    drag=st.tuples(st.floats(-12, 12), st.floats(-12, 12)),
    turn=st.just(0) | st.floats(-179, 179),
)
def test_a_drag_on_a_crowded_table_is_carried_out_as_previewed(troop, facing, drag, turn):
    field = Field(features=[patch("building", (22, 12), (3, 3))])
    unit = field.add("south", troop[0], models=troop[1], at=(30, 8), facing=facing)
    swordsmen(field, at=(38, 9), facing=20)
    swordsmen(field, at=(30, 17), facing=130)
    field.begin("moves")
    ask, start = field.offer("move", unit).ask, field.unit(unit)
    wish = start.centred(Point(start.centre.x + drag[0], start.centre.y + drag[1]), facing + turn)
    placement = ask.propose(wish)
    if ask.check(placement) is not None and (placement := ask.nearest(wish)) is None:
        return
    preview = ask.preview(placement).text
    field.order("move", unit, placement)
    moved = field.unit(unit)
    so_far = moved.status(Moved) or Moved(placement)
    assert moved.placement == placement
    assert preview.startswith(f"{inches(so_far.spent)} ")
    assert ("march" in preview) == so_far.marched
    assert field.game.table.holds(moved.outline)
    assert all(moved.gap(other) > 1 - TOUCH for other in field.game.friends(moved))
