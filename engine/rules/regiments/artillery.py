"""Firing cannon, mortars and stone throwers."""

from collections.abc import Iterator, Sequence

from engine.armies.equipment import Artillery, MissileWeapon
from engine.core.asks import Preview, Target
from engine.core.dice import D6, Dice
from engine.core.game import Game
from engine.core.marks import Line, Mark, Ring, inches
from engine.core.modules import Module, Order
from engine.core.orders import counted
from engine.core.units import Model, Stand, Unit, UnitId
from engine.rules.common.rolls import artillery_die, scatter_die
from engine.rules.regiments.casualties import Harm
from engine.rules.regiments.characters import look_out_nearby, look_out_sir
from engine.rules.regiments.ground import nearest_first
from engine.rules.regiments.gunlaying import OVERSHOOTS, Lay
from engine.rules.regiments.phases import SHOOTING
from engine.rules.regiments.queries import Bounce, Hit, MayBeSeen, MayMove, MayShoot
from engine.rules.regiments.rush import turned_to
from engine.rules.regiments.shooting import miss_next_shot, resolve_volley, untargetable
from engine.rules.regiments.sight import sees_spot
from engine.rules.regiments.status import ArtilleryHit, BallLanded, HasShot
from engine.rules.regiments.troop_types import is_monstrous
from engine.rules.regiments.volleys import ARMOUR_PIERCING, Salvo, aim, needs
from engine.table.geometry import TOUCH, Point
from engine.table.shapes import Shape
from engine.table.sight import sight_points
from engine.table.terrain import Terrain

artillery = Module("artillery")

GRAPESHOT = MissileWeapon(name="grapeshot", range=12, strength=5, rules=(ARMOUR_PIERCING,))
MISFIRES = {"black powder": (2, 4), "stone thrower": (1, 3)}
"""The highest roll that destroys the machine, and the highest that costs its next shot."""


def _weapon(machine: Unit) -> Artillery:
    assert machine.troop.artillery is not None, "only artillery is offered these orders"
    return machine.troop.artillery


def _rule(weapon: Artillery) -> str:
    if weapon.fires == "ball":
        return "regiments.cannon"
    return "regiments.mortar" if weapon.misfire == "black powder" else "regiments.stone-thrower"


@artillery.orders(SHOOTING)
def artillery_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if (weapon := unit.troop.artillery) is None:
        return
    lay, bar = Lay(game, unit, weapon), game.refusal(MayShoot(unit))
    enemies = nearest_first(unit, game.enemies(unit))

    def refuse(target_id: UnitId) -> str | None:
        target = game.unit(target_id)
        if (reason := untargetable(game, unit, target, weapon.range)) or lay.best_for(
            target
        ) is not None:
            return reason
        return lay.check(next(lay.spots_for(target)))

    def describe(target_id: UnitId) -> Preview:
        spot = lay.best_for(game.unit(target_id))
        return Preview() if spot is None else lay.preview(spot)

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
            lambda t: _no_grapeshot(game, unit, game.unit(t)),
            lambda _: Preview("2 to 10 shots"),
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


def _no_grapeshot(game: Game, machine: Unit, target: Unit) -> str | None:
    if reason := untargetable(game, machine, target, GRAPESHOT.range):
        return reason
    seen = any(sees_spot(game, machine, point) for point in sight_points(target.outline))
    return None if seen else f"It cannot see {target.name}."


def _train_on(game: Game, machine_id: UnitId, spot: Point) -> Unit:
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
    if (spot := Lay(game, machine, _weapon(machine)).best_for(game.unit(target_id))) is not None:
        game.then(fire, machine_id, spot)


@artillery.step
async def fire(game: Game, machine_id: UnitId, spot: Point) -> None:
    machine = _train_on(game, machine_id, spot)
    (_fire_ball if _weapon(machine).fires == "ball" else _throw_stone)(game, machine, spot)


@artillery.step
async def fire_grapeshot(game: Game, machine_id: UnitId, target_id: UnitId) -> None:
    target = game.unit(target_id)
    machine = _train_on(game, machine_id, target.centre)
    if (shots := artillery_die(game, "shots")) is None:
        _misfire(game, machine)
        return
    shot = aim(game, machine, machine.models[0], GRAPESHOT, target)
    needed = needs(
        shot, machine.troop.profile.ballistic_skill, machine.gap(target) > GRAPESHOT.range / 2
    )
    text = f"{machine.name} fires grapeshot at {target.name}"
    resolve_volley(game, machine, target, [Salvo(shot, shots, needed)], "regiments.grapeshot", text)


def _misfire(game: Game, machine: Unit) -> None:
    chart = _weapon(machine).misfire
    destroyed, jammed = MISFIRES[chart]
    harm, result = Harm(game, machine), game.roll(D6, "misfire")
    outcome = "loses the shot"
    if result <= destroyed:
        harm.slay(None)
        outcome = "is wrecked"
    elif result <= jammed:
        miss_next_shot(game, machine)
        harm.lose(None, chart == "stone thrower")
        outcome = "loses this shot and the next" + ", and a wound" * harm.wounds
    harm.report("regiments.misfire", f"{machine.name} misfires, and {outcome}")


def _exposed(game: Game, area: Shape) -> list[Unit]:
    """Ruling: a unit that cannot be seen at all is not hit by a ball or a template either."""
    return [
        unit for unit in game.units() if area.overlaps(unit.hull) and game.allows(MayBeSeen(unit))
    ]


