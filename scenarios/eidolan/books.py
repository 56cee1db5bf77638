"""What the scenario remembers: the round, and every soldier of the garrison."""

from dataclasses import dataclass
from typing import Literal

from engine.api import Game, Memory, Model, Module, Point, SideId, TroopType, Unit, Whereabouts
from engine.api.squads import DAEMON, has

books = Module("eidolan")

Ward = Literal["fit", "hospital", "dead"]


@dataclass(frozen=True)
class Soldier:
    model: Model
    """As he was when the last round ended. His `home` is his own squad."""
    ward: Ward = "fit"
    is_unposted: bool = False
    """He has lost his vehicle, and has yet to be given to a squad."""


class Roster(Memory, of=books):
    soldiers: tuple[Soldier, ...]


class Round(Memory, of=books):
    starts: tuple[int, ...]
    """The number of turns played before each round so far."""
    is_last: bool = False
    last_blood: int = 0
    """The turn in which somebody was last hurt."""
    is_over: bool = False

    @property
    def number(self) -> int:
        return len(self.starts)


def this_round(game: Game) -> Round:
    return game.recall(Round) or Round(())


def soldiers(game: Game, *wards: Ward) -> list[Soldier]:
    roster = game.recall(Roster) or Roster(())
    return [soldier for soldier in roster.soldiers if not wards or soldier.ward in wards]


def garrison(game: Game) -> SideId:
    return SideId(game.role("garrison"))


def horde(game: Game) -> SideId:
    return SideId(game.role("horde"))


def nexus_of(game: Game) -> Point:
    return game.table.zone("temple").centre


def is_real(game: Game) -> bool:
    return game.option("table", "virtual") == "real"


def is_machine(model: Model) -> bool:
    return model.troop.type is TroopType.VEHICLE


def in_play(game: Game, side: SideId) -> list[Unit]:
    """At a real table, units never come onto this one."""
    return [*game.units(side), *game.units(side, Whereabouts.RESERVE)]


def defenders(game: Game) -> list[Unit]:
    return [unit for unit in in_play(game, garrison(game)) if not has(game, unit, DAEMON)]
