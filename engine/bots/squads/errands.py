"""What each unit is for: the goal that it holds, or the enemy that it hunts."""

from engine.bots.squads.odds import Odds
from engine.core.advice import Goal, goals_of, worth_of
from engine.core.game import Game
from engine.core.units import SideId, Unit, UnitId
from engine.rules.squads.charge_reach import USUAL_CHARGE
from engine.rules.squads.contact import gap_between, is_locked, nearest_first
from engine.rules.squads.gaits import gaits_of
from engine.rules.squads.movement import wants_to_close
from engine.rules.squads.powers import mastery
from engine.rules.squads.status import Swooping
from engine.rules.squads.traits import fights
from engine.table.geometry import Inches

FEEBLE = 6
"""Attacks times Strength. Psykers with no more than this keep out of fights."""
PREY_CONSIDERED = 4
CAUTION = 1.5
"""A unit with other work to do fights only if it will destroy this many times what it loses."""
LOSSES_MINDED = 0.4
"""A brawler with nothing else to do counts only this share of its losses."""
SHARED = 0.6
"""What prey counts for when a friend is already fighting it."""


def is_brawler(game: Game, unit: Unit) -> bool:
    """It does its work at close quarters."""
    model = unit.models[-1]
    is_feeble = model.profile.attacks * model.profile.strength <= FEEBLE
    return fights(game, unit) and wants_to_close(unit) and not (is_feeble and mastery(game, model))


def pace_of(game: Game, unit: Unit) -> Inches:
    return gaits_of(game, unit)[0].inches


def postings(game: Game, side: SideId, units: list[Unit]) -> dict[UnitId, Goal]:
    """Each goal takes the units that it names, or else the nearest until it has enough."""
    goals = sorted(goals_of(game, side), key=lambda goal: -goal.worth)
    posted = {unit: goal for goal in reversed(goals) for unit in goal.units}
    for goal in (goal for goal in goals if not goal.units):
        wanted = goal.worth
        for unit in sorted(units, key=lambda unit: unit.centre.distance(goal.at)):
            if wanted > 0 and unit.id not in posted:
                posted[unit.id] = goal
                wanted -= worth_of(game, unit)
    return posted


def is_favoured(odds: Odds, unit: Unit, enemy: Unit) -> bool:
    dealt, taken = odds.fight(unit, enemy)
    return dealt > CAUTION * taken


def appetite(odds: Odds, unit: Unit, enemy: Unit) -> float:
    """What a brawler would gain by a charge, in points. In a crowd the blows back are shared."""
    dealt, taken = odds.fight(unit, enemy)
    share = SHARED if is_locked(odds.game, enemy) else 1
    return share * (dealt - share * LOSSES_MINDED * taken)


def prey_of(odds: Odds, unit: Unit) -> list[Unit]:
    """The enemies worth fighting, by the gain for each turn that it takes to reach them.

    If none is, it makes for the nearest that it can hurt.
    """
    game, pace = odds.game, pace_of(odds.game, unit)
    enemies = nearest_first(unit, [e for e in game.enemies(unit) if not e.has(Swooping)])

    def appeal(enemy: Unit) -> float:
        turns = 1 + max(gap_between(unit, enemy) - pace - USUAL_CHARGE / 2, 0) / (pace / 2)
        return appetite(odds, unit, enemy) / turns**2

    for some in (enemies[:PREY_CONSIDERED], enemies[PREY_CONSIDERED:]):
        appeals = {enemy.id: appeal(enemy) for enemy in some}
        if prey := [enemy for enemy in some if appeals[enemy.id] > 0]:
            return sorted(prey, key=lambda enemy: -appeals[enemy.id])
    return [enemy for enemy in enemies if odds.blows(unit, enemy)][:1]
