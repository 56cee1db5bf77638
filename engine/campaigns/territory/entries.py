"""The entries of a territory campaign. A territory is named by its label."""

from pydantic import Field

from engine.campaigns.entries import Entry, Text
from engine.campaigns.territory.chart import Chart


class Found(Entry):
    """Take the starting territories: these, and the rest by the dice."""

    kind = "found"
    player: Text
    chosen: tuple[Text, ...] = ()


class Discard(Entry):
    kind = "discard"
    player: Text
    territory: Text


class Crown(Entry):
    """Name the Capital."""

    kind = "capital"
    player: Text
    territory: Text


class Challenge(Entry):
    kind = "challenge"
    player: Text
    opponent: Text


class Escalate(Entry):
    kind = "escalate"
    battle: Text
    size: int | None
    """Of the war that the challenger rolls for. None declines to roll."""


class SendSpies(Entry):
    kind = "spies"
    battle: Text
    player: Text


class Stake(Entry):
    kind = "stake"
    battle: Text
    player: Text
    """Who chooses."""
    owner: Text
    territories: tuple[Text, ...]


class UseBonuses(Entry):
    kind = "bonuses"
    player: Text
    territories: tuple[Text, ...]


class Swap(Entry):
    """With stolen maps, put another of the loser's territories in place of a stake, or not."""

    kind = "swap"
    battle: Text
    stake: Text | None = None
    other: Text | None = None


class TakeSpoils(Entry):
    kind = "spoils"
    battle: Text
    territories: tuple[Text, ...]


class EndWeek(Entry):
    kind = "end-week"


class CallOff(Entry):
    kind = "call-off"
    battle: Text


class Grant(Entry):
    """The umpire's changes to a realm. Numbers are added, and may be negative."""

    kind = "grant"
    player: Text
    give: tuple[Text, ...] = ()
    capital: Text | None = None
    take: tuple[Text, ...] = ()
    points: int = 0
    grudges: dict[Text, int] = Field(default_factory=dict)
    relic: int = 0
    """Points of value, for the realm's first relic."""


class LoadChart(Entry):
    kind = "chart"
    chart: Chart
