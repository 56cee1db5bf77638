"""Orders for cannon, mortars and stone throwers, and their misfires."""

from collections.abc import Iterator

from engine.armies.equipment import Artillery, MissileWeapon
from engine.core.asks import Nearest, Preview, Target
from engine.core.forecasts import Forecast
from engine.core.game import Game
from engine.core.marks import inches
from engine.core.modules import Module, Order
from engine.core.units import Unit, UnitId
from engine.rules.common.equipment import ARMOUR_PIERCING
from engine.rules.common.phases import SHOOTING
from engine.rules.common.rolls import artillery_die
from engine.rules.common.templates import Misfire, roll_misfire
from engine.rules.regiments.cannonballs import fire_ball
from engine.rules.regiments.casualties import Harm
from engine.rules.regiments.gunlaying import MUZZLE, Lay
from engine.rules.regiments.queries import MayMove, MayShoot, Ranging
from engine.rules.regiments.rush import turned_to
from engine.rules.regiments.shooting import miss_next_shot, resolve_volley, untargetable
from engine.rules.regiments.shooting_odds import rehearsed_shot
from engine.rules.regiments.sight import sees_spot
from engine.rules.regiments.status import HasShot
from engine.rules.regiments.templates import fire_stone
from engine.rules.regiments.volleys import aim, salvo_of
from engine.table.geometry import Inches, Point
from engine.table.shapes import Shape
from engine.table.sight import sight_points

artillery = Module("artillery")

GRAPESHOT = MissileWeapon(name="grapeshot", range=12, strength=5, rules=(ARMOUR_PIERCING,))


def _weapon(machine: Unit) -> Artillery:
    assert machine.troop.artillery is not None, "only artillery is offered these orders"
    return machine.troop.artillery


@artillery.orders(SHOOTING)
def artillery_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if (weapon := unit.troop.artillery) is None:
        return
    lay, bar = Lay(game, unit, weapon, fire), game.refusal(MayShoot(unit))
    enemies = Nearest(unit, game.enemies(unit), lambda: max(weapon.range, GRAPESHOT.range))

    def refuse(target_id: UnitId) -> str | None:
        target = game.unit(target_id)
        reason = untargetable(game, unit, target, weapon.range)
        if reason is None and lay.best_for(target) is None:
            return lay.check(next(lay.spots_for(target)))
        return reason

    def describe(target_id: UnitId) -> Preview:
        spot = lay.best_for(game.unit(target_id))
        return Preview() if spot is None else lay.preview(spot, target_id)

    def describe_grapeshot(target_id: UnitId) -> Preview:
        order = fire_grapeshot.call(unit.id, target_id)
        return Preview("2 to 10 shots", odds=Forecast.of(rehearsed_shot, order, target_id))

    targets = Target(enemies, refuse, describe, lay.marks)
    refusal = bar or ("It has no clear shot at any enemy." if targets.best is None else None)
    yield Order(
        "fire",
        "Fire",
        targets,
        unit.id,
        refusal,
        "Click an enemy, and the crew will aim.",
        step=fire_at,
    )
    yield Order("aim", "Aim by hand", lay, unit.id, refusal, "Click the spot to aim at.", step=fire)
    if "Grapeshot" in weapon.rules:
        close = Target(
            enemies,
            lambda t: no_clear_shot(game, unit, game.unit(t), GRAPESHOT.range),
            describe_grapeshot,
        )
        refusal = bar or (
            f"No enemy is in sight within {inches(GRAPESHOT.range)}."
            if close.best is None
            else None
        )
        yield Order(
            "grapeshot",
            "Grapeshot",
            close,
            unit.id,
            refusal,
            "Click an enemy.",
            step=fire_grapeshot,
        )


def no_clear_shot(game: Game, machine: Unit, target: Unit, reach: Inches) -> str | None:
    """Why a machine cannot pivot and shoot straight at a target."""
    if reason := untargetable(game, machine, target, reach):
        return reason
    seen = any(sees_spot(game, machine, point) for point in sight_points(target.outline))
    return None if seen else f"It cannot see {target.name}."


def train_on(game: Game, machine_id: UnitId, spot: Point) -> Unit:
    machine = game.mark(game.unit(machine_id).id, HasShot())
    turned = (
        turned_to(game, machine, machine.centre.bearing(spot))
        if game.allows(MayMove(machine))
        else None
    )
    return machine if turned is None else game.change(machine_id, pose=turned.pose)


@artillery.step
async def fire_at(game: Game, machine_id: UnitId, target_id: UnitId) -> None:
    machine = game.unit(machine_id)
    lay = Lay(game, machine, _weapon(machine), fire)
    if (spot := lay.best_for(game.unit(target_id))) is not None:
        game.then(fire, machine_id, spot)


@artillery.step
async def fire(game: Game, machine_id: UnitId, spot: Point) -> None:
    machine = train_on(game, machine_id, spot)
    weapon, error = _weapon(machine), _misjudge(game, machine, spot)
    discharge = fire_ball if weapon.fires == "ball" else fire_stone
    if not discharge(game, machine, weapon, spot, error):
        _misfire(game, machine)


def _misjudge(game: Game, machine: Unit, spot: Point) -> Inches:
    """How far beyond a spot the crew really aim. They never aim behind the muzzle."""
    ranging = game.adjusted(Ranging(machine))
    if ranging.error is None:
        return 0.0
    rolled = game.roll(ranging.error, "long") - game.roll(ranging.error, "short")
    error = max(rolled, min(0.0, MUZZLE - machine.outline.gap(Shape.spot(spot))))
    way = f"{inches(abs(error))} too {'long' if error > 0 else 'short'}" if error else "exactly"
    game.record(ranging.rule, f"{machine.possessive} crew guess the range {way}", about=machine)
    return error


@artillery.step
async def fire_grapeshot(game: Game, machine_id: UnitId, target_id: UnitId) -> None:
    target = game.unit(target_id)
    machine = train_on(game, machine_id, target.centre)
    if (shots := artillery_die(game, "shots")) is None:
        _misfire(game, machine)
        return
    shot = aim(game, machine, machine.models[0], GRAPESHOT, target)
    salvo = salvo_of(shot, machine.troop.profile.ballistic_skill, machine.gap(target))
    text = f"{machine.name} fires grapeshot at {target.name}"
    resolve_volley(
        game, machine, target, [salvo._replace(shots=shots)], "regiments.grapeshot", text
    )


def _misfire(game: Game, machine: Unit) -> None:
    chart = _weapon(machine).misfire
    harm, result = Harm(game, machine), roll_misfire(game, chart)
    outcome = "loses the shot"
    if result is Misfire.WRECKED:
        harm.slay(None)
    elif result is Misfire.JAMMED:
        miss_next_shot(game, machine)
        harm.lose(None, chart == "stone thrower")
        outcome = "loses this shot and the next" + ", and a wound" * harm.wounds
    text = f"{machine.name} misfires, and {'is wrecked' if harm.slain else outcome}"
    harm.report("regiments.misfire", text)
