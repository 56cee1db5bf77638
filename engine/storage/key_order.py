"""The order of whatever a game goes through in turn, which a tool that tidies JSON may lose."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from engine.core.setup import Setup
from engine.core.state import State
from engine.core.units import UnitId
from engine.storage.problems import Keys
from engine.table.data import Data

K = TypeVar("K")
V = TypeVar("V")


def in_order(items: Mapping[K, V], keys: Iterable[K]) -> dict[K, V]:
    """Those with these keys come first."""
    return {key: items[key] for key in keys if key in items} | dict(items)


class InnerOrder(NamedTuple):
    """Of a mapping in a brief, a memory, a status or a step's arguments."""

    way: Keys
    keys: tuple[str, ...]


def inner_orders(parts: Mapping[str, Any]) -> Iterator[InnerOrder]:
    """`parts` has the briefs, and states as JSON."""
    for name, part in parts.items():
        for way, fields in _briefs_in(part) if name == "briefs" else _records_in(part):
            for key, value in _members(fields):
                yield from _orders_in(value, (name, *way, key))


def restore_inner_orders(orders: Iterable[InnerOrder], parts: Mapping[str, Any]) -> None:
    """In place. One that leads nowhere is passed over: its state has been edited by hand."""
    for way, keys in orders:
        with suppress(LookupError, TypeError):
            found: Any = parts
            for step in way:
                found = found[step]
            if isinstance(found, dict):
                found.update({key: found.pop(key) for key in keys if key in found})


def _briefs_in(briefs: Mapping[str, Any]) -> Iterator[tuple[Keys, Any]]:
    return (((module,), fields) for module, fields in briefs.items())


def _records_in(state: Mapping[str, Any]) -> Iterator[tuple[Keys, Any]]:
    """Each is written as its name, and then its fields."""
    lists: dict[Keys, Any] = {(name,): state[name] for name in ("memories", "agenda")}
    lists |= {("units", i, "statuses"): unit["statuses"] for i, unit in state["units"].items()}
    for way, records in lists.items():
        for index, (_, fields) in enumerate(records):
            yield (*way, index, 1), fields


def _orders_in(node: object, way: Keys) -> Iterator[InnerOrder]:
    if isinstance(node, dict) and len(node) > 1:
        yield InnerOrder(way, tuple(node))
    for key, value in _members(node):
        yield from _orders_in(value, (*way, key))


def _members(node: object) -> Iterable[tuple[str | int, object]]:
    if isinstance(node, dict):
        return node.items()
    return enumerate(node) if isinstance(node, list) else ()


class KeyOrder(Data):
    options: tuple[str, ...] = ()
    """It is also the order of the modules that they add."""
    objectives: tuple[str, ...] = ()
    zones: tuple[str, ...] = ()
    units: tuple[UnitId, ...] = ()
    """Those that were added in play, which act after the listed ones."""
    inner: tuple[InnerOrder, ...] = ()

    @staticmethod
    def of(setup: Setup, state: State) -> "KeyOrder":
        return KeyOrder(
            options=tuple(setup.scenario.options),
            objectives=tuple(setup.scenario.objectives),
            zones=tuple(setup.table.zones),
            units=tuple(unit for unit in state.units if unit not in setup.entries),
        )

    def of_setup(self, setup: Setup) -> Setup:
        scenario, table = setup.scenario, setup.table
        terms = {
            "options": in_order(scenario.options, self.options),
            "objectives": in_order(scenario.objectives, self.objectives),
        }
        ordered = {
            "scenario": scenario.model_copy(update=terms),
            "table": table.model_copy(update={"zones": in_order(table.zones, self.zones)}),
            "options": in_order(setup.options, self.options),
        }
        return setup.model_copy(update=ordered)

    def of_state(self, setup: Setup, state: State) -> State:
        return state.changed(units=in_order(state.units, (*setup.entries, *self.units)))
