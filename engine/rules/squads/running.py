"""Moves outside the Movement phase: running, a jetbike's boost and a jet pack's thrust."""

from collections.abc import Iterator
from dataclasses import replace

from engine.armies.troops import TroopType
from engine.core.dice import D6, TWO_D6, Dice
from engine.core.game import Game
from engine.core.modules import Module, Order, Permission
from engine.core.records import Lasts, Status
from engine.core.units import Unit, UnitId
from engine.rules.common.phases import SHOOTING
from engine.rules.squads.advancing import close_ranks, move_order
from engine.rules.squads.contact import is_coherent
from engine.rules.squads.gaits import on_foot
from engine.rules.squads.movement import wants_to_close
from engine.rules.squads.phases import ASSAULT
from engine.rules.squads.queries import MayCharge, MayMove, MayRun, MayShoot, RunBonus
from engine.rules.squads.status import Fired, Gait, Ran, Swooping, TriedCharge, Underway
from engine.rules.squads.traits import JET_PACK, SLOW, all_have, fights, has

running = Module("running")

SCARPER = running.enforces("Shoot Sharp and Scarper")
FORWARDS, AT_THE_DOUBLE = "Forwards", "Move!"
BOOST = Gait("run", "Boost", "squads.jetbike", 24, footing="lands", leaps=True)
FLAT_OUT = Gait("run", "Race", "squads.vehicle-move", 6, footing="stalls")
THRUST = Gait("thrust", "Thrust", "squads.jet-pack", dice=TWO_D6, footing="lands", leaps=True)


class ClosedRanks(Status, of=running):
    """It was made to run, to mend its coherency."""

    lasts = Lasts.PHASE


def run_of(game: Game, unit: Unit) -> Gait:
    if unit.troop.type is TroopType.JETBIKE:
        return BOOST
    if not fights(game, unit):
        return FLAT_OUT
    dice = Dice(3, keep=1) if has(game, unit, AT_THE_DOUBLE) else D6
    run = Gait("run", "Run", "squads.run", dice=dice + game.adjusted(RunBonus(unit)).inches)
    return replace(run, footing="dangerous") if on_foot(game, unit).footing == "dangerous" else run


@running.forbids(MayRun)
def who_runs(game: Game, query: Permission) -> str | None:
    unit = query.unit
    if has(game, unit, SLOW):
        return "It is too slow to run."
    goes_on = all_have(game, unit, SCARPER) or has(game, unit, FORWARDS)
    return "It has fired." if unit.has(Fired) and not goes_on else None


@running.forbids(MayShoot, MayCharge)
def out_of_breath(game: Game, query: Permission) -> str | None:
    return "It has run." if query.unit.has(Ran) else None


@running.forbids(MayShoot)
def ordered_to_run(game: Game, query: Permission) -> str | None:
    return "It has been ordered to run." if has(game, query.unit, AT_THE_DOUBLE) else None


@running.orders(SHOOTING)
def run_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if not unit.has(Swooping):
        weight = 0.5 if wants_to_close(unit) else 0.05
        yield move_order(game, unit, run_of(game, unit), game.refusal(MayRun(unit)), weight)


def _has_strayed(game: Game, unit: Unit) -> bool:
    return not is_coherent(unit) and game.allows(MayRun(unit))


@running.each(SHOOTING, of=_has_strayed, order=-10)
async def run_to_mend_coherency(game: Game, unit_id: UnitId) -> None:
    unit = game.mark(game.unit(unit_id).id, ClosedRanks())
    close_ranks(game, unit, run_of(game, unit))


@running.orders(ASSAULT)
def thrust_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if all_have(game, unit, JET_PACK):
        tried = "It has tried to charge." if unit.has(TriedCharge) else None
        yield move_order(game, unit, THRUST, tried or game.refusal(MayMove(unit)), 0.3)


@running.forbids(MayCharge)
def has_thrust(game: Game, query: Permission) -> str | None:
    underway = query.unit.status(Underway)
    return "It has used its jet packs." if underway and underway.gait == THRUST else None
