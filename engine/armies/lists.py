"""An army ready for the table."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from engine.armies.troops import Category, Term, Troop
from engine.table.data import Data

MOST_MODELS = 200
MOST_UNITS = 200
ModelCount = Annotated[int, Field(ge=1, le=MOST_MODELS)]


class Role(Term):
    """In order of rank: casualties take the last first."""

    GENERAL = "general"
    BATTLE_STANDARD = "battle standard"
    CHARACTER = "character"
    CHAMPION = "champion"
    STANDARD = "standard"
    MUSICIAN = "musician"
    TROOPER = "trooper"

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return super()._missing_(str(value).casefold().removesuffix(" bearer"))


BEARERS = (Role.STANDARD, Role.BATTLE_STANDARD)
COMMAND_POINTS = {Role.CHAMPION: 10, Role.STANDARD: 10, Role.MUSICIAN: 10, Role.BATTLE_STANDARD: 25}


class Member(Data):
    troop: Troop
    models: ModelCount = 1


class Entry(Data):
    name: str
    troop: Troop
    models: ModelCount = 1
    files: ModelCount = 1
    command: tuple[Role, ...] = ()
    joins: str | None = None
    """The unit that this character joins when the army is deployed automatically."""
    others: tuple[Member, ...] = ()
    """Models of other kinds in the same unit, such as a sergeant and a gunner."""
    stated_points: float | None = None

    @property
    def troops(self) -> tuple[Troop, ...]:
        """The kind of each model."""
        others = (member.troop for member in self.others for _ in range(member.models))
        return (*others, *(self.troop,) * self.models)

    @property
    def category(self) -> Category:
        """That of its rank and file, unless they are an officer's retinue."""
        return Category.HQ if self.troops[0].category is Category.HQ else self.troop.category

    @property
    def points(self) -> float:
        if self.stated_points is not None:
            return self.stated_points
        command = sum(COMMAND_POINTS.get(role, 0) for role in self.command)
        items = sum(item.points for item in self.troop.items)
        return sum(troop.points for troop in self.troops) + command + items


class Army(Data):
    name: str
    units: tuple[Entry, ...]
    pool: tuple[Entry, ...] = ()
    """Kinds of unit that do not start the game, but that a rule may raise during it."""
    may_field_machines: bool = True
    """Whether the list that it was picked from has any war machines."""
    limit: float | None = None
    """The size of battle that it was picked for, in points."""
    notes: tuple[str, ...] = ()
    """Rules of the whole army that are not enforced."""

    @model_validator(mode="after")
    def _is_not_empty(self) -> Self:
        if not self.units and not self.pool:
            raise ValueError("an army needs at least one unit")
        return self

    @property
    def is_for_squads(self) -> bool:
        return all(entry.troop.datasheet is not None for entry in (*self.units, *self.pool))

    @property
    def points(self) -> float:
        return round(sum(entry.points for entry in self.units), 2)

    @property
    def stand_ins(self) -> list[str]:
        """The troops that still need a profile."""
        troops = (troop for entry in (*self.units, *self.pool) for troop in entry.troops)
        return list(dict.fromkeys(troop.name for troop in troops if troop.is_stand_in))

    @property
    def general(self) -> Entry | None:
        """The character with the highest Leadership, who may not carry the battle standard."""
        fit = [
            e for e in self.units if e.troop.is_character and Role.BATTLE_STANDARD not in e.command
        ]
        return max(fit, key=lambda entry: entry.troop.profile.leadership, default=None)
