"""Charging when the odds favour it."""

from math import ceil

from engine.bots.squads.errands import (
    CAUTION,
    LOSSES_MINDED,
    appetite,
    is_brawler,
    postings,
    prey_of,
)
from engine.bots.squads.odds import SNAP, Odds, nearest_spot
from engine.core.advice import Advice
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit
from engine.rules.squads.charge_reach import TERRAIN_PENALTY, chance_to_reach
from engine.rules.squads.charges import Overwatched
from engine.rules.squads.contact import gap_between, is_locked, is_within
from engine.rules.squads.gaits import on_foot
from engine.rules.squads.ground import crosses, ground_of
from engine.rules.squads.queries import MayCharge
from engine.rules.squads.running import THRUST
from engine.rules.squads.shooting import CHARGE_RANGE
from engine.rules.squads.status import Fired, Swooping, TriedCharge, Underway
from engine.rules.squads.traits import JET_PACK, all_have, fights

assaults = Module("squad_assaults")

LIKELY_CHARGE = 0.3
"""The chance to arrive for which a unit gives up running, or a better target for its guns."""
LONG_SHOT = 0.08
"""The least chance that is worth a try."""
CHOICES = 3
USUAL_HITS = 0.5
"""Of aimed shots."""


def _chance_to_arrive(game: Game, unit: Unit, target: Unit) -> float:
    ends = nearest_spot(target, unit), nearest_spot(unit, target)
    is_slowed = (
        crosses(ground_of(game).difficult, *ends) and on_foot(game, unit).footing == "slowed"
    )
    needed = ceil(gap_between(unit, target)) + TERRAIN_PENALTY * is_slowed
    return float(chance_to_reach(game, unit, max(needed, 2)))


def _gain(odds: Odds, unit: Unit, target: Unit, chance: float, is_eager: bool) -> float:
    """In points. A unit that has only its blades counts the fire that it would silence."""
    dealt, taken = odds.fight(unit, target)
    fire = 0.0
    if not is_locked(odds.game, target):
        fire = odds.hide(unit).cost_of(odds.volley(target, unit, gap_between(unit, target)))
    overwatch = 0 if target.has(Overwatched) else fire * SNAP / USUAL_HITS
    if is_eager:
        return (
            chance * (appetite(odds, unit, target) + LOSSES_MINDED * fire)
            - LOSSES_MINDED * overwatch
        )
    return chance * (dealt - CAUTION * taken) - overwatch


def chargeable(odds: Odds, unit: Unit, least_chance: float) -> list[Unit]:
    """The enemies that it would gain by charging, the best first."""
    game, fired = odds.game, unit.status(Fired)
    near = [
        enemy
        for enemy in game.enemies(unit)
        if is_within(unit, CHARGE_RANGE, enemy)
        and not enemy.has(Swooping)
        and (fired is None or fired.target in (None, enemy.id))
    ]
    if not near or not fights(game, unit) or not game.allows(MayCharge(unit)):
        return []
    is_posted = unit.id in postings(game, unit.side, game.units(unit.side))
    is_eager, gains = is_brawler(game, unit) and not is_posted, {}
    for enemy in near:
        if (chance := _chance_to_arrive(game, unit, enemy)) >= least_chance:
            gains[enemy.id] = _gain(odds, unit, enemy, chance, is_eager)
    if is_eager and gains and max(gains.values()) <= 0:
        # With nobody on the table that it could beat, a poor fight is better than none.
        last_hope = (e for e in prey_of(odds, unit) if appetite(odds, unit, e) <= 0)
        return [enemy for enemy in last_hope if enemy.id in gains]
    return sorted((e for e in near if gains.get(e.id, 0) > 0), key=lambda e: -gains[e.id])


@assaults.advises("squads.declare-charge")
def charge(game: Game, decision: Decision) -> Advice:
    if decision.subject is not None:
        return
    odds, units = Odds(game), game.units(decision.side)
    last = max((index for index, unit in enumerate(units) if unit.has(TriedCharge)), default=0)
    for unit in (unit for unit in (*units[last:], *units[:last]) if not unit.has(TriedCharge)):
        least = LONG_SHOT if is_brawler(game, unit) else LIKELY_CHARGE
        for enemy in chargeable(odds, unit, least)[:CHOICES]:
            yield Answer("charge", unit.id, enemy.id)
        if all_have(game, unit, JET_PACK) and is_brawler(game, unit) and not unit.has(Underway):
            for enemy in prey_of(odds, unit)[:1]:
                yield Answer(THRUST.key, unit.id, unit.centred(nearest_spot(unit, enemy)))
        yield None
    yield Answer("done")
