"""What a turn costs with ten times the units: `uv run python -m benchmarks.scaling`.

The large battle is Pitched Battle ten times over, side by side: each army and the terrain are
repeated along a table ten times as wide, so the armies start as far apart as usual.
"""

from argparse import ArgumentParser
from time import process_time
from typing import NamedTuple

from engine.armies.lists import Army, Entry
from engine.bots.players import BOTS, TACTICIAN, bot_answer
from engine.cli.bench import yardstick
from engine.core.garbage import seldom_collecting
from engine.core.match import Match
from engine.storage.scenarios import find_scenario, load_rules, make_setup
from engine.storage.sitting import start_sitting
from engine.table.geometry import Point
from engine.table.terrain import Feature, Region, Table

SCENARIO = "pitched-battle"
TIMES = 10
AIM = 15


class Cost(NamedTuple):
    units: int
    deployment: float
    turn: float
    """Both sides' turns, on average. All these times are in seconds."""
    thinking: float
    """The players' part of that."""


def _copy_of(entry: Entry, copy: int) -> Entry:
    joins = entry.joins and f"{entry.joins} {copy}"
    return entry.model_copy(update={"name": f"{entry.name} {copy}", "joins": joins})


def _repeated(army: Army, times: int) -> Army:
    units = tuple(_copy_of(entry, copy + 1) for copy in range(times) for entry in army.units)
    return army.model_copy(update={"units": units})


def _widened(table: Table, times: int) -> Table:
    features = tuple(
        Feature(
            kind=feature.kind,
            corners=tuple(Point(x + copy * table.width, y) for x, y in feature.shape.corners),
        )
        for copy in range(times)
        for feature in table.features
    )
    zones = {
        name: Region(corners=tuple(Point(x * times, y) for x, y in zone.shape.corners))
        for name, zone in table.zones.items()
    }
    return Table(width=table.width * times, depth=table.depth, features=features, zones=zones)


def battle(seed: int, times: int) -> Match:
    folder = find_scenario(SCENARIO)
    table = _widened(start_sitting(folder, seed).match.game.table, times)
    setup = make_setup(folder, seed, {"terrain": "open"})
    armies = {side: _repeated(army, times) for side, army in setup.armies.items()}
    setup = setup.model_copy(update={"table": table, "armies": armies})
    return Match(setup, load_rules(folder, setup))


@seldom_collecting()
def measure(match: Match, player: str) -> Cost:
    start = process_time()
    while match.decision is not None and not match.state.turn:
        match.answer(bot_answer(player, match))
    deployed, thinking = process_time(), 0.0
    while match.decision is not None:
        asked = process_time()
        answer = bot_answer(player, match)
        thinking += process_time() - asked
        match.answer(answer)
    played, turns = process_time() - deployed, match.state.turn
    return Cost(len(match.setup.entries), deployed - start, played / turns, thinking / turns)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--player", choices=BOTS, default=TACTICIAN)
    parser.add_argument("--games", type=int, default=3, help="of each size")
    arguments, unit, turns = parser.parse_args(), yardstick(), {1: 0.0, TIMES: 0.0}
    measure(battle(0, 1), arguments.player)  # The first game pays for what is done only once.
    print("In yardsticks:\nSeed  Units  Deployment  A turn  Of it, thinking")
    for seed in range(1, max(arguments.games, 1) + 1):
        for times in turns:
            cost = measure(battle(seed, times), arguments.player)
            turns[times] += cost.turn
            deployment, turn, thinking = (seconds / unit for seconds in cost[1:])
            print(f"{seed:>4}{cost.units:>7}{deployment:>12.1f}{turn:>8.1f}{thinking:>17.1f}")
    print(f"A turn costs {turns[TIMES] / turns[1]:.1f} times as much. The aim is {AIM} at most.")


if __name__ == "__main__":
    main()
