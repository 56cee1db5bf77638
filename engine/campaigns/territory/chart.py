"""The D66 chart of territories, and the campaign's other data."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from engine.campaigns.entries import Text
from engine.campaigns.terms import CAMPAIGN_DATA, Terms, plain
from engine.rules.regiments.league.limits import Bonus
from engine.storage.files import read_toml
from engine.table.data import Data, Name

D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
CHART_FILE = CAMPAIGN_DATA / "territory" / "chart.toml"
STARTING_TERRITORIES = 3


class Land(Data):
    """A row of the chart."""

    rolls: str
    """Such as "15" or "21-32"."""
    name: Annotated[Text, Field(min_length=1)]
    bonus: Bonus = Bonus()
    kind: Literal["land", "relic", "spies"] = "land"

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if not re.fullmatch(r"[1-6]{2}(-[1-6]{2})?", self.rolls) or not self.results:
            raise ValueError(f"rolls should be a D66 result or a span, not '{self.rolls}'")
        if self.kind == "relic" and not self.bonus.items:
            raise ValueError("a relic needs its first value, as in bonus = { items = [50] }")
        return self

    @property
    def results(self) -> list[int]:
        return [roll for roll in D66 if self.covers(roll)]

    def covers(self, roll: int) -> bool:
        return self.rolls[:2] <= str(roll) <= self.rolls[-2:]

    @property
    def is_spy_ring(self) -> bool:
        return self.kind == "spies"


class Chart(Data):
    format: Literal[1]
    title: Name
    note: str = ""
    """Where it comes from."""
    territory: tuple[Land, ...]

    @model_validator(mode="after")
    def _covers_every_roll(self) -> Self:
        rows = Counter(roll for land in self.territory for roll in land.results)
        for roll in D66:
            if rows[roll] != 1:
                raise ValueError(f"a roll of {roll} should give one territory, not {rows[roll]}")
        for name, count in Counter(plain(land.name) for land in self.territory).items():
            if count > 1:
                raise ValueError(f"two territories are called '{name}'")
        if all(land.is_spy_ring for land in self.territory):
            raise ValueError("a chart needs something besides spies")
        return self

    def at(self, roll: int) -> Land:
        return next(land for land in self.territory if land.covers(roll))

    def named(self, name: str) -> Land | None:
        return next((land for land in self.territory if plain(land.name) == plain(name)), None)


def read_chart(path: Path) -> Chart:
    return read_toml(path, Chart)


@cache
def usual_chart() -> Chart:
    return read_chart(CHART_FILE)


class Custom(Data):
    """How one army differs from the rest."""

    chooses: Annotated[int, Field(ge=0, le=STARTING_TERRITORIES)] = 1
    """Of its starting territories."""
    always: Bonus = Bonus()
    """What it may take even if no territory gives it."""
    cannot_use: tuple[str, ...] = ()
    """Keys of a bonus."""


class Variants(Data):
    ordinary: tuple[str, ...]
    """Ways of saying that a list is the army book's own."""
    guests: tuple[str, ...]
    """A list whose name has one of these may play, but cannot win."""


class LeagueTerms(Terms):
    variants: Variants
    customs: dict[str, Custom] = Field(default_factory=dict)
    chart: Chart = Field(default_factory=usual_chart)
