from itertools import combinations

import pytest

from engine.core.asks import Party
from engine.rules.skirmish.status import Moved, Stunned
from engine.table.geometry import Point
from tests.patrol import Patrol, terrain

NARROWS = terrain("water", (36, 20), (72, 4)), terrain("open", (30, 20), (1, 4))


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
    assert preview(patrol, [red, sleeper], (20, 16)).text == "1 model · 1 staying · 1 running"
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
