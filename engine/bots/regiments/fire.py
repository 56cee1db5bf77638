"""What a volley or a war machine's shot is likely to do, by averages."""

from collections.abc import Iterator
from functools import lru_cache

from engine.armies.equipment import Artillery, MissileWeapon
from engine.armies.troops import Troop
from engine.bots.harm import average, models_under, wounds_per_hit
from engine.core.game import Game
from engine.core.rules import Rules
from engine.core.units import Unit
from engine.rules.common.charts import chance_to_hit, to_hit_at_range
from engine.rules.common.equipment import ARMOUR_PIERCING, MOVE_OR_FIRE, missile_strength
from engine.rules.regiments.artillery import GRAPESHOT
from engine.rules.regiments.special.bolt_throwers import (
    BOLT,
    BOLT_THROWER,
    DARTS,
    REPEATER,
    VOLLEY_SHOTS,
)
from engine.rules.regiments.volleys import SHOOTING_RANKS
from engine.table.geometry import Inches

BALL_STRIKES = 0.55
STONE_STRIKES = 0.3
STONE_GRAZES = 0.4
"""The share of a well-placed template's victims that it catches on average, scatter and all."""
GRAPESHOT_SHOTS = 5
BALL_BOUNCE: Inches = 4
HARD_COVER = 2


def range_of(game: Game, unit: Unit) -> Inches:
    """0 if its rank and file have nothing to shoot with."""
    troop = unit.troop
    if (weapon := troop.artillery or troop.missile) is not None:
        return weapon.range
    return BOLT.range if game.has_rule(unit, BOLT_THROWER) else 0.0


def must_stand_to_shoot(unit: Unit) -> bool:
    weapon = unit.troop.missile
    return weapon is None or MOVE_OR_FIRE in weapon.rules


@lru_cache(maxsize=256)
def _hits(skill: int, penalty: int) -> float:
    return float(chance_to_hit(to_hit_at_range(skill, -penalty)))


def _per_shooter(
    rules: Rules, troop: Troop, weapon: MissileWeapon, target: Unit, gap: Inches
) -> float:
    if gap > weapon.range:
        return 0.0
    penalty = (gap > weapon.range / 2) + (target.spacing > 0) + HARD_COVER * target.is_indoors
    skill = troop.profile.ballistic_skill
    hits = max(_hits(skill, penalty), weapon.shots * _hits(skill, penalty + 1))
    strength = missile_strength(troop, weapon)
    piercing = ARMOUR_PIERCING in weapon.rules
    return hits * wounds_per_hit(rules, target.troop, strength, piercing, False, weapon is BOLT)


def _heavy_wounds(target: Unit, dice: str) -> float:
    return min(average(dice), target.models[-1].wounds)


def _bombardment(rules: Rules, weapon: Artillery, target: Unit, gap: Inches) -> float:
    if not weapon.minimum_range <= gap <= weapon.range:
        return 0.0
    direct = wounds_per_hit(rules, target.troop, weapon.strength)
    direct *= _heavy_wounds(target, weapon.wounds)
    if weapon.fires == "ball":
        block = target.block
        return BALL_STRIKES * direct * min(block.ranks, 1 + BALL_BOUNCE / block.base_depth / 2)
    glancing = wounds_per_hit(rules, target.troop, weapon.blast_strength)
    others = models_under(target, weapon.template) - 1
    return STONE_STRIKES * direct + STONE_GRAZES * others * glancing


def shots_at(game: Game, unit: Unit, target: Unit, gap: Inches) -> Iterator[tuple[float, str]]:
    """The wounds to expect from each way that it can shoot, with that order's key."""
    rules, troop = game.rules, unit.troop
    if (gun := troop.artillery) is not None:
        yield _bombardment(rules, gun, target, gap), "fire"
        if "Grapeshot" in gun.rules and gap <= GRAPESHOT.range:
            yield GRAPESHOT_SHOTS * _per_shooter(rules, troop, GRAPESHOT, target, gap), "grapeshot"
    elif game.has_rule(unit, BOLT_THROWER):
        skewered = min(target.block.ranks, 2) * _heavy_wounds(target, "D3")
        yield skewered * _per_shooter(rules, troop, BOLT, target, gap), "bolt"
        if game.has_rule(unit, REPEATER):
            yield VOLLEY_SHOTS * _per_shooter(rules, troop, DARTS, target, gap), "volley"
    elif troop.missile is not None:
        shooters = min(len(unit.models), SHOOTING_RANKS * unit.block.files)
        yield shooters * _per_shooter(rules, troop, troop.missile, target, gap), "shoot"
    elif armed := [model.troop for model in unit.characters if model.troop.missile]:
        each = (_per_shooter(rules, t, t.missile, target, gap) for t in armed if t.missile)
        yield sum(each), "shoot"
