"""What computer players reckon each unit to be worth, and how they judge the siege so far."""

from dataclasses import replace

from engine.api import Disc, Game, Model, Module, Prospects, Worth
from engine.api.squads import DAEMON, OnArrival, unit_has_rule

from .books import every_unit, garrison, horde, is_machine, soldiers, this_round
from .hallowed_ground import tally, value_of
from .nexus import is_in_reach
from .rounds import LENGTHS
from .weakening import Weakened

stakes = Module("stakes")

FOR_EACH_COUNT = 8
"""Points, for each 1 that a Daemon's death adds to the banishment."""
FOR_ITS_MENACE = 0.4
"""The share of a Daemon's own points that counts as well."""
COMES_BACK = 0.5
"""About the share of the fallen, and of the hospital, who will fight again."""
COST_OF_A_WAVE = 200
"""In points of the garrison."""
DECIDED = 10_000


def _share_left(model: Model) -> float:
    return model.wounds / max(model.profile.wounds, 1)


@stakes.adjusts(Worth)
def what_ends_the_round(game: Game, query: Worth) -> Worth:
    unit = query.unit
    if unit.side == horde(game):
        count = sum(value_of(model.troop) * _share_left(model) for model in unit.models)
        return replace(query, points=FOR_EACH_COUNT * count + FOR_ITS_MENACE * query.points)
    return query


@stakes.adjusts(OnArrival)
def weakened_on_the_way(game: Game, query: OnArrival) -> OnArrival:
    """So Daemons would rather fight those who stand outside the nexus's reach."""
    unit = query.unit
    if unit.has(Weakened) or not (
        unit_has_rule(game, unit, DAEMON) and is_in_reach(game, Disc(query.at, 0))
    ):
        return query
    return replace(query, unit=unit.changed(statuses=(*unit.statuses, Weakened())))


def _garrison_strength(game: Game) -> float:
    """In points: those standing, and some of those who are down but not known to be dead."""
    units = every_unit(game, garrison(game))
    fighters = {
        m.id: m for u in units if not unit_has_rule(game, u, DAEMON) for m in (*u.models, *u.fallen)
    }
    strength = 0.0
    for soldier in soldiers(game, "fit", "hospital"):
        model = fighters.get(soldier.model.id, soldier.model)
        share = _share_left(model) * (soldier.ward == "fit")
        back = 0 if is_machine(model) else COMES_BACK
        strength += model.troop.points * (back + (1 - back) * share)
    return strength


def _waves_to_come(game: Game) -> float:
    """What is left of this one, and the mean of those that may follow. It needs no secret."""
    now, count = this_round(game), tally(game)
    left = float(not now.is_over) if count is None else 1 - count.lost / max(count.limit, 1)
    later = [length - now.number for length in LENGTHS if length > now.number and not now.is_last]
    return left + sum(later) / max(len(later), 1)


@stakes.adjusts(Prospects)
def will_it_hold(game: Game, query: Prospects) -> Prospects:
    if (verdict := game.state.verdict) is not None:
        return replace(query, points=DECIDED if verdict.winner == query.side else -DECIDED)
    margin = _garrison_strength(game) - COST_OF_A_WAVE * _waves_to_come(game)
    return replace(query, points=margin if query.side == garrison(game) else -margin)
