"""The two teams, their armies and camps, and the week's battles."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import NamedTuple, Self, cast

from engine.armies.catalogue import ArmyFile
from engine.armies.lists import Army
from engine.campaigns.map.hexes import Hex
from engine.campaigns.map.island import Island
from engine.campaigns.refusals import PLAYERS, Refused
from engine.campaigns.state import CampaignState
from engine.campaigns.terms import People, Terms, plain
from engine.core.words import listed


class Team(StrEnum):
    ORDER = "Order"
    DISORDER = "Disorder"

    @property
    def enemy(self) -> "Team":
        return Team.DISORDER if self is Team.ORDER else Team.ORDER


def team_named(name: str) -> Team:
    for team in Team:
        if plain(team) == plain(name):
            return team
    raise Refused("map.teams", f"There is no team '{name}', only {listed(Team)}.")


class MapTerms(Terms):
    allegiance: dict[Team, tuple[str, ...]]
    """An army that is not listed can fight for either team."""

    def sworn_to(self, people: People) -> Team | None:
        return next((team for team, names in self.allegiance.items() if people.name in names), None)


class Stage(IntEnum):
    SIGN_UP = 1
    ROLL_OFF = 2
    CAMPS = 3
    DEPLOYMENT = 4
    MOVES = 5
    BATTLES = 6


class Boon(StrEnum):
    """What an honour gives."""

    LEADERSHIP = "Leadership"
    WEAPON_SKILL = "Weapon Skill"
    BALLISTIC_SKILL = "Ballistic Skill"
    STRENGTH = "Strength"
    TOUGHNESS = "Toughness"
    INITIATIVE = "Initiative"
    WOUNDS = "Wounds"
    IMMUNITY = "Immune to Psychology"
    LEVEL = "wizard level"
    WIZARD = "free wizard"

    @property
    def effect(self) -> str:
        plainly = {Boon.IMMUNITY: self.value, Boon.WIZARD: "a free level 1 wizard"}
        return plainly.get(self, f"+1 {self}")


class Bearer(StrEnum):
    """Who may take an honour."""

    CHARACTER = "a character"
    INFANTRY = "an infantry unit"
    WIZARD = "a wizard"


class Honour(NamedTuple):
    bearer: str
    boon: Boon
    kind: Bearer
    battle: str | None = None
    """Where it was won. None if the umpire gave it."""


class HonourDue(NamedTuple):
    """Rolled, and waiting for a bearer."""

    kind: Bearer
    boons: tuple[Boon, ...]
    battle: str | None = None


class Prize(NamedTuple):
    """A magic item that was won."""

    bearer: str
    item: str
    points: float


@dataclass(frozen=True, slots=True)
class Banner:
    """One army on the map."""

    name: str
    """Its id: its first player's name, with a numeral if it was not his first."""
    player: str
    people: People
    team: Team
    hex: Hex | None = None
    """None until it is deployed, and while it waits for a camp."""
    trail: tuple[Hex, ...] = ()
    """This turn's move, from where it began. Empty until it has moved or held its ground."""
    must_fight: bool = False
    """It has stopped where it is outnumbered."""
    driven_from: Hex | None = None
    """Where it lost this turn."""
    army: Army | None = None
    """Its list as written, without honours. See `fielding.fielded`."""
    source: ArmyFile | None = None
    """The last file that it handed in."""
    has_won: bool = False
    """Since it last lost."""
    may_rewrite: bool = False
    """It has lost, and has not handed in a list since."""
    spare_points: float = 0
    """Those of special characters who are gone, to be spent again."""
    honours: tuple[Honour, ...] = ()
    prizes: tuple[Prize, ...] = ()
    honour_due: HonourDue | None = None
    prize_due: str | None = None
    """The battle at a ruin that it won."""

    @property
    def keeps_its_list(self) -> bool:
        return self.has_won or bool(self.honours or self.prizes or self.honour_due)


@dataclass(frozen=True, slots=True)
class Meeting:
    """What the map knows of a battle. Its sides and result are in `War.battles`."""

    id: str
    turn: int
    hex: Hex | None
    """None for a friendly."""
    armies: tuple[str, ...]
    """The attacker first. A friendly against a visitor has only one."""
    scenario: str = ""
    """One that was agreed in place of the usual battle."""
    absent: tuple[str, ...] = ()
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    """For an army, the team-mate who leads it."""
    counts_for: tuple[str, ...] = ()
    """Once it is fought: the players for whom it was the week's game."""

    @property
    def is_friendly(self) -> bool:
        return self.hex is None


