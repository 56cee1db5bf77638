"""What computer players should know: where each side must be, and which craft matter most."""

from dataclasses import replace

from engine.api import (
    DEPLOYMENT,
    NO_SAVE,
    Advice,
    Answer,
    Decision,
    Dice,
    Game,
    Goal,
    Goals,
    Module,
    Point,
    Prospects,
    Unit,
    Worth,
    to_wound,
    turn_order,
    worth_of,
)
from engine.api.regiments import defence_of, volley_points

from .rafts import RAFT_TOUGHNESS
from .relentless import may_come_back
from .river import (
    Anchored,
    Crossing,
    OnRaft,
    Overboard,
    attacker,
    crossing_of,
    is_over_water,
    is_wheeled,
    shoreward,
)
from .victory import can_hold, holds, who_holds_the_town

advice = Module("assault_advice")

INSIDE = 2.0
"""How far into the town an attacker makes for."""
GUARD_POST = 4.0
"""How far inland a defender waits for a craft."""
OUTNUMBER = 1.3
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
LOST_SWIMMING = 0.6
"""The share of those who survive a sinking that never come ashore in time."""
OVERSHOOT_SPREAD = 12
"""A ball comes down at one of five marks 2" apart, or the gun misfires."""


def _lateness(game: Game) -> float:
    return game.state.turn / turn_order(game).turns


def _into_town(game: Game, unit: Unit) -> Goal:
    town = game.table.zone(game.role("objective"))
    edge, _ = town.nearest(unit.outline)
    at = Point(unit.centre.x, edge.towards(shoreward(game), INSIDE).y)
    return Goal(unit.centre if town.holds(unit.centre) else at, INSIDE, 0, (unit.id,))


def _guard_against(game: Game, unit: Unit) -> Goal:
    _, landfall = unit.hull.nearest(game.table.land)
    needed = OUTNUMBER * sum(model.troop.points for model in unit.models)
    return Goal(landfall.towards(shoreward(game), GUARD_POST), GUARD_POST / 2, needed)


def _is_coming_in(game: Game, unit: Unit) -> bool:
    is_under_way = crossing_of(game, unit) is not Crossing.FLY and not unit.has(Anchored, Overboard)
    return is_under_way and is_over_water(game, unit)


@advice.adjusts(Goals)
def the_town_and_the_shore(game: Game, query: Goals) -> Goals:
    troops = [unit for unit in game.units(attacker(game)) if can_hold(unit)]
    if query.side != attacker(game):
        crossing = (unit for unit in troops if _is_coming_in(game, unit))
        return replace(query, goals=tuple(_guard_against(game, unit) for unit in crossing))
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


def _sinking(game: Game, gun: Unit, raft: Unit) -> float:
    """The points to expect from what a cannonball does to a raft."""
    weapon, timbers = gun.troop.artillery, raft.status(OnRaft)
    assert weapon is not None and timbers is not None and raft.platform is not None
    _, south, _, north = raft.hull.bounds
    sinks = min((north - south) / OVERSHOOT_SPREAD, 5 / 6)
    if game.option("raft_hit") == "roll":
        sinks *= (7 - to_wound(weapon.strength, RAFT_TOUGHNESS)) / 6
        sinks *= float(Dice.parse(weapon.wounds).chance(timbers.wounds))
    drown = (NO_SAVE - max(defence_of(game, raft, raft.models[-1]).armour, 2)) / 6
    lost = 1.0 if is_wheeled(raft) else drown + (1 - drown) * LOST_SWIMMING
    return sinks * lost * worth_of(game, raft)


@advice.advises("regiments.who-shoots")
def sink_the_most_dangerous_raft(game: Game, decision: Decision) -> Advice:
    rafts = [unit for unit in game.units(game.opponent(decision.side)) if unit.has(OnRaft)]
    for gun in game.units(decision.side) if rafts else ():
        weapon = gun.troop.artillery
        if weapon is not None and weapon.fires == "ball" and decision.offer("fire", gun.id):
            shots = {
                enemy.id: (_sinking if enemy in rafts else volley_points)(game, gun, enemy)
                for enemy in game.enemies(gun)
            }
            for target in sorted(shots, key=lambda target: -shots[target]):
                yield Answer("fire", gun.id, target)
