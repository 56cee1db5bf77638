"""What differs between two batches, to see what an edit did."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import hypot
from pathlib import Path
from typing import NamedTuple

from engine.core.orders import counted
from engine.errors import BadInput
from engine.playtest.folder import BatchFolder, Heading
from engine.playtest.intervals import Estimate, paired_change, unpaired_change
from engine.playtest.parcel import BATCH_FILE
from engine.playtest.summary import PLACES, label, rounded
from engine.playtest.tally import DRAW, RunTally, Tally

FEWEST_GAMES = 10
"""With fewer, a figure may well be the same in every game by luck."""


class Finished(NamedTuple):
    folder: BatchFolder
    heading: Heading
    tally: Tally


class Shift(NamedTuple):
    before: float
    after: float
    change: Estimate


class Comparison(NamedTuple):
    """Of a run in one batch with a run in the other."""

    title: str
    games: tuple[int, int]
    is_paired: bool
    rates: dict[str, Shift]
    """By side, with `DRAW` for draws."""
    figures: dict[str, Shift]


class Change(NamedTuple):
    """A shift, in words."""

    name: str
    before: str
    after: str
    by: str
    interval: str
    is_clear: bool


def read_batch(path: Path) -> Finished:
    folder = BatchFolder(path.parent if path.name == BATCH_FILE else path)
    if (heading := folder.heading()) is None:
        raise BadInput(f"{path} is not the folder of a playtest: it has no {BATCH_FILE}.")
    tally = Tally(heading.batch)
    for record in folder.games(heading.batch):
        tally.add(record)
    if tally.games == tally.errors:
        raise BadInput(f"{path} holds no finished game.")
    return Finished(folder, heading, tally)


def compare(before: Finished, after: Finished) -> list[Comparison]:
    if set(before.tally.sides) != set(after.tally.sides):
        sides = (" and ".join(each.tally.sides) for each in (before, after))
        raise BadInput("The batches have different sides: {}, against {}.".format(*sides))
    if not (matches := list(_matching_runs(before, after))):
        raise BadInput("The batches sweep different options, and have no run in common.")
    return [_compare_runs(before, after, *match) for match in matches]


def _matching_runs(before: Finished, after: Finished) -> Iterator[tuple[int, int]]:
    """A batch of one run goes with every run of the other."""
    ours, theirs = before.heading.batch.runs, after.heading.batch.runs
    for one, options in enumerate(ours):
        for other, other_options in enumerate(theirs):
            if options == other_options or 1 in (len(ours), len(theirs)):
                yield one, other


def _compare_runs(before: Finished, after: Finished, one: int, other: int) -> Comparison:
    old, new = before.tally.runs[one], after.tally.runs[other]
    pairs = _pairs(before, after, one, other)
    rates = {}
    for result in (*old.sides, DRAW):
        if pairs:
            was, now = (sum(n for pair, n in pairs.items() if pair[i] == result) for i in (0, 1))
            total = pairs.total()
            rates[result] = Shift(was / total, now / total, paired_change(pairs, result))
        else:
            first, second = old.rate(result), new.rate(result)
            rates[result] = Shift(first.value, second.value, unpaired_change(first, second))
    titles = (label(before.heading.batch.runs[one]), label(after.heading.batch.runs[other]))
    return Comparison(
        " against ".join(filter(None, dict.fromkeys(titles))),
        (pairs.total(), pairs.total()) if pairs else (old.finished, new.finished),
        bool(pairs),
        rates,
        dict(_figures(old, new)),
    )


def _pairs(before: Finished, after: Finished, one: int, other: int) -> Counter[tuple[str, str]]:
    """The results of the games that both batches finished on the same seed and seats."""
    ours, theirs = (
        (game for game in batch.folder.games(batch.heading.batch) if game.ticket.run == run)
        for batch, run in ((before, one), (after, other))
    )
    pairs: Counter[tuple[str, str]] = Counter()
    twin = next(theirs, None)
    for game in ours:
        while twin is not None and twin.ticket.number < game.ticket.number:
            twin = next(theirs, None)
        if twin is None or twin.ticket.number != game.ticket.number:
            continue
        if (twin.ticket.seed, twin.ticket.is_swapped) != (game.ticket.seed, game.ticket.is_swapped):
            return Counter()
        if not game.error and not twin.error:
            pairs[game.winner or DRAW, twin.winner or DRAW] += 1
    return pairs


def _figures(old: RunTally, new: RunTally) -> Iterator[tuple[str, Shift]]:
    shared = (
        (name, was, new.figures[name]) for name, was in old.figures.items() if name in new.figures
    )
    for name, was, now in (("Turns", old.turns, new.turns), *shared):
        change, margin = now.mean - was.mean, hypot(was.margin, now.margin)
        yield name, Shift(was.mean, now.mean, Estimate(change, change - margin, change + margin))


def comparison_document(comparisons: list[Comparison]) -> dict[str, object]:
    def shift(each: Shift) -> dict[str, object]:
        before, after = round(each.before, PLACES), round(each.after, PLACES)
        return {"before": before, "after": after, "change": rounded(each.change)}

    runs = [
        {
            "title": run.title,
            "games": run.games,
            "paired": run.is_paired,
            "wins": {side: shift(each) for side, each in run.rates.items() if side != DRAW},
            "draws": shift(run.rates[DRAW]),
            "figures": {name: shift(each) for name, each in run.figures.items()},
        }
        for run in comparisons
    ]
    return {"runs": runs}


def heading_for(run: Comparison) -> str:
    games = f"{counted(run.games[0], 'game')} against {run.games[1]}, on different seeds"
    if run.is_paired:
        games = f"{counted(run.games[0], 'game')}, paired by seed"
    return ": ".join(filter(None, (run.title, games)))


def changes_in(run: Comparison, names: Mapping[str, str]) -> Iterator[Change]:
    """`names` are the sides'."""
    for result, shift in run.rates.items():
        yield _worded("Draws" if result == DRAW else f"{names[result]} wins", shift, ".0%")
    for name, shift in run.figures.items():
        yield _worded(name, shift, ".1f", min(run.games) >= FEWEST_GAMES)


def _worded(name: str, shift: Shift, form: str, is_enough: bool = True) -> Change:
    before, after = format(shift.before, form), format(shift.after, form)
    by, low, high = (f"{part:+z{form}}" for part in shift.change)
    is_clear = is_enough and shift.change.excludes_zero
    return Change(name, before, after, by, f"{low} to {high}", is_clear)


def comparison_in_words(before: Finished, comparisons: list[Comparison]) -> Iterator[str]:
    yield "Intervals are 95%. A star marks a change that chance is unlikely to explain."
    for run in comparisons:
        yield f"\n{heading_for(run)}"
        for name, was, now, by, interval, is_clear in changes_in(run, dict(before.heading.sides)):
            yield f"{'*' if is_clear else ' '} {name}: {was} to {now}, {by} ({interval})"
