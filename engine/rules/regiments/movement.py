"""Remaining moves: advancing, marching, and characters joining and leaving units."""

from collections.abc import Iterator
from dataclasses import replace

from engine.armies.troops import TroopType
from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.marks import inches
from engine.core.modules import Module, Order
from engine.core.orders import able_units, commands_for, counted, give_order, menus_for
from engine.core.units import Placement, Unit, UnitId
from engine.rules.common.phases import MOVES
from engine.rules.regiments.buildings import outdoors
from engine.rules.regiments.characters import as_mover, companions, detached, join, put_down
from engine.rules.regiments.gaits import manoeuvre_of
from engine.rules.regiments.leadership import leadership_test
from engine.rules.regiments.manoeuvres import BACK_OFF, Manoeuvre
from engine.rules.regiments.queries import MayManoeuvre, MayMarch, MayMove
from engine.rules.regiments.status import (
    Declared,
    Engaged,
    Fleeing,
    Halted,
    Joined,
    Moved,
    Rallied,
    Reformed,
    UnitMoved,
)
from engine.table.geometry import TOUCH, turn_between
from engine.table.routes import SAME_FACING

moves = Module("moves")


@moves.forbids(MayMove)
def occupied(game: Game, query: MayMove) -> str | None:
    if query.unit.has(Engaged):
        return "It is in combat."
    if query.unit.has(Fleeing):
        return "It is fleeing."
    return None if (halted := query.unit.status(Halted)) is None else halted.reason


@moves.forbids(MayManoeuvre)
def already_busy(game: Game, query: MayManoeuvre) -> str | None:
    if query.unit.has(Declared):
        return "It declared a charge this turn."
    return "It rallied this turn." if query.unit.has(Rallied) else None


@moves.forbids(MayMarch)
def no_march(game: Game, query: MayMarch) -> str | None:
    if query.unit.troop.type is TroopType.CHARIOT:
        return "A chariot cannot march."
    return "It cannot march after reforming." if query.unit.has(Reformed) else None


def immobility(game: Game, unit: Unit) -> str | None:
    """Why its player cannot move a unit at all just now."""
    return game.adjusted_for(unit, MayMove).refusal or game.adjusted_for(unit, MayManoeuvre).refusal


def _untouched(unit: Unit) -> bool:
    return not unit.has(Moved, Reformed)


@moves.during(MOVES)
async def remaining_moves(game: Game) -> None:
    side = game.state.side
    menus = menus_for(game, MOVES, game.units(side))
    if await give_order(
        game,
        side,
        "Move your units.",
        [Offer("done", "End moves"), menus, *commands_for(game, MOVES)],
        rule="regiments.advance",
        hint="Drag a unit to move it, or one of its corners to wheel.",
        progress=lambda: f"{counted(able_units(menus.open(_untouched)), 'unit')} not yet moved",
    ):
        game.then(remaining_moves)


def move_order(game: Game, unit: Unit) -> Order:
    ask, refusal = manoeuvre_of(game, unit), immobility(game, unit)
    if (reformed := unit.status(Reformed)) is not None and not reformed.swiftly:
        refusal = refusal or "It reformed in place of moving."
    if ask.inches_left < BACK_OFF and not ask.pace.pivots:
        refusal = refusal or "It has no movement left."
    hint = (
        "Drag it, or drag a corner to turn."
        if ask.pace.pivots
        else "Drag it, or drag a corner to wheel."
    )
    return Order("move", "Move", ask, unit.id, refusal, hint, step=move, args=(unit.id,))


@moves.orders(MOVES)
def move_orders(game: Game, unit: Unit) -> Iterator[Order]:
    """Ruling: a character must leave his unit before it moves or reforms."""
    yield move_order(game, unit)
    for model in companions(unit):
        guest = detached(game, unit, model)
        refusal = immobility(game, outdoors(unit)) or (
            "His unit has moved." if unit.has(Moved, Reformed) else None
        )
        label, ask = f"{guest.name} leaves", manoeuvre_of(game, guest)
        yield Order(f"move {guest.id}", label, ask, unit.id, refusal, step=move, args=(guest.id,))


