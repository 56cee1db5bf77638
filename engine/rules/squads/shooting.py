"""The order to shoot, and the choice of a target."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.core.asks import Preview, Target
from engine.core.forecasts import Forecast
from engine.core.game import Game
from engine.core.marks import Line, Mark, Ring
from engine.core.modules import Module, Order, Permission
from engine.core.units import Unit, UnitId
from engine.rules.common.phases import SHOOTING
from engine.rules.squads.attacks import pooled, spoken, working
from engine.rules.squads.contact import is_locked, is_within, nearest_first
from engine.rules.squads.footwork import standing_at
from engine.rules.squads.guns import Firing, Fusillade, Mode, encumbers, reach_of
from engine.rules.squads.queries import MayShoot
from engine.rules.squads.shooting_odds import volley_odds
from engine.rules.squads.status import Fired, Swooping
from engine.rules.squads.traits import damage_of, fights, weapons_of
from engine.rules.squads.volleys import Volley
from engine.table.geometry import Inches

shooting = Module("shooting")

CHARGE_RANGE: Inches = 12
MOST_GUNS_LISTED = 2


@shooting.forbids(MayShoot)
def who_shoots(game: Game, query: Permission) -> str | None:
    if query.unit.has(Fired):
        return "It has fired."
    return "It is locked in combat." if is_locked(game, query.unit) else None


def longest_reach(unit: Unit) -> Inches:
    return max((reach_of(w) for model in unit.models for w in weapons_of(model)), default=0.0)


def targets_for(game: Game, unit: Unit, mode: Mode = "all") -> Target:
    reach = longest_reach(unit)

    def refuse(target_id: UnitId) -> str | None:
        target = game.unit(target_id)
        if not is_within(unit, reach, target):
            return "It is out of range."
        if is_locked(game, target):
            return "It is locked in combat."
        if (fusillade := Fusillade(game, unit, target, mode)).is_possible:
            return None
        return "No gun can bear on it." if fusillade.seen.any() else "It is out of sight."

    def describe(target_id: UnitId) -> Preview:
        target = game.unit(target_id)
        fusillade = Fusillade(game, unit, target, mode)
        firings = fusillade.best()
        shots: Counter[str] = Counter()
        for attack, count in pooled((fusillade.attack(f), f.shots) for f in firings):
            shots[f"{spoken(attack.weapon)} ({working(game, attack)})"] += count
        guns = [f"{count} × {gun}" for gun, count in shots.most_common(MOST_GUNS_LISTED)]
        more = f", and {len(shots) - len(guns)} more" * (len(shots) > len(guns))
        lines = (Line((f.model.disc.centre, target.centre), "accent", True) for f in firings)
        order = shoot.call(unit.id, mode, target_id)
        odds = Forecast.of(volley_odds, unit.id, target_id, mode, order)
        return Preview(", ".join(guns) + more, tuple(lines), odds=odds)

    def marks() -> tuple[Mark, ...]:
        return (Ring(unit.centre, reach, "legal"),)

    enemies = nearest_first(unit, game.enemies(unit))
    return Target([enemy.id for enemy in enemies], refuse, describe, marks)


def _could_charge_instead(game: Game, unit: Unit) -> bool:
    """It carries both guns that forbid a charge and guns that do not, and an enemy is near."""
    kinds = {
        encumbers(game, unit, model, weapon)
        for model in unit.models
        for weapon in weapons_of(model)
        if weapon.kind != "melee"
    }
    near = (enemy for enemy in game.enemies(unit) if is_within(unit, CHARGE_RANGE, enemy))
    return len(kinds) == 2 and any(near)


@shooting.orders(SHOOTING)
def shoot_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if not longest_reach(unit):
        return
    choices: list[tuple[Mode, str, str, str]] = [
        ("all", "shoot", "Shoot", "Each model uses its best gun for the target.")
    ]
    if _could_charge_instead(game, unit):
        hint = "Only pistols, grenades and assault weapons, so that it may still charge."
        choices.append(("light", "shoot-light", "Shoot, to charge", hint))
    for mode, key, label, hint in choices:
        ask = targets_for(game, unit, mode)
        refusal = game.refusal(MayShoot(unit)) or (None if ask.best else "It has no target.")
        yield Order(key, label, ask, unit.id, refusal, hint, step=shoot, args=(mode,))


@shooting.step
async def shoot(game: Game, unit_id: UnitId, mode: Mode, target_id: UnitId) -> None:
    await open_fire(game, game.unit(unit_id), game.unit(target_id), mode)


async def open_fire(
    game: Game, unit: Unit, target: Unit, mode: Mode, apart: Sequence[Firing] = ()
) -> None:
    """The squad shoots, but for any model that has already fired `apart` at another target."""
    if fights(game, unit) and not unit.has(Swooping) and not damage_of(unit.models[0]).is_immobile:
        facing = standing_at(unit, {}, unit.centre.bearing(target.centre))
        unit = game.change(unit.id, pose=facing.pose)
    firers = [model for model in unit.models if all(f.model.id != model.id for f in apart)]
    has_thrown = any(firing.weapon.kind == "grenade" for firing in apart)
    firings = Fusillade(game, unit, target, mode).best(firers, has_thrown)
    is_heavy = any(encumbers(game, unit, f.model, f.weapon) for f in (*firings, *apart))
    game.mark(unit.id, Fired(target.id, is_heavy))
    await Volley(game, unit, target, mode).fire(firings)
