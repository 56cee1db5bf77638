"""Tidying up after the umpire, and the states of a squad that wear off."""

from engine.core.game import Game
from engine.core.modules import Module
from engine.core.umpire.edit import Overruled
from engine.core.umpire.states import StateChoice, StateChoices
from engine.rules.squads.clock import end_of_next_turn
from engine.rules.squads.contact import is_locked
from engine.rules.squads.fights import Locked
from engine.rules.squads.status import Charged, Damage, Fired, Moved, Timed
from engine.rules.squads.traits import is_vehicle
from engine.rules.squads.warlords import Warlord

umpiring = Module("umpiring")


@umpiring.adjusts(StateChoices)
def states_of_a_squad(game: Game, query: StateChoices) -> StateChoices:
    """Those that wear off last until the end of the unit's next turn."""
    unit = query.unit
    ends = end_of_next_turn(game, unit.side)
    kinds = (type(choice.status) for choice in query.choices)
    timed = [kind(ends) for kind in kinds if issubclass(kind, Timed) and kind is not Timed]
    damage = StateChoice(Damage(is_immobile=True), ("is_immobile",), is_of_models=True)
    return query.without(Timed, Damage, Warlord).offering(
        *map(StateChoice, timed),
        *([damage] if is_vehicle(unit) else []),
        StateChoice(Moved(tuple(model.id for model in unit.models), 1.0, "walk"), ("inches",)),
        StateChoice(Fired(None), ("encumbered",)),
        StateChoice(Charged(()), ("is_disordered",)),
    )


@umpiring.on(Overruled)
async def tidy_up(game: Game, _: Overruled) -> None:
    """Squads that the umpire has parted do not pile in again."""
    for unit in game.units():
        if unit.has(Locked) and not is_locked(game, unit):
            game.unmark(unit.id, Locked)
