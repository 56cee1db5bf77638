"""Declaring charges, and carrying them out."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import takewhile

from engine.core.asks import Preview, Target
from engine.core.decisions import Offer
from engine.core.dice import D6
from engine.core.forecasts import Forecast
from engine.core.game import Game
from engine.core.marks import Line, Ring, inches
from engine.core.modules import Module, Order, Permission
from engine.core.orders import able_units, counted, give_order, menus_for
from engine.core.records import Lasts, Status
from engine.core.units import Unit, UnitId
from engine.rules.common.odds.chances import chance_to_pass
from engine.rules.common.odds.wording import percent
from engine.rules.common.phases import CHARGES
from engine.rules.common.rolls import characteristic_tests, most_to_pass
from engine.rules.skirmish.approach import Charger
from engine.rules.skirmish.fear import dares_to_charge, fears
from engine.rules.skirmish.ground import disc_of, gap, is_within, nearest_first, pose_at
from engine.rules.skirmish.interception import interception_of
from engine.rules.skirmish.morale import leadership_of
from engine.rules.skirmish.odds import charge_odds
from engine.rules.skirmish.plans import forewarned
from engine.rules.skirmish.queries import MayBeCharged, MayCharge, MayMove
from engine.rules.skirmish.sight import View, view_of
from engine.rules.skirmish.status import (
    ChargeArrived,
    Charged,
    KnockedDown,
    ModelsMoved,
    StoodUp,
)
from engine.rules.skirmish.walker import LEEWAY
from engine.rules.skirmish.walking import Journey, set_out, spend
from engine.table.geometry import Inches, Point
from engine.table.ways import Way

charges = Module("charges")

SENSED: Inches = 4


class LostTheScent(Status, of=charges):
    """It failed to find an unseen enemy, but may still move and shoot."""

    lasts = Lasts.PHASE


@charges.forbids(MayCharge)
def who_charges(game: Game, query: Permission) -> str | None:
    if query.unit.has(KnockedDown, StoodUp):
        return (
            "It is knocked down." if query.unit.has(KnockedDown) else "It has only just stood up."
        )
    if query.unit.has(LostTheScent):
        return "It could not find the enemy that it meant to charge."
    return game.refusal(MayMove(query.unit))


def _charge_targets(charger: Charger) -> Target:
    """Ruling: players may measure, so a charge needs a way there that is no longer than its reach.

    Only difficult ground can then make it fall short.
    """
    game, unit = charger.game, charger.unit

    def refuse(target_id: UnitId) -> str | None:
        target = game.unit(target_id)
        if (distance := gap(unit, target)) > charger.reach + LEEWAY:
            return f"Too far: {inches(distance)} away, and it reaches {inches(charger.reach)}."
        if reason := game.refusal(MayBeCharged(target)):
            return reason
        if not is_within(SENSED, unit, target) and view_of(game, unit, target) is View.BLOCKED:
            return f"It cannot see {target.name}."
        if charger.way_into_contact(target) is None:
            return f"There is no way to reach {target.name} within {inches(charger.reach)}."
        return None

    ring = Ring(charger.start, charger.reach + disc_of(unit).radius, "accent")
    return Target(
        [enemy.id for enemy in nearest_first(unit, game.enemies(unit))],
        refuse,
        lambda target_id: _preview(charger, game.unit(target_id)),
        lambda: (ring,),
    )


def _preview(charger: Charger, target: Unit) -> Preview:
    game, unit = charger.game, charger.unit
    if (way := charger.way_into_contact(target)) is None:
        return Preview("Out of reach", tone="illegal")
    notes = [f"Charge {inches(charger.going.cost(way))}"]
    odds: Forecast | None = Forecast.of(charge_odds, unit.id, way[-1], target.id, target.centre)
    if charger.falls_short(way):
        notes.append("will fall short")
        way, odds = _failed(charger, way), None
    elif (interception := interception_of(game, unit, target, way)) is not None:
        notes.append(f"{interception.by.name} will intercept")
        way = interception.way
        odds = Forecast.of(charge_odds, unit.id, way[-1], interception.by.id, interception.at)
    chance = Fraction(1)
    if view_of(game, unit, target) is View.BLOCKED:
        notes.append("unseen: needs an Initiative test")
        chance *= chance_to_pass(most_to_pass(unit.troop.profile.initiative), D6)
    if fears(game, unit, target):
        notes.append("needs a Fear test")
        chance *= chance_to_pass(leadership_of(game, unit))
    if odds is not None and chance < 1:
        notes.append(percent(chance))
    preview = Preview(" · ".join(notes), (Line(way, "accent", dashed=True),), "accent", odds=odds)
    return forewarned(game, [charger.along(way)], preview)


def _failed(charger: Charger, way: Way) -> Way:
    """Ruling: nobody intercepts a charge that falls short."""
    walked = charger.going.cut(way, charger.pace)
    return charger.short_of_crowds(walked, charger.game.units()) or (charger.start, charger.start)


@charges.orders(CHARGES)
def charge_orders(game: Game, unit: Unit) -> Iterator[Order]:
    charger = Charger(game, unit)
    targets, refusal = _charge_targets(charger), game.refusal(MayCharge(unit))
    reach = charger.reach + LEEWAY
    near = takewhile(lambda enemy: gap(unit, game.unit(enemy)) <= reach, targets.candidates)
    if refusal is None and all(map(targets.check, near)):
        refusal = f"There is no enemy within {inches(charger.reach)} that it can charge."
    yield Order("charge", "Charge", targets, unit.id, refusal, "Click an enemy.", step=charge)


@charges.during(CHARGES)
async def declare_charges(game: Game) -> None:
    side = game.state.side
    menus = menus_for(game, CHARGES, game.units(side))
    if await give_order(
        game,
        side,
        "Declare charges.",
        [Offer("done", "No more charges"), menus],
        rule="skirmish.charge",
        hint="Click a model, then the enemy that it charges.",
        progress=lambda: f"{counted(able_units(menus.open()), 'model')} can charge",
    ):
        game.then(declare_charges)


def _senses(game: Game, unit: Unit, target: Unit) -> bool:
    (passed,) = characteristic_tests(game, 1, unit.troop.profile.initiative, "Initiative")
    text = f"{unit.name} {'senses' if passed else 'cannot find'} the unseen {target.name}"
    game.record("skirmish.charge", text, about=unit)
    return passed


@charges.step
async def charge(game: Game, unit_id: UnitId, target_id: UnitId) -> None:
    unit, target = game.unit(unit_id), game.unit(target_id)
    charger = Charger(game, unit)
    way, unseen = charger.way_into_contact(target), view_of(game, unit, target) is View.BLOCKED
    if way is None or (unseen and not _senses(game, unit, target)):
        game.mark(unit_id, LostTheScent())
        return
    if not dares_to_charge(game, unit, target):
        return
    spend(game, game.mark(unit_id, Charged()), charger.going.cost(way), runs=False)
    if charger.falls_short(way):
        text = f"{unit.name} charges {target.name}, but falls short in difficult ground"
        journey = Journey(unit_id, _failed(charger, way))
        set_out(game, [journey], "charge", "skirmish.failed-charge", text)
        return
    interception = interception_of(game, unit, target, way)
    journey = Journey(unit_id, way if interception is None else interception.way)
    set_out(game, [journey], "charge", "skirmish.charge", f"{unit.name} charges {target.name}")
    if interception is None:
        game.then(arrive, unit_id, target_id)
    else:
        game.then(intercept, unit_id, interception.by.id, interception.at)


@charges.step
async def intercept(game: Game, unit_id: UnitId, enemy_id: UnitId, spot: Point) -> None:
    unit, enemy = game.unit(unit_id), game.unit(enemy_id)
    game.change(enemy_id, pose=pose_at(enemy, spot))
    text = f"{enemy.name} steps into the path of {unit.name}"
    game.record("skirmish.intercept", text, ModelsMoved((enemy_id,), "walk"), about=enemy)
    game.then(arrive, unit_id, enemy_id)


@charges.step
async def arrive(game: Game, unit_id: UnitId, target_id: UnitId) -> None:
    unit, target = game.unit(unit_id), game.unit(target_id)
    for one, other in ((unit, target), (target, unit)):
        game.change(one.id, pose=pose_at(one, one.centre, one.centre.bearing(other.centre)))
    game.announce(ChargeArrived(unit_id, target_id))
