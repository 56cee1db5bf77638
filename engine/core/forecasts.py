"""Odds that are worked out only when they are looked at, and a little at a time."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Concatenate, ParamSpec, Protocol, TypeAlias, cast

from engine.core.records import Query
from engine.core.units import Unit

if TYPE_CHECKING:
    from engine.core.game import Game

P = ParamSpec("P")


class Odds(Protocol):
    @property
    def text(self) -> str:
        """One short line. If it was sampled, it says "about"."""


Working: TypeAlias = Iterator[Odds | None]
"""Yields after each short piece of work: better odds than before, or None."""


@dataclass(frozen=True, slots=True)
class Forecast:
    """A question about the game as it stands. Equal forecasts have the same answer."""

    work: Callable[..., Working]
    args: tuple[Hashable, ...]

    @staticmethod
    def of(
        work: Callable[Concatenate["Game", P], Working], *args: P.args, **kwargs: P.kwargs
    ) -> "Forecast":
        if kwargs:
            raise TypeError("a forecast takes its arguments by position")
        return Forecast(work, cast(tuple[Hashable, ...], args))

    def begin(self, game: "Game") -> Working:
        return self.work(game, *self.args)

    def settle(self, game: "Game") -> Odds | None:
        """Do all the work at once. None if there is nothing to tell."""
        return next(iter(deque(filter(None, self.begin(game)), maxlen=1)), None)


class Outlook(Query):
    """What lies ahead of a unit that is pointed at, such as the combat that it is in."""

    unit: Unit
    odds: Forecast | None = None
