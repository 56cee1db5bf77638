"""All that stays the same through a game: the scenario's data, its options and the armies."""

import re
from functools import cached_property
from typing import ClassVar, Self, TypeVar, cast

from pydantic import Field, JsonValue, model_validator

from engine.armies.lists import Army, Entry, Role
from engine.armies.sizes import percent_for, resized, resized_count
from engine.armies.troops import Troop
from engine.core.options import OptionValue
from engine.core.scenario import Scenario
from engine.core.units import Model, ModelId, SideId, Unit, UnitId, in_rank_order
from engine.errors import BadInput
from engine.table.data import Data
from engine.table.geometry import Pose
from engine.table.terrain import Table


class Brief(Data):
    """What a battle tells a module that it adds."""

    module: ClassVar[str]
    """The script, as folder.file, or the variant of the rule set."""


B = TypeVar("B", bound=Brief)


class Setup(Data):
    scenario: Scenario
    table: Table
    options: dict[str, OptionValue]
    armies: dict[SideId, Army]
    seed: int
    modules: tuple[str, ...] = ()
    """Scripts that this battle has beyond its scenario's."""
    briefs: dict[str, dict[str, JsonValue]] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _has_its_zones(self) -> Self:
        try:
            self.scenario.check_zones(self.table)
        except BadInput as error:
            raise BadInput(f"{self.scenario.title}, scenario.toml: {error}") from error
        return self

    def brief(self, kind: type[B]) -> B:
        """An empty one, if the battle was given none."""
        if kind not in self._read_briefs:
            self._read_briefs[kind] = kind.model_validate(self.briefs.get(kind.module, {}))
        return cast(B, self._read_briefs[kind])

    @cached_property
    def _read_briefs(self) -> dict[type[Brief], Brief]:
        return {}

    @cached_property
    def unseeded(self) -> Self:
        """For a computer player, who could work out the dice from the seed."""
        return self.model_copy(update={"seed": 0})

    @cached_property
    def entries(self) -> dict[UnitId, tuple[SideId, Entry]]:
        entries: dict[UnitId, tuple[SideId, Entry]] = {}
        for side, army in self.armies.items():
            for entry in army.units:
                unit_id = f"{side}/{'-'.join(re.findall(r'[^ _()]+', entry.name.lower()))}"
                while unit_id in entries:
                    unit_id += "+"
                entries[UnitId(unit_id)] = side, entry
        return entries

    @cached_property
    def troops(self) -> dict[str, Troop]:
        """Every kind of model that can be in the game, by the name that a save gives it."""
        entries = {str(unit_id): entry for unit_id, (_, entry) in self.entries.items()}
        for side, army in self.armies.items():
            entries |= {f"{side} pool {index}": entry for index, entry in enumerate(army.pool)}
        troops = {name: entry.troop for name, entry in entries.items()}
        for name, entry in entries.items():
            troops |= {f"{name} {index}": other.troop for index, other in enumerate(entry.others)}
        return troops

    def muster(self, unit_id: UnitId) -> Unit:
        """A listed unit at full strength, in reserve. `game.at_full_strength` takes any unit."""
        return self._mustered[unit_id]

    def joins(self, unit_id: UnitId) -> str | None:
        """The name of the unit that its list puts it with. One added in play has none."""
        return self.entries[unit_id][1].joins if unit_id in self.entries else None

    def mustered(self, side: SideId) -> list[Unit]:
        """The army as it takes the field, at its side's size."""
        return [unit for unit in self._mustered.values() if unit.side == side]

    def at_size(self, side: SideId, models: int) -> int:
        """How many a unit will have, if it is raised with so many models of one kind."""
        return resized_count(models, percent_for(side, self.options))

    @cached_property
    def _mustered(self) -> dict[UnitId, Unit]:
        return {id_: self.raise_unit(id_, *entry) for id_, entry in self.entries.items()}

    def raise_unit(self, unit_id: UnitId, side: SideId, entry: Entry) -> Unit:
        """At its side's size. The army stays as it was listed, for limits to judge."""
        is_general = entry.troop.is_character and entry is self.armies[side].general
        entry = resized(entry, percent_for(side, self.options))
        troops = entry.troops
        roles = (Role.GENERAL,) if is_general else entry.command
        rest = Role.CHARACTER if entry.troop.is_character else Role.TROOPER
        roles += (rest,) * (len(troops) - len(roles))
        models = tuple(
            Model(ModelId(f"{unit_id}#{number}"), unit_id, troop, role)
            for number, (troop, role) in enumerate(zip(troops, roles, strict=False), start=1)
        )
        pose = Pose(0.0, 0.0, self.scenario.sides[side].facing)
        return Unit(
            unit_id,
            side,
            entry.name,
            entry.troop,
            len(troops),
            entry.points,
            in_rank_order(models),
            entry.files,
            pose,
        )
