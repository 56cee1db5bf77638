"""A playtest's games as a spreadsheet."""

import csv
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from io import StringIO
from pathlib import Path

from engine.core.options import spell
from engine.playtest.lab import Playtest
from engine.playtest.records import GameRecord
from engine.storage.writing import write_in_pieces

FORMULA_SIGNS = ("=", "+", "-", "@")


def as_cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    if isinstance(value, bool):
        return spell(value)
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, str) and value.lstrip().startswith(FORMULA_SIGNS):
        return f"'{value}"
    return value


def write_table(path: Path, playtest: Playtest, games: Iterable[GameRecord]) -> None:
    write_in_pieces(path, _lines(_rows(playtest, games)))


def _lines(rows: Iterable[list[object]]) -> Iterator[bytes]:
    yield BOM_UTF8  # Without it, Excel garbles accents.
    for row in rows:
        csv.writer(line := StringIO()).writerow(map(as_cell, row))
        yield line.getvalue().encode(errors="replace")


def _rows(playtest: Playtest, games: Iterable[GameRecord]) -> Iterator[list[object]]:
    batch, sides = playtest.batch, playtest.tally.sides
    figures = list(dict.fromkeys(name for run in playtest.tally.runs for name in run.figures))
    yield [
        *("run", "game", "seed", *batch.runs[0]),
        *(f"{side}_{what}" for side in sides for what in ("player", "army")),
        *("result", "winner", "reason", "turns", "decisions", *figures, "digest", "watch"),
    ]
    for game in games:
        ticket, told = game.ticket, dict(game.figures)
        players = batch.players_in(ticket.is_swapped)
        armies = playtest.parcel.runs[ticket.run].setups[ticket.is_swapped].armies
        result = "error" if game.error else "draw" if game.winner is None else "win"
        yield [
            *(ticket.run + 1, ticket.number + 1, ticket.seed, *batch.runs[ticket.run].values()),
            *(cell for side in sides for cell in (players[side], armies[side].name)),
            *(result, game.winner, game.error or game.reason, game.turns, game.decisions),
            *(*map(told.get, figures), game.digest, playtest.command(ticket)),
        ]
