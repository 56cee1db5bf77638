"""Those who need no raft: Daemons and Spawn on the river bed, and flyers above it."""

from dataclasses import replace

from engine.api import Appearance, Card, Game, Module, Permission, Terrain, Unit, UnitId
from engine.api.regiments import (
    START,
    Concealment,
    Cover,
    Engaged,
    MayBeCharged,
    MayBeSeen,
    MayCharge,
    MayMarch,
    MaySee,
    Obstacles,
    UnitMoved,
    dangerous_terrain_test,
)

from .river import Crossing, Passage, attacker, crossing_of, explain_once, is_afloat, is_over_water

river_bed = Module("river_bed")

WATERS_EDGE = 1.0
"""Ruling: within 1" of the shore is the water's edge; a unit partly on land is in plain view."""


@river_bed.adjusts(Passage)
def no_need_of_a_raft(game: Game, passage: Passage) -> Passage:
    unit = passage.unit
    if game.has_rule(unit, "Fly"):
        return Passage(unit, Crossing.FLY)
    if game.has_rule(unit, "Daemonic") or "Spawn" in unit.troop.name:
        return Passage(unit, Crossing.BED)
    return passage


def is_on_the_bed(game: Game, unit: Unit) -> bool:
    walks = unit.side == attacker(game) and crossing_of(game, unit) is Crossing.BED
    return walks and is_over_water(game, unit)


def is_submerged(game: Game, unit: Unit) -> bool:
    return (
        is_on_the_bed(game, unit)
        and not unit.has(Engaged)
        and not unit.outline.overlaps(game.table.land)
    )


def _is_hidden(game: Game, unit: Unit) -> bool:
    return is_submerged(game, unit) and game.option("submerged", "hidden") == "hidden"


@river_bed.adjusts(Obstacles)
def under_and_over(game: Game, way: Obstacles) -> Obstacles:
    """Ruling: those on the bed may walk under craft, but not stop under them."""
    unit = way.unit
    if crossing_of(game, unit) is Crossing.FLY:
        on_foot = way.purpose == "pursue" and not is_over_water(game, unit)
        return way if on_foot else way.without(Terrain.WATER)
    if not is_on_the_bed(game, unit):
        return way
    way = way.without(Terrain.WATER)
    overhead = [other.id for other in game.units() if is_afloat(other) and way.purpose == "move"]
    return replace(way, on_the_way=way.without(*overhead).on_the_way)


@river_bed.each(START, of=is_on_the_bed)
async def treacherous_footing(game: Game, unit_id: UnitId) -> None:
    """Ruling: the test is taken as the turn starts, by each model that is then in the river."""
    unit = game.unit(unit_id)
    wet = [stand.model for stand in unit.stands if stand.base.overlaps(game.table.water)]
    dangerous_terrain_test(
        game, unit, wet, "jengen.river-bed", f"{unit.does('tread')} the river bed"
    )


@river_bed.forbids(MayMarch)
def marching_on_the_bed(game: Game, query: Permission) -> str | None:
    barred = not game.option("bed_march", True) and is_on_the_bed(game, query.unit)
    return "Nobody marches on the river bed." if barred else None


@river_bed.forbids(MayBeSeen)
def unseen(game: Game, query: Permission) -> str | None:
    return f"{query.unit.does('are')} hidden under water." if _is_hidden(game, query.unit) else None


@river_bed.forbids(MaySee)
def unseeing(game: Game, query: MaySee) -> str | None:
    return (
        "It sees nothing under water."
        if not query.to_charge and _is_hidden(game, query.unit)
        else None
    )


@river_bed.adjusts(Cover)
def murky_water(game: Game, query: Cover) -> Cover:
    return (
        replace(query, cover=max(query.cover, Concealment.SOFT))
        if is_submerged(game, query.unit)
        else query
    )


@river_bed.forbids(MayCharge)
def only_from_the_edge(game: Game, query: Permission) -> str | None:
    unit = query.unit
    too_deep = is_submerged(game, unit) and not unit.outline.is_within(WATERS_EDGE, game.table.land)
    return "It can charge only from the water's edge." if too_deep else None


@river_bed.forbids(MayBeCharged)
def beyond_reach(game: Game, query: Permission) -> str | None:
    return f"{query.unit.does('are')} under water." if is_submerged(game, query.unit) else None


@river_bed.on(UnitMoved, when=lambda _, move: move.gait in ("move", "march"))
async def note_a_flyer(game: Game, move: UnitMoved) -> None:
    unit = game.unit(move.unit)
    if crossing_of(game, unit) is Crossing.FLY and is_over_water(game, unit):
        explain_once(
            game,
            "jengen.flyers",
            f"{unit.name} may stay over the river for any number of turns",
            unit,
        )


@river_bed.adjusts(Appearance)
def dim_shapes(game: Game, look: Appearance) -> Appearance:
    return replace(look, veiled=True) if is_submerged(game, look.unit) else look


@river_bed.adjusts(Card)
def say_so_on_the_card(game: Game, card: Card) -> Card:
    on_the_bed = card.unit.is_on_table and is_on_the_bed(game, card.unit)
    return replace(card, states=(*card.states, "On the river bed")) if on_the_bed else card
