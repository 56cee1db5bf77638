"""Tidying up after the umpire: a bearer who is parted from his load lets go of it."""

from engine.api import Game, Module, Overruled, StateChoices

from .bearers import bearers_of, drop_what_is_too_heavy
from .timber import Bearing, Working, loads

umpiring = Module("load_umpiring")

HANDHOLD = 0.5


@umpiring.adjusts(StateChoices)
def only_an_order_gives_a_load_or_a_job(_: Game, query: StateChoices) -> StateChoices:
    return query.without(Bearing, Working)


@umpiring.on(Overruled)
async def let_go(game: Game, _: Overruled) -> None:
    for load in loads(game):
        for unit in bearers_of(game, load):
            if not unit.outline.is_within(HANDHOLD, load.shape):
                game.unmark(unit.id, Bearing)
    game.then(drop_what_is_too_heavy)
