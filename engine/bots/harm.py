"""What one hit is likely to do to a fantasy troop, from its profile and equipment alone."""

from functools import lru_cache

from engine.armies.troops import Troop
from engine.core.dice import Dice
from engine.core.rules import Rules
from engine.core.units import Unit
from engine.rules.common.charts import BEST_ARMOUR, BEST_SAVE, NO_SAVE, modified_save, to_wound
from engine.rules.common.equipment import (
    MACHINE_TOUGHNESS,
    REGENERATES_ON,
    REGENERATION,
    armour_save,
    ward_save,
)


def chance_of(needed: int) -> float:
    """This or more on a D6."""
    return min(max(7 - needed, 0), 6) / 6


@lru_cache(maxsize=256)
def average(dice: str) -> float:
    """Of dice as they are written, such as "D6+1"."""
    parsed = Dice.parse(dice)
    return parsed.bonus + parsed.count * (2 if parsed.halved else 3.5)


@lru_cache(maxsize=8192)
def chance_unsaved(
    rules: Rules, troop: Troop, strength: int | None, piercing: bool = False, in_melee: bool = False
) -> float:
    """A wound with no Strength ignores armour."""
    traits = rules.traits(troop)
    armour = max(armour_save(troop, traits, in_melee), BEST_ARMOUR)
    armour = NO_SAVE if strength is None else modified_save(armour, strength, piercing)
    ward = min(ward_save(traits), REGENERATES_ON if REGENERATION in traits else NO_SAVE)
    return (1 - chance_of(max(armour, BEST_SAVE))) * (1 - chance_of(ward))


@lru_cache(maxsize=8192)
def wounds_per_hit(
    rules: Rules,
    troop: Troop,
    strength: int,
    piercing: bool = False,
    in_melee: bool = False,
    ignores_armour: bool = False,
) -> float:
    machine = None if in_melee else rules.traits(troop).get(MACHINE_TOUGHNESS)
    wounding = chance_of(to_wound(strength, int(machine or troop.profile.toughness)))
    against_armour = None if ignores_armour else strength
    return wounding * chance_unsaved(rules, troop, against_armour, piercing, in_melee)


def wounds_left(unit: Unit) -> int:
    return max(unit.wounds, 1)


def share_lost(wounds: float, left: float) -> float:
    """How much of a unit's worth these wounds take. The last of them count for most."""
    share = min(wounds / left, 1.0)
    return share * (2 + share) / 3


def models_under(unit: Unit, template: float) -> float:
    """About how many a round template of this width touches, when it lands on their middle."""
    block = unit.block
    across = min(block.files, template / (block.base_width + block.spacing) + 1)
    deep = min(block.ranks, template / (block.base_depth + block.spacing) + 1)
    return max(1.0, min(across * deep, len(unit.models)) * 0.85)
