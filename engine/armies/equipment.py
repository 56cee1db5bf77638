"""Weapons and armour."""

from typing import Annotated, Literal

from pydantic import Field, PositiveFloat

from engine.table.data import Data

DiceText = Annotated[str, Field(pattern=r"^(\d+|\d*D[36](\+\d+)?)$")]


class MeleeWeapon(Data):
    name: str
    strength_bonus: int = 0
    bonus_when: Literal["always", "charging", "mounted charge", "first round"] = "always"
    extra_attacks: int = 0
    two_handed: bool = False
    rules: tuple[str, ...] = ()


class MissileWeapon(Data):
    name: str
    range: PositiveFloat
    strength: int | None = None
    """None is the user's own."""
    strength_bonus: int = 0
    shots: int = 1
    rules: tuple[str, ...] = ()


class Artillery(Data):
    name: str
    fires: Literal["ball", "stone"]
    range: PositiveFloat
    minimum_range: float = 0.0
    strength: int
    """Of a ball, or at the centre of a stone's template."""
    wounds: DiceText
    blast_strength: int = 0
    template: float = 0.0
    """Inches across."""
    misfire: Literal["black powder", "stone thrower"]
    rules: tuple[str, ...] = ()


class Armour(Data):
    name: str
    bonus: int
    """1 gives a 6+ save, 2 a 5+."""
    worn: Literal["body", "shield", "mount"] = "body"
    """Only the best of each counts."""
    weightless: bool = False
    """Barding that does not slow its mount."""
