"""Moving: brawlers close with their prey, and the rest take and hold good ground."""

from collections.abc import Iterator, Sequence
from itertools import islice

from engine.bots.squads.errands import is_brawler, is_favoured, pace_of, postings, prey_of
from engine.bots.squads.mending import (
    awaits_repair,
    is_repair_crew,
    partings,
    patient_of,
    way_to_work,
)
from engine.bots.squads.odds import Odds, nearest_spot
from engine.bots.squads.positions import better_places, girth
from engine.core.advice import Advice, Goal
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit
from engine.rules.squads.advancing import Advance
from engine.rules.squads.charge_reach import USUAL_CHARGE
from engine.rules.squads.contact import KEEP_OFF, gap_between, is_locked, is_within, nearest_first
from engine.rules.squads.gaits import gaits_of
from engine.rules.squads.joining import MayJoin, is_lone_character
from engine.rules.squads.movement import LONG_GUN
from engine.rules.squads.opening import WentAhead
from engine.rules.squads.queries import MayMove, Snares
from engine.rules.squads.shooting import longest_reach, targets_for
from engine.rules.squads.status import Swooping, Underway
from engine.rules.squads.swooping import SWOOP, Swoop
from engine.rules.squads.traits import FLYING, has, is_monster, is_vehicle
from engine.table.geometry import Inches, Point

manoeuvres = Module("squad_manoeuvres")

CHOICES = 2
"""Of places, for one unit."""
SIDESTEPS = (45, -45)
"""Degrees off the straight way, for when that is blocked."""
HEAVILY_ARMED = 0.3
"""The share of its fire that a unit will not give up by moving."""
TOE_TO_TOE: Inches = KEEP_OFF + 1
USUAL_RUN: Inches = 3.5
ELBOW: Inches = 1
FAIR_HEADWAY = 0.5
"""Of a move. A unit that would make less lets its neighbours go first."""


def keeps_still(odds: Odds, unit: Unit) -> bool:
    """It has a target, and much of its fire would be wasted by a move."""
    game = odds.game
    if not (enemies := game.enemies(unit)):
        return False
    if not any(gun.is_unwieldy for _, guns in odds.gunners(unit, enemies[0]) for gun in guns):
        return False
    targets = targets_for(game, unit)
    for enemy in map(game.unit, targets.candidates):
        still, moving = (
            odds.volley(unit, enemy, gap_between(unit, enemy), has_moved=m) for m in (False, True)
        )
        if moving < (1 - HEAVILY_ARMED) * still and targets.refuse(enemy.id) is None:
            return True
    return False


def _escort(game: Game, unit: Unit) -> Unit | None:
    """A squad that a character on his own could join in this move."""
    if not is_lone_character(game, unit):
        return None
    for friend in nearest_first(unit, game.friends(unit)):
        is_squad = len(friend.models) > 1 and not (is_vehicle(friend) or is_monster(friend))
        is_near = is_within(unit, pace_of(game, unit), friend) and not is_locked(game, friend)
        if is_squad and is_near and game.adjusted(MayJoin(unit, friend)).allowed:
            return friend
    return None


def _ways_to(unit: Unit, prey: Sequence[Unit]) -> Iterator[Point]:
    if not prey or is_within(unit, TOE_TO_TOE, prey[0]):
        return
    spots = [nearest_spot(unit, enemy) for enemy in prey[:CHOICES]]
    yield from spots
    yield from _sidesteps(unit, spots[0])


def _sidesteps(unit: Unit, spot: Point) -> Iterator[Point]:
    bearing, far = unit.centre.bearing(spot), unit.centre.distance(spot)
    return (unit.centre.towards(bearing + turn, far) for turn in SIDESTEPS)


def _sally(odds: Odds, unit: Unit, goal: Goal, reach: Inches) -> list[Unit]:
    """Enemies at its goal that it could reach and beat."""
    near = [
        enemy
        for enemy in odds.game.enemies(unit)
        if is_within(unit, reach + USUAL_CHARGE / 2, enemy)
        and enemy.crowd.gaps_to(goal.at).min() <= goal.within + USUAL_CHARGE
    ]
    return [enemy for enemy in nearest_first(unit, near) if is_favoured(odds, unit, enemy)]


def destinations(odds: Odds, unit: Unit, goal: Goal | None, reach: Inches) -> Iterator[Point]:
    """Where it would go, the best first. Nowhere, if it is best where it is."""
    game = odds.game
    if is_repair_crew(game, unit) and (vehicle := patient_of(game, unit)) is not None:
        yield from way_to_work(game, unit, vehicle)[:CHOICES]
        return
    if awaits_repair(game, unit):
        return
    if (escort := _escort(game, unit)) is not None:
        yield escort.centre
    if goal is not None and goal.presses(unit):
        yield from (goal.at, *_sidesteps(unit, goal.at))
        return
    if is_brawler(game, unit):
        if prey := prey_of(odds, unit) if goal is None else _sally(odds, unit, goal, reach):
            yield from _ways_to(unit, prey)
            return
    elif keeps_still(odds, unit):
        return
    yield from better_places(odds, unit, goal, reach)[:CHOICES]


