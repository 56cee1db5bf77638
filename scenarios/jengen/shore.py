"""Coming ashore, charging from a raft, and fighting at the water's edge."""

from dataclasses import replace
from functools import lru_cache

from engine.api import (
    Barrier,
    Event,
    Game,
    Module,
    Offer,
    Permission,
    Shape,
    Terrain,
    Unit,
    UnitId,
)
from engine.api.regiments import (
    ChargeRange,
    Engaged,
    Flight,
    MayBeCharged,
    MayCharge,
    MayPursue,
    Obstacles,
    UnitMoved,
    charge_chance,
    charge_targets,
    declare_charge,
    destroy,
    roll_charge,
)

from .banks import bound
from .landing import (
    landing_place,
    step_ashore,
)
from .rafts import RAFT
from .river import (
    Beached,
    OnRaft,
    Wading,
    is_afloat,
    is_craft,
    is_over_water,
)

shore = Module("shore")

FOOTHOLD = 0.05
"""How much of the shore next to a craft counts as its landing point."""
FAIR_CHANCE = 0.4
"""A landing charge that is less likely than this is not the default."""


class ChargedFromTheRiver(Event, of=shore):
    pass


def is_at_the_shore(game: Game, unit: Unit) -> bool:
    return unit.hull.touches(bound(game).shore)


def note_beaching(game: Game, unit: Unit) -> bool:
    """Mark whether a craft is at the shoreline."""
    if reached := is_at_the_shore(game, unit):
        game.mark(unit.id, Beached())
    else:
        game.unmark(unit.id, Beached)
    return reached


def best_charge(game: Game, unit: Unit) -> Unit | None:
    """The enemy that a craft at the shore is likeliest to reach."""
    if not game.allows(MayCharge(unit)):
        return None
    enemies = map(game.unit, charge_targets(game, unit).legal)
    return max(enemies, key=lambda enemy: charge_chance(game, unit, enemy), default=None)


@shore.step
async def come_ashore(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if not unit.has(Beached):
        return
    stay = "Stay aboard" if unit.has(OnRaft) else "Stay in the river"
    offers = [Offer("land", "Form up ashore" if landing_place(game, unit) else stay)]
    hint = "Click an enemy to charge it on the dice alone, without Movement."
    label = ""
    if (target := best_charge(game, unit)) is not None:
        targets, chance = charge_targets(game, unit), charge_chance(game, unit, target)
        others = (other for other in targets.candidates if other != target.id)
        charge = Offer(
            "charge", "Charge", replace(targets, candidates=(target.id, *others)), unit_id
        )
        if chance >= FAIR_CHANCE:
            offers, label = [charge, *offers], f"Charge {target.name}: {chance:.0%}"
        else:
            offers.append(charge)
            hint = (
                f"Click an enemy to charge it. The best chance is {chance:.0%}, at {target.name}."
            )
    answer = await game.choose(
        unit_id,
        f"{unit.does('are')} at the shore.",
        offers,
        rule="jengen.landing-charge",
        hint=hint,
        default_label=label,
        repeats=True,
    )
    if isinstance(answer.value, str):
        text = f"{unit.does('charge')} straight from the river"
        game.record("jengen.landing-charge", text, ChargedFromTheRiver(), about=unit)
        game.then(declare_charge, unit_id, answer.value)
        game.then(roll_charge, unit_id)
    game.then(form_up, unit_id)


@shore.step
async def form_up(game: Game, unit_id: UnitId) -> None:
    """Ruling: a unit that charges home leaves its raft, whether or not there is room on land."""
    for charger in game.units():  # If the charge killed the troops, it is now a character's unit.
        if charger.has(OnRaft) and charger.platform is None:
            game.unmark(charger.id, OnRaft)
            game.mark(charger.id, Wading())
    unit = game.unit(unit_id)
    if unit.has(Engaged) and is_over_water(game, unit):
        text = f"With no room on land, {unit.does('fight')} from the shallows"
        game.record("jengen.held-shore", text, about=unit)
    elif unit.has(Engaged):
        step_ashore(game, unit, unit.placement)
    elif (place := landing_place(game, unit)) is not None:
        step_ashore(game, unit, place)
        game.record("jengen.landing-charge", f"{unit.does('form up')} on the shore", about=unit)
    else:
        game.record("jengen.held-shore", f"{unit.does('find')} no room to land", about=unit)


@lru_cache(maxsize=64)
def _landing_point(hull: Shape, land: Shape) -> Shape:
    return hull.grown(FOOTHOLD).shared(land)


@shore.adjusts(ChargeRange)
def from_the_landing_point(game: Game, charge: ChargeRange) -> ChargeRange:
    unit = charge.unit
    if not unit.has(Beached):
        return charge
    landing_point = _landing_point(unit.hull, game.table.land)
    if landing_point.is_empty:  # A fight has drawn it off the shore, and it has yet to roll.
        return replace(charge, movement=0)
    gap = charge.gap - unit.gap(charge.target) + landing_point.gap(charge.target.outline) + FOOTHOLD
    return replace(charge, gap=max(gap, 0), movement=0)


def _lies_alongside(game: Game, unit: Unit) -> bool:
    """At the shore, or against a bank where it does not land."""
    if unit.has(Beached):
        return True
    return is_craft(unit) and unit.hull.touches(game.table.land) and not is_at_the_shore(game, unit)


@shore.adjusts(Obstacles)
def fighting_at_the_waters_edge(game: Game, way: Obstacles) -> Obstacles:
    """Ruling: troops who charge a raft at the shore may step on to its edge to reach it."""
    if way.purpose == "flee" or (way.purpose == "charge" and is_craft(way.unit)):
        return way.without(Terrain.WATER)
    if way.target is not None and way.target.has(OnRaft) and _lies_alongside(game, way.target):
        deeper = Barrier(game.table.water.grown(-RAFT.margin - FOOTHOLD), "deep water")
        way = way.without(Terrain.WATER)
        return replace(
            way, on_the_way=(*way.on_the_way, deeper), at_the_end=(*way.at_the_end, deeper)
        )
    return way


@shore.forbids(MayBeCharged)
def out_of_reach(game: Game, query: Permission) -> str | None:
    unit = query.unit
    is_out = is_afloat(unit) and not _lies_alongside(game, unit)
    return f"{unit.does('are')} out on the river." if is_out else None


@shore.forbids(MayPursue)
def land_first(game: Game, query: Permission) -> str | None:
    """Ruling: a unit that wins a fight from its craft does not pursue. It lands next turn."""
    return "It must land first." if is_afloat(query.unit) else None


@shore.adjusts(Flight)
def no_retreat(game: Game, flight: Flight) -> Flight:
    broken_afloat = flight.cause == "break" and is_craft(flight.unit)
    return replace(flight, instead=driven_into_the_river) if broken_afloat else flight


@shore.step
async def driven_into_the_river(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    destroy(game, unit, "jengen.held-shore", f"{unit.does('are')} driven into the river")


@shore.on(UnitMoved, when=lambda _, move: move.gait == "flight")
async def flee_into_the_river(game: Game, move: UnitMoved) -> None:
    """Ruling: flyers flee on foot, so one that flees over the river drowns like anyone else."""
    unit = game.unit(move.unit)
    track = Shape.line(unit.placed(move.start).centre, unit.centre)
    if is_over_water(game, unit) or track.overlaps(game.table.water):
        text = f"{unit.does('flee')} into the river and {unit.verb('drown')}"
        destroy(game, unit, "jengen.flee-into-river", text)
