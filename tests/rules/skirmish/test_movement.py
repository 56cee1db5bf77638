import pytest

from engine.rules.skirmish.status import Fleeing, Hidden, KnockedDown, Moved, Stunned
from tests.patrol import Patrol, terrain

NO_RUN = 'It cannot run: an enemy was within 8".'


def scene(*features, enemy=(60, 40), enemy_status=(), **red):
    patrol = Patrol(features=features)
    unit = patrol.red((20, 10), **red)
    patrol.blue(enemy, status=enemy_status)
    patrol.begin("recovery", "moves")
    return patrol, unit


def dragged(patrol, unit, to):
    """Where a drag to a point would leave a model, and what the preview says."""
    ask = patrol.offer("move", unit).ask
    placement = ask.propose(patrol.spot(unit, to))
    return patrol.unit(unit).placed(placement).centre, ask.preview(placement).text


@pytest.mark.rule("skirmish.move")
@pytest.mark.parametrize("goal", [(20, 14), (20, 6), (16, 10), (22.4, 13.2)])
def test_a_model_walks_its_movement_in_any_direction(goal):
    patrol, red = scene()
    patrol.move(red, goal)
    assert patrol.centre(red) == pytest.approx(goal)
    assert patrol.told("skirmish.move") == ['Red moves 4"']


@pytest.mark.rule("skirmish.move")
@pytest.mark.parametrize("kind", ["wall", "fence"])
def test_a_low_obstacle_is_crossed_freely_but_not_stood_on(kind):
    patrol, red = scene(terrain(kind, (20, 12), (10, 0.4)))
    assert patrol.move_refusal(red, (20, 12)) == f"It cannot stop on a {kind}."
    patrol.move(red, (20, 14))
    assert patrol.unit(red).status(Moved) == Moved(spent=pytest.approx(4))


@pytest.mark.rule("skirmish.move")
def test_a_model_goes_round_a_building_and_pays_for_the_way():
    patrol, red = scene(terrain("building", (20, 12), (2, 1)))
    patrol.move(red, (20, 14))
    assert patrol.unit(red).status(Moved).spent == pytest.approx(2 + 2 * 3.25**0.5)


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ((20, 10), "That is where it stands."),
        ((17, 10), "A building is in the way."),
        ((23, 10), "The water is too deep there."),
        ((20, 0.2), "That is over the edge of the table."),
        ((20, 14.5), "Blue is standing there."),
        ((20, 13.7), "Only a charge can end so close to Blue."),
        ((40, 40), "There is no way there."),
    ],
)
def test_a_refused_move_says_why(goal, reason):
    features = terrain("building", (17, 10), (2, 2)), terrain("water", (24, 24), (3, 48))
    patrol, red = scene(*features, enemy=(20, 15), movement=9)
    assert patrol.move_refusal(red, goal) == reason


@pytest.mark.rule("skirmish.move")
def test_friends_make_way_and_enemies_do_not():
    patrol = Patrol()
    left, right = patrol.red((10, 10)), patrol.red((30, 10))
    patrol.red((10, 12))
    patrol.blue((30, 12))
    patrol.begin("moves")
    patrol.move(left, (10, 14))
    patrol.move(right, (30, 14))
    assert patrol.unit(left).status(Moved).spent == pytest.approx(4)
    assert patrol.unit(right).status(Moved).spent > 4.4


@pytest.mark.rule("skirmish.run")
def test_a_run_is_twice_the_movement():
    patrol, red = scene()
    assert patrol.move_refusal(red, (20, 18.2)) == 'That takes 8.2", and it has 8" left.'
    patrol.move(red, (20, 18))
    assert patrol.told("skirmish.run") == ['Red runs 8"']
    assert patrol.move_refusal(red, (20, 19)) == "It has no movement left."


@pytest.mark.rule("skirmish.run")
def test_legs_that_add_up_to_more_than_a_walk_are_a_run():
    patrol, red = scene()
    for goal in ((20, 12), (22, 12), (22, 13)):
        patrol.move(red, goal)
    assert patrol.texts() == [
        'Red moves 2"',
        'Red goes 2" further',
        'Red goes 1" further, which makes the move a run',
    ]


