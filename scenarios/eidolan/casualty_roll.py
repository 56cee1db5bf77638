"""One soldier's roll at the end of a round, and all that modifies it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.api import Game, Model
from engine.api.squads import (
    INDEPENDENT,
    INSTANT_DEATH,
    NURGLE,
    OFFICER,
    PERILS,
    Injury,
    injuries_of,
)

from .books import Ward, this_round

Fate = Literal["fell", "rested", "walked", "walked and fell"]
BY_FATE = {
    "rested": ("a round in hospital", 1),
    "walked": ("walking wounded", -1),
    "walked and fell": ("fell as walking wounded", -2),
}
BY_KIND = {"Ogryn": 1, "Ratling": -1}
BY_INJURY = {
    PERILS: ("Perils", -1),
    NURGLE: ("Nurgle", -1),
    "Flame": ("flame", -1),
    INSTANT_DEATH: ("Instant Death", -3),
}
DIES_ON, RETURNS_ON = 2, 5


class Modifier(NamedTuple):
    reason: str
    amount: int

    def __str__(self) -> str:
        return f"{self.amount:+} {self.reason}".replace("-", "−", 1 if self.amount < 0 else 0)


def recent(game: Game, model: Model) -> list[Injury]:
    return [injury for injury in injuries_of(model) if injury.turn > this_round(game).starts[-1]]


def modifiers(game: Game, model: Model, fate: Fate) -> Iterator[Modifier]:
    if game.has_rule(model, OFFICER) or game.has_rule(model, INDEPENDENT):
        yield Modifier("officer" if game.has_rule(model, OFFICER) else "character", 1)
    yield from (Modifier(kind, n) for kind, n in BY_KIND.items() if game.has_rule(model, kind))
    if fate in BY_FATE:
        yield Modifier(*BY_FATE[fate])
    suffered = [kind for injury in recent(game, model) for kind in injury.kinds]
    yield from (Modifier(*modifier) for kind, modifier in BY_INJURY.items() if kind in suffered)


def ward_for(total: int) -> Ward:
    return "dead" if total <= DIES_ON else "fit" if total >= RETURNS_ON else "hospital"
