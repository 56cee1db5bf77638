"""Ground that a scenario makes dangerous."""

from dataclasses import replace

import pytest

from engine.core.asks import Party
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import UnitId
from engine.rules.skirmish.queries import Ground, Trigger
from engine.rules.skirmish.wounds import remove
from engine.table.geometry import Point
from tests.patrol import Patrol, terrain

PIT = terrain("open", (36, 12.25), (72, 0.5)).shape
pit = Module("pit")


@pit.step
async def jump(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if game.successes(1, 4, "jump"):
        game.record("test.pit", f"{unit.name} jumps")
    else:
        remove(game, unit, "test.pit", f"{unit.name} falls in")


@pit.adjusts(Ground)
def dig(game, ground):
    return replace(ground, triggers=(Trigger("pit", PIT, jump, "pit: 4+"),))


def test_a_risk_is_shown_first_and_those_who_pass_it_go_on():
    patrol = Patrol(modules=[pit])
    reds = patrol.red((20, 10), "Red 1"), patrol.red((21.2, 10), "Red 2")
    patrol.begin("moves")
    preview = patrol.offer("move-group").ask.preview(Party(reds, Point(20, 14)))
    assert preview.text == "2 models · pit: 4+ (×2)"
    patrol.move_group(reds, (20, 14), dice=[4, 3])
    assert patrol.texts() == [
        '2 models move up to 4"',
        "Red 1 jumps",
        "Red 2 falls in",
        'Red 1 goes on for 2"',
    ]
    assert patrol.centre(reds[0]) == pytest.approx((20, 14))
    assert patrol.centre(reds[1]) == pytest.approx((21.2, 12))


@pytest.mark.parametrize(("roll", "arrives"), [(4, True), (3, False)])
def test_a_charger_takes_the_risk_on_his_way(roll, arrives):
    patrol = Patrol(modules=[pit])
    red, blue = patrol.red((20, 10)), patrol.blue((20, 16))
    patrol.begin("charges", "combat")
    assert patrol.offer("charge", red).ask.preview(blue).text == 'Charge 5" · pit: 4+'
    patrol.order("charge", red, blue, dice=[roll, *[1, 1] * arrives])
    assert patrol.is_gone(red) != arrives
    assert len(patrol.entries("skirmish.melee-to-hit")) == 2 * arrives


@pytest.mark.rule("skirmish.intercept")
@pytest.mark.parametrize(("y", "intercepts"), [(9, True), (13, False)])
def test_nobody_steps_over_a_risk_to_intercept(y, intercepts):
    patrol = Patrol(modules=[pit])
    red, blue = patrol.red((20, 11)), patrol.blue((27, 11))
    patrol.blue((23, y), "Guard")
    patrol.begin("charges")
    patrol.order("charge", red, blue)
    assert bool(patrol.entries("skirmish.intercept")) == intercepts
