"""Where an entry's dice come from: the seed, the umpire's hand, or the journal."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple, Protocol, Self

from pydantic import model_validator

from engine.campaigns.refusals import DICE, Refused
from engine.core.orders import counted
from engine.table.data import Data


class Wanted(NamedTuple):
    """A handful of dice that an entry needs."""

    purpose: str
    """To follow "for": "Anna's new territory"."""
    dice: int = 1
    sides: int = 6

    def __str__(self) -> str:
        """Several are read as the digits of one number: two make a D66."""
        order = ", the tens first" * (self.dice > 1)
        return f"a D{str(self.sides) * self.dice} for {self.purpose}{order}"


class Throw(Data):
    purpose: str
    faces: tuple[int, ...]
    sides: int = 6
    is_typed: bool = False

    @model_validator(mode="after")
    def _shows_real_faces(self) -> Self:
        if not all(1 <= face <= self.sides for face in self.faces):
            raise ValueError(f"a D{self.sides} shows 1 to {self.sides}")
        return self

    @property
    def wanted(self) -> Wanted:
        return Wanted(self.purpose, len(self.faces), self.sides)


class DiceWanted(Refused):
    """The faces that were typed ran out."""

    def __init__(self, wanted: Wanted) -> None:
        super().__init__(DICE, f"More dice are needed: roll {wanted}.")
        self.wanted = wanted


class Source(Protocol):
    def throw(self, wanted: Wanted) -> Throw: ...


class Seeded:
    """A throw depends only on the seed, the entry's number and what the throw is for."""

    def __init__(self, seed: int, number: int) -> None:
        self._origin = f"{seed}/{number}"
        self._thrown: Counter[str] = Counter()

    def throw(self, wanted: Wanted) -> Throw:
        self._thrown[wanted.purpose] += 1
        random = Random(f"{self._origin}/{wanted.purpose}/{self._thrown[wanted.purpose]}")
        faces = tuple(int(random.random() * wanted.sides) + 1 for _ in range(wanted.dice))
        return Throw(purpose=wanted.purpose, faces=faces, sides=wanted.sides)


class Typed:
    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = tuple(faces)
        self._used = 0

    def throw(self, wanted: Wanted) -> Throw:
        faces = self._faces[self._used : self._used + wanted.dice]
        for face in faces:
            if not 1 <= face <= wanted.sides:
                raise Refused(DICE, f"A D{wanted.sides} cannot show {face}: roll {wanted}.")
        if len(faces) < wanted.dice:
            raise DiceWanted(wanted)
        self._used += wanted.dice
        return Throw(purpose=wanted.purpose, faces=faces, sides=wanted.sides, is_typed=True)

    def refuse_spares(self) -> None:
        if self._used < len(self._faces):
            needed = counted(self._used, "die", "dice") if self._used else "no dice"
            raise Refused(DICE, f"This entry needs {needed}, not {len(self._faces)}.")


class Kept:
    """The throws that an entry has made before. Any that it now lacks come from `more`."""

    def __init__(self, throws: Sequence[Throw], more: Source | None = None) -> None:
        self._left = list(throws)
        self._more = more

    def throw(self, wanted: Wanted) -> Throw:
        # Drawn in any case, so that a new throw never repeats one that is kept.
        fresh = None if self._more is None else self._more.throw(wanted)
        for index, throw in enumerate(self._left):
            if throw.wanted == wanted:
                return self._left.pop(index)
        if fresh is None:
            raise DiceWanted(wanted)
        return fresh


def read_faces(text: str) -> tuple[int, ...]:
    """No die has more than nine faces, so "3 5", "3,5" and "35" are the same two dice."""
    marks = [mark for mark in text if not (mark.isspace() or mark in ",;+")]
    if not all(mark in "0123456789" for mark in marks):
        raise Refused(DICE, f"Type the faces of the dice, such as '3 5', not '{text}'.")
    return tuple(map(int, marks))
