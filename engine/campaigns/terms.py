"""All that is settled when a campaign begins. Its file keeps a copy."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from pydantic import Field

from assets import ASSETS
from engine.campaigns.refusals import PLAYERS, Refused
from engine.core.battles import BattleSetup
from engine.core.options import Option, OptionValue
from engine.errors import UnknownName
from engine.storage.files import read_toml
from engine.table.data import Data, Name

CAMPAIGN_DATA = ASSETS / "campaigns"


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """A name as it is compared, whatever its case, spacing and apostrophes."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return " ".join(folded.replace("&", " and ").split())


class People(Data):
    """An army that a player may sign up with."""

    name: Name
    book: str = ""
    """The catalogue that its troops come from, if there is one."""
    aliases: tuple[str, ...] = ()


class _Peoples(Data):
    format: Literal[1]
    people: tuple[People, ...]


@cache
def peoples() -> tuple[People, ...]:
    return read_toml(CAMPAIGN_DATA / "peoples.toml", _Peoples).people


class Terms(Data):
    """A kind's `campaign.toml`. A kind with more data has a subclass."""

    format: Literal[1]
    title: Name
    summary: str = ""
    battle: BattleSetup
    """The usual battle, before it has armies."""
    options: dict[str, Option] = Field(default_factory=dict)
    peoples: tuple[People, ...] = Field(default_factory=peoples)

    def people(self, name: str) -> People:
        wanted = re.sub("^the ", "", plain(name))
        for people in self.peoples:
            if wanted in map(plain, (people.name, *people.aliases)):
                return people
        unknown = UnknownName("army", name, (people.name for people in self.peoples))
        raise Refused(PLAYERS, str(unknown))

    def read_options(self, given: Mapping[str, OptionValue]) -> dict[str, OptionValue]:
        for name in given:
            if name not in self.options:
                raise UnknownName("option", name, self.options)
        return {name: o.read(name, given.get(name, o.initial)) for name, o in self.options.items()}


@dataclass(frozen=True, slots=True)
class Charter:
    title: str
    seed: int
    options: Mapping[str, OptionValue]
    terms: Terms
