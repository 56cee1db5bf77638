"""What is remembered for speed never outlives the truth."""

from dataclasses import replace
from math import inf
from random import Random

import pytest

from engine.core.asks import Nearest, Preview, Target
from engine.core.game import Game
from engine.core.match import opening_state
from engine.core.rules import Rules
from engine.core.units import Platform, Whereabouts
from engine.table.geometry import Point, Pose
from engine.table.shapes import Shape
from tests.core.tiny import BLUE, OTHER_RED, RED, TINY, tiny_setup

REMEMBERED = [
    "block",
    "centre",
    "bounds",
    "characters",
    "troopers",
    "guests",
    "troops",
    "wounds",
    "points_left",
]


@pytest.fixture
def game():
    setup = tiny_setup()
    game = Game(setup, Rules(TINY), opening_state(setup))
    for unit, x in ((RED, 2.0), (OTHER_RED, 20.0), (BLUE, 8.0)):
        game.change(unit, pose=Pose(x, 10.0, 90.0), whereabouts=Whereabouts.TABLE)
    return game


def facts(unit):
    return unit, [getattr(unit, name) for name in REMEMBERED]


def test_a_changed_unit_is_the_same_as_one_made_afresh(game):
    unit = game.unit(RED)
    facts(unit)
    for changes in (
        {"statuses": ()},
        {"pose": Pose(5.0, 5.0, 0.0), "files": 4},
        {"models": unit.models[:1]},
        {"id": BLUE},
        {"platform": Platform("", 1.0)},
    ):
        assert facts(unit.changed(**changes)) == facts(replace(unit, **changes))
    with pytest.raises(TypeError, match="a unit has no flies"):
        unit.changed(flies=2)


def test_a_snapshot_keeps_its_units_while_the_game_goes_on(game):
    spot = Shape.spot(Point(8, 9.5))
    assert [unit.id for unit in game.units_near(spot)] == [BLUE]
    before = game.snapshot()
    game.change(BLUE, whereabouts=Whereabouts.GONE)
    game.change(RED, platform=Platform("", 6.0))
    assert [unit.id for unit in game.units_near(spot)] == [RED]
    assert [unit.id for unit in before.units_near(spot)] == [BLUE]


def test_targets_out_of_reach_are_candidates_but_are_not_tried(game):
    tried = []
    nearest = Nearest(game.unit(RED), [game.unit(OTHER_RED), game.unit(BLUE)], lambda: 6)
    target = Target(nearest, lambda unit: tried.append(unit) or "No.", lambda _: Preview())
    assert (target.best, tried) == (None, [BLUE])
    assert list(target.candidates) == [BLUE, OTHER_RED]
    assert target.check(OTHER_RED) == "No."


def test_searches_follow_units_as_they_come_and_go_and_snapshots_stay_put(game):
    random, snapshots = Random(1), []
    for _ in range(200):
        pose = Pose(random.uniform(-10, 200), 10.0, 90.0)
        where = random.choice((Whereabouts.TABLE, Whereabouts.TABLE, Whereabouts.GONE))
        game.change(random.choice((RED, OTHER_RED, BLUE)), pose=pose, whereabouts=where)
        snapshots.append(game.snapshot())
        for seen in (game, random.choice(snapshots)):
            spot = Shape.spot(Point(random.uniform(-10, 200), 10))
            reach = random.choice((0, 10, 50, inf))
            there = [unit for unit in seen.state.units.values() if unit.is_on_table]
            assert seen.units() == there
            assert seen.units_near(spot, reach) == [u for u in there if spot.is_near(u.hull, reach)]


def test_a_changed_state_is_the_same_as_one_made_afresh(game):
    assert game.state.changed(turn=3) == replace(game.state, turn=3) != game.state
    with pytest.raises(TypeError, match="a state has no trun"):
        game.state.changed(trun=3)
