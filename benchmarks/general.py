"""What the general's thinking costs in Pitched Battles: `uv run python -m benchmarks.general`."""

from collections.abc import Iterator
from statistics import median
from time import process_time

from engine.bots.players import TACTICIAN, bot_answer
from engine.cli.bench import yardstick
from engine.core.garbage import seldom_collecting
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting

SEEDS = range(1, 10)
SIDE = "south"
AIM = 20


def decisions(seed: int) -> Iterator[float]:
    """In yardsticks, against the tactician."""
    unit, match = yardstick(), start_sitting(find_scenario("pitched-battle"), seed).match
    while match.decision is not None:
        is_generals, start = match.decision.side == SIDE, process_time()
        answer = bot_answer("general" if is_generals else TACTICIAN, match)
        if is_generals:
            yield (process_time() - start) / unit
        match.answer(answer)


@seldom_collecting()
def main() -> None:
    games = [list(decisions(seed)) for seed in SEEDS]
    totals, each = [sum(game) for game in games], [cost for game in games for cost in game]
    print(f"A game: {median(totals):.0f} yardsticks, and at most {max(totals):.0f}.")
    over = sum(cost > AIM for cost in each)
    print(f"The longest decision: {max(each):.0f}. {over} of {len(each)} are over {AIM}.")


if __name__ == "__main__":
    main()
