"""A scenario folder small enough to read in a test, and fixtures for a home of its own."""

import pytest

from engine.rules.rule_sets import RULE_SETS
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from tests.core.tiny import TINY

SCENARIO = """\
format = 1
id = "duel"
title = "Duel"
rules = "tiny"
first = "red"
modules = ["duel.bout"]

[sides]
red = { name = "Red", army = "levy.toml", colour = "#aa0000", shade = "dark", facing = 90 }
blue = { name = "Blue", army = "levy.toml", colour = "#0000aa", shade = "light", facing = 270 }

[options.turns]
title = "Turns"
default = 3
range = [1, 9]
"""
ARMY = """\
format = 1
name = "Löwen <b>[/x]"

[[unit]]
troop = "Chaos Marauders"
name = "Pikes"
models = 10
"""
SCRIPT = """\
from engine.core.marks import Area, Line
from engine.core.modules import Module
from engine.core.records import Event
from engine.core.state import Verdict
from engine.table.geometry import Point
from tests.core.tiny import DAY, ask

from .numbers import FILES

bout = Module("bout")
again = bout
bout.scores(lambda game: Verdict("red", "it struck first", "duel.victory"))
EDGE = (Point(0, 0), Point(1, 2))


class Blow(Event, of=bout):
    side: str
    at: Point


@bout.during(DAY)
async def strike(game):
    bold = await ask(game)
    game.change("red/pikes", files=FILES)
    game.throw(3 if bold else 2)
    game.record("duel.blow", "A blow", Blow("left", Point(1, 2)), marks=(Line(EDGE), Area(EDGE)))
    await ask(game, "duel.again")
"""
FILES = {
    "scenario.toml": SCENARIO,
    "table.toml": "width = 24\ndepth = 24\n",
    "levy.toml": ARMY,
    "bout.py": SCRIPT,
    "numbers.py": "FILES = 3\n",
}


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def play(sitting, decisions=1000):
    for _ in range(decisions):
        if sitting.match.decision is not None:
            sitting.match.answer(sitting.match.decision.default)
    return sitting


def begin(folder):
    return start_sitting(find_scenario(str(folder)), 5, {}, {}, {"blue": "passive"})


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path / "home"))
    return (tmp_path / "home").resolve()


@pytest.fixture
def duel(tmp_path, monkeypatch):
    monkeypatch.setitem(RULE_SETS, "tiny", TINY)
    folder = tmp_path / "My duel, v1.2"
    folder.mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    return folder.resolve()
