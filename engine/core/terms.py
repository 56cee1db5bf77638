"""The terms of a battle that need no script: what scores, what wins, and what may be borrowed."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, model_validator

from engine.core.units import SideId
from engine.errors import BadInput, UnknownName
from engine.table.data import Data, Name
from engine.table.terrain import Terrain

DEPLOYING, SCORING = "zones", "victory"
"""The variants of every rule set that play these terms."""
MOST_POINTS = 1_000_000
Points = Annotated[int, Field(strict=True, ge=1, le=MOST_POINTS)]


class Victory(Data):
    kills: StrictBool = True
    """Whether a side scores the points of the enemy models that it has destroyed."""
    lead: Points = 1
    """The least lead that wins."""
    tie: SideId | None = None
    """The side that wins if neither has that lead. Without one, it is a draw."""
    wipe_out: StrictBool = True
    """Whether destroying the whole enemy army wins, whatever the score."""


class Objective(Data):
    title: Name
    zone: str
    kind: Literal["hold", "keep", "escape"] = "hold"
    """It scores at the end; after every game turn; or for each unit that leaves through it."""
    points: Points | None = None
    """Only an escape can do without: each unit then scores what is left of its own points."""
    side: SideId | None = None
    """The only side that can score it."""

    @model_validator(mode="after")
    def _has_a_prize(self) -> Self:
        if self.points is None and self.kind != "escape":
            raise ValueError(f"an objective to {self.kind} needs points")
        return self

    def is_for(self, side: SideId) -> bool:
        return self.side in (None, side)


class Part(Data):
    """A role that a borrower must cast."""

    kind: Literal["side", "zone"]
    title: Name
    on_water: StrictBool = False
    """Whether the zone, or the side's deployment zone, is meant to hold deep water."""


class Lend(Data):
    """Some of a scenario's scripts that work on another table, and all that they need there."""

    title: Name
    summary: str = ""
    modules: Annotated[tuple[str, ...], Field(min_length=1)]
    rules: tuple[str, ...] = ()
    """The rule sets that it suits, if not only the lender's."""
    roles: dict[str, Part] = Field(default_factory=dict)
    options: tuple[str, ...] = ()
    """Those of the lender's that it reads. Each has its default unless the borrower declares it."""
    terrain: tuple[Terrain, ...] = ()
    """The table needs a feature of each of these kinds."""
    needs: tuple[str, ...] = ()
    """The lender's other lends that must be borrowed with it."""
    excludes: tuple[str, ...] = ()
    """And those that cannot be."""


def check_names(place: str, kind: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in (name for name in names if name not in known):
        if nearest := get_close_matches(name, known, 1):
            raise BadInput(f"{place}: Unknown {kind} '{name}'. Did you mean '{nearest[0]}'?")
        choice = UnknownName(kind, name, known) if known else f"There is no {kind} '{name}'."
        raise BadInput(f"{place}: {choice}")
