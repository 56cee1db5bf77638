"""Dice whose position is part of the state, so that undo and reloading roll the same again."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

_MASK = 2**64 - 1


def _mix(value: int) -> int:
    """The SplitMix64 finaliser. Unlike `random`, any position in its stream costs the same."""
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9 & _MASK
    value = (value ^ (value >> 27)) * 0x94D049BB133111EB & _MASK
    return value ^ (value >> 31)


class Cup(NamedTuple):
    """Where the dice have got to."""

    seed: int
    position: int = 0
    forced: tuple[int, ...] = ()
    """Faces that come up before any others."""
    fixed: tuple[int, ...] = ()
    """The umpire's. They come first of all, but only on dice, never in lots or directions."""

    def draw(self, count: int, sides: int = 6) -> tuple[tuple[int, ...], "Cup"]:
        forced = self.forced[:count]
        end = self.position + count - len(forced)
        origin = _mix(self.seed & _MASK)
        fair = (
            _mix(origin + (index + 1) * 0x9E3779B97F4A7C15 & _MASK) % sides + 1
            for index in range(self.position, end)
        )
        return (*forced, *fair), Cup(self.seed, end, self.forced[count:], self.fixed)

    def cast(self, count: int) -> tuple[tuple[int, ...], "Cup"]:
        """Some D6."""
        if not self.fixed:
            return self.draw(count)
        fixed = self.fixed[:count]
        faces, cup = self.draw(count - len(fixed))
        return (*fixed, *faces), cup._replace(fixed=self.fixed[count:])

    def reshaken(self) -> "Cup":
        return Cup(_mix(self.seed + self.position + 1 & _MASK) >> 11, self.position, (), self.fixed)


@dataclass(frozen=True, slots=True)
class Dice:
    """A number to roll for, such as 2D6, D3 or 8+D6. Every die thrown is a D6."""

    count: int
    bonus: int = 0
    halved: bool = False
    """Each die is a D3."""
    keep: int = 0
    """Keep this many of the highest or, if negative, of the lowest. 0 keeps them all."""

    @staticmethod
    @cache
    def parse(text: str) -> "Dice":
        if text.isdecimal():
            return Dice(0, int(text))
        if (found := re.fullmatch(r"(\d*)D([36])(?:\+(\d+))?", text.upper())) is None:
            raise ValueError(f"'{text}' is not a number or dice such as 2D6 or D3+1")
        return Dice(int(found[1] or 1), int(found[3] or 0), halved=found[2] == "3")

    def __add__(self, bonus: int) -> "Dice":
        return Dice(self.count, self.bonus + bonus, self.halved, self.keep)

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        dice = f"{self.count if self.count > 1 else ''}D{3 if self.halved else 6}"
        if self.keep:
            dice = f"the {'best' if self.keep > 0 else 'lowest'} {abs(self.keep)} of {dice}"
        return f"{dice}+{self.bonus}" if self.bonus else dice

    @property
    def most(self) -> int:
        return _most(self)

    def chance(self, at_least: int) -> Fraction:
        return _chance(self, at_least)

    def kept(self, faces: tuple[int, ...]) -> tuple[bool, ...]:
        if not self.keep:
            return (True,) * len(faces)
        order = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.keep > 0)
        chosen = order[: abs(self.keep)]
        return tuple(index in chosen for index in range(len(faces)))

    def total(self, faces: tuple[int, ...]) -> int:
        kept = (face for face, keep in zip(faces, self.kept(faces), strict=True) if keep)
        return self.bonus + sum((face + 1) // 2 if self.halved else face for face in kept)


@cache
def _most(dice: Dice) -> int:
    return dice.total((6,) * dice.count)


@cache
def _chance(dice: Dice, at_least: int) -> Fraction:
    throws = product(range(1, 7), repeat=dice.count)
    return Fraction(sum(dice.total(faces) >= at_least for faces in throws), 6**dice.count)


D3 = Dice(1, halved=True)
D6 = Dice(1)
TWO_D6 = Dice(2)

DieKind = Literal["d6", "artillery", "scatter"]


class Roll(NamedTuple):
    """A handful of dice, as the log shows it."""

    label: str
    faces: tuple[int, ...]
    """1 to 6. An artillery die shows twice its face, or Misfire on a 6. Scatter hits on 5-6."""
    counted: tuple[bool, ...]
    """Which of them succeeded, or were kept."""
    kind: DieKind = "d6"
    fixed: int = 0
    """How many of the first of them the umpire had fixed."""
