"""Charging, and being intercepted on the way."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from engine.core.asks import Preview, Target
from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.marks import Line, Ring, inches
from engine.core.modules import Module, Order, Permission
from engine.core.orders import able_units, counted, give_order, orders_for
from engine.core.records import Lasts, Status
from engine.core.units import Unit, UnitId
from engine.rules.common.phases import CHARGES
from engine.rules.common.rolls import characteristic_tests
from engine.rules.skirmish.fear import dares_to_charge
from engine.rules.skirmish.forces import fighting_men
from engine.rules.skirmish.ground import (
    LOW_OBSTACLES,
    are_in_contact,
    crowding,
    disc_of,
    gap,
    ground_for,
    is_engaged,
    nearest_first,
    pose_at,
)
from engine.rules.skirmish.plans import LEEWAY, Walker
from engine.rules.skirmish.queries import MayBeCharged, MayCharge, MayMove
from engine.rules.skirmish.sight import View, view_of
from engine.rules.skirmish.status import (
    ChargeArrived,
    Charged,
    Halted,
    Hidden,
    KnockedDown,
    StoodUp,
    is_a_threat,
)
from engine.rules.skirmish.walking import Journey, set_out, spend, triggers_on
from engine.table.geometry import Inches, Point
from engine.table.paths import either_side
from engine.table.shapes import Shape
from engine.table.wayfinding import Disc, Way, length_of, nearest_on, split

charges = Module("charges")

SENSED: Inches = 4
INTERCEPTS: Inches = 2
ROUND_THE_BASE = 15
"""Degrees between the places that are tried for coming into contact."""
REACHES_OVER = (0.0, 0.45, 0.9)
"""Inches short of touching, for a target behind a low obstacle."""
WAYS_TRIED = 3


class LostTheScent(Status, of=charges):
    """It failed to find an unseen enemy, but may still move and shoot."""

    lasts = Lasts.PHASE


class Interception(NamedTuple):
    by: Unit
    at: Point
    way: Way
    """The charger's, now cut short."""


@charges.forbids(MayCharge)
def who_charges(game: Game, query: Permission) -> str | None:
    if query.unit.has(KnockedDown, StoodUp):
        return "It is on the ground, or only just up."
    if query.unit.has(LostTheScent):
        return "It has tried to charge."
    return game.refusal(MayMove(query.unit))


def _way_into_contact(walker: Walker, target: Unit) -> Way | None:
    game, own, (centre, radius) = walker.game, disc_of(walker.unit), disc_of(target)
    approach = walker.way_to(walker.going.nearest(centre), past=target.id)
    bearing = centre.bearing(own.centre if approach is None else approach[-2])
    walls, crowd, tried = game.table.of(*LOW_OBSTACLES), game.units(), 0
    for turn in either_side(180, ROUND_THE_BASE):
        for short in REACHES_OVER if walls else (0.0,):
            spot = centre.towards(bearing + turn, radius + own.radius + short)
            has_room = (
                walker.going.holds(spot)
                and are_in_contact(game, Disc(spot, own.radius), disc_of(target))
                and crowding(game, walker.unit, spot, crowd, apart=0) is None
                and not any(Shape.spot(spot).gap(wall.shape) < own.radius for wall in walls)
            )
            tried += has_room
            if has_room and ((way := walker.way_to(spot)) is not None or tried == WAYS_TRIED):
                return way
    return None


def _interception(walker: Walker, target: Unit, way: Way) -> Interception | None:
    """Ruling: an enemy intercepts only if he is abreast of the route, and can step straight in."""
    game, unit, found = walker.game, walker.unit, []
    risky = [trigger.area for trigger in ground_for(game, unit).triggers]
    for enemy in fighting_men(game, target.side):
        here, radius = disc_of(enemy)
        gone = 0.0
        for start, end in pairwise(way):
            spot = nearest_on(start, end, here)
            along, gone = gone + start.distance(spot), gone + start.distance(end)
            if (
                enemy.id == target.id
                or spot.distance(here) - radius > INTERCEPTS
                or not is_a_threat(enemy)
            ):
                continue
            reach = radius + disc_of(unit).radius
            stop = spot.towards(spot.bearing(start), reach)
            others = [other for other in game.units() if other.id not in (unit.id, enemy.id)]
            if (
                reach <= start.distance(spot)
                and along < length_of(way) - LEEWAY
                and not is_engaged(game, enemy)
                and game.allows(MayMove(enemy))
                and Walker(game, enemy).going.is_clear(here, spot)
                and not any(area.holds(spot) for area in risky)
                and crowding(game, enemy, spot, others) is None
                and crowding(game, unit, stop, others, apart=0) is None
            ):
                found.append(Interception(enemy, spot, split(way, along - reach)[0]))
    return min(found, key=lambda interception: length_of(interception.way), default=None)


