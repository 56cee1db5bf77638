"""The wounds that one model is likely to do to another in a round of combat."""

from functools import lru_cache

from engine.armies.troops import Profile, Troop
from engine.bots.harm import average, chance_of, wounds_per_hit
from engine.core.rules import Rules
from engine.rules.common.charts import to_hit_in_melee
from engine.rules.common.equipment import (
    ARMOUR_PIERCING,
    UNDERFOOT,
    armed_attacks,
    armed_strength,
    fights_with_sword_and_shield,
)
from engine.rules.regiments.special.psychology import FRENZY, HATRED
from engine.rules.regiments.special.weaponry import (
    IMPACT_HITS,
    KILLING_BLOW,
    POISON,
    RANDOM_ATTACKS,
    STOMP,
    STRIKES_FIRST,
    THUNDERSTOMP,
)
from engine.rules.regiments.troop_types import DRILL

NOT_PARRIED = 5 / 6
DEADLY = 1.25
"""What poison or Killing Blow makes of the wounds."""
SPECIAL_ATTACKS = 6
"""Stands for those of a monster whose profile has none."""


def _per_attack(
    rules: Rules, profile: Profile, strength: int, victim: Troop, rerolls: bool
) -> float:
    hit = chance_of(to_hit_in_melee(profile.weapon_skill, victim.profile.weapon_skill))
    hit += (1 - hit) * hit * rerolls
    parried = NOT_PARRIED if fights_with_sword_and_shield(victim) else 1
    return hit * parried * wounds_per_hit(rules, victim, strength, in_melee=True)


@lru_cache(maxsize=8192)
def wounds_by(rules: Rules, troop: Troop, victim: Troop, charging: bool) -> tuple[float, float]:
    """From a model in contact, with its steed and its weight, and from one in the rank behind."""
    traits, profile = rules.traits(troop), troop.profile
    attacks: float = armed_attacks(troop, profile.attacks) + (FRENZY in traits)
    if dice := traits.get(RANDOM_ATTACKS):
        attacks += average(dice)
    elif not attacks and not troop.parts:
        attacks = SPECIAL_ATTACKS
    strength = armed_strength(troop, profile.strength, charging, first_round=charging)
    rerolls = STRIKES_FIRST in traits or (charging and HATRED in traits)
    each = _per_attack(rules, profile, strength, victim, rerolls)
    if any(rule in traits for rule in (POISON, KILLING_BLOW, ARMOUR_PIERCING)):
        each *= DEADLY
    wounds = attacks * each
    for part in troop.parts:
        own = part.profile.strength
        own = own if part.is_mount else armed_strength(troop, own, charging, charging)
        blows = part.count * part.profile.attacks
        wounds += blows * _per_attack(rules, part.profile, own, victim, rerolls=False)
    crushed = average(traits.get(IMPACT_HITS) or "0") * charging
    if victim.type in UNDERFOOT:
        crushed += average("D6") if THUNDERSTOMP in traits else STOMP in traits
    wounds += crushed * wounds_per_hit(rules, victim, profile.strength, in_melee=True)
    return wounds, min(attacks, DRILL[troop.type].supporting_attacks) * each
