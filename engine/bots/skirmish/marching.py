"""Moving in bands towards the goals, standing still to shoot, and taking cover."""

from collections.abc import Iterator
from dataclasses import replace

from engine.bots.skirmish.errands import distance_to, errands_of, is_there
from engine.bots.skirmish.expectations import is_a_shooter
from engine.core.advice import Advice, Goal
from engine.core.asks import Party
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit, UnitId
from engine.rules.skirmish.forces import fighting_men
from engine.rules.skirmish.ground import disc_of, gap, is_within, nearest_first, stands_in
from engine.rules.skirmish.groups import plans_of
from engine.rules.skirmish.movement import Briefing, immobility
from engine.rules.skirmish.shooting import range_of
from engine.rules.skirmish.sight import View, view_of
from engine.rules.skirmish.status import Hidden, Moved
from engine.rules.skirmish.walker import Plan, Walker
from engine.rules.skirmish.walking import triggers_on
from engine.table.geometry import Inches, Point
from engine.table.shapes import Shape
from engine.table.terrain import Terrain

marching = Module("marching")

BAND: Inches = 7
"""Models this near to their leader, and bound for the same place, move with him."""
SAME_PLACE: Inches = 2
WORTH_A_SECOND_LEG: Inches = 1.5
A_STEP: Inches = 0.5
A_TURNS_ADVANCE: Inches = 10
"""A shooter on high ground waits for an enemy who is no further than this out of range."""
WELL_IN_RANGE = 0.9
AMONG_THE_TREES: Inches = 1


@marching.advises("skirmish.move")
def make_moves(game: Game, decision: Decision) -> Advice:
    """Fighters first, so that shooters know what they can see. Each model moves once."""
    errands, busy = errands_of(game, decision.side), game.adjusted(Briefing(decision.side)).busy
    units = [unit for unit in game.units(decision.side) if unit.id in errands]
    sent = [unit for unit in units if errands[unit.id].units]
    free = [unit for unit in units if not errands[unit.id].units and unit.id not in busy]
    fighters = sent + [unit for unit in free if not is_a_shooter(unit)]
    yield from _march(game, [unit for unit in fighters if not unit.has(Moved)], errands)
    shooters = [unit for unit in free if is_a_shooter(unit) and not unit.has(Moved)]
    posts = {u.id: post for u in shooters if (post := _firing_post(game, u, errands[u.id]))}
    yield from _march(game, [unit for unit in shooters if unit.id in posts], posts)
    yield from _march(game, [unit for unit in sent if _may_go_on(game, unit, errands)], errands)
    yield from _hide(game, decision, errands)
    yield Answer("done")


def _may_go_on(game: Game, unit: Unit, errands: dict[UnitId, Goal]) -> bool:
    """One who is leaving the table uses all of his move."""
    if not unit.has(Moved):
        return False
    walker = Walker(game, unit)
    return walker.inches_left >= WORTH_A_SECOND_LEG and _is_exit(walker, errands[unit.id])


def _is_exit(walker: Walker, goal: Goal) -> bool:
    return any(area.holds(goal.at) for area in walker.exits)


def _firing_post(game: Game, unit: Unit, goal: Goal) -> Goal | None:
    """Where a shooter goes to find a target. None if he does better to stand still."""
    enemies = nearest_first(unit, fighting_men(game, game.opponent(unit.side)))
    if unit.troop.missile is None or not enemies:
        return None
    reach = range_of(unit.troop.missile)
    too_far = gap(unit, enemies[0]) - reach
    if goal.worth and too_far <= A_TURNS_ADVANCE and stands_in(game, unit, Terrain.HILL):
        return None
    in_range = (enemy for enemy in enemies if is_within(reach, unit, enemy))
    if any(view_of(game, unit, enemy) is not View.BLOCKED for enemy in in_range):
        return None
    start, pace = disc_of(unit).centre, Walker(game, unit).pace
    step = max(pace, too_far + reach * (1 - WELL_IN_RANGE))
    if step >= distance_to(unit, goal):
        return goal
    return replace(goal, at=start.towards(start.bearing(goal.at), step), within=pace / 2)


def _march(game: Game, units: list[Unit], errands: dict[UnitId, Goal]) -> Advice:
    going = (unit for unit in units if not is_there(unit, errands[unit.id]))
    waiting = sorted(going, key=lambda unit: distance_to(unit, errands[unit.id]))
    while waiting:
        if immobility(game, leader := waiting.pop(0)):
            continue
        goal = errands[leader.id]
        band = [leader, *_followers(Walker(game, leader), waiting, errands)]
        spot = _in_cover(game, leader, goal)
        party = Party(tuple(unit.id for unit in band), spot)
        plans = plans_of(game, party)
        rash = [plan.unit.id for plan in plans if _is_rash(game, plan, errands[plan.unit.id])]
        if leader.id in rash:
            continue
        waiting = [unit for unit in waiting if unit.id in rash or unit.id not in party.units]
        if any(plan.cost >= A_STEP or plan.leaves for plan in plans):
            careful = tuple(unit for unit in party.units if unit not in rash)
            yield Answer("move-group", None, Party(careful, spot))
        yield None


def _followers(leader: Walker, others: list[Unit], errands: dict[UnitId, Goal]) -> Iterator[Unit]:
    """A band keeps its shape, so on the last stretch only those who will fit go with him."""
    goal = errands[leader.unit.id]
    if _is_exit(leader, goal):
        return (unit for unit in others if _is_exit(leader, errands[unit.id]))
    arrives = distance_to(leader.unit, goal) <= leader.inches_left
    near = max(goal.within, SAME_PLACE) if arrives else BAND
    return (
        unit
        for unit in others
        if leader.start.distance(disc_of(unit).centre) <= near
        and errands[unit.id].at.distance(goal.at) <= SAME_PLACE
    )


def _is_rash(game: Game, plan: Plan, goal: Goal) -> bool:
    """It risks the model's life, though nothing lies between him and his goal."""
    if not any(trigger.risk for _, trigger in triggers_on(game, plan.unit, plan.way)):
        return False
    direct = plan.way[0], Walker(game, plan.unit).going.nearest(goal.at)
    is_open = Walker(game, plan.unit).going.is_clear(*direct)
    return is_open and not any(t.risk for _, t in triggers_on(game, plan.unit, direct))


def _is_under_fire(game: Game, unit: Unit) -> bool:
    return any(map(is_a_shooter, game.enemies(unit)))


def _in_cover(game: Game, unit: Unit, goal: Goal) -> Point:
    """The goal itself or, against shooters, a wood from which it can be held."""
    mark = Shape.spot(goal.at)
    for wood in game.table.of(Terrain.WOOD) if _is_under_fire(game, unit) else ():
        if not wood.shape.holds(goal.at) and mark.is_near(wood.shape, goal.within):
            edge = wood.shape.nearest(mark)[0]
            spot = edge.towards(edge.bearing(wood.shape.centre), AMONG_THE_TREES)
            if spot.distance(goal.at) <= goal.within:
                return spot
    return goal.at


def _hide(game: Game, decision: Decision, errands: dict[UnitId, Goal]) -> Advice:
    """Those who are where they should be, and have nothing to shoot with."""
    if decision.offer("hide") is None:
        return
    settled = [
        unit
        for unit in game.units(decision.side)
        if not unit.has(Hidden) and not is_a_shooter(unit)
        if (goal := errands.get(unit.id)) and goal.worth and is_there(unit, goal)
    ]
    if settled and _is_under_fire(game, settled[0]):
        yield Answer("hide", None, Party(tuple(unit.id for unit in settled)))
