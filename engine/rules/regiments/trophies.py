"""Deeds that a scenario may give victory points for: flags taken, and upsets in a challenge."""

from typing import Literal, NamedTuple

from engine.armies.lists import BEARERS
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Memory
from engine.core.units import SideId, Unit, UnitId

trophies = Module("trophies")

RULE = "regiments.trophies"


class Trophy(NamedTuple):
    side: SideId
    """That won it."""
    kind: Literal["standard", "battle standard", "challenge"]
    """A flag lost in combat, or a character whom a champion killed in a challenge."""
    unit: UnitId
    """The unit that lost its standard, or the character who fell."""


class Won(Memory, of=trophies):
    trophies: tuple[Trophy, ...] = ()


def trophies_of(game: Game, side: SideId) -> list[Trophy]:
    """All that a side has won so far, in the order that it won them."""
    return [trophy for trophy in (game.recall(Won) or Won()).trophies if trophy.side == side]


def award(game: Game, trophy: Trophy, text: str) -> None:
    game.remember(Won((*(game.recall(Won) or Won()).trophies, trophy)))
    game.record(RULE, text, about=trophy.side)


def flags_among(units: list[Unit]) -> tuple[UnitId, ...]:
    """The units and characters here that carry a flag."""
    return tuple(model.home for unit in units for model in unit.models if model.role in BEARERS)


@trophies.step
async def gather_flags(game: Game, at_stake: tuple[UnitId, ...]) -> None:
    """Ruling: a flag is taken if its bearer falls in a round, or in the rout that ends it."""
    flying = flags_among(game.units())
    for loser in (game.any_unit(home) for home in at_stake if home not in flying):
        side = game.opponent(loser.side)
        trophy = Trophy(side, "battle standard" if loser.is_character else "standard", loser.id)
        award(game, trophy, f"{game.side_name(side)} takes {loser.possessive} {trophy.kind}")
