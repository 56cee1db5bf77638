"""Troops that a list may name without giving their stat lines, and finding them by name."""

import csv
import difflib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from pydantic import Field

from engine.armies.datasheets import DieScore
from engine.armies.equipment import MissileWeapon
from engine.armies.listings import Listing, OwnTroop
from engine.armies.squad_catalogue import SquadCatalogue, SquadListing
from engine.armies.troops import Category, TroopType
from engine.storage.armies import listings, squad_catalogue
from engine.storage.files import read_toml
from engine.storage.rosters.glossary import IMPORT, Names, glossary
from engine.storage.rosters.words import key_of, split_list, words_of
from engine.table.data import Data

NEAR_SPELLING = 0.85
RIDEABLE = (TroopType.WAR_BEAST, TroopType.MONSTROUS_BEAST, TroopType.MONSTER, TroopType.CHARIOT)
T = TypeVar("T")


@dataclass(frozen=True)
class Known(Generic[T]):
    name: str
    book: str
    other_names: Names
    troop: T


class Found(NamedTuple, Generic[T]):
    known: Known[T]
    is_near: bool
    """Neither its name nor one of its other names."""


class Directory(Generic[T]):
    def __init__(self, entries: Iterable[Known[T]]) -> None:
        self.entries = list(entries)
        self._by_key: dict[str, list[Known[T]]] = {}
        for known in self.entries:
            for name in (known.name, *known.other_names):
                self._by_key.setdefault(key_of(name), []).append(known)

    def named(self, name: str) -> Sequence[Known[T]]:
        return self._by_key.get(key_of(name), ())

    def find(self, names: Sequence[str], book: str = "") -> Found[T] | None:
        """Of namesakes, the one in the list's own army book."""
        for is_near, search in ((False, self.named), (True, self._near)):
            for fitting in filter(None, map(search, names)):
                return Found(min(fitting, key=lambda known: known.book != book), is_near)
        return None

    def _near(self, name: str) -> Sequence[Known[T]]:
        initial = key_of(name)[:1]
        keys = [key for key in self._by_key if key[:1] == initial]
        if close := difflib.get_close_matches(key_of(name), keys, 1, NEAR_SPELLING):
            return self._by_key[close[0]]
        words = set(words_of(name))
        held = [known for known in self.entries if set(words_of(known.name)) <= words]
        most = max((len(words_of(known.name)) for known in held), default=0)
        if held:
            return [known for known in held if len(words_of(known.name)) == most]
        prefixed = (word for word in words_of(name)[:1] if glossary().book_names.exactly(word))
        return next((self.named(" ".join(words_of(name)[1:])) for _ in prefixed), ())


@dataclass(frozen=True)
class FantasyTroop:
    listing: Listing
    has: Names = ()
    """Its equipment, mount and rules, in a list's words."""
    is_in_catalogue: bool = False


@cache
def fantasy_troops() -> Directory[FantasyTroop]:
    with (IMPORT / "fantasy-troops.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, restval=""))
    other_names = {row["name"]: tuple(split_list(row["other names"])) for row in rows}
    ours = (
        Known(name, listing.book, other_names.get(name, ()), FantasyTroop(listing, (), True))
        for name, listing in listings().items()
    )
    more = (
        Known(row["name"], row["book"], other_names[row["name"]], _troop_in(row))
        for row in rows
        if row["profile"] and row["name"] not in listings()
    )
    return Directory((*ours, *more))


@cache
def steeds() -> Directory[FantasyTroop]:
    """Mounts first, then any other troop that a character might ride."""
    beasts = [known for known in fantasy_troops().entries if known.troop.listing.type in RIDEABLE]
    return Directory(sorted(beasts, key=lambda k: k.troop.listing.category is not Category.MOUNT))


def _troop_in(row: Mapping[str, str]) -> FantasyTroop:
    given = {key: row[key] for key in ("category", "type", "points", "profile")}
    own = OwnTroop.model_validate({**given, "base_mm": split_list(row["base"], "x") or None})
    return FantasyTroop(own.listing(row["name"], {}), tuple(split_list(row["has"])))


class _Missiles(Data):
    missile: tuple[MissileWeapon, ...]


@cache
def more_missiles() -> tuple[MissileWeapon, ...]:
    return read_toml(IMPORT / "fantasy-weapons.toml", _Missiles).missile


def book_of(faction: str, unit_names: Iterable[str]) -> str:
    """The army book that the title names or, failing that, that most of the units are from."""
    candidates = (fantasy_troops().named(name) for name in unit_names)
    votes = Counter(known.book for fitting in candidates for known in fitting if known.book)
    named = glossary().book_names.within(faction)[0]
    return max(named or votes, key=lambda book: votes[book], default="")


class UsualSquad(Data):
    names: Names = ()
    models: dict[str, int] = Field(min_length=1)


class SquadLore(SquadCatalogue):
    team_weapons: Names
    weapon_names: dict[str, Names]
    saves: dict[str, DieScore]
    invulnerable_saves: dict[str, DieScore]
    squads: dict[str, UsualSquad]


@cache
def squad_lore() -> SquadLore:
    return read_toml(IMPORT / "squad-troops.toml", SquadLore)


@cache
def squad_listings() -> dict[str, SquadListing]:
    return squad_lore().troops | squad_catalogue().troops


@cache
def usual_squads() -> Directory[Mapping[str, int]]:
    """Each with its models. A troop that no squad is named for stands alone."""
    squads = squad_lore().squads
    alone = {name: UsualSquad(models={name: 1}) for name in squad_listings() if name not in squads}
    return Directory(Known(name, "", s.names, s.models) for name, s in (squads | alone).items())


def is_troop(name: str) -> bool:
    return bool(fantasy_troops().named(name) or usual_squads().named(name))
