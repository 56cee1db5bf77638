"""What computer players should know: where each side must be, and which craft matter most."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from engine.api import (
    DEPLOYMENT,
    Advice,
    Answer,
    Decision,
    Game,
    Goal,
    Goals,
    Module,
    Point,
    Prospects,
    SideId,
    Unit,
    Worth,
    turn_order,
)
from engine.api.regiments import Engaged, Fleeing

from .pilotage import USUAL_RUN
from .relentless import may_come_back
from .river import (
    Anchored,
    Crossing,
    Overboard,
    attacker,
    crossing_of,
    is_over_water,
)
from .victory import can_hold, holds, who_holds_the_town

advice = Module("assault_advice")

INSIDE = 2.0
"""How far into the town an attacker makes for."""
GUARD_POST = 5.0
"""How far before the town a defender waits for a craft: within a charge of the barricades."""
GUARD_BEAT = 7.0
"""How far from that post will do."""
ANY_FOOTING = 50
"""The points of danger in any unit that could take the town, however small."""
TURNS_TO_CROSS = 3
A_FLIGHT = 2
"""Turns that flyers leave for reaching the town. Until then they hunt."""
SIDELINED = 0.9
"""What is left of the worth of a unit that cannot take the town."""
WILL_RETURN = 0.4
"""The same, of one that would be replaced in time."""
LODGEMENT = 400
"""The points that a unit in the town adds, by the last turn."""
VICTORY = 1500


def _lateness(game: Game) -> float:
    return game.state.turn / turn_order(game).turns


def _inland(game: Game) -> float:
    return game.setup.scenario.sides[attacker(game)].facing


def _before_the_town(game: Game, unit: Unit, inches: float) -> Point:
    edge, _ = game.table.zone(game.role("objective")).nearest(unit.outline)
    return Point(unit.centre.x, edge.towards(_inland(game), -inches).y)


def _into_town(game: Game, unit: Unit) -> Goal:
    is_there = game.table.zone(game.role("objective")).holds(unit.centre)
    at = unit.centre if is_there else _before_the_town(game, unit, -INSIDE)
    return Goal(at, INSIDE, 0, (unit.id,))


class Threat(NamedTuple):
    unit: Unit
    at: Point
    """Where it can be met."""
    afloat: float | None
    """The inches that it has still to cross, if it is not ashore."""


def _threats(game: Game, troops: list[Unit]) -> Iterator[Threat]:
    """Those who are ashore, and those who could land in time to matter."""
    time_left = turn_order(game).turns - game.state.turn
    for unit in troops:
        if not is_over_water(game, unit):
            yield Threat(unit, unit.centre, None)
        elif crossing_of(game, unit) is not Crossing.FLY and not unit.has(Anchored, Overboard):
            gap = unit.hull.gap(game.table.land)
            if gap <= USUAL_RUN * time_left:
                yield Threat(unit, _before_the_town(game, unit, GUARD_POST), gap)


def _guard_posts(game: Game, side: SideId, threats: list[Threat]) -> Iterator[Goal]:
    """Each regiment marks the threat that is greatest, nearest and least well marked.

    One that marks an enemy ashore has no post, and so goes for him.
    """
    free = (unit for unit in game.units(side) if not unit.has(Engaged, Fleeing))
    guards = [u for u in free if not (u.troop.missile or u.troop.artillery or u.is_character)]
    danger = {threat.unit.id: threat.unit.points_left + ANY_FOOTING for threat in threats}

    def urgency(pair: tuple[Unit, Threat]) -> float:
        guard, threat = pair
        way = guard.centre.distance(threat.at) + (threat.afloat or 0)
        return danger[threat.unit.id] / (way + GUARD_BEAT) ** 2

    while guards and threats:
        guard, threat = max(product(guards, threats), key=urgency)
        guards = [other for other in guards if other is not guard]
        points = threat.unit.points_left
        danger[threat.unit.id] *= (points / (points + guard.points_left + 1)) ** 2
        if threat.afloat is not None:
            yield Goal(threat.at, GUARD_BEAT, 0, (guard.id,), _inland(game) + 180)


@advice.adjusts(Goals)
def the_town_and_the_shore(game: Game, query: Goals) -> Goals:
    troops = [unit for unit in game.units(attacker(game)) if can_hold(unit)]
    if query.side != attacker(game):
        posts = _guard_posts(game, query.side, list(_threats(game, troops)))
        return replace(query, goals=tuple(posts))
    is_time = turn_order(game).turns - game.state.turn < A_FLIGHT
    going = (unit for unit in troops if is_time or crossing_of(game, unit) is not Crossing.FLY)
    return replace(query, goals=tuple(_into_town(game, unit) for unit in going))


@advice.adjusts(Worth)
def those_who_could_take_the_town(game: Game, worth: Worth) -> Worth:
    unit = worth.unit
    if unit.side != attacker(game):
        return worth
    if not can_hold(unit) or unit.troop.artillery is not None:
        return Worth(unit, worth.points * SIDELINED)
    if crossing_of(game, unit) is Crossing.FLY:
        return Worth(unit, worth.points + LODGEMENT * max(_lateness(game), 0.5))
    gap = unit.outline.gap(game.table.zone(game.role("objective")))
    nearness = max(1 - gap / game.table.depth, 0)
    has_time = turn_order(game).turns - game.state.turn >= TURNS_TO_CROSS
    is_replaced = has_time and may_come_back(game, unit) and is_over_water(game, unit)
    points = worth.points * (WILL_RETURN if is_replaced else 1)
    return Worth(unit, points + LODGEMENT * (nearness * _lateness(game)) ** 3)


@advice.adjusts(Prospects)
def who_would_win(game: Game, prospects: Prospects) -> Prospects:
    if (winner := who_holds_the_town(game).winner) is None:
        return prospects
    stake = VICTORY * _lateness(game) ** 4 * (1 if winner == prospects.side else -1)
    return replace(prospects, points=prospects.points + stake)


@advice.advises("jengen.empire-deploys", "jengen.chaos-deploys")
def take_the_usual_posts(game: Game, decision: Decision) -> Advice:
    if game.state.phase == DEPLOYMENT.id:
        yield decision.default


@advice.advises("regiments.declare-charge")
def keep_the_town(game: Game, decision: Decision) -> Advice:
    """In the last turn, a charge can only lose it."""
    if decision.side == attacker(game) and _lateness(game) == 1:
        units = game.units(decision.side)
        if any(holds(game, unit, "objective") for unit in units):
            yield Answer("done")
