"""What a troop's build, armour and weapons come to, in any fantasy rule set."""

from collections.abc import Mapping
from functools import lru_cache

from engine.armies.equipment import MissileWeapon
from engine.armies.troops import HIGHEST_VALUE, Troop, TroopType
from engine.rules.common.charts import NO_SAVE

SCALY_SKIN, WARD, MACHINE_TOUGHNESS = "Scaly Skin", "Ward", "Machine Toughness"
ARMOUR_PIERCING, QUICK_TO_FIRE, MOVE_OR_FIRE = "Armour Piercing", "Quick to Fire", "Move or Fire"
REGENERATION, REGENERATES_ON = "Regeneration", 4
MAN_SIZED = (TroopType.INFANTRY, TroopType.CAVALRY, TroopType.WAR_BEAST)
UNDERFOOT = (TroopType.INFANTRY, TroopType.WAR_BEAST)
"""Those who can be stomped on."""


def is_monstrous(troop: Troop) -> bool:
    return troop.type.value.startswith("Monst")


@lru_cache(maxsize=1024)
def movement_of(troop: Troop) -> int:
    """Barding costs an inch."""
    return troop.profile.movement - any(
        a.worn == "mount" and not a.weightless for a in troop.armour
    )


def fights_with_sword_and_shield(troop: Troop, on_a_monster: bool = False) -> bool:
    return troop.has_shield and troop.melee is None and not (troop.is_mounted or on_a_monster)


def _save_in(traits: Mapping[str, str], rule: str) -> int:
    return int(traits[rule].rstrip("+")) if traits.get(rule) else NO_SAVE


def armour_save(troop: Troop, traits: Mapping[str, str], in_melee: bool) -> int:
    """A weapon that needs both hands leaves none for the shield in a fight."""
    both_hands = (
        in_melee and troop.has_shield and troop.melee is not None and troop.melee.two_handed
    )
    worn = sum(piece.bonus for piece in troop.armour) + troop.is_mounted - both_hands
    return _save_in(traits, SCALY_SKIN) - worn


def ward_save(traits: Mapping[str, str]) -> int:
    return _save_in(traits, WARD)


def armed_strength(
    troop: Troop, strength: int, charging: bool, first_round: bool, on_a_monster: bool = False
) -> int:
    if (weapon := troop.melee) is None:
        return strength
    applies = {
        "always": True,
        "charging": charging,
        "mounted charge": charging and (troop.is_mounted or on_a_monster),
        "first round": first_round,
    }
    return min(strength + weapon.strength_bonus * applies[weapon.bonus_when], HIGHEST_VALUE)


def missile_strength(troop: Troop, weapon: MissileWeapon) -> int:
    return (weapon.strength or troop.profile.strength) + weapon.strength_bonus


def armed_attacks(troop: Troop, attacks: int, on_a_monster: bool = False) -> int:
    """Ruling: a rider needs a hand for the reins, and gains nothing from a second weapon."""
    if troop.melee is None or troop.is_mounted or on_a_monster or not attacks:
        return attacks
    return attacks + troop.melee.extra_attacks