@moves.step
async def move(game: Game, holder: UnitId, unit_id: UnitId, placement: Placement) -> None:
    manoeuvre = manoeuvre_of(game, as_mover(game, unit_id))
    unit, leg = manoeuvre.unit, manoeuvre.leg_to(placement)
    if leg is not None and manoeuvre.is_march(leg) and manoeuvre.must_test_to_march:
        test = leadership_test(game, unit)
        outcome = (
            unit.does("dare to march") if test.passed else f"{unit.does('do')} not dare to march"
        )
        game.record(
            "regiments.march", f"{outcome} so near the enemy", about=unit, detail=test.detail
        )
        if not test.passed:
            game.mark(unit_id, replace(manoeuvre.so_far, marched=True, held_back=True))
            manoeuvre = manoeuvre_of(game, as_mover(game, unit_id))
            if (shorter := manoeuvre.nearest(placement)) is None:
                return
            placement = shorter
    _take_leg(game, manoeuvre, placement, leaving=holder != unit_id)


def _take_leg(game: Game, manoeuvre: Manoeuvre, placement: Placement, leaving: bool) -> None:
    unit, so_far = manoeuvre.unit, manoeuvre.so_far
    leg, host = manoeuvre.leg_to(placement), manoeuvre.host_at(placement)
    assert leg is not None, "the decision checked it"
    marches = manoeuvre.is_march(leg)
    marched, shuffled = so_far.marched or marches, so_far.shuffled or leg.shuffles
    if leg.cost > TOUCH or unit.block.models > 1:
        game.mark(
            unit.id,
            replace(so_far, spent=so_far.spent + leg.cost, marched=marched, shuffled=shuffled),
        )
    paths = {} if manoeuvre.pace.pivots else {unit.id: manoeuvre.path_to(placement)}
    put_down(game, unit.placed(placement))
    turn, distance = turn_between(unit.pose.facing, placement.pose.facing), inches(leg.length)
    files = unit.placed(placement).block.files
    if leaving:
        rule, text = "regiments.join-unit", f"{unit.name} leaves his unit and moves {distance}"
    elif marches:
        rule, text = "regiments.march", f"{unit.does('march')} {distance}"
    elif files != unit.block.files and leg.cost <= TOUCH:
        rule, text = "regiments.reform", f"{unit.does('reform')} {files} wide"
    elif leg.cost <= TOUCH:
        rule, text = manoeuvre.pace.pivot_rule, f"{unit.does('turn')} on the spot"
    elif abs(turn) > SAME_FACING and not manoeuvre.pace.pivots:
        way = f"{abs(turn):.0f}° {'left' if turn > 0 else 'right'}"
        rule, text = "regiments.wheel", f"{unit.does('wheel')} {way}, moving {distance}"
    elif leg.shuffles:
        rule, text = (
            "regiments.advance",
            f"{unit.does('edge')} {inches(leg.length / 2)} at half rate",
        )
    else:
        rule, text = "regiments.advance", f"{unit.does('move')} {distance}"
    event = UnitMoved(unit.id, so_far.start, "march" if marched else "move")
    rule = rule if leg.going is None else leg.going.rule
    game.record(rule, text, event, about=unit, detail=leg.hindrance, paths=paths)
    if host is not None:
        game.then(fall_in, unit.id, host.id)


@moves.step
async def fall_in(game: Game, unit_id: UnitId, host_id: UnitId) -> None:
    """A step of its own, since the ground that he has crossed may yet be the end of him."""
    unit = game.unit(unit_id)
    host = join(game, unit, host_id)
    game.mark(host_id, Halted("A character has just joined it."))
    event = Joined(unit_id, host_id)
    game.record("regiments.join-unit", f"{unit.name} joins {host.name}", event, about=unit)
