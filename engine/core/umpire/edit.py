"""What every edit has in common, and how the rules hear of one."""

from abc import ABC, abstractmethod
from typing import ClassVar

from engine.core.game import Game
from engine.core.records import Event
from engine.core.state import State
from engine.core.turns import turns
from engine.core.units import Model, ModelId, Unit, UnitId, Whereabouts
from engine.errors import IllegalAnswer
from engine.table.data import Data
from engine.table.geometry import Point


class Edit(Data, ABC):
    """One thing that an umpire does. It is data, so that it can be saved, redone and replayed."""

    touches_play: ClassVar[bool] = True
    """Whether it changes anything that a rule can read, other than the dice."""

    @abstractmethod
    def carry_out(self, game: Game) -> None:
        """Change the game and log it, or raise `IllegalAnswer`."""


class Overruled(Event, of=turns):
    """The umpire has changed the table. React to it to tidy up what your module keeps.

    A reaction runs at once, as part of the edit, and any question in it takes its default.
    """

    units: tuple[UnitId, ...]
    """All that changed in any way."""
    moved: tuple[UnitId, ...]
    """Those of them that now stand somewhere else, or have come onto the table."""
    removed: tuple[UnitId, ...]
    """Those of them that have left the table, for the reserve or for good."""


def news_of(before: State, after: State) -> Overruled:
    changed = [unit for unit in after.units.values() if unit != before.units.get(unit.id)]
    stood = {unit.id: unit for unit in before.units.values() if unit.is_on_table}

    def has_moved(unit: Unit) -> bool:
        if (old := stood.get(unit.id)) is None:
            return True
        if not unit.is_loose:
            return old.placement != unit.placement
        return any((was := old.model(m.id)) is not None and was.at != m.at for m in unit.models)

    away = Whereabouts.RESERVE, Whereabouts.GONE
    return Overruled(
        tuple(unit.id for unit in changed),
        tuple(unit.id for unit in changed if unit.is_on_table and has_moved(unit)),
        tuple(unit.id for unit in changed if unit.whereabouts in away and unit.id in stood),
    )


def known_unit(game: Game, unit_id: UnitId) -> Unit:
    if unit_id not in game.state.units:
        raise IllegalAnswer(f"There is no unit called '{unit_id}'.")
    return game.any_unit(unit_id)


def unit_in_play(game: Game, unit_id: UnitId) -> Unit:
    """One that has models of its own: on the table or in reserve."""
    unit = known_unit(game, unit_id)
    if unit.whereabouts is Whereabouts.GONE or not unit.models:
        raise IllegalAnswer(f"Put {unit.name} on the table first.")
    return unit


def known_model(unit: Unit, model_id: ModelId) -> Model:
    if (model := unit.model(model_id)) is None:
        raise IllegalAnswer(f"That model is not with {unit.name}.")
    return model


def on_the_table(game: Game, point: Point) -> Point:
    if not game.table.shape.holds(point):
        raise IllegalAnswer("That is off the table.")
    return point
