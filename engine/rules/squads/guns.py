"""Which gun each model of a squad can bring to bear on a target."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from engine.armies.datasheets import NO_VALUE, Weapon
from engine.core.game import Game
from engine.core.units import Model, Unit
from engine.rules.squads.attacks import AUTOMATIC, SNAP_SKILL, attack_with, wound_chart
from engine.rules.squads.queries import Attack, Shots
from engine.rules.squads.sight import sees
from engine.rules.squads.status import (
    FallingBack,
    GoneToGround,
    Moved,
    Regrouped,
    Shaken,
    Stunned,
    Swooping,
)
from engine.rules.squads.templates import TEMPLATE_LENGTH, aim_blast, aim_template
from engine.rules.squads.traits import (
    RELENTLESS,
    datasheet,
    fights,
    is_monster,
    is_vehicle,
    model_has,
    profile_of,
    toughness_of,
    weapons_of,
)
from engine.table.crowds import Mask
from engine.table.geometry import TOUCH, Inches

BARRAGE, SKYFIRE = "Barrage", "Skyfire"
COMBAT_SPEED: Inches = 6
AREA_HITS = 2.0
"""What a blast or a template is reckoned to be worth, when a model picks its gun."""

Mode = Literal["all", "light", "overwatch"]
"""`light` keeps to the guns that the squad can charge after."""


class Firing(NamedTuple):
    model: Model
    weapon: Weapon
    shots: int
    is_snap: bool
    range: Inches


def reach_of(weapon: Weapon) -> Inches:
    return TEMPLATE_LENGTH if weapon.template else weapon.range


def encumbers(game: Game, unit: Unit, model: Model, weapon: Weapon) -> bool:
    return weapon.kind in ("rapid fire", "heavy") and not model_has(game, unit, model, RELENTLESS)


class Fusillade:
    """One squad's fire at one target."""

    def __init__(self, game: Game, unit: Unit, target: Unit, mode: Mode = "all") -> None:
        self.game, self.unit, self.target, self.mode = game, unit, target, mode
        self.gaps = unit.crowd.gaps(target.crowd)

    @cached_property
    def seen(self) -> Mask:
        return sees(self.game, self.unit, self.target)

    def open_to(self, model: Model, weapon: Weapon) -> Mask:
        """The target's models that are in range and, unless it fires over things, in sight."""
        row = self.unit.models.index(model)
        in_range: Mask = self.gaps[row] <= reach_of(weapon) + TOUCH
        if BARRAGE in weapon.rules or not in_range.any():
            return in_range
        return np.asarray(in_range & self.seen[row])

    def is_blind(self, model: Model) -> bool:
        return not self.seen[self.unit.models.index(model)].any()

    def _skill(self, model: Model) -> int:
        return profile_of(self.game, self.unit, model).ballistic_skill

    def _must_snap(self, model: Model, weapon: Weapon) -> bool:
        unit, moved = self.unit, self.unit.status(Moved)
        is_rattled = unit.has(GoneToGround, FallingBack, Regrouped, Shaken, Stunned)
        if self.mode == "overwatch" or is_rattled:
            return True
        if self.target.has(Swooping) != (SKYFIRE in weapon.rules):
            return True
        if moved is None or model.id not in moved.models:
            return False
        if not fights(self.game, unit):
            first = next(w.item for w in weapons_of(model) if w.kind != "melee")
            return moved.inches > COMBAT_SPEED + TOUCH or weapon.item != first
        return weapon.kind == "heavy" and not model_has(self.game, unit, model, RELENTLESS)

    def firing(self, model: Model, weapon: Weapon) -> Firing | None:
        game, unit = self.game, self.unit
        if weapon.kind == "melee" or not self._skill(model):
            return None
        if self.mode == "light" and encumbers(game, unit, model, weapon):
            return None
        is_snap = self._must_snap(model, weapon)
        if weapon.template and self.mode == "overwatch":
            return Firing(model, weapon, 1, False, 0.0)
        if is_snap and (weapon.template or weapon.blast):
            return None
        if not (among := self.open_to(model, weapon)).any():
            return None
        if weapon.template and aim_template(game, unit, model, self.target, among) is None:
            return None
        if weapon.blast and aim_blast(game, unit, self.target, weapon.blast, among) is None:
            return None
        distance = float(self.gaps[unit.models.index(model)][among].min())
        is_rapid = weapon.kind == "rapid fire" and distance <= weapon.range / 2 + TOUCH
        shots = game.adjusted(Shots(unit, weapon, weapon.shots + is_rapid)).count
        return Firing(model, weapon, shots, is_snap, distance)

    def options(self, model: Model, grenades: bool = True) -> Iterator[Firing]:
        guns = (weapon for weapon in weapons_of(model) if grenades or weapon.kind != "grenade")
        return filter(None, (self.firing(model, weapon) for weapon in guns))

    @property
    def is_possible(self) -> bool:
        return any(next(self.options(model), None) for model in self.unit.models)

    @cached_property
    def _toughness(self) -> int:
        return toughness_of(self.game, self.target)

    def promise(self, firing: Firing) -> float:
        """Roughly the wounds that it would do, to choose between guns."""
        weapon, sheet = firing.weapon, datasheet(self.target.models[-1])
        hits = firing.shots * (1 if firing.is_snap else firing.model.profile.ballistic_skill) / 6
        if weapon.template or weapon.blast:
            hits = min(AREA_HITS, len(self.target.models)) * (1.5 if weapon.template else 0.6)
        strength = weapon.strength or 0
        if sheet.armour is not None:
            return hits * max(0.01, 7 + strength - sheet.armour[0]) / 6
        wounds = hits * max(0.01, 7 - wound_chart(strength, self._toughness)) / 6
        if strength >= 2 * self._toughness:
            wounds *= self.target.models[-1].profile.wounds
        return wounds * ((sheet.save - 1) / 6 if weapon.ap > sheet.save else 1)

    def best(self, models: Sequence[Model] | None = None, has_thrown: bool = False) -> list[Firing]:
        """Each model's best gun: two for a monster, and all for a vehicle. One throws a grenade."""
        unit, chosen = self.unit, list[Firing]()
        most = None if is_vehicle(unit) else 2 if is_monster(unit) else 1
        for model in unit.models if models is None else models:
            by_gun: dict[str, Firing] = {}
            for firing in sorted(
                self.options(model, not has_thrown), key=self.promise, reverse=True
            ):
                by_gun.setdefault(firing.weapon.item, firing)
            chosen += list(by_gun.values())[:most]
            has_thrown |= any(firing.weapon.kind == "grenade" for firing in chosen)
        return sorted(chosen, key=lambda f: (not f.weapon.template, not f.weapon.blast))

    def attack(self, firing: Firing) -> Attack:
        model, weapon = firing.model, firing.weapon
        skill = SNAP_SKILL if firing.is_snap else self._skill(model)
        return attack_with(
            self.game,
            self.unit,
            model,
            weapon,
            self.target,
            AUTOMATIC if weapon.template or weapon.blast else max(2, 7 - skill),
            is_snap=firing.is_snap,
            second_chance=min(12 - skill, NO_VALUE),
            range=firing.range,
        )
