"""What computer players make of the objectives: whom to send where, and how the game stands."""

from collections.abc import Iterator
from dataclasses import replace
from math import hypot

from engine.core.advice import Goal, Goals, Prospects, Worth
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.terms import Objective
from engine.core.turns import turn_order
from engine.core.units import SideId, Unit, Whereabouts
from engine.rules.common.terms.escapes import prize_for
from engine.rules.common.terms.ground import ground_of, heart_of, way_into
from engine.rules.common.terms.score import (
    gains_of,
    holder_of,
    objective_points,
    objectives_of,
    scorer_of,
    value_of,
    victory_of,
)
from engine.table.geometry import Inches, Point

advice = Module("terms_advice")

KILLED = 0.5
"""About the share of an army that a battle destroys, to weigh kills against objectives."""
GETS_AWAY = 0.5
"""The share of its prize that a unit is worth while it has yet to reach the way out."""
GUARD = 0.5
"""The share of the force due to an enemy's way out that waits there. The rest go hunting."""
WIDEST_POST: Inches = 5
LAST_DASH = 3
NEARLY_OUT: Inches = 4
ENDLESS = 6
"""The turns that are reckoned with in a game that has no limit."""


def _army(game: Game, side: SideId) -> list[Unit]:
    return [*game.units(side), *game.units(side, Whereabouts.RESERVE)]


def _turns_left(game: Game) -> int:
    turns = turn_order(game).turns
    return max(1, turns - max(game.state.turn, 1) + 1) if turns else ENDLESS


def _stake(game: Game, objective: Objective, side: SideId) -> float:
    """The points that still hang on it, for a side to win or to deny."""
    if objective.kind == "escape":
        runner = side if objective.is_for(side) else game.opponent(side)
        return sum(prize_for(game, objective, unit) for unit in _army(game, runner))
    return (objective.points or 0) * (_turns_left(game) if objective.kind == "keep" else 1)


@advice.adjusts(Goals)
def go_for_the_objectives(game: Game, query: Goals) -> Goals:
    return replace(query, goals=(*query.goals, *game.worked_out(_goals, query.side)))


def _goals(game: Game, side: SideId) -> tuple[Goal, ...]:
    """The army is shared out by what is at stake. If kills are worth more, some go hunting."""
    objectives = game.setup.scenario.objectives
    stakes = [_stake(game, objective, side) for objective in objectives.values()]
    theirs = sum(unit.points_left for unit in _army(game, game.opponent(side)))
    whole = max(sum(stakes), KILLED * theirs * victory_of(game).kills, 1)
    strength = sum(unit.points_left for unit in _army(game, side))
    goals: list[Goal] = []
    leaving = 0.0
    for (key, objective), stake in zip(objectives.items(), stakes, strict=True):
        force = strength * stake / whole
        if objective.kind != "escape":
            goals.append(_post(game, key, force))
        elif objective.is_for(side):
            leaving += force
        elif stake:
            goals += _guard(game, objective, side, GUARD * force)
    return (*_ways_out(game, side, leaving), *goals)


def _post(game: Game, key: str, force: float) -> Goal:
    """There is a race for empty ground that scores now, or soon will."""
    objective, holder = game.setup.scenario.objectives[key], holder_of(game, key)
    centre, room = heart_of(ground_of(game, objective))
    is_due = objective.kind == "keep" or _turns_left(game) <= LAST_DASH
    return Goal(centre, min(room, WIDEST_POST), force, is_urgent=is_due and holder is None)


def _guard(game: Game, objective: Objective, side: SideId, force: float) -> Iterator[Goal]:
    """Between the way out and the enemy who is nearest to it."""
    ground = ground_of(game, objective)
    if runners := game.units(game.opponent(side)):
        first = min(runners, key=lambda unit: unit.outline.gap(ground)).centre
        yield Goal(way_into(ground, first).between(first), WIDEST_POST, force)


def _ways_out(game: Game, side: SideId, force: float) -> Iterator[Goal]:
    """Those who are nearest go first, each by the way that is nearest to it."""
    exits = [each for each in objectives_of(game, "escape").values() if each.is_for(side)]
    goals = []
    for unit in _army(game, side) if exits else ():
        start = unit.centre if unit.is_on_table else game.table.shape.centre
        ways = ((way_into(ground_of(game, each), start), each) for each in exits)
        spot, objective = min(ways, key=lambda way: start.distance(way[0]))
        if not unit.is_on_table or unit.outline.gap(ground_of(game, objective)) > NEARLY_OUT:
            spot = _clear_of_the_edges(game, unit, spot)
        prize = prize_for(game, objective, unit)
        goal = Goal(spot, 0, prize, (unit.id,), start.bearing(spot), is_urgent=True)
        goals.append((start.distance(spot), unit.points_left, goal))
    for _, points, goal in sorted(goals, key=lambda each: each[0]):
        if force > 0:
            yield goal
        force -= points


def _clear_of_the_edges(game: Game, unit: Unit, spot: Point) -> Point:
    """A wide unit that hugs the edge of the table has no room to wheel."""
    table = game.table
    room = min(hypot(unit.block.width, unit.block.depth) / 2 + 1, NEARLY_OUT + unit.block.depth / 2)
    return Point(
        min(max(spot.x, room), table.width - room), min(max(spot.y, room), table.depth - room)
    )


@advice.adjusts(Worth)
def runners_carry_a_prize(game: Game, worth: Worth) -> Worth:
    exits = (o for o in objectives_of(game, "escape").values() if o.is_for(worth.unit.side))
    prize = max((prize_for(game, each, worth.unit) for each in exits), default=0)
    # No more than its own points, for the players' sums take worth as a measure of strength too.
    extra = GETS_AWAY * min(prize, value_of(game, worth.unit.models))
    return replace(worth, points=worth.points + extra) if extra else worth


@advice.adjusts(Prospects)
def count_the_objectives(game: Game, prospects: Prospects) -> Prospects:
    lead = _in_hand(game, prospects.side) - _in_hand(game, game.opponent(prospects.side))
    return replace(prospects, points=prospects.points + lead)


def _in_hand(game: Game, side: SideId) -> float:
    """Its objectives' points, the next of those that it keeps, and the troops that are safe."""
    points = sum(points for _, points in objective_points(game, side))
    kept = (o for key, o in objectives_of(game, "keep").items() if scorer_of(game, key) == side)
    coming = sum(each.points or 0 for each in kept) * (game.state.verdict is None)
    return points + coming + sum(gain.escaped or 0 for gain in gains_of(game, side))
