"""Fantasy troops as a catalogue offers them, and as an army file defines its own."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat

from engine.armies.equipment import MeleeWeapon, MissileWeapon
from engine.armies.magic import Schooling
from engine.armies.troops import (
    CHARACTERS,
    SPECIAL_CHARACTER,
    Category,
    Part,
    Profile,
    ProfileText,
    TroopType,
)
from engine.errors import UnknownName
from engine.table.data import Data

MOST_POINTS = 100_000
SMALLEST_BASE_MM, LARGEST_BASE_MM = 10, 300
Cost = Annotated[NonNegativeFloat, Field(le=MOST_POINTS)]
BaseSide = Annotated[float, Field(ge=SMALLEST_BASE_MM, le=LARGEST_BASE_MM)]
Save = Annotated[int, Field(ge=1, le=7)]
"""The score needed. 7 is none."""

FANTASY_CATEGORIES = (
    *(Category.LORD, Category.HERO, Category.CORE, Category.SPECIAL, Category.RARE),
    Category.MOUNT,
)
USUAL_BASES_MM = {
    TroopType.INFANTRY: (20, 20),
    TroopType.MONSTROUS_INFANTRY: (40, 40),
    TroopType.CAVALRY: (25, 50),
    TroopType.MONSTROUS_CAVALRY: (50, 75),
    TroopType.WAR_BEAST: (25, 50),
    TroopType.MONSTROUS_BEAST: (40, 40),
    TroopType.CHARIOT: (50, 100),
    TroopType.MONSTER: (50, 100),
    TroopType.WAR_MACHINE: (50, 75),
}
STAND_INS = {
    TroopType.INFANTRY: Profile(4, 3, 3, 3, 3, 1, 3, 1, 7),
    TroopType.MONSTROUS_INFANTRY: Profile(6, 3, 2, 4, 4, 3, 2, 3, 7),
    TroopType.CAVALRY: Profile(8, 3, 3, 3, 3, 1, 3, 1, 7),
    TroopType.MONSTROUS_CAVALRY: Profile(7, 4, 3, 4, 4, 3, 3, 2, 8),
    TroopType.WAR_BEAST: Profile(7, 3, 0, 3, 3, 1, 3, 1, 5),
    TroopType.MONSTROUS_BEAST: Profile(6, 3, 0, 4, 4, 3, 2, 3, 6),
    TroopType.CHARIOT: Profile(7, 3, 3, 4, 4, 4, 3, 1, 7),
    TroopType.MONSTER: Profile(6, 4, 0, 5, 5, 5, 3, 4, 7),
    TroopType.WAR_MACHINE: Profile(4, 3, 3, 3, 3, 3, 3, 1, 7),
}
STAND_IN_CHARACTER = Profile(4, 5, 4, 4, 4, 2, 4, 3, 8)


class Listing(Data):
    """A troop as the catalogue offers it."""

    category: Category
    type: TroopType
    base_mm: tuple[PositiveFloat, PositiveFloat]
    profile: ProfileText
    points: float
    equipment: tuple[str, ...] = ()
    melee: MeleeWeapon | None = None
    missile: MissileWeapon | None = None
    """Weapons that the armoury lacks."""
    save: Save | None = None
    """Its whole armour save before any options, where its equipment does not explain it."""
    ward: Save | None = None
    rules: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()
    options: dict[str, float] = Field(default_factory=dict)
    """Equipment on offer, and its cost for each model."""
    mounts: tuple[str, ...] = ()
    """The monsters that he may ride."""
    wizard: Schooling | None = None
    book: str = ""
    """The army list that it belongs to. Troops that any army may hire have none."""
    is_stand_in: bool = False

    @property
    def is_character(self) -> bool:
        return self.category in CHARACTERS

    @property
    def is_named(self) -> bool:
        return SPECIAL_CHARACTER in self.rules


class Catalogue(Data):
    format: Literal[1]
    book: str = ""
    troops: dict[str, Listing]

    @property
    def listings(self) -> dict[str, Listing]:
        return {name: t.model_copy(update={"book": self.book}) for name, t in self.troops.items()}


class OwnTroop(Data):
    """A troop that an army file defines. What it leaves out comes from `like`, or is usual."""

    like: str | None = None
    category: Category | None = None
    type: TroopType | None = None
    base_mm: tuple[BaseSide, BaseSide] | None = None
    profile: ProfileText | None = None
    points: Cost | None = None
    equipment: tuple[str, ...] | None = None
    melee: MeleeWeapon | None = None
    missile: MissileWeapon | None = None
    save: Save | None = None
    ward: Save | None = None
    rules: tuple[str, ...] | None = None
    parts: tuple[Part, ...] | None = None
    options: dict[str, Cost] | None = None
    mounts: tuple[str, ...] | None = None
    wizard: Schooling | None = None

    @property
    def needs_profile(self) -> bool:
        return self.profile is None and self.like is None

    def listing(self, name: str, catalogue: Mapping[str, Listing]) -> Listing:
        if self.category not in (None, *FANTASY_CATEGORIES):
            raise UnknownName(f"category for {name}", str(self.category), FANTASY_CATEGORIES)
        if self.type is not None and self.type not in USUAL_BASES_MM:
            raise UnknownName(f"type for {name}", self.type, USUAL_BASES_MM)
        if self.like is not None and self.like not in catalogue:
            raise UnknownName(f"troop for {name} to be like", self.like, catalogue)
        usual = self._usual() if self.like is None else catalogue[self.like]
        if self.type not in (None, usual.type):
            usual = usual.model_copy(update={"base_mm": self._usual().base_mm})
        given = {key: value for key, value in self if value is not None and key != "like"}
        return usual.model_copy(update=given)

    def _usual(self) -> Listing:
        is_steed = self.category is Category.MOUNT
        kind = self.type or (TroopType.MONSTER if is_steed else TroopType.INFANTRY)
        is_large = kind in (TroopType.MONSTER, TroopType.WAR_MACHINE)
        profile = STAND_INS[kind]
        if self.category in CHARACTERS and kind in (TroopType.INFANTRY, TroopType.CAVALRY):
            profile = STAND_IN_CHARACTER._replace(movement=profile.movement)
        return Listing(
            category=Category.SPECIAL if is_large else Category.CORE,
            type=kind,
            base_mm=USUAL_BASES_MM[kind],
            profile=profile,
            points=0,
            is_stand_in=self.needs_profile,
        )
