"""Throwing a log or a bridge over the river."""

from collections.abc import Iterator
from dataclasses import replace

from engine.api import (
    MOVES,
    Event,
    Game,
    Module,
    Order,
    Pose,
    Terrain,
    Unit,
    UnitId,
    inches,
    spans_in,
)
from engine.api.skirmish import Briefing

from .bearers import HasBorne, bearers_of, carry_left, load_of, release
from .crossing import ON_EACH_BANK, too_big
from .timber import LEEWAY, Piece, Spans, builder, loads, river_of, set_load, spans

throwing = Module("throwing")

RULE = "gap.throw"
WATERS_EDGE = 1.0
"""Ruling: the bearers are at the water's edge when one of them is within 1" of it."""
GOOD_THROW = 2
IN_SIGHT = 3.0
"""Bearers this near to the water are shown the order, and why they cannot yet give it."""


class Thrown(Event, of=throwing):
    spans: bool


def _is_near_water(game: Game, load: Piece, reach: float) -> bool:
    river = river_of(game)
    return any(unit.outline.is_within(reach, river) for unit in bearers_of(game, load))


def _thrown(game: Game, load: Piece) -> Piece | str:
    """Where a load would lie if it were thrown straight ahead, or why it cannot be."""
    river, middle = river_of(game), load.shape.centre
    horizon = middle.towards(load.pose.facing, game.table.width + game.table.depth)
    ahead = spans_in(river, middle, horizon)
    if not _is_near_water(game, load, WATERS_EDGE) or not ahead or ahead[0][0] > load.length:
        return "Carry it to the water's edge first."
    near, far = ahead[0]
    end = Pose(*middle, load.pose.facing).stepped(0, far + ON_EACH_BANK)
    span = Piece(load.number, load.kind, end, far - near + 2 * ON_EACH_BANK)
    fords = [ford.shape for ford in game.table.of(Terrain.RIVER)]
    if any(map(span.shape.overlaps, fords + [other.shape for other in spans(game)])):
        return "It would lie on the ford or on another bridge. Carry it along the bank."
    return span if game.table.holds(span.shape) else "It would lie off the table."


def can_throw(game: Game, load: Piece) -> bool:
    return isinstance(_thrown(game, load), Piece)


@throwing.orders(MOVES)
def throw_order(game: Game, unit: Unit) -> Iterator[Order]:
    if (load := load_of(game, unit)) is not None and _is_near_water(game, load, IN_SIGHT):
        refusal = span if isinstance(span := _thrown(game, load), str) else None
        label, hint = f"Throw it: {GOOD_THROW}+, or it is ruined", "It costs no movement."
        yield Order("throw", label, unit=unit.id, refusal=refusal, hint=hint, weight=40, step=throw)


@throwing.adjusts(Briefing)
def suggest_the_throw(game: Game, briefing: Briefing) -> Briefing:
    ready = next((load for load in loads(game) if can_throw(game, load)), None)
    if ready is None or briefing.side != builder(game):
        return briefing
    return replace(briefing, prompt=f"Select a bearer, and throw the {ready.kind} across.")


@throwing.step
async def throw(game: Game, unit_id: UnitId) -> None:
    """It costs no movement, however it turns out."""
    load = load_of(game, game.unit(unit_id))
    if load is None or isinstance(span := _thrown(game, load), str):
        return
    team = bearers_of(game, load)
    left = carry_left(game, load, team)
    release(game, load)
    set_load(game, load.number, None)
    if not game.successes(1, GOOD_THROW, "spans it on"):
        text = f"The {load.kind} falls short, and is ruined"
        game.record(RULE, text, Thrown(spans=False), about=team[0])
        return
    game.remember(Spans((*spans(game), span)))
    game.record(RULE, f"The {load.kind} spans the river", Thrown(spans=True), about=team[0])
    if left > LEEWAY:
        rest = inches(left) if any(unit.has(HasBorne) for unit in team) else "their whole move"
        game.record("gap.cross-at-once", f"The bearers have {rest} left", about=team[0])
    for unit in team:
        if too_big(unit, span):
            game.record("gap.log-limit", f"{unit.name} is too big to cross by it", about=unit)
