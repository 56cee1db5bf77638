"""States as JSON. Troops, records and steps are written by name, and never as code."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from inspect import signature
from typing import Any, get_type_hints

from pydantic import TypeAdapter, ValidationError

from engine.armies.troops import Troop
from engine.core.modules import Step
from engine.core.records import Memory, Record, Secret, Status
from engine.core.rules import Rules
from engine.core.setup import Setup
from engine.core.state import Call, State
from engine.core.veils import unveiled, veiled

_STATE = TypeAdapter(State)
_LISTS_OF = {"statuses": Status, "memories": Memory, "agenda": Call}
_record_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


@cache
def _argument_adapters(step: Step[...]) -> list[TypeAdapter[Any]]:
    hints = get_type_hints(step.run)
    return [TypeAdapter(hints[name]) for name in list(signature(step.run).parameters)[1:]]


class Codec:
    def __init__(self, setup: Setup, rules: Rules) -> None:
        self._rules = rules
        self._seed = setup.seed
        self._troops = setup.troops
        self._troop_names = {troop: name for name, troop in self._troops.items()}

    def encode(self, state: State) -> Any:
        document = _STATE.dump_python(state, mode="json", context=self)
        for memory, written in zip(state.memories, document["memories"], strict=True):
            if isinstance(memory, Secret):
                written[1] = veiled(written[1], self._seed)
        return document

    def decode(self, saved: object) -> State:
        """Raises pydantic's `ValidationError` for anything that is not a state of this game."""
        return _STATE.validate_python(saved, context=self)

    def decode_what_fits(self, saved: dict[str, Any]) -> State:
        """The same, less any statuses, memories and steps that these rules no longer have."""
        try:
            return self.decode(saved)
        except ValidationError:
            return self.decode(self._what_fits(saved))

    def _what_fits(self, saved: object, key: str = "") -> object:
        if isinstance(saved, dict):
            return {key: self._what_fits(value, key) for key, value in saved.items()}
        if isinstance(saved, list) and key in _LISTS_OF:
            return [item for item in saved if self._can_read(_LISTS_OF[key], item)]
        return [self._what_fits(item) for item in saved] if isinstance(saved, list) else saved

    def _can_read(self, kind: type[object], saved: object) -> bool:
        try:
            self.read(kind, saved)
        except ValueError:
            return False
        return True

    def digest(self, state: State) -> str:
        return sha256(_STATE.dump_json(state, context=self)).hexdigest()

    def write(self, value: Troop | Record | Call) -> Any:
        if isinstance(value, Troop):
            return self._troop_names[value]
        if isinstance(value, Record):
            return [value.saved_as, self._dump(_record_adapter(type(value)), value)]
        adapters = _argument_adapters(self._rules.steps[value.step])
        args = zip(adapters, value.args, strict=False)
        return [value.step, [self._dump(adapter, arg) for adapter, arg in args]]

    def _dump(self, adapter: TypeAdapter[Any], value: object) -> Any:
        return adapter.dump_python(value, mode="json", context=self)

    def read(self, kind: type[object], saved: object) -> object:
        match saved:
            case str() if kind is Troop and saved in self._troops:
                return self._troops[saved]
            case [str(name), list(args)] if kind is Call and name in self._rules.steps:
                adapters = _argument_adapters(self._rules.steps[name])
                if len(args) == len(adapters):
                    pairs = zip(adapters, args, strict=True)
                    return Call(name, tuple(a.validate_python(x, context=self) for a, x in pairs))
            case [str(name), str(secret)] if isinstance(shown := unveiled(secret), dict):
                return self.read(kind, [name, shown])
            case [str(name), dict(values)] if issubclass(
                self._rules.records.get(name, object), kind
            ):
                adapter = _record_adapter(self._rules.records[name])
                return adapter.validate_python(values, context=self)
        raise ValueError(f"these rules have no such {kind.__name__.lower()}: {str(saved)[:80]}")
