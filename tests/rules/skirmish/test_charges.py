import pytest

from engine.rules.skirmish.status import Charged, Fleeing, KnockedDown, Stunned
from tests.patrol import Patrol, terrain

CORNER = terrain("building", (20, 12), (1.5, 1))
INTERCEPT = "skirmish.intercept"


def scene(gap, *features, **red):
    """Red faces Blue up the table. A far-off pair keeps the phase open."""
    patrol = Patrol(features=features)
    ids = patrol.red((20, 10), **red), patrol.blue((20, 11 + gap))
    patrol.red((60, 10), "Reserve")
    patrol.blue((60, 14), "Straggler")
    return patrol, *ids


def preview(patrol, unit, target):
    return patrol.offer("charge", unit).ask.preview(target).text


@pytest.mark.rule("skirmish.charge")
def test_a_charge_goes_twice_the_movement_straight_into_contact():
    patrol, red, blue = scene(8)
    patrol.begin("charges", "moves")
    assert preview(patrol, red, blue) == 'Charge 8"'
    patrol.order("charge", red, blue)
    assert patrol.centre(red) == pytest.approx((20, 18))
    patrol.order("done")
    assert patrol.move_refusal(red, (20, 16)) == "It has charged."


@pytest.mark.rule("skirmish.charge")
def test_an_enemy_beyond_reach_is_not_offered():
    patrol, red, blue = scene(8.2)
    patrol.begin("charges")
    assert patrol.offer("charge", red).refusal == 'There is no enemy within 8" that it can charge.'
    assert patrol.offer("charge", red).ask.check(blue) == 'Too far: 8.2" away, and it reaches 8".'


@pytest.mark.rule("skirmish.charge")
@pytest.mark.parametrize(
    ("feature", "reason"),
    [
        (CORNER, "It cannot see Blue."),
        (terrain("water", (20, 13), (30, 2)), 'There is no way to reach Blue within 8".'),
    ],
)
def test_a_charge_needs_sight_and_a_way_there(feature, reason):
    patrol, red, blue = scene(4.2, feature)
    patrol.begin("charges")
    assert patrol.offer("charge", red).ask.check(blue) == reason


@pytest.mark.rule("skirmish.charge")
def test_an_unseen_enemy_within_four_inches_is_charged_on_an_initiative_test():
    patrol, red, blue = scene(4, CORNER)
    patrol.begin("charges")
    assert "unseen: needs an Initiative test" in preview(patrol, red, blue)
    patrol.order("charge", red, blue, dice=[4])
    assert patrol.texts() == ["Red senses the unseen Blue", "Red charges Blue"]
    assert patrol.gap(red, blue) == pytest.approx(0, abs=0.01)


@pytest.mark.rule("skirmish.charge")
def test_failing_to_sense_him_leaves_a_move_and_a_shot():
    patrol, red, blue = scene(4, CORNER, kit=["bow"])
    patrol.begin("charges", "moves", "shooting")
    patrol.order("charge", red, blue, dice=[5])
    assert "could not find" in patrol.refusal("charge", red, blue)
    patrol.order("done")
    patrol.move(red, (23, 11))
    patrol.order("done")
    assert patrol.refusal("shoot", red, blue) is None


@pytest.mark.rule("skirmish.charge")
def test_chargers_find_room_round_one_enemy():
    patrol, red, blue = scene(4)
    others = [patrol.red((x, 10)) for x in (18.5, 21.5)]
    patrol.begin("charges")
    for unit in (red, *others):
        patrol.order("charge", unit, blue)
        assert patrol.gap(unit, blue) == pytest.approx(0, abs=0.01)
    assert all(patrol.gap(red, other) > -0.01 for other in others)


@pytest.mark.rule("skirmish.who-fights", "skirmish.charge")
def test_a_charger_stops_at_the_wall_that_his_target_stands_behind_and_fights_over_it():
    patrol, red, blue = scene(4, terrain("wall", (20, 14.3), (10, 0.4)))
    patrol.begin("charges", "combat")
    patrol.order("charge", red, blue)
    assert patrol.centre(red).y < 13.61
    patrol.order("done", dice=[1, 1])
    assert len(patrol.told("skirmish.melee-to-hit")) == 2


@pytest.mark.rule("skirmish.failed-charge", "skirmish.who-shoots")
def test_a_charge_that_falls_short_walks_and_loses_its_shot():
    patrol, red, blue = scene(7, terrain("marsh", (20, 16), (10, 2)), kit=["bow"])
    patrol.pickets()
    patrol.begin("charges", "shooting")
    assert preview(patrol, red, blue) == 'Charge 9" · will fall short'
    patrol.order("charge", red, blue)
    assert patrol.centre(red) == pytest.approx((20, 14))
    assert patrol.entries("skirmish.failed-charge")
    patrol.order("done")
    assert patrol.refusal("shoot", red, blue) == "It charged this turn."


@pytest.mark.rule("skirmish.intercept")
def test_an_enemy_by_the_route_steps_in_and_is_struck_first():
    patrol, red, blue = scene(7)
    guard = patrol.blue((22.5, 14), "Guard", initiative=9)
    patrol.begin("charges", "combat")
    assert preview(patrol, red, blue) == 'Charge 7" · Guard will intercept'
    patrol.order("charge", red, blue)
    assert (patrol.centre(red), patrol.centre(guard)) == (
        pytest.approx((20, 13)),
        pytest.approx((20, 14)),
    )
    assert patrol.unit(red).has(Charged)
    patrol.order("done", dice=[1, 1])
    assert patrol.told("skirmish.melee-to-hit")[0] == "Red strikes at Guard, and misses"


@pytest.mark.rule("skirmish.intercept")
@pytest.mark.parametrize(
    ("at", "status", "intercepts"),
    [
        ((22.6, 14), (), False),
        ((22, 10.5), (), True),
        ((22, 9.5), (), False),
        ((21.5, 18), (), False),
        *(((22, 14), [status()], False) for status in (KnockedDown, Stunned, Fleeing)),
    ],
)
def test_an_interceptor_is_on_his_feet_and_within_two_inches_of_the_way(at, status, intercepts):
    patrol, red, blue = scene(7)
    guard = patrol.blue(at, "Guard", status=status)
    patrol.begin("charges")
    patrol.order("charge", red, blue)
    assert patrol.told(INTERCEPT) == ["Guard steps into the path of Red"] * intercepts
    assert patrol.gap(red, guard if intercepts else blue) == pytest.approx(0, abs=0.01)


@pytest.mark.rule("skirmish.intercept")
def test_one_who_is_already_fighting_does_not_intercept_and_the_next_does():
    patrol, red, blue = scene(7)
    patrol.blue((22, 12), "Busy")
    patrol.red((23, 12))
    patrol.blue((18, 16), "Late")
    patrol.blue((18, 14), "Guard")
    patrol.begin("charges")
    patrol.order("charge", red, blue)
    assert patrol.told(INTERCEPT) == ["Guard steps into the path of Red"]
