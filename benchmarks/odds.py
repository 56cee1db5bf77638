"""How long a hover's odds take in real games, in yardsticks: `uv run python -m benchmarks.odds`.

Exact odds are one piece of work. Sampled odds are many, and the window does a few in each frame,
so what could hold a frame is the longest piece. As in `timeit`, garbage collection is left out.
"""

import gc
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles
from time import process_time
from typing import NamedTuple

from engine.cli.bench import yardstick
from engine.core.asks import Target
from engine.core.forecasts import Forecast, Outlook
from engine.core.game import Game
from engine.core.match import Match
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting

GAMES = {"pitched-battle": 1, "jengen": 1, "bridging-the-gap": 12, "eidolan": 1}
"""How many of each are played, at random. Most raids pass without a fight."""
MOST_DECISIONS = 1500
CASES_OF_A_KIND = 8
DECISIONS_APART = 5


class Timing(NamedTuple):
    first: float
    """Until there are odds to show."""
    pieces: list[float]
    is_sampled: bool


def forecasts_in(match: Match) -> Iterator[Forecast | None]:
    """For each unit, and for the best target of each order."""
    game = match.game
    yield from (game.adjusted(Outlook(unit)).odds for unit in game.units())
    for offer in () if match.decision is None else match.decision.offers:
        if offer.refusal is None and isinstance(offer.ask, Target) and offer.ask.best:
            yield offer.ask.preview(offer.ask.best).odds


def time_to_first_odds(game: Game, forecast: Forecast) -> Timing | None:
    pieces, start = [], process_time()
    for odds in forecast.begin(game):
        pieces.append(process_time() - start)
        if odds is not None:
            return Timing(sum(pieces), pieces, "about" in odds.text.lower())
        start = process_time()
    return None


def measure(scenario: str, seed: int, timings: dict[str, list[Timing]]) -> None:
    match, random = start_sitting(find_scenario(scenario), seed, {}, {}, {}).match, Random(seed)
    taken: dict[str, list[int]] = defaultdict(list)
    for index in range(MOST_DECISIONS):
        if match.decision is None:
            return
        for forecast in filter(None, forecasts_in(match)):
            kind = f"{match.rules.rule_set.id} {forecast.work.__name__.strip('_')}"
            when = taken[kind]
            if len(when) == CASES_OF_A_KIND or (when and index < when[-1] + DECISIONS_APART):
                continue
            when.append(index)
            gc.disable()
            timing = time_to_first_odds(match.game, forecast)
            gc.enable()
            if timing is not None:
                timings[f"{kind}, {'sampled' if timing.is_sampled else 'exact'}"].append(timing)
        match.answer(match.decision.sample(random))


def main() -> None:
    unit, timings = yardstick(), defaultdict[str, list[Timing]](list)
    for scenario, games in GAMES.items():
        for seed in range(1, games + 1):
            measure(scenario, seed, timings)
    print(f"A yardstick is {1000 * unit:.0f} ms. The aim is a longest piece under 0.25.")
    print(f"{'':36}Cases  First odds  Piece, p99  Longest")
    for kind, cases in sorted(timings.items()):
        pieces = [piece / unit for case in cases for piece in case.pieces]
        usual = quantiles(pieces, n=100, method="inclusive")[-1] if pieces[1:] else pieces[0]
        first = median(case.first for case in cases) / unit
        print(f"{kind:36}{len(cases):>5}{first:>12.2f}{usual:>12.2f}{max(pieces):>9.2f}")


if __name__ == "__main__":
    main()
