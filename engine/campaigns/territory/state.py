"""The realms, and the challenges between them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import cast

from engine.armies.lists import Army
from engine.campaigns.refusals import Refused
from engine.campaigns.state import Battle, CampaignState
from engine.campaigns.terms import plain
from engine.campaigns.territory.chart import Chart, Custom, Land, LeagueTerms
from engine.core import words
from engine.rules.regiments.league.limits import Bonus


@dataclass(frozen=True, slots=True)
class Territory:
    """Two that are equal are interchangeable."""

    land: Land
    is_capital: bool = False
    growth: int = 0
    """The points that a relic has gained."""

    @property
    def name(self) -> str:
        return f"{self.land.name} +{self.growth}" if self.growth else self.land.name

    @property
    def label(self) -> str:
        return f"{self.name} (Capital)" if self.is_capital else self.name

    @property
    def bonus(self) -> Bonus:
        if not self.growth:
            return self.land.bonus
        items = tuple(worth + self.growth for worth in self.land.bonus.items)
        return self.land.bonus.model_copy(update={"items": items})

    @property
    def effect(self) -> str:
        spying = ["a roll for spies before each battle"] if self.land.is_spy_ring else []
        return "; ".join((*self.bonus.gifts, *spying)) or "no bonus"


Territories = tuple[Territory, ...]


def listed(territories: Iterable[Territory]) -> str:
    return words.listed(territory.label for territory in territories)


def without(territories: Iterable[Territory], gone: Iterable[Territory]) -> Territories:
    left = list(territories)
    for territory in gone:
        left.remove(territory)
    return tuple(left)


def find(labels: Sequence[str], among: Territories, rule: str, where: str) -> Territories:
    """One territory for each label. A bare name will do for a Capital or a relic."""
    found: list[Territory] = []
    for label in labels:
        left = sorted(without(among, found), key=lambda territory: territory.is_capital)
        matches = [each for each in left if plain(label) == plain(each.label)]
        matches += [
            each for each in left if plain(label) in map(plain, (each.name, each.land.name))
        ]
        if not matches:
            raise Refused(rule, f"There is no '{label}' left {where}, only {listed(left)}.")
        found.append(matches[0])
    return tuple(found)


@dataclass(frozen=True, slots=True)
class Realm:
    territories: Territories = ()
    points: int = 0
    """Campaign Points that have not yet become a territory."""
    grudges: Mapping[str, int] = field(default_factory=dict)

    @property
    def capital(self) -> Territory | None:
        return next((each for each in self.territories if each.is_capital), None)

    @property
    def spy_ring(self) -> Territory | None:
        return next((each for each in self.territories if each.land.is_spy_ring), None)

    @property
    def provinces(self) -> Territories:
        """All but the Capital."""
        return tuple(each for each in self.territories if not each.is_capital)

    @property
    def stakeable(self) -> Territories:
        return self.provinces or self.territories


class Clash(StrEnum):
    """The kinds of battle."""

    BORDER = "Border Clash"
    RAID = "Raid"
    WAR = "War of Conquest"
    FINAL = "Final"

    @property
    def rule(self) -> str:
        return f"territory.{'clash' if self is Clash.BORDER else self.name.lower()}"

    @property
    def stakes(self) -> int:
        """For each player. As many again are rolled, and the loser keeps as many."""
        return {Clash.WAR: 2, Clash.FINAL: 0}.get(self, 1)


class Stage(IntEnum):
    """Of a challenge, in order."""

    ESCALATION = 1
    SPIES = 2
    STAKES = 3
    BATTLE = 4
    SWAP = 5
    SPOILS = 6


class Spying(IntEnum):
    """By the face of the die."""

    CAUGHT = 1
    MAPS = 2
    ASSASSIN = 3
    SABOTAGE = 4
    BRIBE = 5
    POISON = 6

    @property
    def rule(self) -> str:
        return f"territory.spy-{self.name.lower()}"


@dataclass(frozen=True, slots=True)
class Contest:
    """A challenge, from when it is made until its spoils are shared."""

    id: str
    """Its battle's."""
    players: tuple[str, str]
    """The challenger first."""
    clash: Clash
    stage: Stage
    raider: str | None = None
    """The smaller realm, if one is at least twice the other."""
    war_size: int | None = None
    spies_due: tuple[str, ...] = ()
    spying: Mapping[str, Spying] = field(default_factory=dict)
    stakes: Mapping[str, Territories] = field(default_factory=dict)
    """By owner. They stay in their realms until the spoils are shared."""
    bonuses: Mapping[str, Territories] = field(default_factory=dict)
    """For those who have chosen which to use, or handed in a list."""
    lists: Mapping[str, Army] = field(default_factory=dict)
    rolled: Territories = ()

    def opponent(self, player: str) -> str:
        return self.players[self.players[0] == player]

    def chooser_for(self, owner: str) -> str:
        """Who names this player's stake."""
        return self.raider if self.clash is Clash.RAID and self.raider else owner


@dataclass(frozen=True, kw_only=True)
class League(CampaignState):
    chart: Chart
    week: int = 1
    is_closed: bool = False
    """The closing date has passed, and only the final is left."""
    realms: Mapping[str, Realm] = field(default_factory=dict)
    contests: Mapping[str, Contest] = field(default_factory=dict)

    @property
    def when(self) -> str:
        return "The final" if self.is_closed else f"Week {self.week}"

    @property
    def weeks(self) -> int:
        return int(self.charter.options["weeks"])

    @property
    def terms(self) -> LeagueTerms:
        return cast(LeagueTerms, self.charter.terms)

    def custom(self, player: str) -> Custom:
        return self.terms.customs.get(self.players[player].people.name) or Custom()

    def is_guest(self, player: str) -> bool:
        """Has a list that may play, but cannot win."""
        variant = plain(self.players[player].variant)
        return any(plain(guest) in variant for guest in self.terms.variants.guests)

    @cached_property
    def games(self) -> dict[str, list[Battle]]:
        """Each player's battles, oldest first. Only the last can still be unfought."""
        games: dict[str, list[Battle]] = {player: [] for player in self.players}
        for battle in self.battles.values():
            for player in battle.sides:
                games[player].append(battle)
        return games

    def wins(self, player: str) -> int:
        return sum(battle.winner == player for battle in self.games[player])

    def contest_of(self, player: str) -> Contest | None:
        games = self.games[player]
        return self.contests.get(games[-1].id) if games else None

    def with_realm(self, player: str, realm: Realm) -> "League":
        return replace(self, realms={**self.realms, player: realm})

    def holding(self, player: str, territories: Iterable[Territory]) -> "League":
        return self.with_realm(player, replace(self.realms[player], territories=tuple(territories)))

    def with_contest(self, contest: Contest) -> "League":
        return replace(self, contests={**self.contests, contest.id: contest})

    def without_contest(self, battle_id: str) -> "League":
        return replace(self, contests={k: c for k, c in self.contests.items() if k != battle_id})
