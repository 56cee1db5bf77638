from fractions import Fraction

import pytest

from engine.api import Point
from scenarios.jengen.river import OnRaft, Overboard
from tests.scenarios.jengen.staffel import (
    AT_THE_SHORE,
    BASE,
    GAP,
    SHORT_OVERSHOOT,
    SINKS_IT,
    River,
)

ON_TARGET = [6, 1, 1]
"""The scatter die, its direction and the artillery die."""


def timbers(river, raft):
    return river.unit(raft).status(OnRaft).wounds


def odds(river, shooters, target):
    return river.offer("shoot", shooters).ask.preview(target).text


@pytest.mark.rule("jengen.shoot-from-raft")
def test_troops_on_a_moving_raft_count_as_stationary(river):
    bows = river.raft("Crossbowmen", models=5)
    foes = river.empire("Halberdiers", (GAP, 21), models=10)
    river.begin("compulsory", "shooting", dice=[3])
    river.go_on()
    assert odds(river, bows, foes) == "5 shots, hit 4+"
    river.order("shoot", bows, foes, dice=[4, 3, 3, 3, 3, 1])
    assert len(river.entries("jengen.shoot-from-raft")) == 1


@pytest.mark.rule("jengen.shoot-at-raft")
def test_missiles_hit_the_passengers_and_never_the_raft(river):
    guns, raft = river.empire("Handgunners", (GAP, 20), models=2), river.raft(models=10)
    river.begin("shooting", side="empire")
    hull = river.unit(raft).hull.bounds
    river.order("shoot", guns, raft, dice=[6, 6, 6, 6])
    assert (river.count(raft), timbers(river, raft)) == (8, 3)
    assert river.unit(raft).hull.bounds == hull


@pytest.mark.rule("jengen.monster-cover", "jengen.swim")
@pytest.mark.parametrize(
    ("target", "covered"), [(River.monster, True), (River.swimmers, True), (River.raft, False)]
)
def test_whatever_swims_has_soft_cover(river, target, covered):
    guns, unit = river.empire("Handgunners", (GAP, 22)), target(river, at=(GAP, 30))
    river.begin("shooting", side="empire")
    assert odds(river, guns, unit) == f"1 shot, hit {'5+ (soft cover)' if covered else '4+'}"


@pytest.mark.rule("jengen.raft-damage")
def test_a_cannonball_sinks_a_fresh_raft_five_times_in_nine(river):
    cannon, raft = river.cannon(), river.raft(models=5)
    river.begin("shooting", side="empire")
    shot = river.shot_at_the_rim(cannon, raft)
    sunk = river.chance(lambda: river.unit(raft).has(Overboard), 2, shot, after=[SHORT_OVERSHOOT])
    assert sunk == Fraction(5, 9)


@pytest.mark.rule("jengen.raft-damage")
def test_a_rafts_wounds_add_up(river):
    first, second = river.cannon(), river.empire("Great Cannon", (GAP + 5, 11))
    raft = river.raft(models=5)
    river.begin("shooting", side="empire")
    river.answer(river.shot_at_the_rim(first, raft), [SHORT_OVERSHOOT, 2, 2])
    assert timbers(river, raft) == 1
    river.answer(river.shot_at_the_rim(second, raft), [SHORT_OVERSHOOT, 2, 1])
    assert river.unit(raft).has(Overboard)


@pytest.mark.rule("jengen.raft-damage")
def test_an_option_makes_any_hit_sink_it():
    river = River(raft_hit="sinks")
    cannon, raft = river.cannon(), river.raft(models=5)
    river.begin("shooting", side="empire")
    river.answer(river.shot_at_the_rim(cannon, raft), [SHORT_OVERSHOOT])
    assert river.unit(raft).has(Overboard)
    assert river.entries("jengen.raft-damage")[0].dice == []


@pytest.mark.rule("jengen.raft-damage")
@pytest.mark.parametrize(
    ("ahead", "dice", "left"),
    [(0.25, [4, 3], 1), (0.25, [3], 3), (1.5, [6], 2), (1.5, [5], 3)],
    ids=["centre wounds", "centre fails", "blast wounds", "blast fails"],
)
def test_a_template_hits_the_raft_once_as_well_as_the_troops(river, ahead, dice, left):
    mortar, raft = river.empire("Mortar", (GAP, 11)), river.raft(models=2)
    river.begin("shooting", side="empire")
    river.order("aim", mortar, Point(GAP, 40 - ahead), dice=[*ON_TARGET, 1, 1, *dice])
    assert "Chaos Marauders take 2 hits: no harm" in river.texts()
    assert timbers(river, raft) == left


@pytest.mark.rule("jengen.raft-damage")
def test_the_ball_that_kills_the_last_trooper_still_hits_his_heros_raft(river):
    hero = river.hero()
    cannon, raft = river.cannon(), river.raft(models=2, files=2, aboard=[hero])
    river.stage(lambda game: game.change(raft, models=game.unit(raft).models[:2]))
    river.begin("shooting", side="empire")
    trooper = river.unit(raft).stands[1].base.centre
    river.answer(river.shot(cannon, trooper), [SHORT_OVERSHOOT, 6, 6, 1, 1, 1])
    assert not river.unit(raft).is_on_table
    assert timbers(river, hero) == 2


@pytest.mark.rule("jengen.no-bounce")
def test_a_ball_on_a_raft_hits_it_and_the_one_model_under_it(river):
    cannon, raft = river.cannon(), river.raft(models=20)
    river.begin("shooting", side="empire")
    river.answer(river.shot(cannon, (GAP, 40 + BASE / 2)), [SHORT_OVERSHOOT, 6, 6, 1])
    assert (river.count(raft), timbers(river, raft)) == (19, 2)


@pytest.mark.rule("jengen.no-bounce")
@pytest.mark.parametrize(
    ("front", "lands", "dice"),
    [(40, 39, [SHORT_OVERSHOOT]), (AT_THE_SHORE, 22, [SHORT_OVERSHOOT, 5])],
    ids=["short in the water", "bouncing on land"],
)
def test_a_ball_never_bounces_on_to_a_raft(river, front, lands, dice):
    cannon, raft = river.cannon(), river.raft(at=(GAP, front), models=20)
    river.begin("shooting", side="empire")
    river.answer(river.shot(cannon, (GAP, lands)), dice)
    assert river.told("regiments.cannon") == ["Great Cannon fires, and misses"]
    assert (river.count(raft), timbers(river, raft)) == (20, 3)


@pytest.mark.rule("jengen.machines-sink")
@pytest.mark.parametrize("troop", ["Chaos Chariot", "Hellcannon", "Mortar"])
def test_machines_and_chariots_go_down_with_the_raft(river, troop):
    cannon, raft = river.cannon(), river.raft(troop)
    river.begin("shooting", side="empire")
    river.answer(river.shot_at_the_rim(cannon, raft), SINKS_IT)
    assert not river.unit(raft).is_on_table
    assert river.told("jengen.machines-sink") == [f"{troop} goes down with its raft"]
