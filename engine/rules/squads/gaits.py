"""The ways in which each type of unit moves, and what terrain does to it."""

from dataclasses import replace

from engine.armies.troops import TroopType
from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.orders import counted
from engine.core.units import ModelId, Unit
from engine.rules.squads.casualties import Toll
from engine.rules.squads.footwork import Plan
from engine.rules.squads.ground import danger_to, ground_of
from engine.rules.squads.status import Damage, Footing, Gait, squads
from engine.rules.squads.traits import (
    FLYING,
    JET_PACK,
    JUMP,
    SWARMS,
    THROUGH_COVER,
    WALKER,
    all_have,
    damage_of,
    has,
    is_vehicle,
)
from engine.rules.squads.vehicles import lose_hull_points
from engine.rules.squads.wounds import Wound, wound_model

ALL_TERRAIN = squads.enforces("All-terrain")
WALK = Gait("move", "Move", "squads.move", 6, footing="slowed")
BY_TYPE = {
    TroopType.WAR_BEAST: Gait("move", "Move", "squads.beast", 12),
    TroopType.CAVALRY: Gait("move", "Move", "squads.cavalry", 12, footing="dangerous"),
    TroopType.JETBIKE: Gait("move", "Move", "squads.jetbike", 12, footing="lands", leaps=True),
    TroopType.VEHICLE: Gait("move", "Drive", "squads.vehicle-move", 12, footing="stalls"),
}
LEAP = Gait("jump", "Jump", "squads.jump", 12, footing="lands", leaps=True)
GLIDE = Gait("jump", "Glide", "squads.flight-modes", 12, footing="lands", leaps=True)
JET = Gait("jump", "Jet", "squads.jet-pack", 6, footing="lands", leaps=True)
ROUGH_GROUND = Wound("dangerous ground")


def on_foot(game: Game, unit: Unit) -> Gait:
    """A unit of mixed types keeps to the pace of the slowest."""
    types = {model.troop.type for model in unit.models}
    if len(types) == 1 and not has(game, unit, WALKER) and (gait := BY_TYPE.get(types.pop())):
        return gait
    return replace(WALK, footing="free") if all_have(game, unit, SWARMS) else WALK


def gaits_of(game: Game, unit: Unit) -> list[Gait]:
    """The first is what a plain drag gives."""
    if all_have(game, unit, JUMP):
        return [GLIDE if has(game, unit, FLYING) else LEAP, on_foot(game, unit)]
    return [on_foot(game, unit), *[JET] * all_have(game, unit, JET_PACK)]


def slowing_dice(game: Game, unit: Unit) -> Dice:
    return Dice(3 if has(game, unit, THROUGH_COVER) else 2, keep=1)


def fall_back_dice(game: Game, unit: Unit) -> Dice:
    is_swift = all_have(game, unit, JUMP) or on_foot(game, unit).inches > WALK.inches
    return Dice(3 if is_swift else 2)


def is_slowed(game: Game, plan: Plan) -> bool:
    return bool(plan.through(ground_of(game).difficult, *danger_to(game, plan.before)))


def at_risk(game: Game, plan: Plan, footing: Footing) -> list[ModelId]:
    """The models that must take a dangerous terrain test."""
    unit = plan.before
    if has(game, unit, THROUGH_COVER):
        return []
    areas = danger_to(game, unit)
    if footing in ("dangerous", "stalls", "lands"):
        areas.append(ground_of(game).difficult)
    exposed = plan.alighting_in(*areas) if footing == "lands" else plan.through(*areas)
    beasts = [model.id for model in unit.models if model.troop.type is TroopType.WAR_BEAST]
    return [model for model in exposed if model not in beasts]


def risk_terrain(game: Game, unit: Unit, models: list[ModelId]) -> None:
    if not models:
        return
    toll = Toll(game)
    faces = game.throw(len(models), "dangerous terrain 2+", lambda face: face > 1)
    if faces == (1,) and has(game, unit, ALL_TERRAIN):
        faces = game.throw(1, "reroll", lambda face: face > 1)
    for model in (unit.model(m) for m, face in zip(models, faces, strict=True) if face == 1):
        if model is not None and is_vehicle(unit):
            stuck = model.marked(Damage(True, damage_of(model).weapons_lost))
            toll.notes.append(("squads.vehicle-move", f"{unit.name} is immobilised"))
            lose_hull_points(toll, unit, stuck, 1, ROUGH_GROUND.source)
        elif model is not None:
            wound_model(toll, unit, model, ROUGH_GROUND)
    text = f"{unit.does('risk')} dangerous ground: {toll.outcome}"
    toll.tell("squads.dangerous-terrain", text, unit, counted(len(models), "test"))
