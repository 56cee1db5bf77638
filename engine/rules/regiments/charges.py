"""Declaring charges, rolling for them and moving the chargers."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.marks import Line, Mark, inches
from engine.core.modules import Module, Order
from engine.core.orders import able_units, counted, give_order, menus_for
from engine.core.units import Unit, UnitId
from engine.rules.common.phases import CHARGES
from engine.rules.regiments.characters import companions, detached, guests, put_down
from engine.rules.regiments.charge_reach import (
    charge_bar,
    charge_range,
    charge_targets,
    roll_needed,
    unrolled,
)
from engine.rules.regiments.contact import has_way_to, line_up, make_contact
from engine.rules.regiments.ground import lack_of_room, obstacles
from engine.rules.regiments.leadership import leadership_test
from engine.rules.regiments.queries import MayMove
from engine.rules.regiments.reactions import react
from engine.rules.regiments.reform import free_reform
from engine.rules.regiments.rush import run_down, rush
from engine.rules.regiments.status import (
    ChargeDeclared,
    Declared,
    Engaged,
    Fleeing,
    JustFled,
    SteppedOut,
    UnitMoved,
)
from engine.table.geometry import Inches

charges = Module("charges")

_NO_ROLL = "move", "Move against", "Move"


def _stepped_out(character: Unit) -> Unit:
    depth = character.block.depth
    return character.changed(pose=character.pose.stepped(0, depth), statuses=(SteppedOut(depth),))


def _has_room(game: Game, unit: Unit) -> bool:
    room = obstacles(game, unit, "charge", within=0).at_the_end
    return lack_of_room(game, unit.outline, room) is None


@charges.orders(CHARGES)
def charge_orders(game: Game, unit: Unit) -> Iterator[Order]:
    bar, targets = charge_bar(game, unit), charge_targets(game, unit)
    refusal = bar or ("No enemy can be charged." if targets.best is None else None)
    yield Order(
        "charge", "Charge", targets, unit.id, refusal, "Click an enemy.", step=declare_charge
    )
    for model in companions(unit) if bar is None else ():
        guest = _stepped_out(detached(game, unit, model))
        targets = charge_targets(game, guest)
        if targets.best is not None and _has_room(game, guest):
            label = f"{guest.name} charges out"
            yield Order(
                f"charge {guest.id}", label, targets, unit.id, step=charge_out, args=(guest.id,)
            )


def _takes_dice(game: Game) -> bool:
    return any(charge_range(game, *pair).dice.count for pair in unrolled(game))


def _arrows(game: Game) -> tuple[Mark, ...]:
    pairs = ((unit, target) for unit, target in unrolled(game) if target.is_on_table)
    return tuple(
        Line((unit.pose.position, target.centre), "accent", dashed=True) for unit, target in pairs
    )


@charges.during(CHARGES)
async def declare_charges(game: Game) -> None:
    side = game.state.side
    menus = menus_for(game, CHARGES, game.units(side))
    done = "Roll the charges" if _takes_dice(game) else "No more charges"
    if await give_order(
        game,
        side,
        "Declare charges.",
        [Offer("done", done if unrolled(game) else "No charges"), menus],
        rule="regiments.declare-charge",
        hint="Click a unit, then the enemy that it charges.",
        progress=lambda: f"{counted(able_units(menus), 'unit')} can charge",
        marks=_arrows(game),
    ):
        game.then(declare_charges)


@charges.step
async def charge_out(game: Game, host_id: UnitId, character: UnitId, target: UnitId) -> None:
    host = game.unit(host_id)
    model = next(model for model in guests(host) if model.home == character)
    guest = _stepped_out(detached(game, host, model))
    put_down(game, guest)
    game.mark(character, SteppedOut(guest.block.depth))
    game.then(declare_charge, character, target)


@charges.step
async def declare_charge(game: Game, unit_id: UnitId, target_id: UnitId) -> None:
    unit, target = game.unit(unit_id), game.unit(target_id)
    game.mark(unit_id, Declared(target_id, redirected=unit.has(Declared)))
    text = f"{unit.does('declare')} a charge on {target.name}"
    arrow = Line((unit.pose.position, target.centre), "accent", dashed=True)
    game.record(
        "regiments.declare-charge",
        text,
        ChargeDeclared(unit_id, target_id),
        about=unit,
        marks=[arrow],
    )
    game.then(react, target_id, unit_id)
    game.then(redirect, unit_id)


@charges.step
async def redirect(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    declared = unit.status(Declared)
    if declared is None or declared.redirected or unit.has(Fleeing):
        return
    target = game.any_unit(declared.target)
    others = charge_targets(game, unit, except_for=target.id)
    if target.status(JustFled) != JustFled(unit_id) or others.best is None:
        return
    offers = [Offer("keep", "Keep after them"), Offer("redirect", "Redirect", others, unit_id)]
    hint = "Click another enemy to try to turn on it, on a Leadership test."
    answer = await game.choose(
        unit_id,
        f"{target.name} fled from {unit.name}.",
        offers,
        rule="regiments.flee-reaction",
        hint=hint,
    )
    if isinstance(answer.value, str):
        test = leadership_test(game, unit)
        outcome = "turn on a new target" if test.passed else "fail to turn on a new target"
        game.record("regiments.flee-reaction", unit.does(outcome), about=unit, detail=test.detail)
        if test.passed:
            game.then(declare_charge, unit_id, answer.value)


@charges.during(CHARGES, order=10)
async def roll_charges(game: Game) -> None:
    if not (waiting := unrolled(game)):
        return
    verb, against, whose = ("roll", "Roll against", "Roll for") if _takes_dice(game) else _NO_ROLL
    orders = [
        Order("roll", f"{against} {target.name}", unit=unit.id, step=roll_charge)
        for unit, target in waiting
    ]
    await give_order(
        game,
        game.state.side,
        f"Choose which charge to {verb} next.",
        orders,
        rule="regiments.charge-range",
        default_label=f"{whose} {waiting[0][0].name}",
        progress=f"{counted(len(waiting), 'charge')} to {verb}",
        marks=_arrows(game),
        repeats=True,
    )
    game.then(roll_charges)


@charges.step
async def roll_charge(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if (declared := unit.status(Declared)) is None:
        return
    unit, target = (
        game.mark(unit_id, replace(declared, rolled=True)),
        game.any_unit(declared.target),
    )
    if unit.has(Fleeing, Engaged):
        return
    charge = charge_range(game, unit, target)
    needed, faces = roll_needed(charge), game.roll_faces(charge.dice, "charge")
    test = f"needs {max(needed, 2)}+" if faces else f"reaches {inches(charge.movement)}"
    detail = f"{inches(charge.gap)} to go, {test}"
    if not target.is_on_table:
        failure = f"{unit.does('find')} {target.name} gone"
    elif charge.dice.total(faces) < needed:
        failure = f"{unit.does('fall')} short of {target.name}"
    elif target.has(Fleeing) and has_way_to(game, unit, target):
        run_down(game, unit, target, detail)
        if game.allows(MayMove(unit)):
            _run_at(game, unit, target, charge.gap, "regiments.charge-side", unit.does("sweep on"))
            game.then(reform_after_catching, unit_id)
        return
    elif not target.has(Fleeing) and (end := line_up(game, unit, target)) is not None:
        make_contact(game, unit, target, end)
        text = f"{unit.does('charge')} {target.name} in the {end.side}"
        event = UnitMoved(unit_id, unit.placement, "charge")
        game.record("regiments.charge-move", text, event, about=unit, detail=detail)
        return
    else:
        failure = f"{unit.does('find')} no way through to {target.name}"
    if game.allows(MayMove(unit)):
        text = f"{failure} and {unit.verb('move')}"
        distance = max(faces) if charge.failed_move is None else charge.failed_move
        _run_at(game, unit, target, distance, "regiments.failed-charge", text, detail)
    else:
        game.record("regiments.failed-charge", failure, about=unit, detail=detail)


def _run_at(
    game: Game, unit: Unit, target: Unit, distance: Inches, rule: str, text: str, detail: str = ""
) -> None:
    """Ruling: a charge on a target that has gone is a failed charge towards where it last stood."""
    direction = unit.centre.bearing(target.centre)
    rush(game, unit, direction, distance, "charge", rule, text, charges=False, detail=detail)


@charges.step
async def reform_after_catching(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if unit.has(Fleeing):
        return
    test = leadership_test(game, unit)
    outcome = unit.does("keep good order" if test.passed else "are too scattered to reform")
    game.record("regiments.charge-side", outcome, about=unit, detail=test.detail)
    if test.passed:
        game.then(free_reform, unit_id)
