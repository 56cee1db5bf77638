"""The order of whatever a game goes through in turn, which a tool that tidies JSON may lose."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from engine.core.setup import Setup
from engine.core.state import State
from engine.core.units import UnitId
from engine.table.data import Data

K = TypeVar("K")
V = TypeVar("V")


def in_order(items: Mapping[K, V], keys: Iterable[K]) -> dict[K, V]:
    """Those with these keys come first."""
    return {key: items[key] for key in keys if key in items} | dict(items)


class KeyOrder(Data):
    options: tuple[str, ...] = ()
    """It is also the order of the modules that they add."""
    objectives: tuple[str, ...] = ()
    zones: tuple[str, ...] = ()
    units: tuple[UnitId, ...] = ()
    """Those that were added in play, which act after the listed ones."""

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
