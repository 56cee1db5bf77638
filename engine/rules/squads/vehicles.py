"""Hits on vehicles: armour, damage, wrecks and explosions."""

from dataclasses import replace

from engine.core.dice import D3, D6, Dice
from engine.core.game import Game
from engine.core.marks import Ring, inches
from engine.core.modules import Module, Permission
from engine.core.props import Prop, Props
from engine.core.units import Model, Unit, UnitId
from engine.rules.squads.attacks import plain_hits
from engine.rules.squads.casualties import Toll
from engine.rules.squads.clock import end_of_next_turn
from engine.rules.squads.queries import Attack, MayCharge, MayMove, MayRun
from engine.rules.squads.status import Exploded, Shaken, Stunned, Swooping, Wrecks
from engine.rules.squads.traits import WALKER, damage_of, datasheet, is_vehicle, weapons_of
from engine.rules.squads.wounds import (
    Exposure,
    Wound,
    allocate,
    best_save,
    failed_saves,
    nearest_to,
    saves_of,
)
from engine.table.geometry import TOUCH, Point, Pose, turn_between

vehicles = Module("vehicles")

OPEN_TOPPED = vehicles.enforces("Open-topped")
EXPLOSION = Wound("an exploding vehicle", strength=4, allows_cover=True)
STUNNED, WEAPON_LOST, IMMOBILISED = 4, 5, 6


def armour_facing(game: Game, unit: Unit, eye: Point | None) -> int:
    """Without an eye it is a blow in a fight, which finds the rear of all but a mobile walker."""
    model = unit.models[0]
    front, side, rear = datasheet(model).armour or (10, 10, 10)
    if eye is None:
        return front if game.has_rule(unit, WALKER) and not damage_of(model).is_immobile else rear
    off = abs(turn_between(unit.pose.facing, unit.centre.bearing(eye)))
    return front if off <= 45 else side if off < 135 else rear


def _penetration(game: Game, attack: Attack | None, strength: int, armour: int) -> int:
    """How far one hit's roll passes the armour. 0 glances."""

    def roll(label: str) -> int:
        faces = game.roll_faces(Dice(1 if attack is None else attack.penetration_dice), label)
        margin = strength + sum(faces) - armour
        if attack is not None and attack.six_adds_d3:
            margin += sum(game.roll(D3, "Rending") for face in faces if face == 6)
        is_sure = attack is not None and attack.six_glances and 6 in faces
        return max(margin, 0) if is_sure else margin

    margin = roll(f"armour {armour}")
    return roll("reroll") if margin < 0 and attack and attack.reroll_penetration else margin


def strike_vehicle(
    toll: Toll,
    unit: Unit,
    hits: int,
    wound: Wound,
    exposure: Exposure,
    attack: Attack | None = None,
) -> int:
    """Returns the score in a fight: 1 for a glancing hit, and 2 for one that penetrates."""
    game, score = toll.game, 0
    armour = armour_facing(game, unit, exposure.eye)
    save = best_save(game, saves_of(game, unit, unit.models[0]), wound, exposure)
    for _ in range(hits):
        if not game.any_unit(unit.id).models:
            break
        margin = _penetration(game, attack, wound.strength, armour)
        if margin >= 0 and failed_saves(game, 1, save, rerolls_ones=False):
            score += 1 + (margin > 0)
            bonus = {1: 2, 2: 1}.get(wound.ap, 0) + game.has_rule(unit, OPEN_TOPPED)
            _damage(toll, unit.id, game.roll(D6 + bonus, "damage") if margin else 0, wound.source)
    return score


def _damage(toll: Toll, unit_id: UnitId, result: int, source: str) -> None:
    """A result of 0 is a glancing hit, which costs only the hull point."""
    game = toll.game
    unit = game.any_unit(unit_id)
    model, lost, fate = unit.models[0], 1, ""
    damage, guns = damage_of(model), list(dict.fromkeys(w.item for w in weapons_of(model)))
    if result > IMMOBILISED:
        damage, lost = replace(damage, end="exploded"), model.wounds
    elif result == WEAPON_LOST and guns:
        gun = game.draw_lot(guns) if len(guns) > 1 else guns[0]
        damage = replace(damage, weapons_lost=(*damage.weapons_lost, gun))
        fate = f"loses its {gun.lower()}"
    elif result >= WEAPON_LOST:
        lost += damage.is_immobile
        damage, fate = replace(damage, is_immobile=True), "is immobilised"
    elif result:
        shock, fate = (Stunned, "is stunned") if result == STUNNED else (Shaken, "is shaken")
        game.mark(unit_id, shock(end_of_next_turn(game, unit.side)))
    if fate and lost < model.wounds:
        toll.notes.append(("squads.penetration", f"{unit.name} {fate}"))
    lose_hull_points(toll, unit, model.marked(damage), lost, source)


def lose_hull_points(toll: Toll, unit: Unit, model: Model, lost: int, source: str) -> None:
    game, damage = toll.game, damage_of(model)
    if damage.end == "exploded":
        toll.notes.append(("squads.penetration", f"{unit.name} explodes"))
        toll.events.append(Exploded(unit.id))
    elif lost >= model.wounds:
        model = model.marked(replace(damage, end="wrecked"))
        wrecks = game.recall(Wrecks) or Wrecks(())
        game.remember(Wrecks((*wrecks.hulks, (model.disc.centre, model.disc.radius))))
        toll.notes.append(("squads.wreck", f"{unit.name} is wrecked"))
    toll.wound(unit.id, model, lost, source)


def hit_unit(toll: Toll, unit: Unit, hits: int, wound: Wound, exposure: Exposure) -> None:
    """Hits that no model's weapon made, on a unit of any kind."""
    if is_vehicle(unit):
        strike_vehicle(toll, unit, hits, wound, exposure)
    else:
        allocate(toll, unit.id, plain_hits(toll.game, unit, hits, wound), exposure)


@vehicles.on(Exploded)
async def blow_up(game: Game, event: Exploded) -> None:
    vehicle = game.any_unit(event.unit)
    centre, radius = vehicle.fallen[-1].disc
    reach, toll = game.roll(D6, "blast"), Toll(game)
    for unit in (unit for unit in game.units() if not unit.has(Swooping)):
        near = [m.id for m in unit.models if m.disc.gap(vehicle.fallen[-1].disc) <= reach + TOUCH]
        if near:
            exposure = Exposure(nearest_to(unit, centre, near), centre)
            hit_unit(toll, unit, len(near), EXPLOSION, exposure)
    text = f"The explosion of {vehicle.name} reaches {inches(reach)}: {toll.outcome}"
    blast = Ring(centre, radius + reach, "illegal", filled=True)
    toll.tell("squads.penetration", text, vehicle, marks=[blast])


@vehicles.forbids(MayMove, MayRun, MayCharge)
def crippled(game: Game, query: Permission) -> str | None:
    if query.unit.has(Stunned):
        return "Its crew are stunned."
    stuck = any(damage_of(model).is_immobile for model in query.unit.models[:1])
    return "It is immobilised." if stuck else None


@vehicles.adjusts(Props)
def show_wrecks(game: Game, query: Props) -> Props:
    hulks = (game.recall(Wrecks) or Wrecks(())).hulks
    shown = (
        Prop("hulk", Pose(*centre, 90).stepped(0, radius), 2 * radius, 2 * radius, "Wreck")
        for centre, radius in hulks
    )
    return replace(query, props=(*query.props, *shown))