def _strike(game: Game, harm: Harm, unit: Unit, model: Model, hit: Hit, by: Unit) -> None:
    if look_out_nearby(game, unit, 1, hit, by):
        harm.hit(look_out_sir(game, unit, model), 1, hit)


def _fire_ball(game: Game, machine: Unit, spot: Point) -> None:
    weapon, direction = _weapon(machine), machine.centre.bearing(spot)
    if (overshoot := artillery_die(game, "overshoot")) is None:
        _misfire(game, machine)
        return
    landing = spot.towards(direction, overshoot)
    limit = game.adjusted(Bounce(landing, direction, OVERSHOOTS[-1])).limit
    bounce = min(artillery_die(game, "bounce") or 0, limit) if limit else 0
    track = Shape.line(landing, landing.towards(direction, max(bounce, TOUCH / 4)))
    for house in game.table.of(Terrain.BUILDING):  # Ruling: a building stops a cannonball.
        if track.overlaps(house.shape):
            bounce = min(bounce, Shape.spot(landing).gap(track.shared(house.shape)))
    end = landing.towards(direction, bounce)
    track = Shape.line(landing, end) if bounce else Shape.spot(landing)
    struck = sorted(_exposed(game, track), key=lambda unit: Shape.spot(landing).gap(unit.hull))
    marks = (
        Line((machine.centre, landing), "accent"),
        Line((landing, end), "illegal"),
        Ring(landing, 0.4, "illegal", True),
    )
    detail = f"overshoots {inches(overshoot)}" + f", bounces {inches(bounce)}" * bool(bounce)
    game.record(
        "regiments.cannon",
        f"{machine.name} fires{', and misses' * (not struck)}",
        BallLanded(machine.id, landing),
        about=machine,
        detail=detail,
        marks=marks,
    )
    hit = Hit("artillery", weapon.strength, Dice.parse(weapon.wounds))
    for unit in struck:
        game.announce(ArtilleryHit(unit.id, machine.id, weapon.strength, weapon.wounds))
        harm, stopped = Harm(game, game.unit(unit.id), machine), False
        victims = _one_a_rank(unit, track, landing, machine)
        for model in victims:
            slain = len(harm.slain)
            _strike(game, harm, unit, model, hit, machine)
            if stopped := is_monstrous(model.troop) and len(harm.slain) == slain:
                break
        if victims:
            harm.report("regiments.cannon", f"The ball strikes {unit.name}: {harm.toll}")
        if stopped:
            return


def _one_a_rank(unit: Unit, track: Shape, landing: Point, machine: Unit) -> list[Model]:
    """Ruling: to a ball from the flank, each file is a rank."""
    from_flank = unit.block.arc_of(machine.centre).is_flank
    crossed = sorted(
        (s for s in unit.stands if not s.base.gap(track)),
        key=lambda s: s.base.centre.distance(landing),
    )
    rows: dict[int, Stand] = {}
    for stand in crossed[: None if track.geometry.length else 1]:
        rows.setdefault(stand.slot.file if from_flank else stand.slot.rank, stand)
    return [stand.model for stand in rows.values()]


def _throw_stone(game: Game, machine: Unit, spot: Point) -> None:
    weapon, seen = _weapon(machine), sees_spot(game, machine, spot)
    on_target, direction = scatter_die(game)
    if (distance := artillery_die(game, "distance")) is None:
        _misfire(game, machine)
        return
    if on_target:
        distance = 0 if seen else max(0, distance - machine.troop.profile.ballistic_skill)
    centre = spot.towards(direction, distance)
    area = Shape.disc(centre, weapon.template / 2)
    marks: Sequence[Mark] = (
        Line((machine.centre, centre), "accent"),
        Ring(centre, weapon.template / 2, "illegal", True),
    )
    struck = _exposed(game, area)
    text = f"{machine.name} fires{', and misses' * (not struck)}"
    detail = f"scatters {inches(distance)}" if distance else "on target"
    game.record(_rule(weapon), text, about=machine, detail=detail, marks=marks)
    piercing = ARMOUR_PIERCING in weapon.rules
    direct = Hit("artillery", weapon.strength, Dice.parse(weapon.wounds), piercing)
    for unit in struck:
        strength, wounds = (
            (weapon.strength, weapon.wounds)
            if unit.hull.holds(centre)
            else (weapon.blast_strength, "1")
        )
        game.announce(ArtilleryHit(unit.id, machine.id, strength, wounds))
        blast(
            game,
            machine,
            unit.id,
            centre,
            area,
            Hit("artillery", weapon.blast_strength, piercing=piercing),
            _rule(weapon),
            direct,
        )


def blast(
    game: Game,
    by: Unit,
    unit_id: UnitId,
    centre: Point,
    area: Shape,
    hit: Hit,
    rule: str,
    direct: Hit | None = None,
) -> None:
    """Hit each of a unit's models that a template touches. `direct` is for the centre."""
    unit = game.any_unit(unit_id)
    if not (under := [stand for stand in unit.stands if area.touches(stand.base)]):
        return
    harm = Harm(game, unit, by)
    middle = (
        None
        if direct is None
        else next((stand for stand in under if stand.base.holds(centre)), None)
    )
    if middle is not None and direct is not None:
        _strike(game, harm, unit, middle.model, direct, by)
    others = [stand.model for stand in under if stand is not middle]
    for character in (model for model in others if model.is_character):
        _strike(game, harm, unit, character, hit, by)
    harm.hit(None, sum(not model.is_character for model in others), hit)
    harm.report(rule, f"{unit.does('take')} {counted(len(under), 'hit')}: {harm.toll}")
