"""All that stays the same through a game: the scenario's data, its options and the armies."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self, TypeVar, cast

from pydantic import Field, JsonValue, StrictBool, StrictInt, StrictStr, model_validator

from engine.armies.lists import Army, Entry, Role
from engine.armies.sizes import FULL_SIZE, SIZES, percent_for, resized, resized_count, size_option
from engine.armies.troops import Troop
from engine.core.terms import DEPLOYING, SCORING, Lend, Objective, Victory, check_names
from engine.core.units import Model, ModelId, SideId, Unit, UnitId, in_rank_order
from engine.errors import BadInput, UnknownName
from engine.table.data import Data, Name
from engine.table.geometry import Degrees, Pose
from engine.table.terrain import Table

OptionValue = StrictBool | StrictInt | StrictStr
SIZE_RULE = "game.size"


def spell(value: OptionValue) -> str:
    """An option's value as a player types it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


class Option(Data):
    """Either `choices`, of which the first is the default, or a `range` with a `default`."""

    title: str
    rule: str = ""
    choices: tuple[OptionValue, ...] = ()
    range: tuple[int, int] | None = None
    default: int | None = None
    armies: dict[str, dict[SideId, str]] = Field(default_factory=dict)
    """For each choice, the armies that it gives the sides in place of their usual ones."""
    modules: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """For each choice, what it adds: scripts as folder.file, or variants of the rule set."""

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if bool(self.choices) == (self.range is not None) or bool(self.choices) != (
            self.default is None
        ):
            raise ValueError("give either choices, or both range and default")
        return self

    @property
    def initial(self) -> OptionValue:
        return self.choices[0] if self.default is None else self.default

    def read(self, name: str, given: OptionValue) -> OptionValue:
        text = spell(given).strip().lower()
        if self.range is None:
            for choice in self.choices:
                if spell(choice).lower() == text:
                    return choice
            raise UnknownName(f"value for {name}", spell(given), map(spell, self.choices))
        low, high = self.range
        if not re.fullmatch(r"-?[0-9]{1,9}", text) or not low <= int(text) <= high:
            raise BadInput(f"{name} must be a whole number from {low} to {high}, not '{given}'.")
        return int(text)


class Side(Data):
    name: str
    army: str
    goal: str = ""
    colour: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
    shade: Literal["light", "dark"]
    """Of its bases, so that the sides differ in more than hue."""
    facing: Degrees
    """The way that it looks from its own edge."""
    deploys: str = ""
    """The zone that it deploys in, unless a script deploys it."""
    phase_names: dict[str, str] = Field(default_factory=dict)


class Lesson(Data):
    """How a guided game begins, and what it prepares the player for."""

    player: SideId
    """The learner's side. The computer plays the other."""
    seed: Annotated[int, Field(strict=True, ge=0)]
    leads_to: str = ""
    """The scenario that is offered when it ends."""


