"""A batch's results in brief: as JSON, and in words."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.core.options import OptionValue, spell
from engine.core.orders import counted
from engine.core.setup import Setup
from engine.core.units import SideId
from engine.playtest.intervals import Estimate
from engine.playtest.lab import Playtest
from engine.playtest.tally import DRAW, FAIR, RunTally

PLACES = 4
LOPSIDED = 0.7
"""Until the games rule out so large a share, they cannot be said to show an even match."""


class Entrant(NamedTuple):
    """A player or an army, on whichever side it sat."""

    name: str
    wins: int
    score: Estimate


def setup_of(playtest: Playtest, run: int) -> Setup:
    return playtest.parcel.runs[run].setups[0]


def label(options: Mapping[str, OptionValue]) -> str:
    return ", ".join(f"{name}={spell(value)}" for name, value in options.items())


def entrants(playtest: Playtest, run: int) -> dict[str, list[Entrant]]:
    """By player and by army, when seats are swapped. Two of one name cannot be told apart."""
    tally, armies = playtest.tally.runs[run], setup_of(playtest, run).armies
    names = {"player": playtest.batch.players, "army": {s: a.name for s, a in armies.items()}}
    return {
        what: [Entrant(name, tally.wins_by_seat[s], tally.score(s)) for s, name in seats.items()]
        for what, seats in names.items()
        if playtest.batch.swaps_seats and len(set(seats.values())) > 1
    }


def as_document(playtest: Playtest) -> dict[str, object]:
    batch, tally = playtest.batch, playtest.tally
    return {
        "scenario": playtest.folder.scenario.id,
        "seed": batch.seed,
        "players": batch.players,
        **({} if batch.start is None else {"start": batch.start.model_dump()}),
        "finished": tally.is_complete,
        "runs": [_run_document(playtest, run) for run in range(len(batch.runs))],
        "fairest": batch.runs[tally.fairest]
        if batch.sweeps and tally.fairest is not None
        else None,
    }


def _run_document(playtest: Playtest, index: int) -> dict[str, object]:
    run, sides = playtest.tally.runs[index], playtest.tally.sides
    document: dict[str, object] = {
        "options": setup_of(playtest, index).options,
        "games": run.games,
        "wins": {side: run.results[side] for side in sides},
        "draws": run.results[DRAW],
        "errors": run.errors,
        "rates": {side: rounded(run.rate(side)) for side in sides},
        "shares": {side: rounded(run.share(side)) for side in sides},
        "turns": round(run.turns.mean, PLACES),
        "figures": {name: round(spread.mean, PLACES) for name, spread in run.figures.items()},
    }
    if index:
        document["changes"] = {side: rounded(run.change(side)) for side in sides}
    for what, pair in entrants(playtest, index).items():
        document[f"by_{what}"] = {e.name: {"wins": e.wins, "score": rounded(e.score)} for e in pair}
    return document


def rounded(estimate: Estimate) -> dict[str, float]:
    return {key: round(value, PLACES) for key, value in estimate._asdict().items()}


def worded(rate: Estimate) -> str:
    return f"{rate.value:.0%} ({rate.low:.0%} to {rate.high:.0%})"


def worded_change(change: Estimate) -> str:
    value, low, high = (f"{part:+z.0%}" for part in change)
    return f"{value} ({low} to {high})"


def judgement(run: RunTally, names: Mapping[SideId, str]) -> str:
    """Whether the games show that one side is favoured."""
    if not run.decided:
        return "No game has been decided."
    leader = max(run.sides, key=run.results.__getitem__)
    share = run.share(leader)
    claim = f"{worded(share)} of {counted(run.decided, 'decided game')}"
    if share.low > FAIR:
        return f"It favours {names[leader]}, with {claim}."
    if share.high > LOPSIDED:
        return f"Too few games to tell: {names[leader]} won {claim}."
    return f"Neither side is clearly ahead: {names[leader]} won {claim}."


def side_names(playtest: Playtest) -> dict[SideId, str]:
    return {side_id: side.name for side_id, side in playtest.folder.scenario.sides.items()}


def in_words(playtest: Playtest) -> Iterator[str]:
    batch, tally, names = playtest.batch, playtest.tally, side_names(playtest)
    yield f"{playtest.folder.scenario.title}, seed {batch.seed}. Intervals are 95%."
    if batch.start is not None:
        yield f"Every game runs on from {batch.start}."
    for index, run in enumerate(tally.runs):
        yield ""
        counts = [counted(run.games, "game"), counted(run.results[DRAW], "draw")]
        counts.append(counted(run.errors, "error"))
        yield ": ".join(filter(None, (label(batch.runs[index]), ", ".join(counts))))
        if not run.finished:
            continue
        for side, name in names.items():
            change = f", {worded_change(run.change(side))} on the first run" if index else ""
            yield f"  {name} won {run.results[side]}, {worded(run.rate(side))}{change}"
        for what, pair in entrants(playtest, index).items():
            scores = "; ".join(f"{entrant.name} {worded(entrant.score)}" for entrant in pair)
            yield f"  By {what}, with draws as half: {scores}"
        yield f"  {judgement(run, names)}"
    if batch.sweeps and tally.fairest is not None:
        yield f"\nNearest to fair: {label(batch.runs[tally.fairest])}"
