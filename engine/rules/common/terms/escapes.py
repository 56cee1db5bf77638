"""Leaving the table through an objective's zone."""

import re

from engine.core.game import Game
from engine.core.modules import Module, Permission
from engine.core.orders import counted
from engine.core.records import Event
from engine.core.terms import Objective
from engine.core.units import Unit, UnitId, Whereabouts
from engine.rules.common.terms.score import Gain, bank, objectives_of, units_in, value_of

escapes = Module("terms_escapes")


class MayEscape(Permission):
    """Whether a unit leaves the table by an objective's zone, once it is there."""

    objective: str


class Escaped(Event, of=escapes):
    unit: UnitId
    objective: str


def prize_for(game: Game, objective: Objective, unit: Unit) -> int:
    return objective.points or round(value_of(game, unit.models))


@escapes.step
async def let_them_leave(game: Game) -> None:
    side = game.state.side
    for key, objective in objectives_of(game, "escape").items():
        for unit in units_in(game, game.table.zone(objective.zone)):
            if unit.side == side and objective.is_for(side) and game.allows(MayEscape(unit, key)):
                _leave(game, unit, key, objective)


def _leave(game: Game, unit: Unit, key: str, objective: Objective) -> None:
    """It keeps its models, which marks them as no casualties."""
    points = prize_for(game, objective, unit)
    bank(game, Gain(unit.side, key, points, value_of(game, unit.models)))
    for home in dict.fromkeys((unit.id, *(model.home for model in unit.models))):
        game.change(home, whereabouts=Whereabouts.GONE)
    way = re.sub("^The ", "the ", objective.title)
    text = f"{unit.does('get')} away by {way}: {counted(points, 'point')}"
    game.record("terms.escape", text, Escaped(unit.id, key), about=unit)
