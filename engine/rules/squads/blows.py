"""One model's blows in a fight: its weapon, its number of attacks, and when it strikes."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.armies.datasheets import NO_VALUE, Weapon
from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.records import Query
from engine.core.units import Model, Unit
from engine.rules.common.charts import to_hit_in_melee
from engine.rules.squads.attacks import AUTOMATIC, attack_with, wounds_on
from engine.rules.squads.queries import Attack
from engine.rules.squads.status import Charged, squads
from engine.rules.squads.traits import (
    SMASH,
    damage_of,
    datasheet,
    fights,
    is_monster,
    is_vehicle,
    majority,
    model_has,
    profile_of,
    profiles_of,
    weapons_of,
)
from engine.rules.squads.vehicles import armour_facing

EXTRA_ATTACKS = squads.enforces("Extra Attacks")
UNWIELDY, SPECIALIST, ONE_ATTACK = "Unwieldy", "Specialist", "One Attack"
CLAMPED, ASSAULT_GRENADES = "Clamped", "Assault Grenades"
BARE_HANDS = Weapon(name="Blows", kind="melee")
SMASHING = Weapon(name="Smash", kind="melee", strength_times=2, rules=(ONE_ATTACK,))


class MaySmash(Query):
    model: Model
    allowed: bool


class Choice(NamedTuple):
    attack: Attack
    blows: int
    extra: Dice | None
    initiative: int


def _skill_of(game: Game, target: Unit) -> int:
    if not fights(game, target):
        return 0 if damage_of(target.models[0]).is_immobile else 1
    return majority(profile.weapon_skill for profile in profiles_of(game, target))


@lru_cache(maxsize=256)
def _is_plain(blade: Weapon) -> bool:
    return blade.model_copy(update={"name": BARE_HANDS.name}) == BARE_HANDS


def _weapons(game: Game, unit: Unit, model: Model, target: Unit) -> Iterator[Weapon]:
    carried = weapons_of(model)
    blades = [weapon for weapon in carried if weapon.kind == "melee"]
    for blade in blades:
        yield BARE_HANDS if _is_plain(blade) else blade
    if all(ONE_ATTACK in blade.rules for blade in blades):
        yield BARE_HANDS
    if game.adjusted(MaySmash(model, model_has(game, unit, model, SMASH))).allowed:
        yield SMASHING
    if is_vehicle(target) or is_monster(target):
        for grenade in (weapon for weapon in carried if CLAMPED in weapon.rules):
            yield grenade.model_copy(update={"kind": "melee", "rules": (ONE_ATTACK,)})


def _is_paired(model: Model, weapon: Weapon) -> bool:
    """Whether the other hand holds something that gives an attack with this weapon."""
    hands = [w for w in weapons_of(model) if w.kind in ("melee", "pistol")]
    hands = [w for w in hands if ONE_ATTACK not in w.rules]
    if SPECIALIST in weapon.rules:
        return sum(SPECIALIST in w.rules for w in hands) > 1
    return sum(SPECIALIST not in w.rules for w in hands) > 1


def _choice(
    game: Game, unit: Unit, model: Model, weapon: Weapon, target: Unit, skill: int
) -> Choice:
    profile, charged = profile_of(game, unit, model), unit.status(Charged)
    hits_on = to_hit_in_melee(profile.weapon_skill, skill) if skill else AUTOMATIC
    attack = attack_with(game, unit, model, weapon, target, hits_on)
    has_grenades = any(ASSAULT_GRENADES in w.rules for w in weapons_of(model))
    is_late = UNWIELDY in weapon.rules or (charged and charged.is_slowed and not has_grenades)
    initiative = 1 if is_late else max(profile.initiative, 1)
    if ONE_ATTACK in weapon.rules:
        return Choice(attack, 1, None, initiative)
    bonus = charged is not None and not (charged.is_disordered or charged.is_blunted)
    extra = game.trait(model, EXTRA_ATTACKS)
    count = profile.attacks + bonus + _is_paired(model, weapon)
    return Choice(attack, count, Dice.parse(extra) if extra else None, initiative)


def _promise(game: Game, choice: Choice) -> tuple[float, int]:
    attack, target = choice.attack, choice.attack.target
    blows = choice.blows + (0 if choice.extra is None else choice.extra.most / 2)
    if is_vehicle(target):
        roll = Dice(attack.penetration_dice)
        chance = float(roll.chance(armour_facing(game, target, None) - attack.strength))
        return blows * chance, choice.initiative
    save = datasheet(target.models[-1]).save
    unsaved = (save - 1) / 6 if attack.ap > save else 1
    return blows * (NO_VALUE - wounds_on(game, attack)) * unsaved, choice.initiative


def best_blows(game: Game, unit: Unit, model: Model, target: Unit) -> Choice:
    """Ruling: each model takes whichever weapon is likeliest to do most harm."""
    weapons, skill = _weapons(game, unit, model, target), _skill_of(game, target)
    choices = [_choice(game, unit, model, weapon, target, skill) for weapon in weapons]
    return choices[0] if len(choices) == 1 else max(choices, key=lambda c: _promise(game, c))
