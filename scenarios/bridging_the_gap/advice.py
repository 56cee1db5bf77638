"""Advice on the score: what each model stands to earn, where it goes, and when to withdraw."""

from dataclasses import replace
from itertools import accumulate
from math import ceil

from engine.api import (
    Advice,
    Answer,
    Decision,
    Game,
    Goal,
    Goals,
    Module,
    Point,
    Prospects,
    Unit,
    Worth,
)
from engine.api.skirmish import (
    Moved,
    Walker,
    disc_of,
    has_fallen,
    is_engaged,
    serves_a_machine,
)

from .muster import attacker
from .reckoning import Delay, Reckoning, reckoning_of, run_of
from .scoring import POINTS_A_TURN, RULE, score_of
from .sequel import NARROW_WIN
from .timber import Bearing, Working

advice = Module("advice")

A_DEFENDER = 0.6
"""A defender scores nothing, and is worth this share of his points for what he may yet do."""
FAR_FROM_HOME = 0.6
"""The share of his points that a raider on the north edge is worth. It grows as he goes south."""
GETS_AWAY = 0.5
"""About the share of a force that scores, and so must pay for every turn."""
HELD = 0.5
"""The chance that one who is down or in a fight still gets away."""
A_LAST_STAND = 2
"""So few defenders may yet be wiped out, and then even a machine scores."""


def _lead(game: Game) -> float:
    return score_of(game).attacker - score_of(game).defender


def _inches_to_go(unit: Unit) -> float:
    return disc_of(unit).centre.y - disc_of(unit).radius


@advice.adjusts(Delay)
def the_clock(game: Game, delay: Delay) -> Delay:
    return replace(delay, points=delay.points + POINTS_A_TURN / GETS_AWAY)


@advice.adjusts(Goals)
def south(game: Game, goals: Goals) -> Goals:
    """For all who are not at work, serving a machine, or on their way to a crossing."""
    if goals.side != attacker(game) or not game.state.turn:
        return goals
    steered = {unit for goal in goals.goals for unit in goal.units}
    exits = (
        Goal(Point(disc_of(unit).centre.x, 0), 0, unit.points, (unit.id,))
        for unit in reckoning_of(game).men
        if unit.id not in steered and not unit.has(Working, Bearing)
        if not serves_a_machine(game, unit)
    )
    return replace(goals, goals=(*goals.goals, *exits))


@advice.adjusts(Worth)
def by_what_he_may_score(game: Game, worth: Worth) -> Worth:
    unit = worth.unit
    if unit.side != attacker(game):
        return Worth(unit, worth.points - (1 - A_DEFENDER) * unit.points * _whole(unit))
    to_go = _inches_to_go(unit) / game.table.depth
    return Worth(unit, worth.points * (1 - (1 - FAR_FROM_HOME) * to_go))


def _whole(unit: Unit) -> float:
    return sum(model.wounds / max(model.profile.wounds, 1) for model in unit.models)


def _hope(reckoning: Reckoning, unit: Unit) -> float:
    """The points that a raider can be expected to score, less his share of the cost of waiting."""
    chance, inches = 1.0, _inches_to_go(unit)
    if unit in reckoning.waiting:
        crossing = reckoning.choice(unit)
        chance = 0 if crossing is None else reckoning.worth(unit, crossing)
        inches = inches if crossing is None else crossing.far.y
    if has_fallen(unit) or is_engaged(reckoning.game, unit):
        chance *= HELD
    return float(unit.points * chance * reckoning.patience ** (inches / run_of(unit)))


@advice.adjusts(Prospects)
def by_the_score(game: Game, prospects: Prospects) -> Prospects:
    """The attacker's lead, with what he stands to add to it, and a little for each defender."""
    lead = _lead(game)
    if game.state.verdict is None:
        reckoning = reckoning_of(game)
        lead += sum(_hope(reckoning, unit) for unit in reckoning.men)
        lead -= A_DEFENDER * HELD * sum(u.points * _whole(u) for u in reckoning.enemies)
    return replace(prospects, points=lead if prospects.side == attacker(game) else -lead)


def _is_hopeless(game: Game) -> bool:
    """Even if all ran straight off, the defender would have scored more by then."""
    reckoning, lead = reckoning_of(game), _lead(game)
    if len(reckoning.enemies) <= A_LAST_STAND:
        return lead + sum(unit.points for unit in game.units(attacker(game))) < 0
    waits = sorted((ceil(_inches_to_go(u) / run_of(u)) - 1, u.points) for u in reckoning.men)
    totals = zip(waits, accumulate(points for _, points in waits), strict=True)
    return all(lead + total < POINTS_A_TURN * turns for (turns, _), total in totals)


def _is_home(game: Game) -> bool:
    """He leads, nobody else can leave this turn, and he has no use for another."""
    if (lead := _lead(game)) <= 0:
        return False
    men = [unit for unit in reckoning_of(game).men if _inches_to_go(unit) <= run_of(unit)]
    walkers = (Walker(game, unit) for unit in men if not unit.has(Moved))
    if any(not w.immobility and _inches_to_go(w.unit) <= w.inches_left for w in walkers):
        return False
    return lead > NARROW_WIN or not _may_win_well(game)


def _may_win_well(game: Game) -> bool:
    """Enough are free to leave by next turn to make a narrow win a great one."""
    near = (u for u in reckoning_of(game).men if not has_fallen(u) and not is_engaged(game, u))
    coming = sum(u.points for u in near if _inches_to_go(u) <= run_of(u) * (2 - u.has(Moved)))
    return _lead(game) + coming - POINTS_A_TURN > NARROW_WIN


@advice.advises("skirmish.move")
def call_it_a_day(game: Game, decision: Decision) -> Advice:
    if decision.side == attacker(game) and (_is_home(game) or _is_hopeless(game)):
        yield Answer("withdraw")


@advice.advises(RULE)
def withdraw_while_ahead(game: Game, decision: Decision) -> Advice:
    """Out of turn, he is asked only when to stay would cost him his lead."""
    is_own_turn = game.state.side == attacker(game)
    goes = _is_home(game) or _is_hopeless(game) if is_own_turn else _lead(game) > 0
    yield from map(Answer, ("withdraw", "stay") if goes else ("stay", "withdraw"))
