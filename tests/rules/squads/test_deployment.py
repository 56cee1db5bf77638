from dataclasses import replace

import pytest

from engine.core.modules import Module
from engine.core.units import Whereabouts
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.squads.contact import is_coherent
from engine.rules.squads.deployment import deploy_army
from engine.rules.squads.queries import DeploymentArea
from engine.table.geometry import Point
from tests.platoon import Platoon, block, model, patch

ZONE = patch("open", (20, 6), (24, 12)).shape


def mustered():
    scenario = Module("scenario")
    scenario.adjusts(DeploymentArea)(lambda game, query: replace(query, area=ZONE))

    @scenario.during(DEPLOYMENT)
    async def deploy(game):
        for unit in game.units("south"):
            game.change(unit.id, whereabouts=Whereabouts.RESERVE)
        game.then(deploy_army, "south", "squads.move", "", False)

    platoon = Platoon(modules=[scenario])
    team = model("Heavy Weapons Team", "Mortar")
    squads = [
        platoon.squad("south", [team] + ["Guardsman"] * 9, block((40, 30), 10)) for _ in "abc"
    ]
    platoon.begin("deployment", turn=0)
    return platoon, squads


def test_deploying_all_puts_every_base_in_the_zone_in_coherency_and_apart():
    platoon, squads = mustered()
    platoon.order("deploy-all")
    discs = [model.disc for squad in squads for model in platoon.unit(squad).models]
    assert all(is_coherent(platoon.unit(squad)) for squad in squads)
    assert all(ZONE.grown(0.01 - radius).holds(centre) for centre, radius in discs)
    assert min(a.gap(b) for n, a in enumerate(discs) for b in discs[:n]) > -0.01


def test_a_squad_cannot_be_placed_far_outside_the_zone():
    platoon, (squad, *_) = mustered()
    outside = platoon.unit(squad).centred(Point(20, 30))
    assert "deployment zone" in platoon.refusal("place", squad, outside)


def ahead(troop, features=()):
    platoon = Platoon(features=features)
    unit = platoon.squad("south", troop, [(20, 5)])
    platoon.squad("north", "Guardsman", [(20, 25)])
    platoon.begin("deployment", turn=0)
    return platoon, unit


@pytest.mark.rule("squads.rare-keywords")
@pytest.mark.parametrize(
    ("troop", "far"),
    [(model("Guardsman", rules=["Scout"]), 6), ("Scout Sentinel", 6), ("Flesh Hound", 12)],
)
def test_scouts_move_before_the_game(troop, far):
    platoon, unit = ahead(troop)
    platoon.drag(unit, 0, 20, key="scout")
    assert platoon.centres(unit) == [pytest.approx((20, 5 + far))]


@pytest.mark.rule("squads.rare-keywords")
@pytest.mark.parametrize(
    ("east", "is_hidden", "is_allowed"),
    [(19.5, False, True), (18.5, False, False), (13.5, True, True), (12.5, True, False)],
)
def test_infiltrators_keep_eighteen_inches_off_or_twelve_unseen(east, is_hidden, is_allowed):
    platoon, unit = ahead("Ratling", [patch("building", (26, 25), (4, 10))] * is_hidden)
    place = platoon.unit(unit).centred(Point(20 + east, 25))
    assert (platoon.refusal("infiltrate", unit, place) is None) == is_allowed


@pytest.mark.rule("squads.rare-keywords")
@pytest.mark.parametrize(("troop", "key"), [("Flesh Hound", "scout"), ("Ratling", "infiltrate")])
def test_those_who_go_ahead_do_not_charge_in_the_first_turn(troop, key):
    platoon = Platoon(features=[patch("building", (20, 21), (4, 2))])
    unit = platoon.squad("south", troop, [(20, 5)])
    platoon.squad("south", "Guardsman", [(26, 25)])
    platoon.squad("north", "Guardsman", [(20, 25)])
    platoon.begin("deployment", turn=0)
    platoon.drag(unit, 0, 6, key=key)
    refusals = {}
    while (state := platoon.game.state).turn < 3:
        if (state.side, state.phase) == ("south", "assault"):
            refusals[state.turn] = platoon.offer("charge", unit).refusal
        platoon.order("go" if platoon.is_paused else "done")
    assert ["first turn" in refusals[turn] for turn in (1, 2)] == [True, False]
