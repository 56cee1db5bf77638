"""A scenario that is over in a moment, and a pool that plays it without processes."""

from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from engine.playtest.batch import plan_batch
from engine.playtest.lab import Playtest
from engine.playtest.parcel import Parcel
from engine.playtest.playing import Bench
from engine.reports.playtest import write_report
from engine.storage.scenarios import find_scenario

SCENARIO = """\
format = 1
id = "toss"
title = "Toss <script>"
rules = "regiments"
first = "red"
modules = ["toss.bout"]

[sides]
red = { name = "<b>Hans</b>", army = "levy.toml", colour = "#aa0000", shade = "dark", facing = 90 }
blue = { name = "Blue", army = "band.toml", colour = "#0000aa", shade = "light", facing = 270 }

[options]
turns = { title = "Turns", default = 1, range = [1, 9] }
need = { title = "Roll that red needs", default = 4, range = [1, 7] }
trouble = { title = "On a 1", choices = ["none", "raise", "loop", "exit", "hang", "refuse"] }
"""
TABLE = """\
width = 24
depth = 24
features = [{ kind = "water", at = [12, 12], size = [24, 4] }]
"""
ARMY = """\
format = 1
name = "{}"

[[unit]]
troop = "Chaos Marauders"
name = "{}"
models = 10
points = 40
"""
RULES = """\
format = 1

[[sections]]
title = "Tossing"
rules = [
    { id = "toss.blow", title = "The blow", text = ["Roll."] },
    { id = "toss.dare", title = "The dare", text = ["Say."] },
    { id = "toss.eclipse", title = "The eclipse", text = ["Never."] },
]
"""
SCRIPT = """\
import os
import time

from engine.api import *

bout = Module("bout")
RED, BLUE = "red", "blue"


class Struck(Event, of=bout):
    roll: int


@bout.during(DEPLOYMENT, order=-1000)
async def fight(game):
    (red,), (blue,) = (game.units(side, Whereabouts.RESERVE) for side in (RED, BLUE))
    if game.option("trouble") == "refuse":
        raise BadInput("These armies will not fight.")
    for unit, north in ((red, 5), (blue, 21)):
        game.change(unit.id, whereabouts=Whereabouts.TABLE, pose=Pose(7, north, 90))
    game.record("toss.muster", "They face each other")
    await game.confirm(red.id, "Dare?", "Yes", "No", rule="toss.dare")
    game.then(strike, red.id, blue.id)


@bout.step
async def strike(game: Game, red: UnitId, blue: UnitId):
    roll, trouble = game.roll(D6), game.option("trouble")
    if roll == 1 and trouble == "raise":
        raise ValueError("=a bad <omen>")
    if roll == 1 and trouble == "exit":
        os._exit(3)
    if trouble == "hang":
        time.sleep(1000)
    while roll == 1 and trouble == "loop":
        await game.confirm(red, "Again?", "Yes", "No", rule="toss.dare")
    game.change(blue, models=game.unit(blue).models[:-2])
    game.record("toss.blow", "Two fall", Struck(roll), about=game.unit(red))
    winner = RED if roll >= game.option("need") else None if roll == 2 else BLUE
    finish(game, Verdict(winner, f"+{roll} was rolled", "toss.victory"))


@bout.adjusts(Figures)
def count(game, told):
    return told.adding({"@Blows": told.times("toss.blow"), "Fallen": told.lost_to("toss.blow")})
"""
FILES = {
    "scenario.toml": SCENARIO,
    "table.toml": TABLE,
    "rules.toml": RULES,
    "levy.toml": ARMY.format("=1+1", "<i>Löwen</i>"),
    "band.toml": ARMY.format("Band", "Axes"),
    "bout.py": SCRIPT,
}


def write_toss(folder):
    folder.mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    return folder.resolve()


@pytest.fixture
def toss(tmp_path):
    return write_toss(tmp_path / "My toss")


class Inline:
    """Plays each game as it is handed out, from a parcel that has been through JSON."""

    width = 1

    def __init__(self):
        self.places = []

    @contextmanager
    def __call__(self, parcel):
        with TemporaryDirectory() as root:
            parcel = Parcel.model_validate_json(parcel.model_dump_json())
            parcel.unpack(Path(root))
            self.bench = Bench(parcel, Path(root))
            yield self

    def submit(self, ticket):
        self.places.append(ticket.place)
        future = Future()
        future.set_result(self.bench.play(ticket))
        return future


def prepare(path, games=12, seed=1, out=None, **asked):
    folder = find_scenario(str(path))
    playtest = Playtest(folder, plan_batch(folder, games, seed, **asked))
    if out is not None:
        playtest.keep_in(out)
    return playtest


def complete(playtest, pool=None, tell=None):
    playtest.run(pool or Inline(), tell)
    if playtest.kept is not None:
        write_report(playtest, playtest.kept)
    return playtest


def run(path, games=12, seed=1, out=None, **asked):
    return complete(prepare(path, games, seed, out, **asked))


def contents(folder):
    files = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return {file.relative_to(folder): file.read_bytes() for file in files}
