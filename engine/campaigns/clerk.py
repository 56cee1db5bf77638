"""What a rule works with while it takes in one entry: the dice and the log."""

from dataclasses import dataclass
from random import Random

from engine.campaigns.dice import Source, Throw, Wanted


@dataclass(frozen=True, slots=True)
class Note:
    """A line of the log."""

    number: int
    """Of the entry that led to it."""
    when: str
    rule: str
    text: str
    throws: tuple[Throw, ...] = ()
    battle: str | None = None
    """The battle whose report it belongs to."""
    detail: str = ""
    """Such as an army's units. The exported page holds it back until the battle is fought."""

    @property
    def dice(self) -> list[int]:
        return [face for throw in self.throws for face in throw.faces]


class Clerk:
    def __init__(self, number: int, when: str, seed: int, source: Source) -> None:
        self.number = number
        """The entry's. It never changes, so ids that are made from it outlast a strike-out."""
        self.notes: list[Note] = []
        self.throws: list[Throw] = []
        self._when = when
        self._seed = seed
        self._source = source
        self._told = 0

    def throw(self, purpose: str, dice: int = 1, sides: int = 6) -> tuple[int, ...]:
        """After a strike-out, `purpose` finds the same faces again: keep changing figures out."""
        self.throws.append(self._source.throw(Wanted(purpose, dice, sides)))
        return self.throws[-1].faces

    def roll(self, purpose: str, sides: int = 6) -> int:
        return self.throw(purpose, 1, sides)[0]

    def lots(self, purpose: str) -> Random:
        """For shuffling, where nobody would roll dice. The same at every reading."""
        return Random(f"{self._seed}/{self.number}/{purpose}")

    def note(self, rule: str, text: str, battle: str | None = None, detail: str = "") -> None:
        """Log what has happened, with every die thrown since the last note."""
        throws, self._told = tuple(self.throws[self._told :]), len(self.throws)
        self.notes.append(Note(self.number, self._when, rule, text, throws, battle, detail))

    def close(self) -> None:
        if not self.notes or self._told < len(self.throws):
            raise RuntimeError(f"entry {self.number} or its dice were never logged")