def _swoops(game: Game, decision: Decision, unit: Unit, place: Point) -> bool:
    """It flies high while it is too far off to charge next turn, unless it would be snared."""
    if not has(game, unit, FLYING) or (offer := decision.offer(SWOOP.key, unit.id)) is None:
        return False
    if unit.centre.distance(place) <= 2 * pace_of(game, unit) + USUAL_CHARGE:
        return False
    plan = offer.ask.plan_for(unit.centred(place)) if isinstance(offer.ask, Swoop) else None
    snares = game.adjusted(Snares(unit)).circles
    return plan is not None and all(plan.after.crowd.gaps_to(at)[0] > far for at, far in snares)


def _is_jostled(game: Game, decision: Decision, unit: Unit, key: str, place: Point) -> bool:
    """With a long way to go it would get almost nowhere, and a friend beside it has yet to move."""
    waiting = (f for f in game.friends(unit) if not f.has(Underway) and not is_locked(game, f))
    pace = pace_of(game, unit)
    if unit.centre.distance(place) < 2 * pace or not any(
        is_within(unit, ELBOW, f) for f in waiting
    ):
        return False
    if (offer := decision.offer(key, unit.id)) is None or not isinstance(offer.ask, Advance):
        return False
    plan = offer.ask.plan_for(unit.centred(place))
    return plan is not None and 0 < plan.furthest < FAIR_HEADWAY * pace


def _in_turn(game: Game, units: list[Unit], hunters: list[Unit]) -> list[Unit]:
    """Hunters go first, from the front, and then their characters.

    The others take turns from the last that moved, so that few are thought about twice.
    """
    enemies = game.enemies(units[0]) if units else []

    def place_in_line(unit: Unit) -> tuple[bool, float]:
        away = (unit.centre.distance(enemy.centre) for enemy in enemies)
        return is_lone_character(game, unit), min(away, default=0.0)

    hunting = {unit.id for unit in hunters}
    holders = [unit for unit in units if unit.id not in hunting]
    last = max((i for i, unit in enumerate(holders) if unit.has(Underway)), default=0)
    waiting = sorted((unit for unit in hunters if not unit.has(Underway)), key=place_in_line)
    return waiting + [u for u in (*holders[last:], *holders[:last]) if not u.has(Underway)]


@manoeuvres.advises("squads.move")
def move(game: Game, decision: Decision) -> Advice:
    odds, units = Odds(game), game.units(decision.side)
    goals = postings(game, decision.side, units)
    hunters = [unit for unit in units if unit.id not in goals and is_brawler(game, unit)]
    for unit in units:
        yield from partings(game, unit)
    later: list[Answer] = []
    for unit in _in_turn(game, units, hunters):
        if game.allows(MayMove(unit)):
            gait = gaits_of(game, unit)[0]
            for place in destinations(odds, unit, goals.get(unit.id), gait.inches):
                key = SWOOP.key if _swoops(game, decision, unit, place) else gait.key
                answer = Answer(key, unit.id, unit.centred(place))
                if unit.id not in goals and _is_jostled(game, decision, unit, key, place):
                    later.append(answer)
                    break
                yield answer
            yield None
    yield from later
    yield Answer("done")


def runs(odds: Odds, unit: Unit, goal: Goal | None) -> Iterator[Answer]:
    """For a unit with nothing to shoot or charge: on towards its goal or the enemy."""
    game = odds.game
    if unit.has(Swooping) or awaits_repair(game, unit):
        return
    if is_repair_crew(game, unit) and (vehicle := patient_of(game, unit)) is not None:
        places = way_to_work(game, unit, vehicle)[:CHOICES]
    elif goal is not None:
        is_short = unit.centre.distance(goal.at) > goal.within + girth(unit)
        places = [goal.at] * (is_short or goal.presses(unit))
    elif is_brawler(game, unit):
        places = list(_ways_to(unit, prey_of(odds, unit)))
    else:
        enemies = nearest_first(unit, game.enemies(unit))[:1]
        reach = max(longest_reach(unit), LONG_GUN)
        places = [enemy.centre for enemy in enemies if not is_within(unit, reach, enemy)]
    yield from (Answer("run", unit.id, unit.centred(place)) for place in places)


@manoeuvres.advises("squads.sweep")
def consolidate(game: Game, decision: Decision) -> Advice:
    if decision.subject is not None and not (unit := game.unit(decision.subject)).has(Underway):
        goal = postings(game, unit.side, game.units(unit.side)).get(unit.id)
        for place in islice(destinations(Odds(game), unit, goal, USUAL_RUN), CHOICES):
            yield Answer("consolidate", unit.id, unit.centred(place))
    yield Answer("stay")


@manoeuvres.advises("squads.rare-keywords")
def go_ahead(game: Game, decision: Decision) -> Advice:
    """Scouts and infiltrators make for their goals. None gives up a charge in the first turn."""
    units = game.units(decision.side)
    goals = postings(game, decision.side, units)
    for unit in (u for u in units if not u.has(WentAhead, Underway) and decision.menu(u.id)):
        places, goal = list[Point](), goals.get(unit.id)
        if goal is not None and unit.centre.distance(goal.at) > goal.within:
            places = [goal.at]
        elif goal is None and is_brawler(game, unit):
            prey = prey_of(Odds(game), unit)[:1]
            reach = pace_of(game, unit) + USUAL_CHARGE
            places = [enemy.centre for enemy in prey if not is_within(unit, reach, enemy)]
        for offer in decision.menu(unit.id):
            yield from (offer.answer(unit.centred(place)) for place in places)
    yield Answer("done")
