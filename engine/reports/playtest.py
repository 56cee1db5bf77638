"""A playtest's report: one page, and a table of its games."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from engine.core.options import spell
from engine.core.orders import counted
from engine.core.setup import Setup
from engine.core.units import SideId
from engine.errors import BadInput
from engine.playtest.folder import REPORT_FILE, TABLE_FILE, BatchFolder
from engine.playtest.lab import Playtest, failure_name
from engine.playtest.records import CELL
from engine.playtest.summary import Entrant, entrants, judgement, label, setup_of, side_names
from engine.playtest.tally import DRAW, RuleTotal, RunTally
from engine.reports.pages import write_page
from engine.reports.playtest_charts import DRAWN, Map, colour_of, curves, ground_of, maps_of
from engine.reports.playtest_table import write_table
from engine.storage.rulebook import Rulebook, load_rulebook
from engine.table.terrain import Table

GAMES_LISTED = 2000
RUNS_DETAILED = 24


class Outcome(NamedTuple):
    """A side's win, or a draw."""

    result: str
    name: str
    colour: str


class UnitRow(NamedTuple):
    name: str
    points: float
    earned: float
    lost: float


class RuleRow(NamedTuple):
    id: str
    title: str
    total: RuleTotal

    @property
    def is_costly(self) -> bool:
        return any(self.total.models)


class RunView(NamedTuple):
    label: str
    tally: RunTally
    is_fairest: bool
    is_detailed: bool
    judgement: str
    entrants: dict[str, list[Entrant]]
    table: Table
    ground: list[tuple[str, str]]
    deaths: list[Map]
    landings: list[Map]
    armies: list[tuple[str, str, list[UnitRow]]]
    """Each one's name, colour and units."""
    rules: list[RuleRow]
    unfired: list[tuple[str, list[str]]]
    """The titles of rules, by their section of the rulebook."""


def write_report(playtest: Playtest, folder: BatchFolder) -> Path:
    batch, tally, scenario = playtest.batch, playtest.tally, playtest.folder.scenario
    write_table(folder.path / TABLE_FILE, playtest, folder.games(batch))
    first, second = (Outcome(id_, s.name, colour_of(s)) for id_, s in scenario.sides.items())
    write_page(
        folder.path / REPORT_FILE,
        "playtest.html",
        scenario.title,
        batch=batch,
        tally=tally,
        counted=counted,
        cell=CELL,
        sides=(first, second),
        outcomes=(first, Outcome(DRAW, "Draws", DRAWN), second),
        forces=_forces(playtest),
        options=_options(playtest),
        runs=[_view(playtest, index) for index in range(len(batch.runs))],
        figures=list(dict.fromkeys(name for run in tally.runs for name in run.figures)),
        curves=list(curves(playtest)),
        games=list(islice(folder.games(batch), GAMES_LISTED)),
        command=playtest.command,
        failure_name=failure_name,
        table_file=TABLE_FILE,
    )
    return folder.path / REPORT_FILE


def _army_names(playtest: Playtest, side: SideId) -> str:
    return " or ".join(dict.fromkeys(r.setups[0].armies[side].name for r in playtest.parcel.runs))


def _forces(playtest: Playtest) -> dict[SideId, str]:
    players = playtest.batch.players.items()
    return {side: f"{_army_names(playtest, side)}, played by {kind}" for side, kind in players}


def _options(playtest: Playtest) -> list[str]:
    """Those that are the same in every run."""
    options, swept = setup_of(playtest, 0).options, playtest.batch.runs[0]
    return [f"{name}={spell(value)}" for name, value in options.items() if name not in swept]


def _view(playtest: Playtest, index: int) -> RunView:
    run, setup = playtest.tally.runs[index], setup_of(playtest, index)
    is_fairest = bool(playtest.batch.sweeps) and index == playtest.tally.fairest
    book, table, sides = _rulebook(playtest, setup), setup.table, setup.scenario.sides
    return RunView(
        label(playtest.batch.runs[index]),
        run,
        is_fairest,
        bool(run.finished) and (is_fairest or index < RUNS_DETAILED),
        judgement(run, side_names(playtest)),
        entrants(playtest, index),
        table,
        ground_of(table),
        list(maps_of(run.deaths, run.finished, table, sides)),
        list(maps_of(run.landings, run.finished, table, sides)),
        [(setup.armies[s].name, colour_of(sides[s]), _units(run, s)) for s in sides],
        _rules(run, book),
        list(_unfired(run, book)),
    )


def _rulebook(playtest: Playtest, setup: Setup) -> Rulebook:
    """Rule text that has been broken since the batch began does not cost it its report."""
    try:
        return load_rulebook(playtest.folder, setup)
    except BadInput:
        return Rulebook(())


def _units(run: RunTally, side: SideId) -> list[UnitRow]:
    """For an average game, with the best bargain first."""
    rows = (
        UnitRow(name, *(sum_ / run.finished for sum_ in (unit.points, unit.earned, unit.lost)))
        for (owner, name), unit in run.units.items()
        if owner == side and (unit.points or unit.earned)
    )
    return sorted(rows, key=lambda row: (-row.earned / (row.points or 1), row.name))


def _rules(run: RunTally, book: Rulebook) -> list[RuleRow]:
    """The costliest first, and then the commonest."""
    rows = (
        RuleRow(rule_id, page.title if (page := book.rule(rule_id)) else rule_id, total)
        for rule_id, total in run.rules.items()
        if total.fired
    )
    return sorted(rows, key=lambda row: (-sum(row.total.points), -row.total.fired, row.id))


def _unfired(run: RunTally, book: Rulebook) -> Iterator[tuple[str, list[str]]]:
    for section in book.sections:
        if titles := [rule.title for rule in section.rules if rule.id not in run.rules]:
            yield section.title, titles
