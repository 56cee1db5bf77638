"""All that changes in a game. A change makes a new state that shares the rest with the old."""

from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from pydantic import Field, PlainSerializer, with_config

from engine.core.dice import Cup
from engine.core.records import Coded, Memory
from engine.core.umpire.pins import Desk
from engine.core.units import SideId, Unit, UnitId
from engine.table.data import STRICT
from engine.table.terrain import Feature, Shifted

_UNTOUCHED = Desk()


class Call(NamedTuple):
    """A step that is still to run."""

    step: str
    args: tuple[object, ...] = ()


@dataclass(frozen=True, slots=True)
class Verdict:
    winner: SideId | None
    """None is a draw."""
    reason: str
    rule: str


@with_config(STRICT)
@dataclass(frozen=True)
class State:
    units: dict[UnitId, Unit]
    """Never changed in place."""
    dice: Annotated[Cup, PlainSerializer(lambda cup: cup[: 4 if cup.fixed else 3])]
    agenda: tuple[Annotated[Call, Coded()], ...]
    side: SideId
    """Whose turn it is."""
    turn: int = 0
    """0 before the first."""
    phase: str = ""
    memories: tuple[Annotated[Memory, Coded()], ...] = ()
    decisions: int = 0
    verdict: Verdict | None = None
    terrain: tuple[Shifted | Feature, ...] = ()
    """Laid during the game, on top of the scenario's own."""
    desk: Annotated[Desk, Field(exclude_if=lambda desk: desk == _UNTOUCHED)] = _UNTOUCHED
    """Like fixed dice, it is written only once an umpire has used it."""

    def changed(self, **changes: Any) -> "State":
        """A quick `replace`."""
        state = object.__new__(State)
        (values := vars(state)).update(vars(self), **changes)
        if len(values) > len(vars(self)):
            raise TypeError(f"a state has no {', '.join(sorted(changes.keys() - vars(self)))}")
        return state
