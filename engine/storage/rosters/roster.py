"""A list as its source gives it, whatever the format: a tree of choices."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from engine.storage.rosters.findings import Finding

DETACHMENT = "detachment"
"""The kind of a choice that a reader knows to be a unit within another."""


class Source(StrEnum):
    BATTLESCRIBE = "BattleScribe or New Recruit roster"
    NEW_RECRUIT_JSON = "New Recruit JSON"
    OLD_WORLD_BUILDER = "Old World Builder JSON"
    SPREADSHEET = "spreadsheet"
    TEXT = "text list"
    ARMY_FILE = "army file"


class Setting(StrEnum):
    FANTASY = "fantasy"
    SQUADS = "squads"


@dataclass(frozen=True, eq=False)
class StatLine:
    """A model's or a weapon's figures as written, under the glossary's names for them."""

    name: str
    values: dict[str, str]

    def __getitem__(self, stat: str) -> str:
        return self.values.get(stat, "")


@dataclass(eq=False)
class Choice:
    """A unit, or anything chosen for one: models, a mount, a weapon."""

    name: str
    number: int | None = None
    """In all, not for each parent. None where a written list gives none."""
    points: float | None = None
    """Its own, without its children's."""
    kind: str = ""
    """What the source calls it, such as "model" or "mount". No more than a hint."""
    group: str = ""
    """The heading that it stands under: "Core" for a unit, "Command" for a musician."""
    custom_name: str = ""
    other_names: tuple[str, ...] = ()
    """In other languages, or as an id."""
    labels: list[str] = field(default_factory=list)
    """Anything that may name its troop type."""
    base: str = ""
    stats: list[StatLine] = field(default_factory=list)
    weapons: list[StatLine] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    """Special rules, and any armour that comes with it."""
    children: list["Choice"] = field(default_factory=list)

    @property
    def count(self) -> int:
        return self.number or 1

    @property
    def cost(self) -> float:
        return sum(choice.points or 0 for choice in self.walk())

    @property
    def title(self) -> str:
        return self.custom_name or self.name

    @property
    def is_priced(self) -> bool:
        return any(choice.points is not None for choice in self.walk())

    @property
    def all_stats(self) -> list[StatLine]:
        return [line for choice in self.walk() for line in choice.stats]

    def walk(self, *without: "Choice") -> Iterator["Choice"]:
        yield self
        for child in self.children:
            if child not in without:
                yield from child.walk(*without)


@dataclass
class Roster:
    name: str
    source: Source
    units: list[Choice]
    setting: Setting | None = None
    """None if only the units can tell."""
    faction: str = ""
    """Any words that may name the army book."""
    total: float | None = None
    limit: float | None = None
    notes: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @property
    def is_generated(self) -> bool:
        """Its tool lists all of a unit's models and equipment, and its settings beside them."""
        return self.source in (Source.BATTLESCRIBE, Source.NEW_RECRUIT_JSON)
