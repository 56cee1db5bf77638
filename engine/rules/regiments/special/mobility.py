"""Swiftstride, flyers, skirmishers, fast cavalry and vanguards."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.decisions import Offer
from engine.core.dice import TWO_D6, Dice
from engine.core.game import Game
from engine.core.modules import Module, Order
from engine.core.orders import give_order, orders_for
from engine.core.records import Status
from engine.core.turns import hand_over, turn_order
from engine.core.units import SideId, Unit, UnitId, Whereabouts
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.regiments.characters import companions
from engine.rules.regiments.ground import lack_of_room, obstacles
from engine.rules.regiments.hazards import SKIRMISHERS
from engine.rules.regiments.movement import move_order
from engine.rules.regiments.phases import START, VANGUARD
from engine.rules.regiments.queries import (
    ChargeRange,
    Footing,
    Hazard,
    MayCharge,
    MayJoin,
    MayMarch,
    Obstacles,
    Pace,
    RunningDice,
    Shot,
)
from engine.rules.regiments.status import Engaged, Moved, Rallied, UnitMoved, UnitRallied
from engine.table.geometry import Inches

mobility = Module("mobility")

SWIFTSTRIDE = mobility.enforces("Swiftstride")
FLY = mobility.enforces("Fly")
VANGUARDS = mobility.enforces("Vanguard")
FAST_CAVALRY = mobility.enforces("Fast Cavalry", implies=(VANGUARDS,))
mobility.enforces(SKIRMISHERS)

BEST_TWO_OF_THREE = Dice(3, keep=2)
FLYING_MOVE: Inches = 10
SKIRMISH_SPACING: Inches = 0.5
VANGUARD_MOVE: Inches = 12


def all_have(game: Game, unit: Unit, rule: str) -> bool:
    """A rider goes as his monster does."""
    return game.has_rule(unit, rule) and all(game.has_rule(m, rule) for m in companions(unit))


@mobility.adjusts(ChargeRange)
def swift_charges(game: Game, charge: ChargeRange) -> ChargeRange:
    if all_have(game, charge.unit, FLY):
        return replace(charge, movement=FLYING_MOVE, dice=BEST_TWO_OF_THREE)
    return (
        replace(charge, dice=BEST_TWO_OF_THREE)
        if all_have(game, charge.unit, SWIFTSTRIDE)
        else charge
    )


@mobility.adjusts(RunningDice)
def swift_running(game: Game, running: RunningDice) -> RunningDice:
    swift = running.dice == TWO_D6 and all_have(game, running.unit, SWIFTSTRIDE)
    return replace(running, dice=BEST_TWO_OF_THREE) if swift else running


@mobility.adjusts(Pace)
def nimble_troops(game: Game, pace: Pace) -> Pace:
    """Ruling: flyers go straight to where they land, and face as they like there."""
    unit = pace.unit
    if all_have(game, unit, FLY):
        pace = replace(pace, inches=FLYING_MOVE, pivots=True, pivot_rule="regiments.fly")
    if game.has_rule(unit, SKIRMISHERS) or all_have(game, unit, FAST_CAVALRY):
        rule = (
            "regiments.skirmishers"
            if game.has_rule(unit, SKIRMISHERS)
            else "regiments.fast-cavalry"
        )
        pace = replace(pace, pivots=True, pivot_rule=rule, reshapes=True, shoots_on_the_march=True)
    return replace(pace, inches=VANGUARD_MOVE) if game.state.phase == VANGUARD.id else pace


@mobility.adjusts(Obstacles)
def fly_over(game: Game, way: Obstacles) -> Obstacles:
    in_the_air = way.purpose in ("move", "charge") and all_have(game, way.unit, FLY)
    return replace(way, on_the_way=()) if in_the_air else way


@mobility.adjusts(Hazard)
def fly_over_hazards(game: Game, hazard: Hazard) -> Hazard:
    return replace(hazard, only_at_the_ends=not hazard.on_foot and all_have(game, hazard.unit, FLY))


@mobility.forbids(MayJoin)
def flyers_keep_apart(game: Game, query: MayJoin) -> str | None:
    """Ruling: only a character who flies can join flyers."""
    grounded = game.has_rule(query.host, FLY) and not game.has_rule(query.unit, FLY)
    return f"{query.unit.name} cannot fly." if grounded else None


@mobility.during(DEPLOYMENT, order=-20)
async def skirmishers_start_apart(game: Game) -> None:
    for unit in game.units(where=Whereabouts.RESERVE):
        if game.has_rule(unit, SKIRMISHERS):
            game.change(unit.id, spacing=SKIRMISH_SPACING)


@mobility.each(START, of=lambda game, unit: game.has_rule(unit, SKIRMISHERS) and not unit.spacing)
async def spread_out_again(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    spread, room = replace(unit, spacing=SKIRMISH_SPACING), obstacles(game, unit, "move").at_the_end
    if unit.has(Engaged) or unit.is_indoors:
        return
    if lack_of_room(game, spread.outline, room, unit.outline) is None:
        game.change(unit_id, spacing=SKIRMISH_SPACING)
        game.record("regiments.skirmishers", unit.does("spread out"), about=unit)


@mobility.adjusts(Footing)
def skirmishers_have_no_ranks(game: Game, footing: Footing) -> Footing:
    return replace(footing, ranks=0) if game.has_rule(footing.unit, SKIRMISHERS) else footing


@mobility.adjusts(Shot)
def skirmishers_are_hard_to_hit(game: Game, shot: Shot) -> Shot:
    loose = shot.target.spacing > 0 or game.has_rule(shot.target, SKIRMISHERS)
    return replace(shot, penalties=(*shot.penalties, ("skirmishers", 1))) if loose else shot


@mobility.on(UnitRallied, when=lambda _, event: event.fled_by_choice)
async def feigned_flight(game: Game, event: UnitRallied) -> None:
    unit = game.unit(event.unit)
    if all_have(game, unit, FAST_CAVALRY):
        game.unmark(unit.id, Rallied)
        game.mark(unit.id, Moved(unit.placement))
        game.record("regiments.fast-cavalry", f"{unit.name} may still move and shoot", about=unit)


class WentAhead(Status, of=mobility):
    """It scouted, or made a move before the game."""


@mobility.during(VANGUARD)
async def vanguards(game: Game) -> None:
    """Ruling: the side that has the first turn moves its vanguard last."""
    first = turn_order(game).first
    game.then(move_vanguards, game.opponent(first))
    game.then(move_vanguards, first)


@mobility.step
async def move_vanguards(game: Game, side: SideId) -> None:
    hand_over(game, side)
    offers = [Offer("done", "End vanguard moves"), *orders_for(game, VANGUARD, game.units(side))]
    prompt, hint = "Send your fast troops ahead.", 'Drag each up to 12" before the battle begins.'
    if await give_order(game, side, prompt, offers, rule="regiments.fast-cavalry", hint=hint):
        game.then(move_vanguards, side)


@mobility.orders(VANGUARD)
def vanguard_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if all_have(game, unit, VANGUARDS):
        yield move_order(game, unit)


@mobility.forbids(MayMarch)
def no_marching_ahead(game: Game, query: MayMarch) -> str | None:
    return "Nobody marches before the battle." if game.state.phase == VANGUARD.id else None


@mobility.on(UnitMoved, when=lambda game, _: game.state.phase == VANGUARD.id)
async def note_vanguard(game: Game, event: UnitMoved) -> None:
    game.mark(event.unit, WentAhead())


@mobility.forbids(MayCharge)
def no_charge_straight_away(game: Game, query: MayCharge) -> str | None:
    opening_turn = game.state.turn == 1 and game.state.side == turn_order(game).first
    return "It went ahead of the army." if opening_turn and query.unit.has(WentAhead) else None
