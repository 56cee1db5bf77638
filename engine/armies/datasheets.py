"""What a model needs under squad rules, beyond its profile: saves, armour and weapons."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat

from engine.table.data import Data

NO_VALUE = 7
"""Of a save that cannot be made, or an AP that pierces nothing."""
DieScore = Annotated[int, Field(ge=1, le=NO_VALUE)]


class Weapon(Data):
    name: str
    """One that fires in several ways has a profile for each: "Missile launcher (krak)"."""
    kind: Literal["melee", "pistol", "assault", "rapid fire", "heavy", "grenade"]
    range: NonNegativeFloat = 0.0
    strength: int | None = None
    """None is the user's own."""
    strength_times: int = 1
    strength_bonus: int = 0
    ap: DieScore = NO_VALUE
    shots: int = 1
    template: bool = False
    blast: NonNegativeFloat = 0.0
    """Inches across."""
    rules: tuple[str, ...] = ()

    @property
    def item(self) -> str:
        return self.name.partition(" (")[0]


class Datasheet(Data):
    save: DieScore = NO_VALUE
    invulnerable: DieScore = NO_VALUE
    armour: tuple[int, int, int] | None = None
    """A vehicle's front, side and rear. Its hull points are the Wounds of its profile."""
    weapons: tuple[Weapon, ...] = ()
