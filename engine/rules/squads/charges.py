"""Declaring a charge, Overwatch, and the rush into contact."""

from collections.abc import Iterator, Sequence
from functools import cache

from engine.armies.troops import TroopType
from engine.core.asks import Preview, Target
from engine.core.decisions import Offer
from engine.core.dice import TWO_D6
from engine.core.forecasts import Forecast
from engine.core.game import Game
from engine.core.marks import Line, Mark, Ring, inches
from engine.core.modules import Module, Order, Permission
from engine.core.orders import able_units, counted, give_order, menus_for
from engine.core.records import Event, Lasts, Status
from engine.core.units import Unit, UnitId
from engine.rules.common.odds.wording import percent
from engine.rules.squads.assault_odds import charge_odds
from engine.rules.squads.casualties import destroy
from engine.rules.squads.charge_reach import (
    TERRAIN_PENALTY,
    Approach,
    approach_of,
    chance_to_reach,
    roll_charge,
)
from engine.rules.squads.closing import Closing
from engine.rules.squads.contact import (
    in_contact,
    is_locked,
    is_within,
    names_of,
    nearest_first,
    parts_of,
    touching,
)
from engine.rules.squads.footwork import carry_out
from engine.rules.squads.gaits import at_risk, on_foot, risk_terrain
from engine.rules.squads.guns import Fusillade
from engine.rules.squads.morale import regroups
from engine.rules.squads.movement import wants_to_close
from engine.rules.squads.phases import ASSAULT
from engine.rules.squads.queries import MayCharge
from engine.rules.squads.shooting import CHARGE_RANGE
from engine.rules.squads.sight import sees
from engine.rules.squads.status import Charged, FallingBack, Fired, Swooping, TriedCharge
from engine.rules.squads.traits import SLOW, fights, has
from engine.rules.squads.volleys import Volley
from engine.table.geometry import TOUCH

charges = Module("charges")

DEFENSIVE_GRENADES = charges.enforces("Defensive Grenades")
SLIME_TRAIL = charges.enforces("Slime Trail")


class Overwatched(Status, of=charges):
    lasts = Lasts.TURN


class ChargedHome(Event, of=charges):
    unit: UnitId
    targets: tuple[UnitId, ...]


@charges.forbids(MayCharge)
def who_charges(game: Game, query: Permission) -> str | None:
    unit, fired = query.unit, query.unit.status(Fired)
    if unit.has(TriedCharge):
        return "It has tried to charge."
    return "It fired Rapid Fire or Heavy guns." if fired and fired.encumbered else None


def charge_targets(game: Game, unit: Unit, declared: Sequence[UnitId] = ()) -> Target:
    fired = unit.status(Fired)

    @cache
    def approach(target_id: UnitId) -> Approach | None:
        return approach_of(game, unit, [game.unit(target_id)])

    def refuse(target_id: UnitId) -> str | None:
        target = game.unit(target_id)
        if not is_within(unit, CHARGE_RANGE, target):
            return f"It is more than {inches(CHARGE_RANGE)} away."
        if target.has(Swooping):
            return "It is swooping."
        if fired is not None and fired.target not in (None, target_id):
            return "A unit that fired may charge only what it shot at."
        if not sees(game, unit, target).any():
            return "It is out of sight."
        if Closing(game, unit, [target]).has_a_short_way(TWO_D6.most - TERRAIN_PENALTY):
            return None
        return None if approach(target_id) else "No roll could carry the charge that far."

    def describe(target_id: UnitId) -> Preview:
        if (way := approach(target_id)) is None:
            return Preview()
        line = Line((way.lead.model.disc.centre, way.lead.spot), "accent", dashed=True)
        chance = chance_to_reach(game, unit, way.needed)
        notes = ", through difficult terrain" * way.is_rough
        notes += ", with a reroll" * (chance > TWO_D6.chance(way.needed))
        rush = rush_in.call(unit.id, (target_id,))
        odds = None if declared else Forecast.of(charge_odds, unit.id, target_id, way.needed, rush)
        return Preview(f"Needs {way.needed} on 2D6{notes}: {percent(chance)}", (line,), odds=odds)

    def marks() -> tuple[Mark, ...]:
        return (Ring(unit.centre, CHARGE_RANGE, "legal"),)

    enemies = (e.id for e in nearest_first(unit, game.enemies(unit)) if e.id not in declared)
    return Target(list(enemies), refuse, describe, marks)


@charges.orders(ASSAULT)
def charge_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if not fights(game, unit):
        return
    ask, weight = charge_targets(game, unit), 4 if wants_to_close(unit) else 0.5
    refusal = game.refusal(MayCharge(unit)) or (None if ask.best else "No enemy is in reach.")
    yield Order("charge", "Charge", ask, unit.id, refusal, weight=weight, step=declare_charge)
    others = (t for t in ask.candidates if t != ask.best and ask.refuse(t) is None)
    if refusal is None and len(unit.models) > 1 and any(others):
        hint = "Click the first target, then the others. It gains no attack for charging."
        label = "Charge several"
        yield Order("charge-several", label, ask, unit.id, None, hint, 0.3, step=declare_several)