class Scenario(Data):
    format: Literal[1]
    id: Name
    title: Name
    summary: str = ""
    place: int = 100
    """In lists of scenarios, lowest first."""
    rules: str
    """The rule set."""
    first: SideId
    length: str = "turns"
    """The option that holds the most turns that a game can last, or "" for no limit."""
    modules: tuple[str, ...] = ()
    """Scripts, each named as folder.file."""
    roles: dict[str, str] = Field(default_factory=dict)
    """The sides and zones that the scripts speak of, so that other scenarios can borrow them."""
    sides: Annotated[dict[SideId, Side], Field(min_length=2, max_length=2)]
    options: dict[str, Option] = Field(default_factory=dict)
    victory: Victory | None = None
    """Without this or any objective, a script decides the game."""
    objectives: dict[str, Objective] = Field(default_factory=dict)
    lends: dict[str, Lend] = Field(default_factory=dict)
    lesson: Lesson | None = None

    @model_validator(mode="after")
    def _names_its_own_sides(self) -> Self:
        if self.first not in self.sides:
            raise ValueError(f"first must be one of the sides: {', '.join(self.sides)}")
        if len({side.shade for side in self.sides.values()}) == 1:
            raise ValueError('one side\'s shade must be "light", and the other\'s "dark"')
        for name, option in self.options.items():
            for choice, armies in option.armies.items():
                if choice not in map(spell, option.choices) or armies.keys() - self.sides.keys():
                    raise ValueError(f"{name}.armies.{choice} must name a choice, then sides")
            for choice in option.modules:
                if choice not in map(spell, option.choices):
                    raise ValueError(f"{name}.modules.{choice} must name a choice")
        for name in self.options.keys() & set(map(size_option, self.sides)):
            if (limits := self.options[name].range) is None or limits[0] < 1:
                raise ValueError(f"{name} is a percentage, so it needs a range that starts above 0")
        return self

    @model_validator(mode="after")
    def _has_sound_terms(self) -> Self:
        sides = {f"objectives.{key}.side": each.side for key, each in self.objectives.items()}
        sides["victory.tie"] = self.victory.tie if self.victory else None
        sides["lesson.player"] = self.lesson.player if self.lesson else None
        try:
            for place, side in sides.items():
                check_names(place, "side", [] if side is None else [side], self.sides)
            for key, lend in self.lends.items():
                check_names(f"lends.{key}.options", "option", lend.options, self.options)
                check_names(f"lends.{key}.needs", "lend", lend.needs, self.lends)
                check_names(f"lends.{key}.excludes", "lend", lend.excludes, self.lends)
        except BadInput as error:
            raise ValueError(str(error)) from error
        return self

    def check_zones(self, table: Table) -> None:
        """Refuse a zone that the table lacks, or that lies off it."""
        zones = {f"sides.{key}.deploys": s.deploys for key, s in self.sides.items() if s.deploys}
        zones |= {f"objectives.{key}.zone": each.zone for key, each in self.objectives.items()}
        for place, zone in zones.items():
            check_names(place, "zone", [zone], table.zones)
            if not table.zone(zone).overlaps(table.shape):
                raise BadInput(f"{place}: the zone '{zone}' lies off the table.")

    def with_size_options(self) -> Self:
        """Every side has one. A scenario may declare it, to give it another range or default."""
        options = dict(self.options)
        for side_id, side in self.sides.items():
            title = f"{side.name}: size of units, in percent"
            usual = Option(title=title, rule=SIZE_RULE, range=SIZES, default=FULL_SIZE)
            options.setdefault(size_option(side_id), usual)
        return self.model_copy(update={"options": options})

    def side(self, name: str) -> SideId:
        if name not in self.sides:
            raise UnknownName("side", name, self.sides)
        return SideId(name)

    def armies(self, options: Mapping[str, OptionValue]) -> dict[SideId, str]:
        """Each side's army with these options, unless a player chooses another."""
        armies = {side_id: side.army for side_id, side in self.sides.items()}
        for name, option in self.options.items():
            armies |= option.armies.get(spell(options.get(name, option.initial)), {})
        return armies

    def modules_with(self, options: Mapping[str, OptionValue] | None) -> list[str]:
        """Its scripts and variants with these options or, given None, with any."""
        modules = [DEPLOYING] * any(side.deploys for side in self.sides.values())
        modules += [SCORING] * bool(self.victory or self.objectives)
        modules += self.modules
        for name, option in self.options.items():
            for choice, added in option.modules.items():
                if options is None or choice == spell(options.get(name, option.initial)):
                    modules += added
        return list(dict.fromkeys(modules))

    def read_options(self, given: Mapping[str, OptionValue]) -> dict[str, OptionValue]:
        """Every option's value: those given, checked, and the defaults of the rest."""
        for name in given:
            if name not in self.options:
                raise UnknownName("option", name, self.options)
        return {name: o.read(name, given.get(name, o.initial)) for name, o in self.options.items()}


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
