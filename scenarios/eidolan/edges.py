"""Where a wave comes onto the table."""

from dataclasses import replace
from itertools import combinations

from engine.api import (
    D6,
    Game,
    Module,
    Permission,
    Point,
    Pose,
    Shape,
    Status,
    Unit,
    Whereabouts,
    counted,
    rectangle,
)
from engine.api.squads import DeploymentArea, MayInfiltrate, deploy_all, deploy_army

from .books import horde

edges = Module("edges")

EDGES = ("north", "east", "south", "west")
EDGE_PAIRS = {" and ".join(pair): pair for pair in combinations(EDGES, 2)}
"""What the Daemon player may pick for a 5 and a 6."""
ENTRY_REACH = 12


class Enters(Status, of=edges):
    edge: str
    is_crowded_out: bool = False
    """There was no room for it near the middle of the edge."""


def roll_for_edge(game: Game, unit: Unit, pair: str) -> None:
    edge = (*EDGES, *EDGE_PAIRS[pair])[game.roll(D6, "edge") - 1]
    game.mark(unit.id, Enters(edge))
    text = f"{unit.does('come')} from the {edge}"
    game.record("eidolan.surrounded", text, about=unit, detail=counted(unit.size, "model"))


def bring_on(game: Game) -> None:
    side = horde(game)
    deploy_all(game, side)
    for unit in game.units(side, Whereabouts.RESERVE):
        if (enters := unit.status(Enters)) is not None:
            game.mark(unit.id, replace(enters, is_crowded_out=True))
    deploy_all(game, side)
    hint = 'Each unit may slide along its own edge, within 12" of the middle.'
    game.then(deploy_army, side, "eidolan.surrounded", hint, True)


def middle_of(game: Game, edge: str) -> Point:
    width, depth = float(game.table.width), float(game.table.depth)
    middles = ((width / 2, depth), (width, depth / 2), (width / 2, 0.0), (0.0, depth / 2))
    return Point(*middles[EDGES.index(edge)])


@edges.adjusts(DeploymentArea)
def along_its_edge(game: Game, query: DeploymentArea) -> DeploymentArea:
    if (enters := query.unit.status(Enters)) is None:
        return query
    table, middle = game.table, middle_of(game, enters.edge)
    inwards = middle.bearing(table.shape.centre)
    if enters.is_crowded_out:
        strip = rectangle(Pose(*middle, inwards + 180), max(table.width, table.depth), ENTRY_REACH)
        return replace(query, area=strip.shared(table.shape), post=middle, facing=inwards)
    ends = middle.towards(inwards + 90, ENTRY_REACH), middle.towards(inwards - 90, ENTRY_REACH)
    area = Shape.disc(middle, ENTRY_REACH).shared(table.shape)
    return replace(query, area=area, post=middle, edge=ends)


@edges.forbids(MayInfiltrate)
def no_short_cuts(game: Game, query: Permission) -> str | None:
    return "A wave comes on by the edges." if query.unit.side == horde(game) else None
