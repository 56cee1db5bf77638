"""Terrain that hurts, hinders or helps."""

from collections.abc import Sequence
from dataclasses import replace

from engine.armies.troops import TroopType
from engine.core.dice import D6
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Lasts, Status
from engine.core.units import Model, ModelId, Unit
from engine.rules.regiments.casualties import Harm
from engine.rules.regiments.ground import stands_in
from engine.rules.regiments.queries import Blow, ChargeRange, Footing, Hazard, Hit, MayMarch
from engine.rules.regiments.sight import DEFENDED
from engine.rules.regiments.status import Charged, Moved, UnitMoved
from engine.table.geometry import TOUCH
from engine.table.shapes import Shape
from engine.table.terrain import Feature, Terrain

hazards = Module("terrain")

DANGEROUS = "regiments.dangerous-terrain"
SKIRMISHERS = "Skirmishers"
OBSTACLES = (Terrain.WALL, Terrain.FENCE)


class Braved(Status, of=hazards):
    """Ruling: a model tests once a phase for each feature, on the straight line from its start."""

    lasts = Lasts.PHASE
    tests: tuple[tuple[int, ModelId], ...] = ()
    """Each is a feature, by its place in the table's list, and a model."""


def dangerous_terrain_test(
    game: Game, unit: Unit, models: Sequence[Model], rule: str, text: str, fails_on: int = 1
) -> None:
    harm = Harm(game, unit)
    faces = game.throw(len(models), f"safe on {fails_on + 1}+", lambda face: face > fails_on)
    for model, face in zip(models, faces, strict=True):
        wounds = D6 if model.troop.type is TroopType.CHARIOT else None
        harm.wound(model, face <= fails_on, Hit("terrain", 0, wounds, ignores_armour=True))
    working = ["dangerous terrain"] * (rule != DANGEROUS) + [f"safe on {fails_on + 1}+"]
    harm.report(rule, f"{text}: {harm.toll}", working)


def _fails_on(game: Game, unit: Unit, feature: Feature, flying: bool) -> int:
    """The highest roll that hurts; 0 where the feature is no danger to this unit."""
    rides = unit.troop.is_mounted or unit.troop.type is TroopType.CHARIOT
    if feature.kind is Terrain.MARSH:
        return 0 if game.has_rule(unit, SKIRMISHERS) else 1 + rides
    if feature.kind is Terrain.WOOD:
        return rides or flying
    return rides and feature.kind in OBSTACLES


def _crosses(before: Shape, after: Shape, area: Shape, flying: bool) -> bool:
    ground = (before, after) if flying else (Shape.around((*before.corners, *after.corners)),)
    return any(shape.overlaps(area) for shape in ground)


def _flies(game: Game, unit: Unit, on_foot: bool = False) -> bool:
    return game.adjusted(Hazard(unit, on_foot)).only_at_the_ends


@hazards.on(UnitMoved, when=lambda _, event: event.gait != "stumble")
async def dangerous_ground(game: Game, event: UnitMoved) -> None:
    """Ruling: a wood is dangerous to a flyer who takes off or lands there, at any pace."""
    unit = game.unit(event.unit)
    if event.gait == "move" and unit.centre.distance(unit.placed(event.start).centre) < TOUCH:
        return
    flying = _flies(game, unit, on_foot=event.gait in ("flight", "pursuit"))
    track = Shape.around((*unit.placed(event.start).outline.corners, *unit.outline.corners))
    for index, feature in enumerate(game.table.features):
        if not track.is_near(feature.shape, TOUCH):
            continue
        unit = game.unit(event.unit)
        is_risky = event.gait != "move" or (flying and feature.kind is Terrain.WOOD)
        if not is_risky or not (fails_on := _fails_on(game, unit, feature, flying)):
            continue
        braved = (unit.status(Braved) or Braved()).tests
        at_risk = [
            after.model
            for before, after in zip(unit.placed(event.start).stands, unit.stands, strict=True)
            if (index, after.model.id) not in braved
            and _crosses(before.base, after.base, feature.shape, flying)
        ]
        if at_risk:
            game.mark(unit.id, Braved((*braved, *((index, model.id) for model in at_risk))))
            text = f"{unit.does('brave')} the {feature.name.lower() or feature.kind}"
            dangerous_terrain_test(game, unit, at_risk, DANGEROUS, text, fails_on)


def defended_obstacle(game: Game, charger: Unit, target: Unit) -> Shape | None:
    """The wall or fence that a target holds against a charger."""
    near = game.table.near(target.outline, DEFENDED + TOUCH, *OBSTACLES)
    held = [f.shape for f in near if target.outline.is_within(DEFENDED, f.shape)]
    if not held:
        return None
    approach = (
        Shape.line(*charger.outline.nearest(target.outline)),
        Shape.line(charger.centre, target.centre),
    )
    return next((shape for shape in held if any(line.overlaps(shape) for line in approach)), None)


@hazards.adjusts(ChargeRange)
def measure_to_the_wall(game: Game, charge: ChargeRange) -> ChargeRange:
    if charge.unit is charge.target:
        return charge
    if (wall := defended_obstacle(game, charge.unit, charge.target)) is None:
        return charge
    here, there = charge.unit.outline.nearest(charge.target.outline)
    crossing = Shape.line(here, there).shared(wall)
    return (
        charge
        if crossing.is_empty
        else replace(charge, gap=charge.gap - there.distance(here) + Shape.spot(here).gap(crossing))
    )


@hazards.adjusts(Blow)
def across_an_obstacle(game: Game, blow: Blow) -> Blow:
    charged = blow.unit.status(Charged)
    return (
        replace(blow, modifier=blow.modifier - 1)
        if charged is not None and charged.over_obstacle
        else blow
    )


@hazards.forbids(MayMarch)
def no_marching_in_a_river(game: Game, query: MayMarch) -> str | None:
    unit, river = query.unit, game.table.shallows
    if river.is_empty:
        return None
    start = unit.placed((unit.status(Moved) or Moved(unit.placement)).start)
    wades = _crosses(start.outline, unit.outline, river, _flies(game, unit))
    return "Nobody marches in a river." if wades else None


@hazards.adjusts(Footing)
def rivers_and_woods(game: Game, footing: Footing) -> Footing:
    unit = footing.unit
    if unit.outline.is_mostly_in(game.table.shallows):
        return replace(footing, scores_ranks=False, may_be_steadfast=False)
    if stands_in(game, unit, Terrain.WOOD):
        lone_infantry = len(unit.models) == 1 and unit.troop.type is TroopType.INFANTRY
        at_home = lone_infantry or game.has_rule(unit, SKIRMISHERS)
        return replace(footing, may_be_steadfast=False, stubborn=footing.stubborn or at_home)
    return footing