@pytest.mark.rule("skirmish.run")
@pytest.mark.parametrize(
    ("gap", "status", "runs"),
    [(8, (), False), (8.1, (), True), *((3, [s()], True) for s in (Fleeing, KnockedDown, Stunned))],
)
def test_only_an_enemy_on_his_feet_within_eight_inches_stops_a_run(gap, status, runs):
    patrol, red = scene(enemy=(21 + gap, 10), enemy_status=status)
    refusal = patrol.move_refusal(red, (12, 10))
    assert refusal == (None if runs else f'That takes 8", and it has 4" left. {NO_RUN}')


@pytest.mark.rule("skirmish.run")
def test_a_hidden_enemy_does_not_stop_a_run():
    patrol, red = scene(terrain("wood", (27, 10), (2, 2)), enemy=(27, 10), enemy_status=[Hidden()])
    assert patrol.move_refusal(red, (12, 10)) is None


@pytest.mark.rule("skirmish.run")
def test_what_counts_is_where_the_enemy_was_as_the_turn_began():
    patrol, red = scene(enemy=(29, 10))
    patrol.move(red, (17, 10))
    assert patrol.move_refusal(red, (14, 10)).endswith(NO_RUN)
    patrol, red = scene(enemy=(30, 10))
    patrol.move(red, (24, 10))
    assert patrol.move_refusal(red, (28, 10)) is None


@pytest.mark.rule("skirmish.sight", "skirmish.special-rules")
@pytest.mark.parametrize(("rule", "enemy"), [("Undead", (60, 40)), ("Relentless", (25, 10))])
def test_the_undead_run_and_so_do_the_relentless_near_an_enemy(rule, enemy):
    patrol, red = scene(enemy=enemy, rules=[rule])
    patrol.move(red, (12, 10))
    assert patrol.texts() == ['Red runs 8"']


@pytest.mark.rule("skirmish.difficult-ground", "skirmish.sight")
@pytest.mark.parametrize("kind", ["wood", "marsh", "river"])
def test_each_inch_of_difficult_ground_costs_two(kind):
    patrol, red = scene(terrain(kind, (20, 22), (30, 20)))
    assert dragged(patrol, red, (20, 30)) == (
        pytest.approx((20, 15)),
        '5" · costs 8" in difficult ground · run · 0" left',
    )
    patrol.move(red, (20, 13))
    assert patrol.unit(red).status(Moved) == Moved(spent=pytest.approx(4))
    assert patrol.working("skirmish.move") == ["slowed by difficult ground"]


@pytest.mark.rule("skirmish.difficult-ground")
def test_dry_ground_laid_over_a_river_is_not_difficult():
    patrol, red = scene(terrain("river", (20, 12), (30, 2)), terrain("open", (20, 12), (2, 2)))
    patrol.move(red, (20, 14))
    assert patrol.texts() == ['Red moves 4"']


@pytest.mark.parametrize(("to", "stops"), [(14.4, 14), (15, 15), (30, 18)])
def test_a_drag_just_past_a_walk_does_not_become_a_run(to, stops):
    patrol, red = scene()
    assert dragged(patrol, red, (20, to))[0] == pytest.approx((20, stops))


def test_a_drag_over_water_that_cannot_be_crossed_stops_at_the_bank():
    patrol, red = scene(terrain("water", (36, 15), (72, 4)))
    assert dragged(patrol, red, (20, 20))[0] == pytest.approx((20, 12.6), abs=0.03)


def test_a_drop_on_a_friend_stops_short_of_him():
    patrol = Patrol()
    red, friend = patrol.red((20, 10)), patrol.red((20, 13))
    patrol.begin("moves")
    patrol.order("move", red, patrol.offer("move", red).ask.nearest(patrol.spot(red, (20, 13))))
    assert 0 <= round(patrol.gap(red, friend), 6) <= 0.15
