"""A scenario's options, and how their values are typed."""

import re
from typing import Self

from pydantic import Field, StrictBool, StrictInt, StrictStr, model_validator

from engine.core.units import SideId
from engine.errors import BadInput, UnknownName
from engine.table.data import Data

OptionValue = StrictBool | StrictInt | StrictStr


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
