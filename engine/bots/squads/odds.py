"""What fire and blows are likely to cost a unit, in points, from the rules' own queries."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from engine.armies.datasheets import NO_VALUE, Weapon
from engine.core.advice import worth_of
from engine.core.game import Game
from engine.core.records import Query
from engine.core.units import Model, Unit, UnitId
from engine.rules.squads.attacks import AUTOMATIC, attack_with, wound_chart
from engine.rules.squads.blows import Choice, best_blows
from engine.rules.squads.ground import crosses, ground_of
from engine.rules.squads.guns import SKYFIRE, encumbers, reach_of
from engine.rules.squads.instability import UNSTABLE
from engine.rules.squads.powers import POWERS, powers_of, psykers_in
from engine.rules.squads.queries import Attack, Reroll
from engine.rules.squads.sorcery import witchfire
from engine.rules.squads.status import Swooping
from engine.rules.squads.traits import (
    SWARMS,
    datasheet,
    fights,
    has,
    is_monster,
    is_vehicle,
    profile_of,
    weapons_of,
)
from engine.rules.squads.wounds import BEST_SAVE, saves_of
from engine.table.geometry import Inches, Point

SNAP = 1 / 6
UNDER_A_FLAME, UNDER_A_BLAST = 3.5, 1.4
"""The models that each usually hits, in a squad that has so many."""
WITCHFIRE_SHOTS = 4
"""In a turn, allowing for the times that it fails."""
MOST_FADED = 7
"""The wounds that an unstable unit usually loses after a rout."""


class OnArrival(Query):
    """A unit as it would be after a move to a point, with any status that it would gain there."""

    unit: Unit
    at: Point


class Hide(NamedTuple):
    """How hard a unit is to hurt, going by its last model, and what a wound on it is worth."""

    toughness: int
    armour: int
    invulnerable: int
    cover_bonus: int
    feel_no_pain: int
    plating: int
    """A vehicle's front armour, or else 0."""
    is_swarm: bool
    models: int
    wounds: int
    worth: float

    def cost_of(self, wounds: float) -> float:
        """Wounds beyond its last are wasted."""
        return self.worth * min(wounds / self.wounds, 1.0)


class Gun(NamedTuple):
    attack: Attack
    reach: Inches
    is_unwieldy: bool
    """It fires only snap shots after a move."""

    def shots(self, gap: Inches) -> int:
        weapon = self.attack.weapon
        is_rapid = weapon.kind == "rapid fire" and gap <= self.reach / 2
        return weapon.shots + is_rapid if gap <= self.reach else 0


class Gunners(NamedTuple):
    """A unit's models of one kind."""

    number: int
    guns: tuple[Gun, ...]
    """Each fires the best of these."""


@cache
def chance(needed: int, reroll: Reroll = "none") -> float:
    once = min(max(NO_VALUE - needed, 0), 6) / 6
    return once * (2 - once if reroll == "all" else 7 / 6 if reroll == "ones" else 1)


def _unsaved(attack: Attack, ap: int, hide: Hide, cover: int) -> float:
    armour = hide.armour if ap > hide.armour else NO_VALUE
    cover = NO_VALUE if attack.ignores_cover else cover - hide.cover_bonus
    return 1 - chance(max(min(armour, hide.invulnerable, cover), BEST_SAVE))


def _hull_points(attack: Attack, plating: int) -> float:
    further = 3.5 * (attack.penetration_dice - 1)
    glances = chance(round(plating - attack.strength - further))
    by_a_six = attack.six_glances or (attack.six_adds_d3 and attack.strength + 8 >= plating)
    return max(glances, by_a_six / 6)


def harm(attack: Attack, hide: Hide, cover: int = NO_VALUE, is_snap: bool = False) -> float:
    """The wounds that one shot or blow takes off, on average."""
    weapon = attack.weapon
    is_area = weapon.template or bool(weapon.blast)
    if is_area:
        hits = min(UNDER_A_FLAME if weapon.template else UNDER_A_BLAST, 0.6 * hide.models)
        hits *= (not is_snap) * (1 + hide.is_swarm)
    else:
        hits = SNAP if is_snap else chance(attack.hits_on, attack.reroll_hits)
    if hide.plating:
        return hits * _hull_points(attack, hide.plating) * _unsaved(attack, 1, hide, cover)
    needed = wound_chart(attack.strength, hide.toughness)
    if attack.wounds_on is not None:
        needed = attack.wounds_on if attack.ignores_strength else min(needed, attack.wounds_on)
    wounds = chance(needed, attack.reroll_wounds) * _unsaved(attack, attack.ap, hide, cover)
    if attack.ap_on_six < attack.ap:
        plain = _unsaved(attack, attack.ap, hide, cover) * (needed < NO_VALUE)
        wounds += (_unsaved(attack, attack.ap_on_six, hide, cover) - plain) / 6
    if attack.kills or attack.strength >= 2 * hide.toughness:
        return hits * wounds * hide.wounds / hide.models
    return hits * wounds * (1 - chance(hide.feel_no_pain))


def nearest_spot(unit: Unit, other: Unit) -> Point:
    """Where the other's nearest model stands."""
    return other.models[int(other.crowd.gaps_to(unit.centre).argmin())].disc.centre


def _kinds(unit: Unit) -> Iterator[tuple[Model, int]]:
    """One model of each kind, and how many there are."""
    numbers = Counter(model.troop for model in unit.models)
    return ((m, numbers[troop]) for troop, m in {m.troop: m for m in unit.models}.items())