def _charge_targets(game: Game, unit: Unit) -> Target:
    """Ruling: a charge may be declared at any enemy who is in reach as the crow flies."""
    walker = Walker(game, unit)
    reach = 2 * walker.pace

    def refuse(target_id: UnitId) -> str | None:
        target = game.unit(target_id)
        if (distance := gap(unit, target)) > reach:
            return f"Too far: {inches(distance)} away, and it reaches {inches(reach)}."
        if reason := game.refusal(MayBeCharged(target)):
            return reason
        if distance > SENSED and view_of(game, unit, target) is View.BLOCKED:
            return f"It cannot see {target.name}."
        return "There is no way in to him." if _way_into_contact(walker, target) is None else None

    def describe(target_id: UnitId) -> Preview:
        target = game.unit(target_id)
        way = _way_into_contact(walker, target) or (walker.start,) * 2
        notes = [f"Charge {inches(walker.going.cost(way))}"]
        if walker.going.cost(way) > reach + LEEWAY:
            notes.append("will fall short")
            way = walker.going.cut(way, walker.pace)
        elif (interception := _interception(walker, target, way)) is not None:
            notes.append(f"{interception.by.name} will intercept")
            way = interception.way
        notes += ["unseen: needs an Initiative test"] * (
            view_of(game, unit, target) is View.BLOCKED
        )
        notes += [trigger.warning for _, trigger in triggers_on(game, unit, way)]
        return Preview(" · ".join(notes), (Line(way, "accent", dashed=True),), "accent")

    ring = Ring(walker.start, reach + disc_of(unit).radius, "accent")
    return Target(
        [enemy.id for enemy in nearest_first(unit, game.enemies(unit))],
        refuse,
        describe,
        lambda: (ring,),
    )


@charges.orders(CHARGES)
def charge_orders(game: Game, unit: Unit) -> Iterator[Order]:
    targets = _charge_targets(game, unit)
    refusal = game.refusal(MayCharge(unit)) or (
        "No enemy can be charged." if targets.best is None else None
    )
    yield Order("charge", "Charge", targets, unit.id, refusal, "Click an enemy.", step=charge)


@charges.during(CHARGES)
async def declare_charges(game: Game) -> None:
    side = game.state.side
    orders = orders_for(game, CHARGES, game.units(side))
    if await give_order(
        game,
        side,
        "Charge, one model at a time.",
        [Offer("done", "No more charges"), *orders],
        rule="skirmish.charge",
        hint="Click a model, then the enemy that it charges.",
        progress=f"{counted(able_units(orders), 'model')} can charge",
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
    walker = Walker(game, unit)
    way = _way_into_contact(walker, target)
    if way is None or (
        view_of(game, unit, target) is View.BLOCKED and not _senses(game, unit, target)
    ):
        game.mark(unit_id, LostTheScent())
        return
    if not dares_to_charge(game, unit, target):
        game.mark(unit_id, Halted("It did not dare to charge.", may_shoot=False))
        return
    game.unmark(unit_id, Hidden)
    spend(game, game.mark(unit_id, Charged()), walker.going.cost(way), runs=False)
    if walker.going.cost(way) > 2 * walker.pace + LEEWAY:
        short = (
            walker.short_of_crowds(walker.going.cut(way, walker.pace), game.units()) or way[:1] * 2
        )
        text = f"{unit.name} falls short of {target.name}"
        set_out(game, [Journey(unit_id, short)], "charge", "skirmish.failed-charge", text)
        return
    interception = _interception(walker, target, way)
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
    game.record(
        "skirmish.intercept", f"{enemy.name} steps into the path of {unit.name}", about=enemy
    )
    game.then(arrive, unit_id, enemy_id)


@charges.step
async def arrive(game: Game, unit_id: UnitId, target_id: UnitId) -> None:
    unit, target = game.unit(unit_id), game.unit(target_id)
    for one, other in ((unit, target), (target, unit)):
        game.change(one.id, pose=pose_at(one, one.centre, one.centre.bearing(other.centre)))
    game.announce(ChargeArrived(unit_id, target_id))
