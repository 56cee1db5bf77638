"""What a model is: its profile, equipment and special rules."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, NamedTuple, Self

from pydantic import BeforeValidator, PositiveFloat, with_config

from engine.armies.datasheets import Datasheet
from engine.armies.equipment import Armour, Artillery, MeleeWeapon, MissileWeapon
from engine.armies.magic import MagicItem, Wizardry
from engine.table.data import STRICT, Data

CHARACTERISTICS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
HIGHEST_VALUE = 10
DASHES = ("-", "\u2013", "\u2014", "\u2212")


class Profile(NamedTuple):
    movement: int
    weapon_skill: int
    ballistic_skill: int
    strength: int
    toughness: int
    wounds: int
    initiative: int
    attacks: int
    leadership: int


def _read_profile(written: object) -> object:
    """A profile may be written as in an army book: "4 3 3 3 3 1 3 1 7", with "-" for none."""
    values = written
    if isinstance(written, str):
        values = ["0" if value in DASHES else value for value in written.split()]
    if not isinstance(values, list | tuple) or len(values) != len(CHARACTERISTICS):
        raise ValueError(f"a profile is nine numbers: {' '.join(CHARACTERISTICS)}")
    if not all(str(value).isdecimal() and int(value) <= HIGHEST_VALUE for value in values):
        raise ValueError(f"each value in a profile runs from 0 to {HIGHEST_VALUE}")
    return [int(value) for value in values]


def spell_profile(profile: tuple[int, ...]) -> str:
    return " ".join(str(value or "-") for value in profile)


ProfileText = Annotated[Profile, BeforeValidator(_read_profile)]


class Term(StrEnum):
    """One of a few words, which a file may give in any letter case."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((term for term in cls if term.casefold() == str(value).casefold()), None)


class Category(Term):
    LORD = "Lord"
    HERO = "Hero"
    CORE = "Core"
    SPECIAL = "Special"
    RARE = "Rare"
    MOUNT = "Mount"
    HQ = "HQ"
    TROOPS = "Troops"
    ELITES = "Elites"
    FAST_ATTACK = "Fast Attack"
    HEAVY_SUPPORT = "Heavy Support"
    TRANSPORT = "Transport"


CHARACTERS = (Category.LORD, Category.HERO)


class TroopType(Term):
    INFANTRY = "Infantry"
    MONSTROUS_INFANTRY = "Monstrous infantry"
    CAVALRY = "Cavalry"
    MONSTROUS_CAVALRY = "Monstrous cavalry"
    WAR_BEAST = "War beast"
    MONSTROUS_BEAST = "Monstrous beast"
    CHARIOT = "Chariot"
    MONSTER = "Monster"
    WAR_MACHINE = "War machine"
    JETBIKE = "Jetbike"
    VEHICLE = "Vehicle"


SPECIAL_CHARACTER = "Special Character"


class Part(Data):
    """Something on the same base that fights with its own profile: a steed, a chariot's crew."""

    name: str
    profile: ProfileText
    count: int = 1
    is_mount: bool = False


@with_config(STRICT)
@dataclass(frozen=True, slots=True, eq=False)
class Troop:
    """One kind of model, fully equipped. Models share it, and it is compared by identity."""

    name: str
    category: Category
    type: TroopType
    base_mm: tuple[PositiveFloat, PositiveFloat]
    profile: ProfileText
    points: float
    rules: tuple[str, ...] = ()
    """As written, such as "Impact Hits (D6+1)"."""
    parts: tuple[Part, ...] = ()
    melee: MeleeWeapon | None = None
    """None is a hand weapon."""
    missile: MissileWeapon | None = None
    artillery: Artillery | None = None
    armour: tuple[Armour, ...] = ()
    round_base: bool = False
    datasheet: Datasheet | None = None
    """Only troops for squad rules have one."""
    wizard: Wizardry | None = None
    items: tuple[MagicItem, ...] = ()
    """A character's own, or the banner that a regiment's standard bearer carries."""
    notes: tuple[str, ...] = ()
    """Items and rules that its army list names, but that are not enforced."""
    is_stand_in: bool = False
    """Its army list gave it no profile, so it has an ordinary one for its type."""

    @property
    def is_character(self) -> bool:
        return self.category in CHARACTERS

    @property
    def is_named(self) -> bool:
        """A special character. An army file says so among his rules or notes."""
        return SPECIAL_CHARACTER.casefold() in (
            text.casefold() for text in (*self.rules, *self.notes)
        )

    @property
    def is_steed(self) -> bool:
        """A monster that a character rides."""
        return self.category is Category.MOUNT

    @property
    def is_mounted(self) -> bool:
        return self.type in (TroopType.CAVALRY, TroopType.MONSTROUS_CAVALRY)

    @property
    def has_shield(self) -> bool:
        return any(piece.worn == "shield" for piece in self.armour)


def counts_as_machine(troop: Troop) -> bool:
    """Where war machines are rationed or singled out, anything that shoots as artillery is one."""
    return troop.type is TroopType.WAR_MACHINE or troop.artillery is not None
