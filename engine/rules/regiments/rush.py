"""Moves that the dice decide: straight on until something is in the way."""

from engine.core.game import Game
from engine.core.marks import inches
from engine.core.units import Unit
from engine.rules.regiments.casualties import destroy
from engine.rules.regiments.contact import line_up, make_contact
from engine.rules.regiments.ground import lack_of_room, obstacles, way_out
from engine.rules.regiments.queries import MayBeCharged
from engine.rules.regiments.status import Fleeing, Gait, JustFled, UnitMoved
from engine.table.geometry import TOUCH, Degrees, Inches
from engine.table.paths import free_run, run_to_edge


def turned_to(game: Game, unit: Unit, direction: Degrees) -> Unit | None:
    """The unit pivoted about its centre, or None if there is no room to turn."""
    turned = unit.placed(unit.centred(unit.centre, direction))
    swing = unit.block.width + unit.block.depth
    barriers = obstacles(game, unit, "pursue", within=swing).at_the_end
    solid = way_out((barrier._replace(clearance=0) for barrier in barriers), unit.outline)
    return turned if lack_of_room(game, turned.outline, solid) is None else None


def run_down(game: Game, unit: Unit, fugitives: Unit, detail: str = "") -> None:
    text = f"{unit.does('run')} down {fugitives.name}"
    destroy(game, fugitives, "regiments.charge-side", text, detail=detail)


def rush(
    game: Game,
    unit: Unit,
    direction: Degrees,
    distance: Inches,
    gait: Gait,
    rule: str,
    text: str,
    *,
    charges: bool = True,
    detail: str = "",
) -> None:
    """Pivot and go straight. Meeting an enemy is a charge, and it gets no reaction.

    Ruling: a unit with no room to pivot goes the same way without turning, and the table's edge
    stops it. Fugitives that it meets are run down, but pursuers spare any who ran this turn.
    `text` is the start of the log's sentence.
    """
    mover = turned_to(game, unit, direction) or unit
    start = mover.outline
    barriers = way_out(obstacles(game, mover, "pursue", within=distance).on_the_way, start)
    limit = max(0.0, min(distance, run_to_edge(start, direction, game.table)))
    run = free_run(start, direction, limit, barriers)
    target = _met(game, mover, direction, limit) if charges and run < limit else None
    if target is not None and target.has(Fleeing):
        if gait != "pursuit" or not target.has(JustFled):
            run_down(game, unit, target)
            rest = [barrier for barrier in barriers if barrier.key != target.id]
            run = free_run(start, direction, min(limit, mover.gap(target)), rest)
    elif target is not None and (end := line_up(game, mover, target)) is not None:
        make_contact(game, mover, target, end)
        event = UnitMoved(unit.id, mover.placement, "charge" if gait == "stumble" else gait)
        game.record(rule, f"{text} into {target.name}", event, about=unit, detail=detail)
        return
    outcome = f"{text} {inches(run)}"
    if inches(run) != inches(distance):
        outcome += f" of {inches(distance)}"
    game.change(unit.id, pose=mover.pose.slid(direction, run))
    game.record(rule, outcome, UnitMoved(unit.id, mover.placement, gait), about=unit, detail=detail)


def _met(game: Game, unit: Unit, direction: Degrees, distance: Inches) -> Unit | None:
    """The enemy that a straight run meets before it meets anything else."""
    start = unit.outline
    in_the_way = obstacles(game, unit, "pursue", within=distance).on_the_way
    barriers = way_out((barrier._replace(clearance=0) for barrier in in_the_way), start)
    run = free_run(start, direction, distance, barriers)
    ahead = start.swept(direction, run + 2 * TOUCH)
    met = (enemy for enemy in game.enemies(unit) if ahead.overlaps(enemy.hull))
    return next((e for e in met if game.allows(MayBeCharged(e))), None)