@dataclass(frozen=True)
class War(CampaignState):
    stage: Stage = Stage.SIGN_UP
    teams: Mapping[str, Team] = field(default_factory=dict)
    """Of each player."""
    captains: Mapping[Team, str] = field(default_factory=dict)
    banners: Mapping[str, Banner] = field(default_factory=dict)
    colours: Mapping[str, Team] = field(default_factory=dict)
    """The team of every army that has been raised, though it may since have been disbanded."""
    island: Island = field(default_factory=Island)
    camps: Mapping[Hex, Team] = field(default_factory=dict)
    burnt: Mapping[Hex, Team] = field(default_factory=dict)
    """The camps that have fallen."""
    first: Team = Team.ORDER
    """The team that moves first or, until it has chosen, the one that won the roll-off."""
    turn: int = 0
    meetings: Mapping[str, Meeting] = field(default_factory=dict)
    fallen: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Each player's special characters who are gone."""
    past: tuple["War", ...] = ()
    """As deployed, and then at the end of each turn before this one. See `at_end_of`."""

    @property
    def when(self) -> str:
        return f"Turn {self.turn}" if self.turn else "Set-up"

    @property
    def terms(self) -> MapTerms:
        return cast(MapTerms, self.charter.terms)

    @property
    def turn_cap(self) -> int:
        return int(self.charter.options["turn_cap"])

    @property
    def points(self) -> int:
        return int(self.charter.options["points"])

    @property
    def mover(self) -> Team:
        """The team whose turn it is to deploy or to move."""
        if self.stage is Stage.DEPLOYMENT:
            is_placing = any(banner.hex is None for banner in self.armies_of(self.first))
            return self.first if is_placing else self.first.enemy
        return self.first.enemy if self.turn and self.turn % 2 == 0 else self.first

    @property
    def this_week(self) -> list[Meeting]:
        return [meeting for meeting in self.meetings.values() if meeting.turn == self.turn]

    @property
    def unfought(self) -> list[Meeting]:
        return [meeting for meeting in self.this_week if self.battles[meeting.id].result is None]

    def at_end_of(self, turn: int) -> "War":
        """Turn 0 is the deployment. The turn in progress is given as it stands."""
        return self.past[turn] if 0 <= turn < len(self.past) else self

    def banner(self, name: str) -> Banner:
        """However the name was typed."""
        for banner in self.banners.values():
            if plain(banner.name) == plain(name):
                return banner
        known = ", ".join(self.banners) or "none"
        raise Refused(PLAYERS, f"There is no army called '{name}'. The armies are: {known}.")

    def meeting(self, battle_id: str) -> Meeting:
        return self.meetings[self.battle(battle_id).id]

    def members(self, team: Team) -> list[str]:
        return [player.name for player in self.active if self.teams[player.name] is team]

    def armies_of(self, team: Team) -> list[Banner]:
        return [banner for banner in self.banners.values() if banner.team is team]

    def led_by(self, player: str) -> list[Banner]:
        return [banner for banner in self.banners.values() if banner.player == player]

    def armies_at(self, place: Hex | None, team: Team) -> list[Banner]:
        return self._crowds.get((place, team), [])

    @cached_property
    def _crowds(self) -> dict[tuple[Hex | None, Team], list[Banner]]:
        crowds: dict[tuple[Hex | None, Team], list[Banner]] = {}
        for banner in self.banners.values():
            crowds.setdefault((banner.hex, banner.team), []).append(banner)
        return crowds

    def camps_of(self, team: Team) -> list[Hex]:
        return [place for place, owner in self.camps.items() if owner is team]

    def battle_of(self, army: str) -> Meeting | None:
        """On the map, this turn, whether or not it has been fought."""
        return next((m for m in self.this_week if army in m.armies and not m.is_friendly), None)

    def victories(self, team: Team) -> int:
        """Friendlies do not count."""
        winners = (self.battles[m.id].winner for m in self.meetings.values() if not m.is_friendly)
        return sum(self.colours.get(winner or "") is team for winner in winners)

    def with_banner(self, banner: Banner) -> Self:
        banners = {**self.banners, banner.name: banner}
        return replace(self, banners=banners, colours={**self.colours, banner.name: banner.team})

    def with_meeting(self, meeting: Meeting) -> Self:
        return replace(self, meetings={**self.meetings, meeting.id: meeting})

    def without_meeting(self, battle_id: str) -> Self:
        return replace(
            self,
            meetings={key: each for key, each in self.meetings.items() if key != battle_id},
            battles={key: each for key, each in self.battles.items() if key != battle_id},
        )


AWAITED = {
    Stage.SIGN_UP: "The campaign has not begun",
    Stage.ROLL_OFF: "The winners of the roll-off have yet to choose who goes first",
    Stage.CAMPS: "The first team has yet to pick its camps",
    Stage.DEPLOYMENT: "The armies are being deployed",
    Stage.MOVES: "This turn's moves are being made",
    Stage.BATTLES: "This turn's moves are over",
}


def check_stage(war: War, rule: str, *stages: Stage) -> None:
    if war.stage not in stages:
        raise Refused(rule, f"That cannot be done now. {AWAITED[war.stage]}.")
