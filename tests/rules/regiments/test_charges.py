import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.rules.regiments.engagement import contacts, engage
from engine.rules.regiments.status import Engaged, Fleeing
from engine.table.formations import Arc
from engine.table.geometry import Point
from tests.field import Field
from tests.rules.regiments.parade import (
    charge,
    knights,
    marauders,
    mark,
    patch,
    swordsmen,
)


def facing_off(at=(30, 20), features=(), **details):
    field = Field(features=features)
    unit, target = swordsmen(field), marauders(field, at=at, **details)
    field.begin("charges")
    return field, unit, target


def touching(field, unit, other):
    outline = field.unit(other).outline
    return sum(stand.base.touches(outline) for stand in field.unit(unit).stands)


@pytest.mark.rule("regiments.declare-charge", "regiments.arcs")
@pytest.mark.parametrize(
    ("at", "reason"),
    [
        ((30, 26), None),
        ((30, 26.2), 'Too far: 16.2" away, and it reaches 16".'),
        ((40, 14), None),
        ((40, 13.4), "That is outside its front arc."),
    ],
)
def test_a_target_must_be_in_reach_and_in_the_front_arc(at, reason):
    field = Field()
    unit, target = swordsmen(field), marauders(field, at=at)
    marauders(field, at=(22, 20))
    field.begin("charges")
    assert field.refusal("charge", unit, target) == reason


@pytest.mark.rule("regiments.declare-charge")
@pytest.mark.parametrize(("kind", "reason"), [("hill", "cannot see"), ("water", "no way through")])
def test_a_target_must_be_seen_and_open_to_a_charge(kind, reason):
    field = Field(features=[patch(kind, (30, 17), (9, 1))])
    unit, target = swordsmen(field), marauders(field)
    marauders(field, at=(22, 15))
    field.begin("charges")
    assert reason in field.refusal("charge", unit, target)


@pytest.mark.rule("regiments.declare-charge", "regiments.charge-reactions")
def test_units_in_combat_or_in_flight_do_not_charge_and_those_in_combat_must_hold():
    field = Field()
    locked, target = swordsmen(field, at=(30, 20)), marauders(field)
    runners, fresh = swordsmen(field, at=(20, 15)), swordsmen(field, at=(40, 21), facing=180)
    mark(field, runners, Fleeing())
    field.stage(lambda game: engage(game, locked, target, Arc.FRONT))
    field.begin("charges")
    assert field.refusal("charge", locked, target) == "It is in combat."
    assert field.refusal("charge", runners, target) == "It is fleeing."
    field.order("charge", fresh, target, dice=[6, 6])
    assert len(contacts(field.unit(target))) == 2


@pytest.mark.rule("regiments.charge-range", "regiments.failed-charge")
@pytest.mark.parametrize(("dice", "reached"), [([2, 4], 20), ([2, 3], 13)])
def test_a_charge_reaches_on_movement_and_two_dice_or_goes_the_higher_die(dice, reached):
    field, unit, target = facing_off()
    charge(field, unit, target, dice)
    assert field.unit(unit).pose.y == pytest.approx(reached)
    assert field.unit(unit).has(Engaged) == (reached == 20)


@pytest.mark.rule("regiments.swiftstride")
@pytest.mark.parametrize(("dice", "reaches"), [([4, 1, 4], True), ([3, 3, 4], False)])
def test_swiftstride_keeps_the_best_two_dice(dice, reaches):
    field = Field()
    unit, target = knights(field), marauders(field, at=(30, 25))
    field.begin("charges")
    charge(field, unit, target, dice)
    assert field.unit(unit).has(Engaged) == reaches


@pytest.mark.rule("regiments.charge-move")
def test_a_charger_lies_flush_and_brings_the_most_models_into_contact():
    field, unit, target = facing_off(at=(36, 18), facing=240)
    charge(field, unit, target, [6, 6])
    assert field.unit(unit).pose.facing == pytest.approx(60)
    assert (touching(field, unit, target), touching(field, target, unit)) == (5, 5)


@pytest.mark.rule("regiments.charge-side", "regiments.arcs")
@pytest.mark.parametrize(
    ("facing", "side"), [(270, Arc.FRONT), (0, Arc.RIGHT), (90, Arc.REAR), (180, Arc.LEFT)]
)
def test_the_side_struck_is_the_arc_that_the_charger_stands_in(facing, side):
    field, unit, target = facing_off(facing=facing)
    charge(field, unit, target, [6, 6])
    assert contacts(field.unit(target)) == ((unit, side),)


@pytest.mark.rule("regiments.charge-move")
@pytest.mark.parametrize("files", [2, 5, 10])
def test_two_chargers_share_one_front(files):
    field = Field()
    left, right = swordsmen(field, at=(27.5, 10)), swordsmen(field, at=(32.5, 10))
    target = marauders(field, files=files)
    field.begin("charges")
    field.order("charge", left, target)
    field.order("hold")
    field.order("charge", right, target)
    field.order("hold")
    field.order("roll", right, dice=[6, 6, 6, 6])
    assert [contact.side for contact in contacts(field.unit(target))] == [Arc.FRONT] * 2
    assert touching(field, left, target) == touching(field, right, target) >= 2
    assert not field.unit(left).outline.overlaps(field.unit(right).outline)


def test_a_charge_may_follow_a_friend_who_is_charging_too():
    field = Field(features=[patch("water", (22, 17), (10, 6))])
    behind, in_front = swordsmen(field), swordsmen(field, at=(32, 14), facing=45)
    target, other = marauders(field, at=(30, 22)), marauders(field, at=(42, 20), facing=225)
    field.begin("charges")
    assert field.refusal("charge", behind, target)
    field.order("charge", in_front, other)
    field.order("hold")
    field.order("charge", behind, target)
    field.order("hold")
    field.go_on([6, 6, 6, 6])
    assert field.unit(behind).has(Engaged) and field.unit(in_front).has(Engaged)


@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(
    facing=st.floats(0, 359),
    files=st.integers(1, 10),
    bearings=st.tuples(st.floats(0, 359), st.floats(45, 120), st.floats(45, 120)),
)
def test_chargers_from_any_angle_end_in_contact_and_never_overlap(facing, files, bearings):
    field, middle = Field(), Point(36, 24)
    target = marauders(field, at=middle, facing=facing, files=files)
    ways = [sum(bearings[: index + 1]) for index in range(3)]
    units = [knights(field, at=middle.towards(way, 11), facing=way + 180) for way in ways]
    field.begin("charges")
    for unit in units:
        if field.refusal("charge", unit, target) is None:
            field.order("charge", unit, target)
            field.order("hold")
    while not field.is_paused:
        field.go_on()
    everyone = field.game.units()
    assert not any(a.outline.overlaps(b.outline) for a in everyone for b in everyone if a is not b)
    assert all(touching(field, c.enemy, target) for c in contacts(field.unit(target)))
