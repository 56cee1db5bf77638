"""The commands that play a batch of games, and compare two batches."""

import json
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, echo

from engine.cli.arguments import (
    Armies,
    AsJson,
    Options,
    Players,
    ScenarioOrSave,
    Scripts,
    Seed,
    is_save,
    read_pairs,
)
from engine.cli.replay import AtDecision, recording_at
from engine.core.orders import counted
from engine.errors import BadInput
from engine.playtest.batch import plan_batch
from engine.playtest.cluster import cluster_pool
from engine.playtest.comparing import compare, comparison_document, comparison_in_words, read_batch
from engine.playtest.crew import USUAL_TIME_LIMIT, cores, local_pool
from engine.playtest.folder import BatchFolder
from engine.playtest.lab import Hiring, Playtest
from engine.playtest.outset import Outset
from engine.playtest.summary import as_document, in_words
from engine.playtest.tally import Tally
from engine.reports.playtest import write_report
from engine.storage.scenarios import find_scenario

INTERRUPTED = 130
MOST_WORKERS = 256
LONGEST_TIME_LIMIT = 86_400
BAR = 30
"""Characters in the progress bar."""
LINES_OF_PROGRESS = 10
"""When standard error is not a terminal."""


def playtest(
    target: ScenarioOrSave,
    games: Annotated[int, Option(min=1, metavar="N", help="Games in each run.")] = 100,
    seed: Seed = None,
    options: Options = None,
    armies: Armies = None,
    players: Players = None,
    sweeps: Annotated[
        list[str] | None,
        Option("--sweep", metavar="OPTION=A,B", help="Makes a run for each of these values."),
    ] = None,
    swap_seats: Annotated[
        bool, Option("--swap-seats", help="Plays each seed twice, with the seats exchanged.")
    ] = False,
    workers: Annotated[
        int | None,
        Option(min=1, max=MOST_WORKERS, metavar="N", help="Processes. One a core unless given."),
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Plays on this Dask cluster.")
    ] = None,
    time_limit: Annotated[
        int, Option(min=1, max=LONGEST_TIME_LIMIT, metavar="SECONDS", help="For any one game.")
    ] = USUAL_TIME_LIMIT,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Keeps the games, and writes the report.")
    ] = None,
    at: AtDecision = None,
    scripts: Scripts = None,
    as_json: AsJson = False,
) -> None:
    """Play many games between computer players, and measure the balance."""
    if seed is None and out is not None and (held := BatchFolder(out).heading()) is not None:
        seed = held.batch.seed
    named = read_pairs("--player", "SIDE=KIND", players)
    if is_save(target):
        given = {"--set": options, "--army": armies, "--sweep": sweeps, "--swap-seats": swap_seats}
        if flags := " and ".join(flag for flag, value in given.items() if value):
            raise BadInput(
                f"{target}: a saved game keeps its own options, armies and seats, so {flags} "
                "cannot be used with it. Playtest its scenario to vary those."
            )
        outset = Outset(*recording_at(Path(target), at, scripts), Path(target))
        test = Playtest(outset.folder, outset.plan(games, seed, named), outset=outset)
    elif at is not None or scripts is not None:
        raise BadInput(f"--at and --scenario are for a save, and {target} is not one.")
    else:
        folder = find_scenario(target)
        batch = plan_batch(
            folder,
            games,
            seed,
            options=read_pairs("--set", "OPTION=VALUE", options),
            armies=read_pairs("--army", "SIDE=NAME_OR_FILE", armies),
            players=named,
            sweeps=_read_sweeps(sweeps or ()),
            swaps_seats=swap_seats,
        )
        test = Playtest(folder, batch)
    hire: Hiring = partial(local_pool, workers=workers or cores(), time_limit=time_limit)
    if scheduler is not None:
        hire = partial(cluster_pool, address=scheduler, time_limit=time_limit)
    if out is not None:
        test.keep_in(out)
    with _stopped_by_signals(test):
        test.run(hire, lambda _: _show_progress(test.tally))
    for remark in _remarks(test):
        echo(remark, err=True)
    if test.kept is not None:
        echo(f"The report is {write_report(test, test.kept)}", err=True)
    echo(json.dumps(as_document(test)) if as_json else "\n".join(in_words(test)))
    if not test.tally.is_complete:
        raise Exit(INTERRUPTED)


def compare_batches(
    before: Annotated[Path, Argument(metavar="A", help="The --out folder of a playtest.")],
    after: Annotated[Path, Argument(metavar="B", help="Another, played after an edit.")],
    as_json: AsJson = False,
) -> None:
    """Show what changed from one playtest to another."""
    first = read_batch(before)
    runs = compare(first, read_batch(after))
    if as_json:
        echo(json.dumps(comparison_document(runs)))
    else:
        echo("\n".join(comparison_in_words(first, runs)))


def _read_sweeps(given: Sequence[str]) -> dict[str, list[str]]:
    sweeps: dict[str, list[str]] = {}
    for text in given:
        for name, values in read_pairs("--sweep", "OPTION=A,B", [text]).items():
            sweeps.setdefault(name, []).extend(values.split(","))
    return sweeps


@contextmanager
def _stopped_by_signals(test: Playtest) -> Iterator[None]:
    """Ctrl+C ends the batch tidily. A second one ends the program at once."""
    usual = {}

    def stop(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        test.stop.set()

    with suppress(ValueError):  # Only the main thread may listen.
        for number in (signal.SIGINT, signal.SIGTERM):
            usual[number] = signal.signal(number, stop)
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


def _show_progress(tally: Tally) -> None:
    done, total = tally.games, tally.batch.total
    text = f"{done} of {counted(total, 'game')}" + f", {tally.errors} failed" * bool(tally.errors)
    if sys.stderr is not None and sys.stderr.isatty():
        echo(f"\r[{'#' * (BAR * done // total):<{BAR}}] {text}", err=True, nl=done == total)
    elif LINES_OF_PROGRESS * done // total > LINES_OF_PROGRESS * (done - 1) // total:
        echo(text, err=True)


def _remarks(test: Playtest) -> Iterator[str]:
    tally = test.tally
    if not tally.is_complete:
        after = (
            "Without --out they are not kept." if test.kept is None else "Run it again to go on."
        )
        yield f"\nStopped after {tally.games} of {counted(tally.batch.total, 'game')}. {after}"
    if tally.errors:
        first = tally.failures[0]
        yield f"{counted(tally.errors, 'game')} failed. Seed {first.ticket.seed}: {first.error}"
        yield f"The error reports are in {test.errors_folder}"
