"""Shooting, one model at a time, at the closest enemy or an easier one."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from engine.armies.equipment import MissileWeapon
from engine.armies.lists import Role
from engine.core.asks import Preview, Target
from engine.core.forecasts import Forecast
from engine.core.game import Game
from engine.core.marks import Line, Ring, inches
from engine.core.modules import Module, Order, Permission, Step
from engine.core.units import Unit, UnitId
from engine.rules.common.bars import first_bar
from engine.rules.common.charts import IMPOSSIBLE_SHOT, chance_to_hit, to_hit_at_range
from engine.rules.common.equipment import (
    ARMOUR_PIERCING,
    MAN_SIZED,
    MOVE_OR_FIRE,
    QUICK_TO_FIRE,
    missile_strength,
)
from engine.rules.common.odds.wording import percent
from engine.rules.common.phases import SHOOTING
from engine.rules.common.rolls import shots_that_hit
from engine.rules.skirmish.crews import crew_of, struck_at_a_machine
from engine.rules.skirmish.forces import is_machine
from engine.rules.skirmish.ground import (
    disc_of,
    gap,
    is_engaged,
    is_within,
    nearest_first,
    pose_at,
    stands_in,
)
from engine.rules.skirmish.hiding import reveal
from engine.rules.skirmish.odds import rehearsed_shot, shot_odds
from engine.rules.skirmish.queries import Hit, MayBeTargeted, MayShoot
from engine.rules.skirmish.sight import View, view_of
from engine.rules.skirmish.status import (
    Charged,
    Fleeing,
    Halted,
    HasShot,
    HitByMissile,
    KnockedDown,
    Moved,
    Stunned,
    is_a_threat,
)
from engine.rules.skirmish.wounds import Attack, times
from engine.table.geometry import TOUCH, Point
from engine.table.terrain import Terrain

shooting = Module("shooting")

LARGE_TARGET = shooting.enforces("Large Target")
POISON = shooting.enforces("Poisoned Attacks")
NO_TARGET = "There is no enemy in range and sight that it may shoot at."
SHORTER_RANGES = {"short bow": 16}
_BARS = (
    (HasShot, "It has shot this turn."),
    (KnockedDown, "It is knocked down."),
    (Stunned, "It is stunned."),
    (Fleeing, "It is fleeing."),
    (Charged, "It charged this turn."),
)


class Aimed(NamedTuple):
    needed: int
    modifiers: tuple[str, ...]

    @property
    def summary(self) -> str:
        return f"hit {self.needed}+" + f" ({', '.join(self.modifiers)})" * bool(self.modifiers)


@cache
def _aimed(skill: int, moved: bool, far: bool, view: View, large: bool, alone: bool) -> Aimed:
    modifiers = {
        "moved": -moved,
        "long range": -far,
        "hard cover" if view is View.HARD_COVER else "soft cover": -view,
        "large target": +large,
        "lone target": -alone,
    }
    needed = to_hit_at_range(skill, sum(modifiers.values()))
    return Aimed(needed, tuple(name for name, amount in modifiers.items() if amount))


def range_of(weapon: MissileWeapon) -> float:
    return SHORTER_RANGES.get(weapon.name, weapon.range)


def hit_of(unit: Unit, weapon: MissileWeapon) -> Hit:
    strength = missile_strength(unit.troop, weapon)
    return Hit(strength, piercing=ARMOUR_PIERCING in weapon.rules)


@shooting.forbids(MayShoot)
def who_shoots(game: Game, query: Permission) -> str | None:
    unit, weapon = query.unit, query.unit.troop.missile
    if reason := first_bar(unit, _BARS):
        return reason
    if (halted := unit.status(Halted)) is not None and not halted.may_shoot:
        return halted.reason
    if (moved := unit.status(Moved)) is not None:
        if moved.ran:
            return "It ran this turn."
        if weapon is None or MOVE_OR_FIRE in weapon.rules:
            return "It cannot both move and fire."
    return "It is in close combat." if is_engaged(game, unit) else None


@shooting.forbids(MayBeTargeted)
def not_into_a_fight(game: Game, query: Permission) -> str | None:
    return f"{query.unit.name} is in close combat." if is_engaged(game, query.unit) else None


class Marksman:
    """What one shooter needs against each enemy, worked out only as far as it is asked for."""

    def __init__(self, game: Game, unit: Unit, weapon: MissileWeapon) -> None:
        self.game, self.unit, self.weapon = game, unit, weapon
        self.enemies, self.reach = nearest_first(unit, game.enemies(unit)), range_of(weapon)
        self._known: dict[UnitId, Aimed | str] = {}

    def aim(self, target: Unit) -> Aimed | str:
        """The shot, or why there is none."""
        if target.id not in self._known:
            self._known[target.id] = self._aim(target)
        return self._known[target.id]

    def _aim(self, target: Unit) -> Aimed | str:
        game, unit = self.game, self.unit
        if (distance := gap(unit, target)) > self.reach + TOUCH:
            return f"Out of range: {inches(distance)} away, and it reaches {inches(self.reach)}."
        if reason := game.refusal(MayBeTargeted(target)):
            return reason
        if (view := view_of(game, unit, target)) is View.BLOCKED:
            return f"It cannot see {target.name}."
        if (shot := self._shot(target, view)).needed >= IMPOSSIBLE_SHOT:
            return f"It would need {shot.needed} to hit {target.name}, which is impossible."
        return shot

    @property
    def enemies_in_range(self) -> list[Unit]:
        return [enemy for enemy in self.enemies if is_within(self.reach, self.unit, enemy)]

    def in_the_open(self, target: Unit) -> Aimed:
        """The shot as it would be with nothing in the way."""
        return self._shot(target, View.CLEAR)

    @cached_property
    def _skill(self) -> int:
        unit = self.unit
        shooters = crew_of(self.game, unit) if is_machine(unit.troop) else [unit]
        return max(
            (s.troop.profile.ballistic_skill + s.includes(Role.CHAMPION) for s in shooters),
            default=0,
        )

    def _shot(self, target: Unit, view: View) -> Aimed:
        game, unit = self.game, self.unit
        return _aimed(
            self._skill,
            unit.has(Moved) and QUICK_TO_FIRE not in self.weapon.rules,
            gap(unit, target) > self.reach / 2 + TOUCH,
            view,
            game.has_rule(target, LARGE_TARGET),
            bool(game.option("lone_target", False)) and target.troop.type in MAN_SIZED,
        )

    def refusal(self, target_id: UnitId) -> str | None:
        """Ruling: any hill is high ground, and a machine may be passed over as the fallen may."""
        target = self.game.unit(target_id)
        if isinstance(shot := self.aim(target), str):
            return shot
        for closer in () if stands_in(self.game, self.unit, Terrain.HILL) else self.enemies:
            if gap(self.unit, closer) >= gap(self.unit, target) - TOUCH:
                break
            counts = is_a_threat(closer) and not is_machine(closer.troop)
            if (
                counts
                and isinstance(other := self.aim(closer), Aimed)
                and other.needed <= shot.needed
            ):
                return f"It must shoot {closer.name}, who is closer and no harder to hit."
        return None

    def _odds(self, target: Unit, shot: Aimed, step: Step[[UnitId, UnitId]]) -> Forecast:
        if is_machine(self.unit.troop) or is_machine(target.troop):
            return Forecast.of(rehearsed_shot, step.call(self.unit.id, target.id), target.id)
        hit, poisoned = hit_of(self.unit, self.weapon), self.game.has_rule(self.unit, POISON)
        return Forecast.of(shot_odds, target.id, hit, shot.needed, poisoned)

    def targets(self, step: Step[[UnitId, UnitId]]) -> Target:
        def describe(target_id: UnitId) -> Preview:
            target = self.game.unit(target_id)
            shot, line = (
                self.aim(target),
                Line((self.unit.centre, target.centre), "accent", dashed=True),
            )
            if isinstance(shot, str):
                return Preview(shot, tone="illegal")
            text = f"{shot.summary} · {percent(chance_to_hit(shot.needed))}".capitalize()
            return Preview(text, (line,), "accent", odds=self._odds(target, shot, step))

        ranked = sorted(self.enemies, key=lambda enemy: not is_a_threat(enemy))
        reach = Ring(disc_of(self.unit).centre, self.reach + disc_of(self.unit).radius)
        return Target([enemy.id for enemy in ranked], self.refusal, describe, lambda: (reach,))

    def order(self, key: str, label: str, step: Step[[UnitId, UnitId]]) -> Order:
        targets, refusal = self.targets(step), self.game.refusal(MayShoot(self.unit))
        refusal = refusal or (NO_TARGET if targets.best is None else None)
        return Order(key, label, targets, self.unit.id, refusal, "Click an enemy.", step=step)


@shooting.orders(SHOOTING)
def shoot_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if unit.troop.missile is not None and not is_machine(unit.troop):
        yield Marksman(game, unit, unit.troop.missile).order("shoot", "Shoot", shoot)


@shooting.step
async def shoot(game: Game, unit_id: UnitId, target_id: UnitId) -> None:
    """Ruling: a model has one shot, even with a brace of pistols."""
    unit = game.unit(unit_id)
    if (weapon := unit.troop.missile) is not None:
        hit = hit_of(unit, weapon)
        loose(game, unit, game.unit(target_id), weapon, 1, hit, "skirmish.shoot-to-hit")


def loose(
    game: Game, unit: Unit, target: Unit, weapon: MissileWeapon, shots: int, hit: Hit, rule: str
) -> None:
    if isinstance(shot := Marksman(game, unit, weapon).aim(target), str):
        return
    take_the_shot(game, unit, target.centre)
    hits, sixes = shots_that_hit(game, shots, shot.needed)
    text, marks = (
        f"{unit.name} shoots at {target.name}",
        [Line((unit.centre, target.centre), "accent")],
    )
    if not hits:
        game.record(rule, f"{text}, and misses", about=unit, detail=shot.summary, marks=marks)
    poisoned = sixes if game.has_rule(unit, POISON) and not is_machine(target.troop) else 0
    for victim, count in struck_at_a_machine(game, target, hits).items():
        attack = Attack(game, game.unit(victim), hit, unit)
        attack.wound(count - poisoned, poisoned)
        game.announce(HitByMissile(victim))
        text = f"{unit.name} hits {game.unit(victim).name}{times(count)}"
        attack.report(rule, text, shot.summary, marks)


def take_the_shot(game: Game, unit: Unit, spot: Point) -> None:
    for shooter in (unit, *crew_of(game, unit)):
        reveal(game, shooter, "given away by the shot")
    game.mark(unit.id, HasShot())
    game.change(unit.id, pose=pose_at(unit, disc_of(unit).centre, unit.centre.bearing(spot)))
