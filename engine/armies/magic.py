"""Spells, lores, wizards and magic items, as data."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from engine.armies.equipment import Armour, DiceText, MeleeWeapon
from engine.table.data import Data

HIGHEST_LEVEL = 5
Level = Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)]


class SpellKind(StrEnum):
    MISSILE = "magic missile"
    DAMAGE = "direct damage"
    AUGMENT = "augment"
    HEX = "hex"
    VORTEX = "vortex"


class Casting(Data):
    """One way to cast a spell. The spell's text says what its numbers mean."""

    value: PositiveInt
    range: PositiveFloat
    hits: DiceText = "0"
    strength: DiceText = "0"
    amount: int = 0
    template: float = 0.0
    """Inches across."""


class Spell(Data):
    id: str
    name: str
    kind: SpellKind
    text: str
    """With a casting's numbers named in braces."""
    castings: Annotated[tuple[Casting, ...], Field(min_length=1)]
    """The basic one first."""
    lasts: Literal["instant", "a turn", "until dispelled"] = "instant"
    flaming: bool = False
    ignores_armour: bool = False
    test: Literal["toughness", "initiative"] | None = None
    """A hit wounds a model that fails this test, with no roll to wound."""
    rulings: tuple[str, ...] = ()

    def effect(self, casting: Casting) -> str:
        return self.text.format(**casting.model_dump() | {"template": f'{casting.template:g}"'})


class Lore(Data):
    id: str
    name: str
    spells: Annotated[tuple[Spell, ...], Field(min_length=7, max_length=7)]
    """The signature spell, and then those for each face of a D6."""

    def spell(self, spell_id: str) -> Spell:
        return next(spell for spell in self.spells if spell.id == spell_id)


class Wizardry(Data):
    level: Level
    lore: Lore
    level_points: float = 0
    """What his troop's price includes for levels bought."""


class Schooling(Data):
    """What a catalogue offers a wizard."""

    levels: Annotated[tuple[Level, ...], Field(min_length=1)]
    """His price includes the first."""
    level_points: NonNegativeFloat = 35
    """For each level above the first."""
    lores: Annotated[tuple[str, ...], Field(min_length=1)]
    """He takes the first unless told otherwise."""


class MagicItem(Data):
    id: str
    name: str
    kind: Literal["weapon", "armour", "talisman", "arcane item", "banner"]
    points: NonNegativeFloat
    text: str
    """With `amount` and `dice` named in braces."""
    amount: int = 0
    dice: DiceText = "0"
    rules: tuple[str, ...] = ()
    """Special rules that it gives the character who carries it."""
    strength_bonus: int = 0
    """Of a weapon."""
    worn: Literal["body", "shield"] | None = None
    armour_bonus: int = 0

    @property
    def effect(self) -> str:
        return self.text.format(amount=self.amount, dice=self.dice)

    @property
    def as_weapon(self) -> MeleeWeapon | None:
        weapon = MeleeWeapon(name=self.name, strength_bonus=self.strength_bonus)
        return weapon if self.kind == "weapon" else None

    @property
    def as_armour(self) -> Armour | None:
        if self.worn is None:
            return None
        return Armour(name=self.name, bonus=self.armour_bonus, worn=self.worn)


class Arcana(Data):
    """All the lores and items that an army file may name."""

    format: Literal[1]
    lores: tuple[Lore, ...] = ()
    items: tuple[MagicItem, ...] = ()
