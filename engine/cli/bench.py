"""The `bench` command: what games and frames cost, in yardsticks."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from itertools import cycle, islice
from math import ceil
from statistics import median
from time import process_time
from typing import Annotated

from typer import Option, echo

from engine.armies.sizes import FULL_SIZE, SIZES, size_option
from engine.bots.players import HUMAN, TACTICIAN
from engine.cli.arguments import AsJson
from engine.cli.simulation import play_on
from engine.cli.window import time_frames
from engine.core.asks import Place
from engine.core.match import Match
from engine.core.units import Unit
from engine.errors import BadInput
from engine.storage.scenarios import ScenarioFolder, list_scenarios
from engine.storage.shipped import SHIPPED
from engine.storage.sitting import Sitting, start_sitting

YARDSTICK_TRIES = 9
CROWD = 400
"""Models on the table whose frames are timed."""
SIZE_STEP = 10
LOG_LINES = 2000
SLOWEST_SHARE = 0.99


def cpu_time(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def yardstick() -> float:
    """In seconds."""
    return min(cpu_time(lambda: sum(i * i for i in range(10**6))) for _ in range(YARDSTICK_TRIES))


def bench(
    games: Annotated[int, Option(min=1, metavar="N", help="Of each scenario.")] = 9,
    frames: Annotated[int, Option(min=1, metavar="N", help="Of each gesture.")] = 300,
    as_json: AsJson = False,
) -> None:
    """Measure the speed of games and of the window."""
    unit, folders = yardstick(), [f for f in list_scenarios() if f.path.parent == SHIPPED]
    import_module("engine.bots.general")  # Or the first game would pay for importing the rules.
    costs = {}
    for folder in folders:
        echo(f"Playing {folder.scenario.title}", err=True)
        seconds = median(cpu_time(partial(_play, folder, seed)) for seed in range(1, games + 1))
        costs[folder.scenario.id] = round(seconds / unit, 1)
    echo("Drawing frames", err=True)
    sitting, mover = _crowded_table(folders)
    slowest = {
        gesture: round(sorted(times)[ceil(SLOWEST_SHARE * len(times)) - 1] / unit, 3)
        for gesture, times in time_frames(sitting, mover, frames).items()
    }
    models, millis = _models(sitting.match), round(unit * 1000, 1)
    if as_json:
        figures = {"games": costs, "frame_p99": slowest, "frame_models": models}
        echo(json.dumps({"yardstick_ms": millis} | figures))
        return
    echo(f"A yardstick is {millis} ms.\nThe median game between tacticians, in yardsticks:")
    echo("\n".join(f"  {name:<20}{cost:>8}" for name, cost in costs.items()))
    echo(f"99% of frames, with {models} models and {LOG_LINES} lines of log, cost at most:")
    echo("\n".join(f"  {name:<20}{cost:>8}" for name, cost in slowest.items()))


def _play(folder: ScenarioFolder, seed: int) -> None:
    play_on(start_sitting(folder, seed), None)


def _crowded_table(folders: Sequence[ScenarioFolder]) -> tuple[Sitting, Unit]:
    """The fullest scenario, enlarged, and a unit that a person may now drag."""
    fullest = max(map(_first_move, folders), key=lambda found: _models(found[0].match))[0]
    for size in range(FULL_SIZE * CROWD // _models(fullest.match), SIZES[1], SIZE_STEP):
        sitting, mover = _first_move(fullest.folder, size)
        if _models(sitting.match) >= CROWD:
            break
    sitting.match.log[:] = islice(cycle(sitting.match.log), LOG_LINES)
    return sitting, mover


def _first_move(folder: ScenarioFolder, size: int = FULL_SIZE) -> tuple[Sitting, Unit]:
    sides = folder.scenario.sides
    options = {size_option(side): size for side in sides}
    sitting = start_sitting(folder, 1, options, players=dict.fromkeys(sides, TACTICIAN))
    while (decision := sitting.match.decision) is not None:
        for offer in decision.offers if sitting.match.state.turn and not decision.subject else ():
            if offer.refusal is None and isinstance(offer.ask, Place):
                sitting.players = dict.fromkeys(sides, HUMAN)
                return sitting, offer.ask.unit
        play_on(sitting, 1)
    raise BadInput(f"{folder.scenario.title} has no unit to drag.")


def _models(match: Match) -> int:
    return sum(len(unit.models) for unit in match.game.units())
