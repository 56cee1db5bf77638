from dataclasses import replace
from itertools import combinations

import pytest

from engine.core.asks import Party
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import UnitId
from engine.rules.skirmish.queries import Ground, Trigger
from engine.rules.skirmish.status import Moved, Stunned
from engine.rules.skirmish.wounds import remove
from engine.table.geometry import Point
from tests.patrol import Patrol, terrain

NARROWS = terrain("water", (36, 20), (72, 4)), terrain("open", (30, 20), (1, 4))
PIT = terrain("open", (36, 13), (72, 2)).shape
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


def band(patrol, models, at, columns=5):
    spots = ((at[0] + 1.2 * (i % columns), at[1] - 1.2 * (i // columns)) for i in range(models))
    return [patrol.red(spot, f"Red {number}") for number, spot in enumerate(spots, start=1)]


def preview(patrol, units, to):
    return patrol.offer("move-group").ask.preview(Party(tuple(units), Point(*to)))


def overlapping(patrol):
    pairs = combinations((unit.id for unit in patrol.game.units()), 2)
    return [pair for pair in pairs if patrol.gap(*pair) < -0.01]


@pytest.mark.parametrize("by", [(0, 3), (0, -1.2), (1.2, 0), (-2, 2)])
def test_a_group_keeps_its_shape_on_open_ground(by):
    patrol = Patrol()
    reds = band(patrol, 20, (20, 15))
    patrol.begin("moves")
    places = [(x + by[0], y + by[1]) for x, y in map(patrol.centre, reds)]
    patrol.move_group(reds, places[0])
    assert [patrol.centre(red) for red in reds] == [pytest.approx(place) for place in places]
    assert len(patrol.match.log) == 1


@pytest.mark.parametrize("start", [(20, 15), (28, 17), (34, 16)])
def test_twenty_file_over_a_narrow_way_as_previewed_and_never_overlap(start):
    patrol = Patrol(features=NARROWS)
    reds = band(patrol, 20, start)
    patrol.blue((70, 46))
    patrol.begin("moves")
    for _ in range(6):
        goal = patrol.centre(reds[0]).towards(90, 20)
        ghosts = preview(patrol, reds, goal).ghosts
        patrol.move_group(reds, goal)
        assert all(patrol.unit(ghost.id).pose == pytest.approx(ghost.pose) for ghost in ghosts)
        assert not overlapping(patrol)
        assert all(patrol.game.table.land.holds(patrol.centre(red)) for red in reds)
        assert all(patrol.unit(ghost.id).status(Moved).spent < 8.06 for ghost in ghosts)
        if all(patrol.centre(red).y > 22 for red in reds):
            return
        patrol.play_until("south", "moves")
    pytest.fail("some never crossed")


def test_a_group_goes_round_a_line_of_enemies():
    patrol = Patrol()
    reds = band(patrol, 4, (28, 15), columns=2)
    blues = [patrol.blue((27 + 1.2 * i, 18)) for i in range(4)]
    patrol.begin("moves")
    patrol.move_group(reds, (28, 24))
    assert all(patrol.centre(red).y > 18 for red in reds)
    assert min(patrol.gap(red, blue) for red in reds for blue in blues) >= 0.5
    assert not overlapping(patrol)


def test_those_who_cannot_move_stay_behind():
    patrol = Patrol()
    red, sleeper = patrol.red((20, 10)), patrol.red((22, 10), status=[Stunned()])
    patrol.begin("moves")
    assert preview(patrol, [red, sleeper], (20, 16)).text == "1 model · 1 running · 1 staying"
    assert patrol.refusal("move-group", None, Party((sleeper,), Point(5, 5))) == "It is stunned."
    patrol.move_group([red, sleeper], (20, 16))
    assert patrol.centre(sleeper) == pytest.approx((22, 10))


def test_enemies_and_strangers_in_a_party_are_not_moved():
    patrol = Patrol()
    patrol.red((20, 10))
    blue = patrol.blue((40, 10))
    patrol.begin("moves")
    for unit in (blue, "nobody"):
        party = Party((unit,), Point(40, 12))
        assert patrol.refusal("move-group", None, party) == "None of them can move."


def test_a_risk_is_shown_first_and_those_who_pass_it_go_on():
    patrol = Patrol(modules=[pit])
    reds = band(patrol, 2, (20, 10))
    patrol.begin("moves")
    assert preview(patrol, reds, (20, 14)).text == "2 models · pit: 4+ (×2)"
    patrol.move_group(reds, (20, 14), dice=[4, 3])
    assert patrol.texts() == [
        '2 models move up to 4"',
        "Red 1 jumps",
        "Red 2 falls in",
        "Red 1 goes the rest of the way",
    ]
    assert patrol.centre(reds[0]) == pytest.approx((20, 14))
    assert patrol.centre(reds[1]) == pytest.approx((21.2, 12))
