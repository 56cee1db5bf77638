"""What keeps the garrison from running."""

from dataclasses import replace

from engine.api import Card, Game, Module
from engine.api.squads import NO_FEAR, Advanced, Grants, Refuge

from .books import garrison, nexus_of

last_stand = Module("last_stand")


@last_stand.adjusts(Grants)
def no_fear(game: Game, query: Grants) -> Grants:
    is_ours = query.unit.side == garrison(game)
    return replace(query, rules=(*query.rules, NO_FEAR)) if is_ours else query


@last_stand.adjusts(Refuge)
def back_to_the_nexus(game: Game, refuge: Refuge) -> Refuge:
    is_ours = refuge.unit.side == garrison(game)
    return replace(refuge, goal=nexus_of(game), leaves_table=False) if is_ours else refuge


@last_stand.on(Advanced, when=lambda game, event: event.gait == "fall back")
async def tell_of_retreat(game: Game, event: Advanced) -> None:
    if (unit := game.unit(event.unit)).side == garrison(game):
        game.record("eidolan.no-fear", unit.does("make for the nexus"), about=unit)


@last_stand.adjusts(Card)
def show_no_fear(game: Game, card: Card) -> Card:
    return replace(card, tags=(*card.tags, NO_FEAR)) if card.unit.side == garrison(game) else card
