"""Setting a unit's states: the statuses that the game's modules declare, in a player's words."""

import re
from contextlib import suppress
from dataclasses import MISSING, fields, replace
from typing import Any, Literal, NamedTuple, TypeAlias

from pydantic import Field

from engine.core.game import Game
from engine.core.records import Query, Status
from engine.core.umpire.edit import Edit, unit_in_play
from engine.core.units import Unit, UnitId
from engine.errors import IllegalAnswer

Value: TypeAlias = bool | int | float
LARGEST_VALUE = 999
_FIRST_VALUES: dict[object, object] = {bool: False, int: 1, float: 1.0, str: "The umpire says so."}


class StateChoice(NamedTuple):
    status: Status
    """As it is when it is first put on."""
    fields: tuple[str, ...] = ()
    """The numbers and switches in it that the umpire may set."""
    is_of_models: bool = False

    def held_by(self, unit: Unit) -> Status | None:
        holder = unit.models[-1] if self.is_of_models else unit
        return holder.status(type(self.status))


class StateChoices(Query):
    """What the umpire may set on a unit. Every status with simple fields is offered at first."""

    unit: Unit
    choices: tuple[StateChoice, ...]

    def offering(self, *states: StateChoice | Status) -> "StateChoices":
        """With these in place of any of their kinds, as they are when first put on."""
        choices = [_choice(state) if isinstance(state, Status) else state for state in states]
        others = self.without(*(type(choice.status) for choice in choices)).choices
        return replace(self, choices=(*others, *choices))

    def without(self, *kinds: type[Status]) -> "StateChoices":
        kept = tuple(choice for choice in self.choices if not isinstance(choice.status, kinds))
        return replace(self, choices=kept)


def in_words(name: str) -> str:
    """Of a class or a field: "Has rolled", "By choice"."""
    return " ".join(re.findall(r"[A-Z]?[a-z0-9]+|[A-Z]", name)).capitalize()


def label_of(status: Status) -> str:
    return status.tag or in_words(type(status).__name__)


def choices_for(game: Game, unit: Unit) -> list[StateChoice]:
    """Those that cards show come first. Whatever the unit has is among them, to be taken off."""
    kinds = (kind for kind in game.rules.records.values() if issubclass(kind, Status))
    plain = tuple(_choice(status) for kind in kinds if (status := _plain(kind)) is not None)
    offered = game.adjusted(StateChoices(unit, plain)).choices
    known = [type(choice.status) for choice in offered]
    held = (StateChoice(status) for status in unit.statuses if type(status) not in known)
    return sorted((*offered, *held), key=lambda c: (not c.status.tag, label_of(c.status)))


def _plain(kind: type[Status]) -> Status | None:
    """None if it needs something that cannot be made up, such as a target."""
    needed = [f for f in fields(kind) if f.default is MISSING and f.default_factory is MISSING]
    with suppress(KeyError):
        return kind(**{field.name: _FIRST_VALUES[field.type] for field in needed})
    return None


def _choice(status: Status) -> StateChoice:
    simple = (field.name for field in fields(status) if field.type in (bool, int, float))
    return StateChoice(status, tuple(simple))


class SetState(Edit):
    kind: Literal["state"] = "state"
    unit: UnitId
    status: str
    """Its saved name."""
    is_on: bool = True
    values: dict[str, Value] = Field(default_factory=dict)

    def carry_out(self, game: Game) -> None:
        unit = unit_in_play(game, self.unit)
        named = (c for c in choices_for(game, unit) if c.status.saved_as == self.status)
        if (choice := next(named, None)) is None:
            raise IllegalAnswer(f"{unit.name} cannot be given the state '{self.status}'.")
        status = replace(choice.held_by(unit) or choice.status, **self._values_for(choice))
        self._put(game, unit, status, choice.is_of_models)
        deed = "sets" if self.is_on else "clears"
        detail = ", ".join(f"{in_words(k).lower()}: {_said(v)}" for k, v in self.values.items())
        text = f"The umpire {deed} “{label_of(status)}” on {unit.name}"
        game.record("umpire.state", text, detail=detail)

    def _put(self, game: Game, unit: Unit, status: Status, is_of_models: bool) -> None:
        if is_of_models:
            model = unit.models[-1]
            model = model.marked(status) if self.is_on else model.unmarked(type(status))
            game.change_model(unit.id, model)
        elif self.is_on:
            game.mark(unit.id, status)
        else:
            game.unmark(unit.id, type(status))

    def _values_for(self, choice: StateChoice) -> dict[str, Any]:
        kinds: dict[str, Any] = {field.name: field.type for field in fields(choice.status)}
        for name, value in self.values.items():
            if name not in choice.fields or not 0 <= value <= LARGEST_VALUE:
                raise IllegalAnswer(f"“{label_of(choice.status)}” cannot have {name} = {value}.")
        return {name: kinds[name](value) for name, value in self.values.items()}


def _said(value: Value) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else f"{value:g}"
