"""Rolling to hit and to wound, with a gun or a blade."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from typing import NamedTuple

from engine.armies.datasheets import NO_VALUE, Weapon
from engine.armies.troops import HIGHEST_VALUE
from engine.core.game import Game
from engine.core.orders import counted
from engine.core.units import Model, Unit
from engine.rules.squads.queries import Attack, Reroll
from engine.rules.squads.traits import is_vehicle, model_has, profile_of, toughness_of
from engine.rules.squads.wounds import Wound
from engine.table.geometry import Inches

AUTOMATIC = 0
SNAP_SKILL = 1
_WHAT_IT_DOES = [
    f.name for f in fields(Attack) if f.name not in ("unit", "model", "target", "range")
]


class Hits(NamedTuple):
    number: int
    sixes: int = 0
    ones: int = 0


def wound_chart(strength: int, toughness: int) -> int:
    """7 is impossible."""
    margin = strength - toughness
    return NO_VALUE if margin <= -4 else min(max(4 - margin, 2), 6)


def attack_with(
    game: Game,
    unit: Unit,
    model: Model,
    weapon: Weapon,
    target: Unit,
    hits_on: int = AUTOMATIC,
    *,
    is_snap: bool = False,
    second_chance: int = NO_VALUE,
    range: Inches = 0.0,
) -> Attack:
    """A weapon multiplies its bearer's Strength before anything is added to it."""
    strength = weapon.strength
    if strength is None:
        own = model.profile.strength
        added = profile_of(game, unit, model).strength - own + weapon.strength_bonus
        strength = min(own * weapon.strength_times + added, HIGHEST_VALUE)
    return game.adjusted(
        Attack(
            unit,
            model,
            target,
            weapon,
            strength,
            weapon.ap,
            hits_on,
            is_snap=is_snap,
            second_chance=second_chance,
            ignores_cover=weapon.template or weapon.kind == "melee",
            kinds=weapon.rules,
            range=range,
        )
    )


def carries(game: Game, attack: Attack, rule: str) -> bool:
    """The weapon has a rule, or its bearer has and it is a blow in a fight."""
    if rule in attack.weapon.rules:
        return True
    return attack.is_melee and model_has(game, attack.unit, attack.model, rule)


def _roll_of(attack: Attack) -> tuple[object, ...]:
    return attack.target.id, *(getattr(attack, name) for name in _WHAT_IT_DOES)


def rolls_alike(attack: Attack, other: Attack) -> bool:
    return _roll_of(attack) == _roll_of(other)


def pooled(attacks: Iterable[tuple[Attack, int]]) -> list[tuple[Attack, int]]:
    """Add together the numbers of attacks that would be rolled in the same way."""
    pools: dict[object, tuple[Attack, int]] = {}
    for attack, count in attacks:
        key = _roll_of(attack)
        first, so_far = pools.get(key, (attack, 0))
        pools[key] = first, so_far + count
    return list(pools.values())


def _throw(
    game: Game, count: int, label: str, good: Callable[[int], bool], reroll: Reroll
) -> tuple[list[int], list[int]]:
    """The faces that stand from the first throw, and those of any that were thrown again."""
    faces = game.throw(count, label, good)
    again = [f for f in faces if (reroll == "all" and not good(f)) or (reroll == "ones" and f == 1)]
    kept = [face for face in faces if face not in again]
    return kept, list(game.throw(len(again), "reroll", good))


def roll_to_hit(game: Game, attack: Attack, count: int) -> Hits:
    if (needed := attack.hits_on) == AUTOMATIC:
        return Hits(count)
    first, second = _throw(game, count, f"hit {needed}+", lambda f: f >= needed, attack.reroll_hits)
    if (chance := attack.second_chance) < NO_VALUE and 1 in first:
        again = game.throw(first.count(1), f"again {chance}+", lambda face: face >= chance)
        first = [face for face in first if face > 1] + [f for f in again if f >= chance or f == 1]
    faces = first + second
    return Hits(sum(face >= needed for face in faces), faces.count(6), faces.count(1))


def wounds_on(game: Game, attack: Attack) -> int:
    needed = wound_chart(attack.strength, toughness_of(game, attack.target))
    if attack.wounds_on is not None:
        needed = attack.wounds_on if attack.ignores_strength else min(needed, attack.wounds_on)
    return min(needed, 6) if attack.six_wounds else needed


def source_of(attack: Attack) -> str:
    return f"{attack.weapon.name} ({attack.unit.name})"


def spoken(weapon: Weapon) -> str:
    """Its name in a sentence: "lasgun", but "Lash of Khorne"."""
    return weapon.name.lower() if weapon.name[1:].islower() else weapon.name


def so_many(weapon: Weapon, count: int) -> str:
    """Such as "an autocannon", "2 grenade launchers (frag)" or "Flames of Tzeentch ×3"."""
    name, item = spoken(weapon), weapon.item.lower()
    if name == weapon.name or item.endswith("s"):
        return f"{name} ×{count}" if count > 1 else name
    if count > 1:
        return name.replace(item, counted(count, item))
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def wound_from(attack: Attack, face: int, is_precise: bool = False) -> Wound:
    """What a roll to wound comes to, if it succeeds with this face."""
    return Wound(
        source_of(attack),
        attack.strength,
        min(attack.ap, attack.ap_on_six) if face == 6 else attack.ap,
        attack.kinds,
        allows_cover=not attack.ignores_cover,
        kills=attack.kills or (face == 6 and attack.six_kills),
        is_area=attack.weapon.template or bool(attack.weapon.blast),
        is_precise=is_precise,
    )


def roll_to_wound(game: Game, attack: Attack, hits: Hits) -> list[Wound]:
    """The pool of wounds, with the deadliest first."""
    if (needed := wounds_on(game, attack)) >= NO_VALUE:
        return []
    precise = hits.sixes if attack.is_precise and not attack.is_snap else 0
    wounds = []
    for count, label in ((precise, "precise wound"), (hits.number - precise, "wound")):
        throws = _throw(game, count, f"{label} {needed}+", needed.__le__, attack.reroll_wounds)
        wounds += [
            wound_from(attack, face, is_precise=label != "wound")
            for face in (*throws[0], *throws[1])
            if face >= needed
        ]
    return sorted(wounds, key=lambda wound: (not wound.is_precise, not wound.kills, wound.ap))


def plain_hits(game: Game, unit: Unit, count: int, wound: Wound) -> Sequence[Wound]:
    """Roll to wound for hits that no model's weapon made."""
    needed = wound_chart(wound.strength, toughness_of(game, unit))
    return [wound] * (0 if needed >= NO_VALUE else game.successes(count, needed, "wound"))


def working(game: Game, attack: Attack) -> str:
    """For the log and for previews: "hit 4+, wound 3+, AP5"."""
    to_hit = f"{'snap' if attack.is_snap else 'hit'} {attack.hits_on}+"
    parts = [to_hit] * (attack.hits_on != AUTOMATIC)
    if is_vehicle(attack.target):
        parts.append(f"Strength {attack.strength}")
    else:
        needed = wounds_on(game, attack)
        parts.append("cannot wound" if needed >= NO_VALUE else f"wound {needed}+")
    return ", ".join(parts + [f"AP{attack.ap}"] * (attack.ap < NO_VALUE))
