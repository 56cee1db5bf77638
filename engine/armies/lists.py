"""An army ready for the table."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from engine.armies.troops import Troop
from engine.table.data import Data

MOST_MODELS = 200
ModelCount = Annotated[int, Field(ge=1, le=MOST_MODELS)]


class Role(StrEnum):
    """In order of rank: casualties take the last first."""

    GENERAL = "general"
    BATTLE_STANDARD = "battle standard"
    CHARACTER = "character"
    CHAMPION = "champion"
    STANDARD = "standard"
    MUSICIAN = "musician"
    TROOPER = "trooper"


COMMAND_POINTS = {Role.CHAMPION: 10, Role.STANDARD: 10, Role.MUSICIAN: 10, Role.BATTLE_STANDARD: 25}


class Entry(Data):
    name: str
    troop: Troop
    models: ModelCount = 1
    files: ModelCount = 1
    command: tuple[Role, ...] = ()
    joins: str | None = None
    """The unit that this character joins when the army is deployed automatically."""

    @property
    def points(self) -> float:
        command = sum(COMMAND_POINTS.get(role, 0) for role in self.command)
        return self.models * self.troop.points + command


class Army(Data):
    name: str
    units: Annotated[tuple[Entry, ...], Field(min_length=1)]
    may_field_machines: bool = True
    """Whether the list that it was picked from has any war machines."""

    @property
    def points(self) -> float:
        return sum(entry.points for entry in self.units)

    @property
    def general(self) -> Entry | None:
        """The character with the highest Leadership, who may not carry the battle standard."""
        fit = [
            e for e in self.units if e.troop.is_character and Role.BATTLE_STANDARD not in e.command
        ]
        return max(fit, key=lambda entry: entry.troop.profile.leadership, default=None)
