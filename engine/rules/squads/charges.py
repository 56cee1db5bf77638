"""Declaring a charge, Overwatch, and the rush into contact."""

from collections.abc import Iterator, Sequence
from math import ceil

from engine.core.asks import Preview, Target
from engine.core.decisions import Offer
from engine.core.dice import TWO_D6
from engine.core.game import Game
from engine.core.marks import Line, Mark, Ring, inches
from engine.core.modules import Module, Order, Permission
from engine.core.orders import able_units, counted, give_order, orders_for
from engine.core.records import Event, Lasts, Status
from engine.core.units import Unit, UnitId
from engine.rules.squads.casualties import destroy
from engine.rules.squads.closing import Closing
from engine.rules.squads.contact import is_locked, is_within, nearest_first, touching
from engine.rules.squads.footwork import Plan, carry_out
from engine.rules.squads.gaits import at_risk, is_slowed, on_foot, risk_terrain
from engine.rules.squads.ground import ground_of, lies_on
from engine.rules.squads.guns import Fusillade
from engine.rules.squads.keywords import walked_to_charge
from engine.rules.squads.morale import regroups
from engine.rules.squads.movement import wants_to_close
from engine.rules.squads.phases import ASSAULT
from engine.rules.squads.queries import MayCharge
from engine.rules.squads.shooting import CHARGE_RANGE
from engine.rules.squads.sight import sees
from engine.rules.squads.status import Charged, FallingBack, Fired, Swooping, TriedCharge
from engine.rules.squads.traits import FLEET, SLOW, THROUGH_COVER, all_have, fights, has
from engine.rules.squads.volleys import Volley
from engine.table.geometry import TOUCH

charges = Module("charges")

DEFENSIVE_GRENADES = charges.enforces("Defensive Grenades")
DISORDERS = charges.enforces("Slime Trail")
TERRAIN_PENALTY = 2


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


def _is_rough(game: Game, plan: Plan, target: Unit) -> bool:
    """Whether the charge crosses difficult terrain, or is against men at a defence line."""
    manned = lies_on(
        ground_of(game).defence_lines, target.crowd.centres, target.crowd.radii + TOUCH
    )
    reached = touching(game, plan.after, target).any(axis=0)
    return is_slowed(game, plan) or bool((manned & reached).any())


def _lead(game: Game, unit: Unit, targets: Sequence[Unit]) -> tuple[float, int] | None:
    """The distance that the nearest model must go, and what terrain takes from the roll."""
    closing = Closing(game, unit, targets)
    if (first := closing.shortest(TWO_D6.most)) is None:
        return None
    model, spot, distance = first
    plan = closing.feet.plan({model.id: spot}, {model.id: distance})
    is_hindered = on_foot(game, unit).footing == "slowed" and not has(game, unit, THROUGH_COVER)
    return distance, TERRAIN_PENALTY * (is_hindered and _is_rough(game, plan, targets[0]))


def charge_targets(game: Game, unit: Unit, declared: Sequence[UnitId] = ()) -> Target:
    fired = unit.status(Fired)

    def refuse(target_id: UnitId) -> str | None:
        target = game.unit(target_id)
        if not is_within(unit, CHARGE_RANGE, target):
            return f"It is more than {inches(CHARGE_RANGE)} away."
        if target.has(Swooping):
            return "It is swooping."
        if not declared and fired is not None and fired.target not in (None, target_id):
            return "A unit that fired may charge only what it shot at."
        return None if sees(game, unit, target).any() else "It is out of sight."

    def describe(target_id: UnitId) -> Preview:
        target = game.unit(target_id)
        line = (Line((unit.centre, target.centre), "accent", dashed=True),)
        if (lead := _lead(game, unit, [target])) is None:
            return Preview("There is no way through to it", line, "illegal")
        needed = max(2, ceil(lead[0] - TOUCH) + lead[1])
        terrain = ", through difficult terrain" * bool(lead[1])
        return Preview(f"Needs {needed} on 2D6{terrain}: {float(TWO_D6.chance(needed)):.0%}", line)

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
    if refusal is None and len(unit.models) > 1 and len(ask.legal) > 1:
        hint = "Click the first target, then the others. It gains no attack for charging."
        label = "Charge several"
        yield Order("charge-several", label, ask, unit.id, None, hint, 0.3, step=declare_several)


