from dataclasses import replace

import pytest

from engine.core.game import Game
from engine.core.modules import Module
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.regiments.deployment import deploy_army
from engine.rules.regiments.queries import DeploymentArea
from engine.table.geometry import Pose
from engine.table.shapes import rectangle
from tests.fights import Fight
from tests.rules.regiments.parade import spot

pytestmark = pytest.mark.rule("regiments.army-rules", "regiments.scouts")
line_up = Module("line_up")
line_up.adjusts(DeploymentArea)(lambda _, q: replace(q, area=rectangle(Pose(36, 12, 90), 72, 12)))


@line_up.during(DEPLOYMENT)
async def south_deploys(game: Game) -> None:
    game.then(deploy_army, "south", "regiments.turn", "")


def scouting():
    field = Fight(modules=[line_up])
    scouts, _ = field.reds(name="Rangers", rules=["Scouts"]), field.reds()
    blues = field.dummies(at=(30, 40))
    field.begin("deployment", "charges", turn=1)
    assert field.offer("place", scouts) is None
    field.order("deploy-all")
    field.order("done")
    return field, scouts, blues


def test_scouts_deploy_last_anywhere_over_twelve_inches_from_the_enemy():
    field, scouts, _ = scouting()
    assert field.refusal("place", scouts, spot(30, 28, files=5)) == 'Keep more than 12" from Blues.'
    field.order("place", scouts, spot(30, 27.5, files=5))
    assert field.unit(scouts).is_on_table and field.decision.default.offer == "done"


def test_enter_finds_them_a_place():
    field, scouts, blues = scouting()
    field.go_on()
    assert field.unit(scouts).is_on_table and field.unit(scouts).gap(field.unit(blues)) > 12


def test_they_cannot_charge_in_the_first_turn_of_the_game():
    field, scouts, _ = scouting()
    field.order("place", scouts, spot(30, 27.5, files=5))
    field.order("done")
    assert field.is_paused


def test_scouts_who_must_cross_the_river_put_out_with_the_rest():
    field = Fight("jengen")
    field.add("empire", "Swordsmen", models=5)
    scouts = field.troops("chaos", "Rangers", 5, rules=["Scouts"])
    field.begin("deployment")
    while not field.is_paused:
        field.go_on()
    assert field.unit(scouts).platform is not None and not field.entries("regiments.scouts")
