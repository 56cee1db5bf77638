"""Tidying up after the umpire: what follows when a model leaves the table or falls."""

from engine.core.game import Game
from engine.core.modules import Module
from engine.core.umpire.edit import Overruled
from engine.core.units import Whereabouts
from engine.rules.skirmish.status import Felled, Fleeing, Removed, has_fallen

umpiring = Module("umpiring")


@umpiring.on(Overruled)
async def tidy_up(game: Game, news: Overruled) -> None:
    for unit in map(game.any_unit, news.units):
        if unit.id in news.removed and unit.whereabouts is Whereabouts.GONE:
            game.announce(Removed(unit.id))
        elif unit.is_on_table and has_fallen(unit):
            game.unmark(unit.id, Fleeing)
            game.announce(Felled(unit.id))
