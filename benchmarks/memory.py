"""What the window holds after each of ten games in a row: `uv run python -m benchmarks.memory`.

The computer plays both sides on the table screen, off any display. The resident size is read from
/proc, so this needs Linux.
"""

import gc
import os
from argparse import ArgumentParser
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from engine.bots.players import TACTICIAN
from engine.core.garbage import passing_over_what_is_loaded
from engine.core.match import Match
from engine.storage.scenarios import ScenarioFolder, find_scenario
from engine.storage.sitting import start_sitting
from engine.ui.app import App

SIZE = (1920, 1080)
LONG_FRAME = 60
"""Seconds, so that each animation ends in a frame."""
MEGABYTE = 2**20


def resident() -> float:
    """In megabytes."""
    pages = int(Path("/proc/self/statm").read_text("ascii").split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / MEGABYTE


def play(app: App, folder: ScenarioFolder, seed: int, turns: int) -> None:
    players = dict.fromkeys(folder.scenario.sides, TACTICIAN)
    app.play(sitting := start_sitting(folder, seed, players=players))
    while sitting.match.decision is not None and sitting.match.state.turn <= turns:
        app.frame([], LONG_FRAME)
        for message in app.faults.messages.values():
            raise SystemExit(message)
    app.home()
    app.frame([], LONG_FRAME)


@passing_over_what_is_loaded()
def measure(folders: list[ScenarioFolder], games: int, turns: int) -> None:
    pygame.font.init()
    app = App(pygame.Surface(SIZE, depth=32))
    print(f"Game  {'Scenario':<20}Resident MB")
    for seed, folder in zip(range(1, games + 1), cycle(folders), strict=False):
        play(app, folder, seed, turns)
        print(f"{seed:>4}  {folder.scenario.id:<20}{resident():>11.1f}", flush=True)
    gc.unfreeze()
    gc.collect()
    print(f"Games still held: {sum(isinstance(thing, Match) for thing in gc.get_objects())}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=["pitched-battle"], help="taken in turn")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--turns", type=int, default=1, help="of each game, at most")
    arguments = parser.parse_args()
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["BRIDGEHEAD_HOME"] = home  # Its autosaves must not push out the user's.
        measure([*map(find_scenario, arguments.scenarios)], arguments.games, arguments.turns)


if __name__ == "__main__":
    main()