class Odds:
    """Estimates for one moment of a game. A unit's attacks are worked out once, for all targets."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._hides: dict[tuple[UnitId, int], Hide] = {}
        self._gunners: dict[UnitId, list[Gunners]] = {}
        self._blows: dict[tuple[UnitId, int, bool], list[tuple[Choice, int]]] = {}

    def hide(self, unit: Unit) -> Hide:
        if (key := (unit.id, len(unit.statuses))) not in self._hides:
            game, model = self.game, unit.models[-1]
            saves = saves_of(game, unit, model)
            self._hides[key] = Hide(
                profile_of(game, unit, model).toughness,
                saves.armour,
                saves.invulnerable,
                saves.cover_bonus,
                saves.feel_no_pain,
                (datasheet(model).armour or (0,))[0],
                game.has_rule(model, SWARMS),
                len(unit.models),
                sum(model.wounds for model in unit.models),
                worth_of(game, unit),
            )
        return self._hides[key]

    def gunners(self, unit: Unit, target: Unit) -> list[Gunners]:
        if unit.id not in self._gunners:
            self._gunners[unit.id] = list(self._arms(unit, target))
        return self._gunners[unit.id]

    def _arms(self, unit: Unit, target: Unit) -> Iterator[Gunners]:
        for model, number in _kinds(unit):
            carried = [w for w in weapons_of(model) if w.kind not in ("melee", "grenade")]
            if guns := tuple(self.gun(unit, model, weapon, target) for weapon in carried):
                fires_all = is_vehicle(unit) or is_monster(unit)
                items = dict.fromkeys(w.item for w in carried) if fires_all else (None,)
                for item in items:
                    alike = (gun for gun in guns if item in (None, gun.attack.weapon.item))
                    yield Gunners(number, tuple(alike))

    def witchfires(self, unit: Unit, target: Unit) -> Iterator[Gunners]:
        for psyker in psykers_in(self.game, unit):
            for power in (POWERS[name] for name in powers_of(psyker)):
                if power.kind == "witchfire":
                    fire = witchfire(power, WITCHFIRE_SHOTS)
                    yield Gunners(1, (self.gun(unit, psyker, fire, target),))

    def gun(self, unit: Unit, model: Model, weapon: Weapon, target: Unit) -> Gun:
        game = self.game
        skill = profile_of(game, unit, model).ballistic_skill
        hits_on = AUTOMATIC if weapon.template else max(2, NO_VALUE - skill)
        attack = attack_with(game, unit, model, weapon, target, hits_on, range=weapon.range)
        is_heavy = weapon.kind == "heavy" and encumbers(game, unit, model, weapon)
        return Gun(attack, reach_of(weapon), is_heavy or not fights(game, unit))

    def shot(self, gun: Gun, target: Unit, cover: int = NO_VALUE, has_moved: bool = False) -> float:
        """The wounds that one of its shots takes off."""
        is_out_of_its_element = target.has(Swooping) != (SKYFIRE in gun.attack.weapon.rules)
        is_snap = is_out_of_its_element or (has_moved and gun.is_unwieldy)
        return harm(gun.attack, self.hide(target), cover, is_snap)

    def volley(
        self, unit: Unit, target: Unit, gap: Inches, cover: int = NO_VALUE, has_moved: bool = False
    ) -> float:
        """The wounds that all its guns take off, if every model can see."""
        return sum(
            number * max(gun.shots(gap) * self.shot(gun, target, cover, has_moved) for gun in guns)
            for number, guns in self.gunners(unit, target)
        )

    def blows(self, unit: Unit, target: Unit, charges: bool = False) -> float:
        """The wounds that it takes off in a round of a fight, if every model strikes."""
        if not fights(self.game, unit):
            return 0.0
        if (key := (unit.id, len(unit.statuses), is_vehicle(target))) not in self._blows:
            self._blows[key] = [
                (best_blows(self.game, unit, model, target), n) for model, n in _kinds(unit)
            ]
        hide = self.hide(target)
        return sum(
            number
            * (choice.blows + charges + (0 if choice.extra is None else choice.extra.most / 2))
            * harm(choice.attack, hide)
            for choice, number in self._blows[key]
        )

    def can_hurt(self, unit: Unit, target: Unit) -> bool:
        """With its blows, its guns or its powers."""
        arms = (*self.gunners(unit, target), *self.witchfires(unit, target))
        shoots = any(self.shot(gun, target) for _, guns in arms for gun in guns)
        return shoots or self.blows(unit, target) > 0

    def fight(self, unit: Unit, target: Unit) -> tuple[float, float]:
        """The points that a charge would destroy in its first round, and those that it would lose.

        Whoever is slower strikes with what is left of him.
        """
        game, spot = self.game, nearest_spot(unit, target)
        unit = game.adjusted(OnArrival(unit, spot)).unit
        ours, theirs = self.hide(unit), self.hide(target)
        dealt, taken = self.blows(unit, target, charges=True), self.blows(target, unit)
        is_late = crosses(ground_of(game).difficult, nearest_spot(target, unit), spot)
        initiative = 1 if is_late else unit.models[-1].profile.initiative
        if (lead := initiative - target.models[-1].profile.initiative) > 0:
            taken *= max(1 - dealt / theirs.wounds, 0)
        elif lead < 0:
            dealt *= max(1 - taken / ours.wounds, 0)
        margin = min(dealt, theirs.wounds) - min(taken, ours.wounds)
        dealt += min(max(margin, 0), MOST_FADED) * has(game, target, UNSTABLE)
        taken += min(max(-margin, 0), MOST_FADED) * has(game, unit, UNSTABLE)
        return theirs.cost_of(dealt), ours.cost_of(taken)