@charges.during(ASSAULT)
async def declare_charges(game: Game) -> None:
    side = game.state.side
    orders = orders_for(game, ASSAULT, game.units(side))
    offers = [Offer("done", "On to the fights"), *orders]
    eager = [o for o in orders if o.key == "charge" and not o.refusal and o.weight > 1]
    if eager:
        hint = "Each unit with no long-ranged gun charges the nearest enemy that it can."
        everyone = Order("charge-all", "Charge with all", hint=hint, step=charge_with_all)
        offers.insert(0 if all(map(wants_to_close, game.units(side))) else 1, everyone)
    if await give_order(
        game,
        side,
        "Declare your charges.",
        offers,
        rule="squads.declare-charge",
        hint="Click a unit, then the enemy that it charges.",
        progress=f"{counted(able_units(orders), 'unit')} can charge",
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
    names = " and ".join(game.unit(target).name for target in targets)
    game.record("squads.declare-charge", f"{unit.does('charge')} {names}", about=unit)
    for target in targets:
        game.then(overwatch, target, unit.id)
    game.then(rush_in, unit.id, targets)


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


def _roll_charge(game: Game, unit: Unit, needed: float) -> int:
    """Ruling: rerolls are taken only if the charge would fail. Fleet keeps a die of 4 or more."""
    faces = game.roll_faces(TWO_D6, "charge")
    if sum(faces) + TOUCH >= needed:
        return sum(faces)
    if all_have(game, unit, FLEET):
        kept = [face for face in sorted(faces)[1:] if face >= 4 and face + 6 + TOUCH >= needed]
        return sum((*kept, *game.throw(2 - len(kept), "Fleet")))
    return game.roll(TWO_D6, "reroll") if walked_to_charge(game, unit) else sum(faces)


@charges.step
async def rush_in(game: Game, unit_id: UnitId, target_ids: tuple[UnitId, ...]) -> None:
    unit = game.unit(unit_id)
    targets = [game.unit(target_ids[0]), *map(game.any_unit, target_ids[1:])]
    targets = [target for target in targets if target.is_on_table]
    if (lead := _lead(game, unit, targets)) is None:
        game.record("squads.charge", unit.does("find no way through"), about=unit)
        return
    distance, penalty = lead
    reach = _roll_charge(game, unit, distance + penalty) - penalty
    detail = f"{inches(distance)} to go, {inches(reach)} rolled" + ", −2 for terrain" * bool(
        penalty
    )
    if (plan := Closing(game, unit, targets).charge(reach + TOUCH)) is None:
        game.record("squads.charge", unit.does("fall short"), about=unit, detail=detail)
        return
    reached = [target for target in targets if touching(game, plan.after, target).any()]
    charged = Charged(
        tuple(target.id for target in reached),
        is_disordered=len(reached) > 1 or any(has(game, t, DISORDERS) for t in reached),
        is_slowed=_is_rough(game, plan, targets[0]) and on_foot(game, unit).footing != "free",
        is_blunted=has(game, targets[0], DEFENSIVE_GRENADES) and not is_locked(game, targets[0]),
    )
    carry_out(game, plan)
    unit = game.mark(unit_id, charged)
    names = " and ".join(target.name for target in reached)
    game.record("squads.charge", f"{unit.does('reach')} {names}", about=unit, detail=detail)
    game.announce(plan.event("charge"))
    game.announce(ChargedHome(unit_id, charged.targets))
    risk_terrain(game, unit, at_risk(game, plan, on_foot(game, unit).footing))
    for target in reached:
        # Ruling: a unit that is caught while falling back must regroup at once, or perish.
        if target.has(FallingBack) and not regroups(game, target):
            destroy(game, target, "squads.regroup", target.does("are run down"), "run down")
