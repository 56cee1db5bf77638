"""Holding a building: who may, and what its walls mean for a garrison."""

from dataclasses import replace

from engine.core.cards import Card, Note
from engine.core.game import Game
from engine.core.modules import Module, Permission
from engine.core.orders import counted
from engine.core.units import Unit
from engine.rules.regiments.buildings import (
    LODGERS,
    MayGarrison,
    garrison_of,
    house_name,
    house_of,
    indoors,
)
from engine.rules.regiments.ground import KEEP_APART
from engine.rules.regiments.queries import (
    Concealment,
    Cover,
    FiringRanks,
    MayCharge,
    MayChooseToFlee,
    MayJoin,
    MayMove,
)
from engine.rules.regiments.shooting import has_missiles
from engine.rules.regiments.special.unruly import RANDOM_MOVEMENT
from engine.table.geometry import TOUCH

garrisons = Module("garrisons")

SHOOTERS_A_FLOOR = 5


def _no_lodger(game: Game, unit: Unit) -> str | None:
    """Ruling: troops who move at random never go indoors."""
    fits = all(model.troop.type in LODGERS for model in unit.models)
    if fits and not game.has_rule(unit, RANDOM_MOVEMENT):
        return None
    return "Only infantry and beasts who take orders can hold a building."


@garrisons.forbids(MayJoin)
def who_may_join_a_garrison(game: Game, query: MayJoin) -> str | None:
    return _no_lodger(game, query.unit) if query.host.is_indoors else None


@garrisons.forbids(MayGarrison)
def who_may_garrison(game: Game, query: MayGarrison) -> str | None:
    unit, house = query.unit, query.house
    if reason := _no_lodger(game, unit):
        return reason
    if (holder := garrison_of(game, house)) is not None and holder.id != unit.id:
        return f"{holder.does('hold')} {house_name(house)}."
    walls = indoors(unit, house).outline
    for other in game.units():
        too_near = other.side != unit.side and walls.is_within(KEEP_APART - 2 * TOUCH, other.hull)
        if other.id != unit.id and (too_near or walls.overlaps(other.hull)):
            return f"{other.does('are')} too close to {house_name(house)}."
    return None


@garrisons.forbids(MayMove, MayCharge, MayChooseToFlee)
def held_by_the_walls(game: Game, query: Permission) -> str | None:
    """Ruling: a garrison neither charges nor chooses to flee."""
    return "It is holding a building." if query.unit.is_indoors else None


@garrisons.adjusts(Cover)
def behind_walls(game: Game, query: Cover) -> Cover:
    return replace(query, cover=Concealment.HARD) if query.unit.is_indoors else query


@garrisons.adjusts(FiringRanks)
def at_the_windows(game: Game, firing: FiringRanks) -> FiringRanks:
    if (house := house_of(game, firing.unit)) is None:
        return firing
    return replace(
        firing, ranks=firing.unit.block.ranks, most_models=SHOOTERS_A_FLOOR * house.floors
    )


@garrisons.adjusts(Card)
def describe_the_building(game: Game, card: Card) -> Card:
    if not card.unit.is_on_table or (house := house_of(game, card.unit)) is None:
        return card
    windows = f", so {SHOOTERS_A_FLOOR * house.floors} can shoot" * has_missiles(card.unit)
    note = Note(f"In {house_name(house)}: hard cover, {counted(house.floors, 'floor')}{windows}.")
    return replace(card, states=("Garrison", *card.states), notes=(note, *card.notes))
