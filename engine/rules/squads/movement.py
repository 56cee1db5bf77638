"""The Movement phase."""

from collections.abc import Iterator
from functools import partial

from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.modules import Module, Order, Permission
from engine.core.orders import able_units, counted, give_order, menus_for
from engine.core.units import Unit, UnitId
from engine.rules.squads.advancing import Advance, advance, close_ranks, move_order
from engine.rules.squads.contact import is_coherent, is_locked
from engine.rules.squads.gaits import gaits_of, on_foot
from engine.rules.squads.phases import MOVEMENT
from engine.rules.squads.queries import MayCharge, MayMove, MayRun
from engine.rules.squads.status import Arrived, FallingBack, GoneToGround, Underway
from engine.rules.squads.traits import datasheet

movement = Module("movement")

LONG_GUN = 18
"""A unit that cannot shoot this far would rather close with the enemy."""


@movement.forbids(MayMove, MayRun, MayCharge)
def held(game: Game, query: Permission) -> str | None:
    unit = query.unit
    if unit.has(FallingBack):
        return "It is falling back."
    if unit.has(GoneToGround):
        return "It has gone to ground."
    return "It is locked in combat." if is_locked(game, unit) else None


@movement.forbids(MayMove, MayCharge)
def just_arrived(game: Game, query: Permission) -> str | None:
    return "It has only just arrived." if query.unit.has(Arrived) else None


def wants_to_close(unit: Unit) -> bool:
    return not any(w.range >= LONG_GUN for m in unit.troopers for w in datasheet(m).weapons)


@movement.orders(MOVEMENT)
def move_orders(game: Game, unit: Unit) -> Iterator[Order]:
    refusal = game.refusal(MayMove(unit))
    for gait in gaits_of(game, unit):
        yield move_order(game, unit, gait, refusal, 3 if wants_to_close(unit) else 0.25)


@movement.during(MOVEMENT)
async def move_units(game: Game) -> None:
    side = game.state.side
    menus = menus_for(game, MOVEMENT, game.units(side))
    waiting = partial(menus.open, lambda unit: not unit.has(Underway))
    offers = [Offer("done", "End movement")]
    if any(menus.open(lambda unit: not unit.has(Underway) and wants_to_close(unit))):
        hint = "Each unit with no long-ranged gun that has not moved makes for the nearest enemy."
        everyone = Order("advance-all", "Close in", hint=hint, step=advance_all)
        eager = all(map(wants_to_close, game.units(side)))
        offers.insert(0 if eager else 1, everyone)
    if await give_order(
        game,
        side,
        "Move your units." if any(waiting()) else "All have moved. Adjust any, or go on.",
        [*offers, menus],
        rule="squads.move",
        hint="Drag a squad and it keeps together. Ctrl-drag moves one model.",
        progress=lambda: f"{counted(able_units(waiting()), 'unit')} not yet moved",
    ):
        game.then(move_units)


@movement.step
async def advance_all(game: Game) -> None:
    units, enemies = game.units(game.state.side), game.units(game.opponent(game.state.side))
    for unit in sorted(units, key=lambda u: min(map(u.gap, enemies), default=0.0)):
        if wants_to_close(unit) and not unit.has(Underway):
            game.then(close_in, unit.id)


@movement.step
async def close_in(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if game.allows(MayMove(unit)):
        gait = gaits_of(game, unit)[0]
        for placement in Advance(game, unit, gait).suggestions(None):
            game.then(advance, unit_id, gait, placement)


def _has_strayed(game: Game, unit: Unit) -> bool:
    return not is_coherent(unit) and game.allows(MayMove(unit))


@movement.each(MOVEMENT, of=_has_strayed, order=10)
async def mend_coherency(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    close_ranks(game, unit, on_foot(game, unit))
