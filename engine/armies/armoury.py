"""All the equipment and magic that armies pick from."""

from typing import Literal

from engine.armies.equipment import Armour, Artillery, MeleeWeapon, MissileWeapon
from engine.armies.magic import Arcana
from engine.table.data import Data


class Armoury(Data):
    """All the equipment that a catalogue's troops may name."""

    format: Literal[1]
    melee: tuple[MeleeWeapon, ...]
    missile: tuple[MissileWeapon, ...]
    artillery: tuple[Artillery, ...]
    armour: tuple[Armour, ...]
    gifts: tuple[str, ...] = ()
    """Special rules that a troop may buy as options."""
    arcana: Arcana = Arcana(format=1)

    @property
    def names(self) -> list[str]:
        groups = (self.melee, self.missile, self.artillery, self.armour)
        return [*dict.fromkeys(item.name for group in groups for item in group), *self.gifts]
