"""What every campaign knows, once its journal is read. Each kind's state is a subclass."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.campaigns.entries import Result
from engine.campaigns.refusals import PLAYERS, RESULTS, Refused
from engine.campaigns.terms import Charter, People, plain


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    """Also the player's id."""
    people: People
    variant: str = ""
    email: str = ""
    phone: str = ""
    is_computer: bool = False
    is_retired: bool = False


@dataclass(frozen=True, slots=True)
class Battle:
    id: str
    """Made from the number of the entry that began it, such as "B12"."""
    title: str
    when: str
    sides: tuple[str, str]
    """The names of the players or armies. The first takes the scenario's first side."""
    result: Result | None = None

    @property
    def heading(self) -> str:
        return f"{self.title}: {self.sides[0]} against {self.sides[1]}"

    @property
    def winner(self) -> str | None:
        return None if self.result is None else self.result.winner

    def opponent(self, side: str) -> str:
        return self.sides[self.sides[0] == side]

    def side(self, name: str) -> str:
        for side in self.sides:
            if plain(side) == plain(name):
                return side
        raise Refused(RESULTS, f"{name} is not in battle {self.id} ({self.heading}).")


@dataclass(frozen=True)
class CampaignState:
    """Immutable: a rule returns a changed copy, and never alters a mapping in place."""

    charter: Charter
    players: Mapping[str, Player] = field(default_factory=dict)
    battles: Mapping[str, Battle] = field(default_factory=dict)
    """Those fought and those still to fight, oldest first."""
    is_over: bool = False
    winner: str | None = None
    """A player or a team."""

    @property
    def when(self) -> str:
        """The date for the log, such as "Week 3"."""
        return ""

    @property
    def active(self) -> list[Player]:
        return [player for player in self.players.values() if not player.is_retired]

    @property
    def fought(self) -> list[Battle]:
        return [battle for battle in self.battles.values() if battle.result is not None]

    def player(self, name: str) -> Player:
        """However the name was typed."""
        if name in self.players:
            return self.players[name]
        for player in self.players.values():
            if plain(player.name) == plain(name):
                return player
        known = f"The players are: {', '.join(self.players)}." if self.players else "Nobody has."
        raise Refused(PLAYERS, f"No player called '{name}' has joined. {known}")

    def battle(self, battle_id: str) -> Battle:
        if battle_id in self.battles:
            return self.battles[battle_id]
        for battle in self.battles.values():
            if plain(battle_id) in (plain(battle.id), plain(battle.id[1:])):
                return battle
        waiting = ", ".join(b.id for b in self.battles.values() if b.result is None) or "none"
        raise Refused(RESULTS, f"There is no battle '{battle_id}'. Still to fight: {waiting}.")