@charges.during(ASSAULT)
async def declare_charges(game: Game) -> None:
    side = game.state.side
    menus = menus_for(game, ASSAULT, game.units(side))
    offers = [Offer("done", "On to the fights")]
    if any(order.key == "charge" for order in menus.open(wants_to_close)):
        hint = "Each unit with no long-ranged gun charges the nearest enemy that it can."
        everyone = Order("charge-all", "Charge with all", hint=hint, step=charge_with_all)
        offers.insert(0 if all(map(wants_to_close, game.units(side))) else 1, everyone)
    if await give_order(
        game,
        side,
        "Declare your charges.",
        [*offers, menus],
        rule="squads.declare-charge",
        hint="Click a unit, then the enemy that it charges.",
        progress=lambda: f"{counted(able_units(menus.open()), 'unit')} can charge",
    ):
        game.then(declare_charges)


@charges.step
async def charge_with_all(game: Game) -> None:
    for unit in filter(wants_to_close, game.units(game.state.side)):
        game.then(charge_nearest, unit.id)


@charges.step
async def charge_nearest(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if fights(game, unit) and game.allows(MayCharge(unit)):
        for target in filter(None, [charge_targets(game, unit).best]):
            game.then(declare_charge, unit_id, target)


@charges.step
async def declare_charge(game: Game, unit_id: UnitId, target: UnitId) -> None:
    _declare(game, game.unit(unit_id), (target,))


@charges.step
async def declare_several(game: Game, unit_id: UnitId, first: UnitId) -> None:
    unit, targets = game.unit(unit_id), [first]
    while (ask := charge_targets(game, unit, targets)).best is not None:
        offers = [Offer("go", "Charge"), Offer("add", "Add a target", ask, unit_id)]
        prompt = f"Click another target for {unit.name}, or charge."
        answer = await game.choose(unit_id, prompt, offers, rule="squads.declare-charge")
        if not isinstance(answer.value, str):
            break
        targets.append(UnitId(answer.value))
    _declare(game, unit, tuple(targets))


def _declare(game: Game, unit: Unit, targets: tuple[UnitId, ...]) -> None:
    game.mark(unit.id, TriedCharge())
    names = names_of(map(game.unit, targets))
    game.record("squads.declare-charge", f"{unit.does('charge')} {names}", about=unit)
    for target in targets:
        game.then(overwatch, target, unit.id)
    # A character charges on by himself if Overwatch kills the squad that he had joined.
    for charger in parts_of(unit):
        game.then(rush_in, charger, targets)


@charges.step
async def overwatch(game: Game, unit_id: UnitId, charger_id: UnitId) -> None:
    """Ruling: a unit fires at the first that charges it, without being asked."""
    unit, charger = game.unit(unit_id), game.unit(charger_id)
    if unit.has(Overwatched) or is_locked(game, unit) or not fights(game, unit):
        return
    if not has(game, unit, SLOW) and (
        firings := Fusillade(game, unit, charger, "overwatch").best()
    ):
        await Volley(game, game.mark(unit_id, Overwatched()), charger, "overwatch").fire(firings)


@charges.step
async def rush_in(game: Game, unit_id: UnitId, target_ids: tuple[UnitId, ...]) -> None:
    unit = game.unit(unit_id)
    targets = [target for target in map(game.any_unit, target_ids) if target.is_on_table]
    if unit.has(Charged) or not targets:
        return
    if (way := approach_of(game, unit, targets)) is None:
        game.record("squads.charge", unit.does("are left too far away to charge"), about=unit)
        return
    rolled = roll_charge(game, unit, way.needed)
    terrain = f", less {way.penalty} for terrain" * bool(way.penalty)
    detail = f"{inches(way.lead.length)} to go, rolled {rolled}{terrain}"
    if rolled < way.needed:
        game.record("squads.charge", unit.does("fall short"), about=unit, detail=detail)
        return
    plan = Closing(game, unit, targets).charge(way.lead, rolled - way.penalty + TOUCH)
    reached = [target for target in targets if touching(game, plan.after, target).any()]
    charged = Charged(
        tuple(target.id for target in reached),
        is_disordered=len(target_ids) > 1 or has(game, targets[0], SLIME_TRAIL),
        is_slowed=way.is_rough and unit.troop.type is not TroopType.WAR_BEAST,
        is_blunted=has(game, targets[0], DEFENSIVE_GRENADES) and not is_locked(game, targets[0]),
    )
    carry_out(game, plan)
    unit = game.mark(unit_id, charged)
    detail += ", disordered" * charged.is_disordered
    text = f"{unit.does('reach')} {names_of(reached)}"
    game.record("squads.charge", text, about=unit, detail=detail)
    game.announce(plan.event("charge"))
    game.announce(ChargedHome(unit_id, charged.targets))
    risk_terrain(game, unit, at_risk(game, plan, on_foot(game, unit).footing))
    for target in (target for target in reached if target.has(FallingBack)):
        game.then(stand_or_perish, target.id)


@charges.step
async def stand_or_perish(game: Game, unit_id: UnitId) -> None:
    """Ruling: a unit that is caught while falling back must regroup at once."""
    unit = game.unit(unit_id)
    if in_contact(game, unit) and not regroups(game, unit):
        destroy(game, unit, "squads.regroup", unit.does("are run down"), "run down")
