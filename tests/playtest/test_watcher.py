from dataclasses import replace

import pytest

from engine.core.game import Game
from engine.core.match import opening_state
from engine.core.units import Whereabouts
from engine.playtest.records import Spot
from engine.playtest.watcher import Watcher
from engine.storage.scenarios import find_scenario, load_rules, make_setup
from engine.table.geometry import Pose
from tests.playtest.toss import run
from tests.shipped import SCENARIOS

RED, BLUE = "red/<i>löwen</i>", "blue/axes"


@pytest.fixture
def game(toss):
    """Red is south of the river, blue north of it, and the first turn has begun."""
    setup = make_setup(folder := find_scenario(str(toss)), 1)
    game = Game(setup, load_rules(folder, setup), opening_state(setup))
    game.state = replace(game.state, phase="deployment")
    for unit, north in ((RED, 6), (BLUE, 22)):
        game.change(unit, whereabouts=Whereabouts.TABLE, pose=Pose(7, north, 90))
    game.record("toss.muster", "")
    game.state = replace(game.state, turn=1, phase="shooting")
    return game


def watched(game):
    watcher = Watcher(game.setup, game.rules)
    watcher.see(game.moments)
    return watcher


def earnings(game):
    return {service.side: (service.earned, service.lost) for service in watched(game).services()}


def test_a_death_that_follows_from_an_attack_is_the_attackers_until_the_phase_ends(game):
    game.throw(1)
    game.change(BLUE, files=5)
    game.record("toss.blow", "", about=game.unit(RED))
    for phase, left in (("shooting", 7), ("combat", 6)):
        game.state = replace(game.state, phase=phase)
        game.change(BLUE, models=game.unit(BLUE).models[:left])
        game.record("toss.bleed", "", about=game.unit(BLUE))
    assert earnings(game) == {"red": (12, 0), "blue": (0, 16)}
    assert [use for use in watched(game).rules() if any(use.models)] == [
        ("toss.bleed", 2, (0, 4), (0, 16))
    ]
    assert list(watched(game).deaths()) == [Spot("blue", 3, 10, 4)]


@pytest.mark.parametrize("where", [Whereabouts.GONE, Whereabouts.RESERVE])
def test_models_that_leave_unharmed_are_not_dead(game, where):
    game.change(BLUE, whereabouts=where)
    game.record("toss.leave", "", about=game.unit(RED))
    assert list(watched(game).deaths()) == []


@pytest.mark.parametrize(
    ("norths", "landings"),
    [
        ((9,), []),
        ((13,), []),
        ((13, 18, 20), [Spot("red", 3, 8, 10)]),
        ((18,), [Spot("red", 3, 8, 10)]),
    ],
)
def test_models_land_where_they_come_out_of_water_or_over_it(game, norths, landings):
    for north in norths:
        game.change(RED, pose=Pose(7, north, 90))
        game.record("toss.move", "")
    assert list(watched(game).landings()) == landings


def test_a_unit_that_is_broken_up_between_rounds_is_not_dead(game):
    game.state = replace(game.state, phase="deployment")
    game.change(BLUE, models=(), whereabouts=Whereabouts.GONE)
    game.record("toss.stand-down", "")
    assert list(watched(game).deaths()) == []


def test_models_land_where_they_arrive_after_deployment(game):
    for where in (Whereabouts.RESERVE, Whereabouts.TABLE):
        game.change(RED, whereabouts=where)
        game.record("toss.move", "")
    assert list(watched(game).landings()) == [Spot("red", 3, 2, 10)]


BRIEF = {
    "jengen": {"turns": 2},
    "convoy": {"turns": 1},
    "pitched-battle": {"turns": 1},
    "bridging-the-gap": {"turn_cap": 1},
}


@pytest.mark.parametrize("folder", SCENARIOS, ids=lambda folder: folder.scenario.id)
def test_every_shipped_scenario_has_figures_of_its_own(folder):
    sides = folder.scenario.sides
    options = BRIEF.get(folder.scenario.id, {"table": "real"}) | {f"{s}_size": 25 for s in sides}
    tally = run(folder.path, 1, options=options, players=dict.fromkeys(sides, "passive")).tally
    assert tally.failures == []
    assert len(tally.runs[0].figures) >= 6
