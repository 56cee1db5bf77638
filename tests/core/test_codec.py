import json
import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from engine.core.modules import Module
from engine.core.records import Event, Memory, Status
from engine.core.units import UnitId
from engine.table.geometry import Point, Pose
from tests.core.tiny import BLUE, DAY, RED, ask, tiny_match

things = Module("things")


class Wet(Status, of=things):
    depth: float


class Dry(Status, of=things):
    depth: float


class Tally(Memory, of=things):
    units: tuple[UnitId, ...]


class Seen(Event, of=things):
    at: Point


@things.step
async def walk(game, unit: UnitId, to: Point) -> None:
    game.change(unit, pose=Pose(*to, 0))


@things.on(Seen)
async def look(game, event: Seen) -> None:
    game.forget(Tally)


@things.during(DAY)
async def day(game) -> None:
    await ask(game)


@pytest.fixture(scope="module")
def match():
    return tiny_match(things)


def through_json(match, state):
    return match.codec.decode(json.loads(json.dumps(match.codec.encode(state))))


def with_red(state, **changes):
    return replace(state, units={**state.units, RED: replace(state.units[RED], **changes)})


def test_records_and_queued_steps_come_back_as_their_own_classes(match):
    state = replace(
        with_red(match.state, statuses=(Dry(1.5), Wet(1.5))),
        memories=(Tally((RED, BLUE)),),
        agenda=(walk.call(RED, Point(1.0, 2.5)), look.call(Seen(Point(3.0, 4.0)))),
    )
    again = through_json(match, state)
    assert again == state
    assert type(again.agenda[0].args[1]) is Point


numbers = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-1000, 1000)


@settings(deadline=None, max_examples=50)
@given(numbers, numbers)
def test_any_number_survives_with_its_digest(match, x, y):
    state = with_red(match.state, pose=Pose(x, y, 0), statuses=(Wet(x),), spacing=y)
    state = replace(state, agenda=(walk.call(RED, Point(x, y)),))
    again = through_json(match, state)
    assert again == state
    assert match.codec.digest(again) == match.codec.digest(state)


def test_the_digest_tells_like_statuses_apart(match):
    wet, dry = (with_red(match.state, statuses=(kind(1.0),)) for kind in (Wet, Dry))
    assert match.codec.digest(wet) != match.codec.digest(dry)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("agenda", [["os.system", ["ls"]]]),
        ("agenda", [["things.walk", [RED]]]),
        ("memories", [["things.Wet", {"depth": 1}]]),
        ("memories", [["things.Lost", {}]]),
        ("memories", [["things.Tally", {"units": [], "more": 1}]]),
        ("turn", math.inf),
        ("surprise", 1),
    ],
)
def test_what_these_rules_do_not_declare_is_refused(match, key, value):
    with pytest.raises(ValidationError):
        match.codec.decode(match.codec.encode(match.state) | {key: value})
