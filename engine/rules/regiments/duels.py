"""What a challenge makes true of the models in it. `challenges` says how one comes about."""

from typing import NamedTuple

from engine.armies.lists import Role
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Memory, Status
from engine.core.units import Model, ModelId, SideId, Unit

duels = Module("duels")


class Duel(NamedTuple):
    challenger: ModelId
    answerer: ModelId


class Duels(Memory, of=duels):
    """Challenges that go on into the next round."""

    pairs: tuple[Duel, ...] = ()


class Duelling(Status, of=duels):
    """Of a model, and only while blows are being struck."""

    opponent: ModelId


class Skulking(Status, of=duels):
    """Of a character who has been sent to the rear for this phase."""


class Overkill(Memory, of=duels):
    """The wounds beyond the fatal one that each side's duellist has dealt in this round."""

    wounds: tuple[tuple[SideId, int], ...] = ()


def is_duelling(model: Model) -> bool:
    return model.status(Duelling) is not None


def is_skulking(model: Model) -> bool:
    return model.status(Skulking) is not None


def is_out_of_the_press(model: Model) -> bool:
    """He neither strikes nor is struck as the rest of his unit is."""
    return bool(model.statuses) and (is_duelling(model) or is_skulking(model))


def note_overkill(game: Game, side: SideId, victim: Model, excess: int) -> None:
    if excess and is_duelling(victim):
        game.remember(Overkill((*(game.recall(Overkill) or Overkill()).wounds, (side, excess))))


def whereabouts_of(game: Game, model_id: ModelId) -> tuple[Unit, Model]:
    """A model that is on the table, and the unit that holds it."""
    return next((u, model) for u in game.units() if (model := u.model(model_id)) is not None)


def name_of(game: Game, model: Model) -> str:
    """A character's own, or else such as "Swordsmen's champion"."""
    home = game.any_unit(model.home)
    return f"{home.possessive} champion" if model.role is Role.CHAMPION else home.name
