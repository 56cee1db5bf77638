"""How the computer plays on the river."""

import pytest

from engine.api import Answer
from scenarios.jengen.victory import holds
from tests.bots.regiments.scenes import choice, march, play
from tests.scenarios.jengen.staffel import AT_THE_SHORE, GAP


@pytest.mark.parametrize("guarded", [-1, 1])
def test_it_steers_away_from_a_strong_guard(river, guarded):
    river.raft(at=(GAP, 30), models=10)
    river.empire("Greatswords", (GAP + 4 * guarded, 22), models=30, files=6)
    river.begin("compulsory", dice=[3])
    assert (choice(river).value.pose.x - GAP) * guarded < -1


def test_it_steers_upstream_from_the_edge_of_the_table(river):
    river.raft(at=(4, 44), models=10)
    river.begin("compulsory", dice=[3])
    assert choice(river).value.pose.x > 5


@pytest.mark.parametrize(("y", "answer"), [(AT_THE_SHORE + 3, "no"), (40, "yes")])
def test_it_keeps_a_short_move_only_if_that_lands(river, y, answer):
    river.raft(at=(GAP, y), models=10, aboard=[river.hero()])
    river.begin("compulsory", dice=[2])
    assert choice(river).offer == answer


@pytest.mark.parametrize(("guard", "answer"), [("Crossbowmen", "charge"), ("Greatswords", "land")])
def test_it_charges_from_a_raft_only_when_that_pays(river, guard, answer):
    river.raft(at=(GAP, AT_THE_SHORE), models=15)
    river.empire(guard, (GAP, 19), models=5 if answer == "charge" else 30)
    river.begin("compulsory")
    assert choice(river).offer == answer


def test_a_cannon_picks_the_raft_whose_sinking_costs_most(river):
    cannon = river.cannon()
    river.raft(at=(GAP - 8, 32), models=10)
    warriors = river.raft("Chaos Warriors", at=(GAP + 8, 36), models=15)
    river.begin("shooting", side="empire")
    assert choice(river) == Answer("fire", cannon, warriors)


def test_troops_ashore_make_for_the_town(river):
    marauders = river.chaos("Chaos Marauders", (GAP, 19), models=10)
    river.empire("Halberdiers", (66, 20), models=10)
    march(river, marauders, 2)
    assert holds(river.game, river.unit(marauders), "objective")


def test_daemons_march_under_the_rafts(river):
    daemons = river.chaos("Bloodletters", (GAP, 44), models=10)
    river.raft(at=(GAP, 39), models=5)
    play(river, "moves")
    assert river.where(daemons).y < 35


def test_a_reserve_waits_behind_the_barricades_facing_the_river(river):
    guard = river.empire("Greatswords", (GAP - 14, 11), models=20)
    river.raft(at=(GAP, 44), models=15)
    for _ in range(3):
        play(river, "moves", side="empire")
        moved = river.unit(guard)
        river.stage(lambda game, u=moved: game.change(guard, pose=u.pose))
    assert abs(moved.centre.x - GAP) < 8
    assert moved.pose.y < 22
    assert moved.pose.facing == pytest.approx(90, abs=15)


def test_an_enemy_ashore_matters_more_than_a_raft_far_out(river):
    guard = river.empire("Greatswords", (GAP, 18), models=20, facing=180)
    river.raft(at=(GAP + 10, 46), models=10)
    river.chaos("Chaos Marauders", (GAP - 22, 16), models=15)
    play(river, "moves", side="empire")
    assert river.unit(guard).centre.x < GAP - 2
