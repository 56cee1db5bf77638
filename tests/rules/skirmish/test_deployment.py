from dataclasses import replace
from itertools import combinations

import pytest

from engine.core.asks import Party
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import SideId
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.skirmish.deployment import deploy_force
from engine.rules.skirmish.queries import DeploymentArea
from engine.table.geometry import Point
from tests.patrol import Patrol, terrain

ZONE = terrain("open", (10, 3), (20, 6)).shape
camp = Module("camp")


@camp.during(DEPLOYMENT)
async def pitch(game: Game) -> None:
    game.then(deploy_force, SideId("south"), "skirmish.forces", "", False)


@camp.adjusts(DeploymentArea)
def in_the_corner(game, query):
    return replace(query, area=ZONE)


def scene(models, *features):
    patrol = Patrol(modules=[camp], features=features)
    reds = [patrol.red(None, f"Red {number}") for number in range(models)]
    patrol.begin("deployment")
    return patrol, reds


def stand_apart_in_the_zone(patrol, reds):
    inside = all(ZONE.contains(patrol.unit(red).outline) for red in reds)
    return inside and all(patrol.gap(*pair) > -0.01 for pair in combinations(reds, 2))


def test_a_whole_force_is_set_out_at_a_press():
    patrol, reds = scene(12)
    patrol.order("deploy-all")
    patrol.order("done")
    assert stand_apart_in_the_zone(patrol, reds)
    assert patrol.texts() == ["The South force has deployed", "Red 0 leads the South force"]


@pytest.mark.parametrize(
    ("spot", "reason"),
    [
        ((3, 5.5), None),
        ((3, 5.6), "That is outside its deployment zone."),
        ((5.5, 3), "Red 0 is standing there."),
        ((10, 3), "The water is too deep there."),
        ((16, 3), "A building is in the way."),
    ],
)
def test_a_model_is_placed_on_free_ground_in_its_zone(spot, reason):
    features = terrain("water", (10, 3), (2, 2)), terrain("building", (16, 3), (2, 2))
    patrol, (first, second) = scene(2, *features)
    patrol.order("place", first, patrol.spot(first, (5, 3)))
    assert patrol.refusal("place", second, patrol.spot(second, spot)) == reason


def test_a_group_dragged_against_the_edge_of_the_zone_squeezes_in():
    patrol, reds = scene(12)
    patrol.order("deploy-all")
    x, y = patrol.centre(reds[0])
    too_far = Party(tuple(reds), Point(x, y + 12))
    assert "no room" in patrol.refusal("place-group", None, too_far)
    patrol.order("place-group", None, Party(tuple(reds), Point(x - 4, y + 1.5)))
    assert patrol.centre(reds[0]) == pytest.approx((x - 4, y + 1.5))
    assert stand_apart_in_the_zone(patrol, reds)
