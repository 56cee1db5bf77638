"""Fleeing and rallying."""

from dataclasses import replace
from typing import Literal

from engine.armies.lists import Role
from engine.core.game import Game
from engine.core.marks import inches
from engine.core.modules import Module
from engine.core.records import Event
from engine.core.units import Unit, UnitId
from engine.rules.common.phases import COMPULSORY_MOVES
from engine.rules.regiments.buildings import outdoors
from engine.rules.regiments.casualties import destroy
from engine.rules.regiments.engagement import disengage
from engine.rules.regiments.ground import obstacles
from engine.rules.regiments.hazards import dangerous_terrain_test
from engine.rules.regiments.leadership import leadership_test
from engine.rules.regiments.queries import Flight, FlightCause, Nerve, RunningDice, RunThrough
from engine.rules.regiments.reform import free_reform
from engine.rules.regiments.status import Fleeing, JustFled, Rallied, UnitMoved, UnitRallied
from engine.table.geometry import TOUCH, Degrees, Inches
from engine.table.paths import first_stop, run_to_edge
from engine.table.routes import lane

flight = Module("flight")

RULE = "regiments.flee"
STRIDE: Inches = 0.1
BEYOND_RALLYING = 0.25
ONLY_DOUBLE_ONE = -20


class FledThrough(Event, of=flight):
    unit: UnitId
    """The friend that was run through."""


def stands_firm(game: Game, unit: Unit, cause: FlightCause) -> bool:
    """Whether some rule gives this unit another fate than flight. If so, that is now queued."""
    if (instead := game.adjusted(Flight(unit, cause)).instead) is not None:
        game.then(instead, unit.id)
    return instead is not None


def roll_to_run(game: Game, unit: Unit, label: Literal["flee", "pursue", "overrun"]) -> int:
    return game.roll(game.adjusted(RunningDice(unit, gives_chase=label != "flee")).dice, label)


def flee_from(game: Game, unit: Unit, source: Unit | None, cause: FlightCause) -> None:
    if not stands_firm(game, unit, cause):
        chose = cause == "charge" and not unit.has(Fleeing)
        game.mark(unit.id, unit.status(Fleeing) or Fleeing(by_choice=chose))
        run_away(game, game.unit(unit.id), source, roll_to_run(game, unit, "flee"))


def run_away(game: Game, unit: Unit, source: Unit | None, rolled: int) -> None:
    """Turn directly away from the source, if any, and run through anything until 1" clear."""
    disengage(game, unit.id)
    game.mark(unit.id, JustFled(None if source is None else source.id))
    direction: Degrees = unit.pose.facing if source is None else source.centre.bearing(unit.centre)
    turned = outdoors(unit)
    turned = turned.placed(turned.centred(unit.centre, direction))
    edge, distance = run_to_edge(turned.outline, direction, game.table) - TOUCH, float(rolled)
    course = turned.outline.swept(direction, max(edge, 0) + TOUCH)
    barriers = obstacles(game, turned, "flee", within=max(edge, 0) + TOUCH).at_the_end
    barriers = tuple(b for b in barriers if course.is_near(b.shape, b.clearance + TOUCH))
    detail = ""
    while distance < edge and (
        last := first_stop(barriers, turned.at(turned.pose.stepped(0, distance)).outline)
    ):
        distance += STRIDE
        detail = f"rolled {inches(rolled)}, and on until clear of {last.name}"
    end = turned.pose.stepped(0, min(distance, max(edge, 0)))
    fled = game.change(unit.id, pose=end, platform=turned.platform)
    paths = {unit.id: [unit.pose, *(turned.pose.between(end, step / 4) for step in range(5))]}
    text = f"{unit.does('flee')} {inches(distance)}" + (
        "" if source is None else f" from {source.name}"
    )
    if distance >= edge or not game.table.holds(fled.outline):
        destroy(
            game, fled, RULE, f"{text}, off the table", left_table=True, detail=detail, paths=paths
        )
    else:
        event = UnitMoved(unit.id, turned.placement, "flight")
        game.record(RULE, text, event, about=unit, detail=detail, paths=paths)
    # What it only brushes as it turns about, such as the enemy that it fought, is not run through.
    trail = lane(turned.pose, end, turned.block.width)
    as_rolled = lane(turned.pose, turned.pose.stepped(0, rolled), turned.block.width)
    friends = [friend.id for friend in game.friends(unit)]
    for barrier in barriers:
        brushed = unit.outline.touches(barrier.shape) and turned.outline.overlaps(barrier.shape)
        if trail.overlaps(barrier.shape) and not brushed:
            if barrier.key in friends:
                game.announce(FledThrough(UnitId(barrier.key)))
                continue
            crossing = RunThrough(unit, barrier, as_rolled.overlaps(barrier.shape), flee_through)
            if (fate := game.adjusted(crossing).fate) is not None:
                game.then(fate, unit.id, barrier.name)


@flight.step
async def flee_through(game: Game, unit_id: UnitId, obstacle: str) -> None:
    unit = game.unit(unit_id)
    dangerous_terrain_test(game, unit, unit.models, RULE, f"{unit.does('flee')} through {obstacle}")


def _fled_before_this_turn(game: Game, unit: Unit) -> bool:
    """Ruling: a unit that took flight earlier in this same turn neither rallies nor runs again."""
    return unit.has(Fleeing) and not unit.has(JustFled)


@flight.each(COMPULSORY_MOVES, of=_fled_before_this_turn)
async def rally(game: Game, unit_id: UnitId) -> None:
    """Ruling: characters who have joined a unit count towards the quarter that it needs."""
    unit = game.unit(unit_id)
    shattered = len(unit.models) <= BEYOND_RALLYING * unit.size
    test = leadership_test(game, unit, "rally", ONLY_DOUBLE_ONE if shattered else 0)
    if not test.passed:
        game.record(
            "regiments.rally", f"{unit.does('fail')} to rally", about=unit, detail=test.detail
        )
        return
    event = UnitRallied(unit_id, (unit.status(Fleeing) or Fleeing()).by_choice)
    game.unmark(unit_id, Fleeing)
    game.mark(unit_id, Rallied())
    game.record("regiments.rally", unit.does("rally"), event, about=unit, detail=test.detail)
    game.then(free_reform, unit_id)


@flight.each(COMPULSORY_MOVES, of=_fled_before_this_turn, order=1)
async def keep_running(game: Game, unit_id: UnitId) -> None:
    unit = game.mark(game.unit(unit_id).id, Fleeing())
    run_away(game, unit, None, roll_to_run(game, unit, "flee"))


@flight.adjusts(Nerve)
def musician_helps_to_rally(game: Game, nerve: Nerve) -> Nerve:
    if nerve.kind == "rally" and nerve.unit.includes(Role.MUSICIAN):
        return replace(nerve, leadership=nerve.leadership + 1)
    return nerve
