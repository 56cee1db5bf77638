"""The words that lists use, and ours for them."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import Generic, Literal, TypeAlias, TypeVar

from assets import ASSETS
from engine.armies.lists import Role
from engine.armies.troops import Category, TroopType
from engine.storage.files import read_toml
from engine.storage.rosters.roster import Setting
from engine.storage.rosters.words import is_a, key_of, mentions, words_of
from engine.table.data import Data

IMPORT = ASSETS / "import"
LONGEST_TYPE_NAME = 4
Names: TypeAlias = tuple[str, ...]
N = TypeVar("N", bound=str)


class Synonyms(Generic[N]):
    """Our names, each with the others that it goes by."""

    def __init__(self, names: Mapping[N, Iterable[str]]) -> None:
        pairs = [(str(p), ours) for ours, others in names.items() for p in (ours, *others)]
        self._by_key = {key_of(phrase) or phrase: ours for phrase, ours in reversed(pairs)}
        self._longest = max(len(words_of(phrase)) for phrase, _ in pairs) + 1
        self._order = list(names)

    def exactly(self, text: str) -> N | None:
        return self._by_key.get(key_of(text) or text)

    def within(self, text: str) -> tuple[list[N], list[str]]:
        """Those that the text names, taking the longest phrases, and the words left over."""
        words, found, left = list(words_of(text)), [], []
        while words:
            for length in range(min(len(words), self._longest), 0, -1):
                if (ours := self._by_key.get("".join(words[:length]))) is not None:
                    found.append(ours)
                    break
            else:
                left.append(words[0])
                length = 1
            del words[:length]
        return found, left

    def first_in(self, text: str) -> N | None:
        """In the glossary's order."""
        return min(self.within(text)[0], key=self._order.index, default=None)


class Glossary(Data):
    format: Literal[1]
    plain: Names
    fillers: Names
    settings: Names
    summaries: Names
    leaders: Names
    crew: Names
    mounts: Names
    detachments: Names
    wizards: Names
    games: dict[Setting, str]
    other_games: dict[str, str]
    stats: dict[str, Names]
    columns: dict[str, Names]
    headings: dict[Category, Names]
    types: dict[TroopType, Names]
    command: dict[Role, Names]
    abbreviations: dict[str, Names]
    equipment: dict[str, Names]
    artillery: dict[str, Names]
    rules: dict[str, Names]
    effects: dict[str, Names]
    lores: dict[str, Names]
    books: dict[str, Names]

    @cached_property
    def stat_names(self) -> Synonyms[str]:
        signed = {stat: [n.replace("+", " plus") for n in ns] for stat, ns in self.stats.items()}
        return Synonyms(signed)

    @cached_property
    def column_names(self) -> Synonyms[str]:
        return Synonyms(self.columns)

    @cached_property
    def heading_names(self) -> Synonyms[Category]:
        return Synonyms(self.headings)

    @cached_property
    def type_names(self) -> Synonyms[TroopType]:
        return Synonyms(self.types)

    @cached_property
    def role_names(self) -> Synonyms[Role]:
        return Synonyms(self.command)

    @cached_property
    def equipment_names(self) -> Synonyms[str]:
        return Synonyms(self.equipment)

    @cached_property
    def artillery_names(self) -> Synonyms[str]:
        return Synonyms(self.artillery)

    @cached_property
    def lore_names(self) -> Synonyms[str]:
        return Synonyms(self.lores)

    @cached_property
    def book_names(self) -> Synonyms[str]:
        return Synonyms(self.books)

    @cached_property
    def filler_words(self) -> frozenset[str]:
        return frozenset(word for filler in self.fillers for word in words_of(filler))

    @cached_property
    def _plain_keys(self) -> frozenset[str]:
        return frozenset(map(key_of, self.plain))

    def stat(self, name: str) -> str | None:
        name = name.strip()
        return self.stat_names.exactly(
            name.upper() if len(name) == 1 else name.replace("+", " plus")
        )

    def heading(self, text: str) -> Category | None:
        return self.heading_names.exactly(re.sub(r"(?i)\(.*\)|\b(choices?|units?)\b", "", text))

    def type_in(self, label: str) -> TroopType | None:
        is_short = len(words_of(label.partition("(")[0])) <= LONGEST_TYPE_NAME
        return self.type_names.first_in(label.partition("(")[0]) if is_short else None

    def is_plain(self, name: str) -> bool:
        key = key_of(name.partition("(")[0]) or key_of(name)
        return not key or key in self._plain_keys

    def is_mount(self, name: str) -> bool:
        """By its noun, so that a Dragon Helm and a Banner of the Wolf are not mounts."""
        return is_a(name, self.mounts) and not self.lore_names.exactly(name)

    def is_summary(self, name: str) -> bool:
        return mentions(name, self.summaries)

    def role_in(self, name: str) -> Role | None:
        """Of "Jade Officer (champion)" or "Elven Musician", and not of "Duellist's Blade"."""
        if role := self.role_names.exactly(name) or self.role_names.exactly(name.partition("(")[2]):
            return role
        titles = {role: (*names, role) for role, names in self.command.items()}
        # A War Standard is a banner, not its bearer.
        titles[Role.STANDARD] = self.command[Role.STANDARD]
        return next((role for role, names in titles.items() if is_a(name, names)), None)

    def is_crew(self, name: str) -> bool:
        return mentions(name, self.crew)

    def spelt_out(self, name: str) -> Names:
        key = key_of(name)
        return next(
            (full for short, full in self.abbreviations.items() if key_of(short) == key), ()
        )

    def effects_of(self, name: str) -> Names:
        return next((ours for item, ours in self.effects.items() if mentions(name, [item])), ())


@cache
def glossary() -> Glossary:
    return read_toml(IMPORT / "glossary.toml", Glossary)
