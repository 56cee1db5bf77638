"""What the scenario remembers: the round, and every soldier of the garrison."""

from dataclasses import dataclass, replace
from typing import Literal

from engine.api import (
    Game,
    Memory,
    Model,
    Module,
    Point,
    SideId,
    TroopType,
    Unit,
    UnitId,
    Whereabouts,
)
from engine.api.squads import DAEMON, Damage, Injuries, unit_has_rule

books = Module("eidolan")

Ward = Literal["fit", "hospital", "dead"]


@dataclass(frozen=True)
class Soldier:
    """A man or a vehicle."""

    model: Model
    """As he was when the round began. His `home` is his own squad."""
    ward: Ward = "fit"
    is_unposted: bool = False
    """He has lost his vehicle, and has yet to be given to a squad."""

    def after_battle(self, fighter: Model) -> "Soldier":
        """Of all that befell his model in a round, only wounds and damage go into the books."""
        model = replace(self.model, wounds_lost=fighter.wounds_lost)
        for status in fighter.statuses:
            if isinstance(status, Injuries | Damage):
                model = model.marked(status)
        return replace(self, model=model)


class Roster(Memory, of=books):
    soldiers: tuple[Soldier, ...]


class Round(Memory, of=books):
    starts: tuple[int, ...]
    """The number of turns played before each round so far."""
    is_last: bool = False
    last_blood: int = 0
    """The turn in which somebody was last hurt."""
    is_over: bool = False
    ending: str = ""
    """Why it is over."""

    @property
    def number(self) -> int:
        return len(self.starts)


def this_round(game: Game) -> Round:
    return game.recall(Round) or Round(())


def is_a_siege(game: Game) -> bool:
    """A scenario that only borrows some of these rules has no rounds."""
    return this_round(game).number > 0


def turn_of_round(game: Game) -> int:
    """0 before its first."""
    return game.state.turn - (this_round(game).starts or (0,))[-1]


def soldiers(game: Game, *wards: Ward) -> list[Soldier]:
    roster = game.recall(Roster) or Roster(())
    return [soldier for soldier in roster.soldiers if not wards or soldier.ward in wards]


def men(game: Game, *wards: Ward) -> list[Soldier]:
    return [soldier for soldier in soldiers(game, *wards) if not is_machine(soldier.model)]


def wounded_squad(game: Game) -> UnitId:
    """The id that this round's walking wounded have, if they turn out."""
    return UnitId(f"{garrison(game)}/wounded_{this_round(game).number}")


def patients(game: Game) -> list[Soldier]:
    """Those in hospital, unless they have turned out and are still fighting."""
    are_out = wounded_squad(game) in game.state.units and not this_round(game).is_over
    return [] if are_out else soldiers(game, "hospital")


def write_down(game: Game, soldier: Soldier) -> None:
    """Change his line in the roster, or add one for him."""
    lines = {other.model.id: other for other in soldiers(game)} | {soldier.model.id: soldier}
    game.remember(Roster(tuple(lines.values())))


def squad_name(game: Game, soldier: Soldier) -> str:
    return "Crew" if soldier.is_unposted else game.any_unit(soldier.model.home).name


def garrison(game: Game) -> SideId:
    return SideId(game.role("garrison"))


def horde(game: Game) -> SideId:
    return SideId(game.role("horde"))


def nexus_of(game: Game) -> Point:
    return game.table.zone(game.setup.scenario.roles.get("nexus", "temple")).centre


def is_real(game: Game) -> bool:
    return game.option("table", "virtual") == "real"


def is_machine(model: Model) -> bool:
    return model.troop.type is TroopType.VEHICLE


def every_unit(game: Game, side: SideId) -> list[Unit]:
    """Even those that are wiped out, or that have joined others."""
    return [unit for unit in game.state.units.values() if unit.side == side]


def in_play(game: Game, side: SideId) -> list[Unit]:
    """At a real table, units never come onto this one."""
    return [*game.units(side), *game.units(side, Whereabouts.RESERVE)]


def defenders(game: Game) -> list[Unit]:
    return [unit for unit in in_play(game, garrison(game)) if not unit_has_rule(game, unit, DAEMON)]
