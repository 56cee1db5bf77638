"""The kinds of thing that a player can be asked for. The window and the bots know only these."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from random import Random
from typing import Any, Generic, TypeGuard, TypeVar

from engine.core.forecasts import Forecast
from engine.core.marks import Mark, Tone
from engine.core.units import Placement, Unit, UnitId
from engine.table.geometry import Inches, Point
from engine.table.lazy import cached_property

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Preview:
    """What an answer would do, shown before it is given."""

    text: str = ""
    marks: tuple[Mark, ...] = ()
    tone: Tone = "legal"
    ghosts: tuple[Unit, ...] = ()
    """Where other units would end up, besides any that is being placed."""
    odds: Forecast | None = None
    """What is likely to come of it, for a second line."""


class Ask(ABC, Generic[T]):
    @abstractmethod
    def accepts(self, value: object) -> bool:
        """Whether this is the right kind of answer at all."""

    @abstractmethod
    def check(self, value: T) -> str | None:
        """Why the rules refuse this answer, in a player's words."""

    @abstractmethod
    def suggestions(self, random: Random | None) -> Iterable[T]:
        """A few answers worth trying: the most sensible first or, given dice, random ones."""

    def preview(self, value: T) -> Preview:
        return Preview()

    def marks(self) -> tuple[Mark, ...]:
        """Drawn while the player is answering: a reach, a zone, an arc."""
        return ()


class Press(Ask[None]):
    """Nothing but the choice itself: a button."""

    def accepts(self, value: object) -> bool:
        return value is None

    def check(self, value: None) -> None:
        return None

    def suggestions(self, random: Random | None) -> Sequence[None]:
        return (None,)


PRESS = Press()


class Place(Ask[Placement]):
    """Where a unit goes: a drag. Each kind of movement is a subclass."""

    unit: Unit
    """What moves, as it stands now. It may be in reserve, or a character still in his unit."""
    slides = True
    singly = False
    """Whether one loose model can be dragged by itself."""

    @property
    def turns(self) -> bool:
        """Whether the player can drag a corner to change its facing."""
        return True

    @property
    def reshapes(self) -> bool:
        """Whether the player can change its frontage."""
        return False

    def accepts(self, value: object) -> bool:
        if not isinstance(value, Placement):
            return False
        if value.model is not None and not (self.singly and self.unit.model(value.model)):
            return False
        return 1 <= value.files <= max(len(self.unit.models), self.unit.files)

    def result(self, value: Placement) -> Unit:
        """The unit as it would stand. Loose models may each find their own place."""
        return self.unit.placed(value)

    def propose(self, wish: Placement) -> Placement:
        """What this kind of movement makes of a drag towards `wish`. It may still be illegal."""
        return wish

    @abstractmethod
    def nearest(self, wish: Placement) -> Placement | None:
        """The legal placement most like the wish, for a drop that was refused."""


class Nearest(Sequence[UnitId]):
    """A `Target`'s candidates, the nearest to a unit first. They are measured only when needed."""

    def __init__(self, unit: Unit, others: Sequence[Unit], reach: Callable[[], Inches]) -> None:
        """The target must refuse all that are further than `reach` from the unit's outline."""
        self._unit, self._others, self._reach = unit, others, reach

    @cached_property
    def in_reach(self) -> list[UnitId]:
        """With a few that are a little further."""
        is_near, reach = self._unit.outline.is_near, self._reach()
        return self._in_order([other for other in self._others if is_near(other.outline, reach)])

    @cached_property
    def _all(self) -> list[UnitId]:
        return self._in_order(self._others)

    def _in_order(self, others: Iterable[Unit]) -> list[UnitId]:
        return [other.id for other in sorted(others, key=self._unit.gap)]

    def __contains__(self, unit_id: object) -> bool:
        return unit_id in map(attrgetter("id"), self._others)

    def __getitem__(self, index: Any) -> Any:
        return self._all[index]

    def __iter__(self) -> Iterator[UnitId]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._others)


@dataclass(frozen=True)
class Target(Ask[UnitId]):
    """One unit: a click on it."""

    candidates: Sequence[UnitId]
    """The most sensible first."""
    refuse: Callable[[UnitId], str | None]
    describe: Callable[[UnitId], Preview]
    reach: Callable[[], tuple[Mark, ...]] = tuple

    @property
    def hopeful(self) -> Sequence[UnitId]:
        """The candidates, less any that are plainly out of reach."""
        return self.candidates.in_reach if isinstance(self.candidates, Nearest) else self.candidates

    @cached_property
    def _refusals(self) -> dict[UnitId, str | None]:
        return {}

    def _refusal(self, unit: UnitId) -> str | None:
        """Like any ask, it is about the game as it was when it was made."""
        if unit not in self._refusals:
            self._refusals[unit] = self.refuse(unit)
        return self._refusals[unit]

    @cached_property
    def legal(self) -> tuple[UnitId, ...]:
        return tuple(unit for unit in self.hopeful if self._refusal(unit) is None)

    @cached_property
    def best(self) -> UnitId | None:
        return next((unit for unit in self.hopeful if self._refusal(unit) is None), None)

    def accepts(self, value: object) -> bool:
        return isinstance(value, str)

    def check(self, value: UnitId) -> str | None:
        return self._refusal(value) if value in self.candidates else "That is not a target."

    def suggestions(self, random: Random | None) -> Sequence[UnitId]:
        if random is None:
            return () if self.best is None else (self.best,)
        return random.sample(self.candidates, len(self.candidates))

    def preview(self, value: UnitId) -> Preview:
        return self.describe(value)

    def marks(self) -> tuple[Mark, ...]:
        return self.reach()


class Aim(Ask[Point]):
    """A spot on the table: a click on it."""

    def accepts(self, value: object) -> bool:
        return isinstance(value, Point)

    def outline(self, value: Point) -> tuple[Point, ...]:
        """The corners of whatever would be put down there, shown even where it is refused."""
        return ()


@dataclass(frozen=True)
class Spend(Ask[int]):
    """How many dice to take from a pool: a click on the last of them."""

    least: int
    most: int
    best: int
    describe: Callable[[int], str]

    def accepts(self, value: object) -> bool:
        return isinstance(value, int) and not isinstance(value, bool)

    def check(self, value: int) -> str | None:
        if self.least <= value <= self.most:
            return None
        return f"Spend from {self.least} to {self.most} dice."

    def suggestions(self, random: Random | None) -> Sequence[int]:
        return (self.best if random is None else random.randint(self.least, self.most),)

    def preview(self, value: int) -> Preview:
        return Preview(self.describe(value))


@dataclass(frozen=True, slots=True)
class Party:
    units: tuple[UnitId, ...]
    goal: Point | None = None
    """Where the first of them is dragged to."""


class Pick(Ask[Party]):
    """Some units: a button that applies to those selected."""

    def accepts(self, value: object) -> bool:
        return _is_party(value) and value.goal is None

    def concerns(self, value: Party) -> bool:
        """Whether a player might expect to give it to these, even if it would be refused."""
        return True


class Lead(Ask[Party]):
    """Some units and where they go: a drag of those selected."""

    def accepts(self, value: object) -> bool:
        return _is_party(value) and value.goal is not None


def _is_party(value: object) -> TypeGuard[Party]:
    return isinstance(value, Party) and 0 < len(value.units) == len(set(value.units))
