"""What a scenario.toml says."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from engine.armies.sizes import FULL_SIZE, SIZES, size_option
from engine.core.options import Option, OptionValue, spell
from engine.core.terms import DEPLOYING, SCORING, Lend, Objective, Victory, check_names
from engine.core.units import SideId
from engine.errors import BadInput, UnknownName
from engine.table.data import Data, Name
from engine.table.geometry import Degrees
from engine.table.terrain import Table

SIZE_RULE = "game.size"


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
    words: dict[str, Name] = Field(default_factory=dict)
    """What to call its things, in place of the words of a script that asks."""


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
