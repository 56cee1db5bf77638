"""Declaring charges, rolling for them and moving the chargers."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from engine.core.asks import Nearest, Preview, Target
from engine.core.decisions import Offer
from engine.core.forecasts import Forecast
from engine.core.game import Game
from engine.core.marks import Area, Line, Mark, inches
from engine.core.modules import Module, Order
from engine.core.orders import able_units, counted, give_order, menus_for
from engine.core.records import Lasts, Status
from engine.core.units import Unit, UnitId
from engine.rules.common.magic.odds import percent
from engine.rules.common.phases import CHARGES
from engine.rules.regiments.characters import companions, detached, guests, put_down
from engine.rules.regiments.combat_odds import charge_odds
from engine.rules.regiments.contact import closed_up, has_way_to, line_up, make_contact
from engine.rules.regiments.ground import lack_of_room, movement, obstacles
from engine.rules.regiments.leadership import leadership_test
from engine.rules.regiments.queries import ChargeRange, MayBeCharged, MayCharge, MayMove
from engine.rules.regiments.reactions import react
from engine.rules.regiments.reform import free_reform
from engine.rules.regiments.rush import run_down, rush
from engine.rules.regiments.sight import arc_marks, blindness, files_that_see, in_front_arc
from engine.rules.regiments.status import (
    ChargeDeclared,
    Declared,
    Engaged,
    Fleeing,
    JustFled,
    UnitMoved,
)
from engine.table.geometry import TOUCH, Inches

charges = Module("charges")

LEEWAY: Inches = 12
"""The most that adjusters can add to a unit's usual reach on account of its target."""
_NO_ROLL = "move", "Move against", "Move"


class SteppedOut(Status, of=charges):
    """A character has stepped in front of his unit to charge, and still measures from its ranks."""

    lasts = Lasts.TURN
    inches: Inches


def charge_range(game: Game, unit: Unit, target: Unit) -> ChargeRange:
    stepped = unit.status(SteppedOut)
    gap = unit.gap(target) + (0 if stepped is None else stepped.inches)
    return game.adjusted(ChargeRange(unit, target, gap, movement(unit)))


def _with_no_target(unit: Unit) -> ChargeRange:
    return ChargeRange(unit, unit, 0, movement(unit))


def usual_reach(game: Game, unit: Unit) -> Inches:
    """On the best roll, against no enemy in particular."""
    charge = game.adjusted_for(unit, _with_no_target)
    return charge.movement + charge.dice.most


def roll_to_cover(gap: Inches, movement: Inches) -> int:
    return ceil(gap - movement - TOUCH)


def roll_needed(charge: ChargeRange) -> int:
    return roll_to_cover(charge.gap, charge.movement)


def charge_chance(game: Game, unit: Unit, target: Unit) -> float:
    charge = charge_range(game, unit, target)
    return float(charge.dice.chance(roll_needed(charge)))


def charge_refusal(game: Game, unit: Unit, target: Unit) -> str | None:
    """Why a unit that may charge cannot charge this target."""
    if reason := game.refusal(MayBeCharged(target)) or blindness(
        game, unit, target, to_charge=True
    ):
        return reason
    charge = charge_range(game, unit, target)
    limit = usual_reach(game, unit) + LEEWAY
    if roll_needed(charge) > charge.dice.most or unit.gap(target) > limit:
        most = min(charge.movement + charge.dice.most, limit)
        return f"Too far: {inches(charge.gap)} away, and it reaches {inches(most)}."
    if not in_front_arc(unit, target):
        return "That is outside its front arc."
    if not any(files_that_see(game, unit, target, own_arcs=False)):
        return f"It cannot see {target.name}."
    if not has_way_to(game, unit, target, _setting_off(game)):
        return "There is no way through, or no room to line up."
    return None


def _refusal_as_it_stands(game: Game, unit_id: UnitId, target_id: UnitId) -> str | None:
    return charge_refusal(game, game.any_unit(unit_id), game.unit(target_id))


def charge_targets(game: Game, unit: Unit, except_for: UnitId | None = None) -> Target:
    def describe(target_id: UnitId) -> Preview:
        target = game.unit(target_id)
        charge = charge_range(game, unit, target)
        end = None if target.has(Fleeing) else line_up(game, unit, target, _setting_off(game))
        needed = roll_needed(charge)
        chance = charge.dice.chance(needed)
        odds = (
            "cannot fail"
            if chance == 1
            else f"needs {needed}+ on {charge.dice} · {percent(chance)}"
        )
        if charge.proviso:
            odds = f"{'is in reach' if chance == 1 else odds}, {charge.proviso}"
        marks: list[Mark] = [Line(unit.outline.nearest(target.outline), "accent")]
        if end is not None:
            marks.append(Area(closed_up(unit).at(end.pose).outline.corners, "legal"))
        text = f"Charge {odds}" + ("" if end is None else f" · {end.side}")
        fight = None if end is None else Forecast.of(charge_odds, unit.id, unit.pose, target_id)
        return Preview(text, tuple(marks), "accent", odds=fight)

    def refuse(target_id: UnitId) -> str | None:
        if unit is game.any_unit(unit.id):
            return game.worked_out(_refusal_as_it_stands, unit.id, target_id)
        return charge_refusal(game, unit, game.unit(target_id))

    enemies = game.enemies(unit)
    if except_for is not None:
        enemies = [enemy for enemy in enemies if enemy.id != except_for]
    return Target(
        Nearest(unit, enemies, lambda: usual_reach(game, unit) + LEEWAY),
        refuse,
        describe,
        lambda: arc_marks(unit, usual_reach(game, unit)),
    )


def charge_bar(game: Game, unit: Unit) -> str | None:
    """Why a unit cannot declare a charge at all."""
    if unit.has(Declared):
        return "It has declared a charge."
    return game.refusal(MayCharge(unit)) or game.refusal(MayMove(unit))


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


def unrolled(game: Game) -> list[tuple[Unit, Unit]]:
    """Each charger that has still to roll, and its target. The nearest come first."""
    return game.worked_out(_unrolled).copy()


def _unrolled(game: Game) -> list[tuple[Unit, Unit]]:
    pairs = (
        (unit, game.any_unit(declared.target))
        for unit in game.units(game.state.side)
        if (declared := unit.status(Declared)) and not declared.rolled and not unit.has(Fleeing)
    )
    return sorted(pairs, key=lambda pair: pair[0].gap(pair[1]))


def _setting_off(game: Game) -> list[UnitId]:
    """Ruling: a charge may be declared through the place of a friend who has declared one too."""
    return [unit.id for unit, _ in unrolled(game)]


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
