"""Where to draw a playtest's curves and maps. The templates turn them into SVG."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import sqrt
from typing import NamedTuple

from engine.core.options import spell
from engine.core.scenario import Side
from engine.core.units import SideId
from engine.playtest.intervals import Estimate
from engine.playtest.lab import Playtest
from engine.playtest.records import CELL
from engine.playtest.summary import label
from engine.playtest.tally import DRAW
from engine.table.terrain import Table, Terrain

INK, DRAWN = "#ece6d8", "#8793a0"
LIFT = 0.22
"""How far a side's colour moves towards the ink, so that a dark one shows on the page."""
MOST_LABELS = 12
FAINTEST = 0.04
INSET = 0.06
"""Of the first and last values, as a share of a curve's width."""
GROUNDS = {
    Terrain.WATER: "#1d3446",
    Terrain.RIVER: "#2a4759",
    Terrain.WOOD: "#243a2b",
    Terrain.MARSH: "#293a36",
    Terrain.HILL: "#3a3a2c",
    Terrain.OPEN: "#32332f",
}
BUILT = "#555a60"


class Point(NamedTuple):
    across: float
    """From 0 to 1."""
    rate: Estimate


class Line(NamedTuple):
    name: str
    colour: str
    dashes: str
    points: list[Point]


class Tick(NamedTuple):
    across: float
    text: str
    is_fairest: bool


class Curve(NamedTuple):
    """Win rates against one option."""

    option: str
    title: str
    held: str
    """The values of the other swept options."""
    is_numeric: bool
    ticks: list[Tick]
    lines: list[Line]


class Square(NamedTuple):
    left: float
    top: float
    strength: float
    models: float
    """In a game."""


class Map(NamedTuple):
    title: str
    colour: str
    models: float
    squares: list[Square]


def colour_of(side: Side) -> str:
    pairs = zip(bytes.fromhex(side.colour[1:]), bytes.fromhex(INK[1:]), strict=True)
    return "#" + bytes(round(own + LIFT * (ink - own)) for own, ink in pairs).hex()


def curves(playtest: Playtest) -> Iterator[Curve]:
    """One for each swept option, with the others held at their fairest."""
    batch, tally, scenario = playtest.batch, playtest.tally, playtest.folder.scenario
    best = batch.runs[tally.fairest or 0]
    results = [(DRAW, "Draws", DRAWN, "2 4")]
    for (side_id, side), dashes in zip(scenario.sides.items(), ("none", "7 4"), strict=True):
        results.append((side_id, side.name, colour_of(side), dashes))
    for name, given in batch.sweeps:
        is_numeric = scenario.options[name].range is not None and len(given) > 1
        values = sorted(given, key=int) if is_numeric else list(given)
        places = [(index + 0.5) / len(values) for index in range(len(values))]
        if is_numeric:
            low, span = int(values[0]), int(values[-1]) - int(values[0])
            places = [INSET + (1 - 2 * INSET) * (int(value) - low) / span for value in values]
        runs = [tally.runs[batch.runs.index(best | {name: value})] for value in values]
        step = -(-len(values) // MOST_LABELS)
        ticks = [
            Tick(at, spell(v) * (i % step == 0), tally.fairest is not None and v == best[name])
            for i, (at, v) in enumerate(zip(places, values, strict=True))
        ]
        played = [(at, run) for at, run in zip(places, runs, strict=True) if run.finished]
        lines = [
            Line(title, colour, dashes, [Point(at, run.rate(result)) for at, run in played])
            for result, title, colour, dashes in results
        ]
        held = label({other: value for other, value in best.items() if other != name})
        yield Curve(name, scenario.options[name].title, held, is_numeric, ticks, lines)


def ground_of(table: Table) -> list[tuple[str, str]]:
    """The colour and the corners of each feature, with north at the top."""
    return [
        (
            GROUNDS.get(feature.kind, BUILT),
            " ".join(f"{x:.1f},{table.depth - y:.1f}" for x, y in feature.shape.corners),
        )
        for feature in table.features
    ]


def maps_of(
    counts: Counter[tuple[SideId, int, int]], games: int, table: Table, sides: Mapping[SideId, Side]
) -> Iterator[Map]:
    for side_id, side in sides.items():
        if own := sorted((x, y, n) for (whose, x, y), n in counts.items() if whose == side_id):
            most = max(models for _, _, models in own)
            squares = [
                Square(
                    column * CELL,
                    table.depth - (row + 1) * CELL,
                    FAINTEST + (1 - FAINTEST) * sqrt(models / most),
                    models / games,
                )
                for column, row, models in own
            ]
            yield Map(side.name, colour_of(side), sum(s.models for s in squares), squares)
