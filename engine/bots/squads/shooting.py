"""The Shooting phase: officers' orders, then each unit's best target, then those that run."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.armies.datasheets import NO_VALUE
from engine.bots.squads.assault import LIKELY_CHARGE, chargeable
from engine.bots.squads.errands import is_brawler, pace_of, postings
from engine.bots.squads.mending import is_repair_crew
from engine.bots.squads.movement import runs
from engine.bots.squads.odds import Gun, Odds, chance, nearest_spot
from engine.core.advice import Advice
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit
from engine.rules.squads.charge_reach import USUAL_CHARGE
from engine.rules.squads.command import LASGUN, officers_heard_by
from engine.rules.squads.contact import gap_between, is_locked, is_within
from engine.rules.squads.guns import BARRAGE
from engine.rules.squads.queries import MayRun, MayShoot
from engine.rules.squads.repairs import REPAIR
from engine.rules.squads.shooting import longest_reach
from engine.rules.squads.sight import cover_of, sees
from engine.rules.squads.status import FallingBack, Fired, GoneToGround, Moved, Ran
from engine.rules.squads.traits import has, is_monster, is_vehicle, weapons_of
from engine.rules.squads.volleys import Duck

gunnery = Module("squad_gunnery")

CHOICES = 3
"""Of targets, for one unit."""
DEPTH = 1.0
"""Inches by which a usual model is further from a target than the nearest is."""
URGENT = 1.4
"""What a target counts for when it could charge in its next turn."""
REROLLED = 1.5
"""About what rerolling wounds does for a volley."""
WORTH_DUCKING = 0.25
"""The share of a unit that going to ground must save, if it has anything else to do."""


class Mark(NamedTuple):
    """A target, and the points that a volley would destroy."""

    points: float
    target: Unit
    cover: int


def _urgency(game: Game, unit: Unit, target: Unit) -> float:
    reach = pace_of(game, target) + USUAL_CHARGE
    return URGENT if is_brawler(game, target) and is_within(unit, reach, target) else 1.0


def _wounds(odds: Odds, unit: Unit, target: Unit, cover: int) -> float:
    gap = min(gap_between(unit, target) + DEPTH * (len(unit.models) > 1), longest_reach(unit))
    return odds.volley(unit, target, gap, cover, unit.has(Moved))


def _as_seen(odds: Odds, unit: Unit, target: Unit) -> Mark:
    """Allowing for the models that cannot see, and for the target's cover."""
    game = odds.game
    lobs = [any(BARRAGE in weapon.rules for weapon in weapons_of(m)) for m in unit.models]
    share = float(np.logical_or(sees(game, unit, target).any(axis=1), lobs).mean())
    if not share:
        return Mark(0.0, target, NO_VALUE)
    nearest = target.models[int(target.crowd.gaps_to(unit.centre).argmin())]
    cover = cover_of(game, target, nearest, nearest_spot(target, unit), unit)
    points = odds.hide(target).cost_of(share * _wounds(odds, unit, target, cover))
    return Mark(points * _urgency(game, unit, target), target, cover)


def marks_for(odds: Odds, unit: Unit) -> Iterator[Mark]:
    """The best first. Sight and cover are looked into only while they could change the order."""
    game, reach = odds.game, longest_reach(unit)
    near = [e for e in game.enemies(unit) if reach and is_within(unit, reach, e)]
    hopes = [
        (odds.hide(e).cost_of(_wounds(odds, unit, e, NO_VALUE)) * _urgency(game, unit, e), e)
        for e in near
        if not is_locked(game, e)
    ]
    hopes.sort(key=lambda hope: hope[0])
    known: list[Mark] = []
    for _ in range(CHOICES):
        while hopes and hopes[-1][0] > (known[-1].points if known else 0):
            known.append(_as_seen(odds, unit, hopes.pop()[1]))
            known.sort(key=lambda mark: mark.points)
        if known and known[-1].points > 0:
            yield known.pop()


def _lasguns(unit: Unit) -> int:
    return sum(weapon.name == LASGUN for model in unit.models for weapon in weapons_of(model))


def _orders(odds: Odds, unit: Unit, mark: Mark) -> list[str]:
    """The orders to shoot, by what each would add to a volley."""
    target, gap = mark.target, gap_between(unit, mark.target)
    plain = _wounds(odds, unit, target, mark.cover)

    def with_a_shot_more(gun: Gun) -> float:
        shots = gun.shots(gap) + (gun.attack.weapon.name == LASGUN and gap <= gun.reach)
        return shots * odds.shot(gun, target, mark.cover, unit.has(Moved))

    gunners = odds.gunners(unit, target)
    extra = sum(number * max(map(with_a_shot_more, guns)) for number, guns in gunners)
    extra -= odds.volley(unit, target, gap, mark.cover, unit.has(Moved))
    wounds = {
        "take-aim": plain,
        "first-rank": plain + extra,
        "my-target": _wounds(odds, unit, target, NO_VALUE),
        "bring-down": plain * REROLLED * (is_monster(target) or is_vehicle(target)),
    }
    return sorted(wounds, key=lambda key: -wounds[key])


def _commands(odds: Odds, decision: Decision, units: list[Unit]) -> Advice:
    """An order goes to the unit with most guns to gain by it."""
    game = odds.game
    for unit in sorted(units, key=lambda unit: (-_lasguns(unit), -unit.points)):
        if not officers_heard_by(game, unit):
            continue
        if unit.has(FallingBack, GoneToGround):
            yield Answer("rally", unit.id)
        elif game.allows(MayShoot(unit)) and not is_brawler(game, unit):
            for mark in marks_for(odds, unit):
                keys = (key for key in _orders(odds, unit, mark) if decision.offer(key, unit.id))
                yield Answer(next(keys, "take-aim"), unit.id, mark.target.id)
        yield None


def _fire(odds: Odds, decision: Decision, unit: Unit) -> Iterator[Answer]:
    """A unit that means to charge shoots only at its prey, and with guns that allow the charge."""
    game = odds.game
    offer = decision.offer("repair", unit.id) if has(game, unit, REPAIR) else None
    if offer and (is_repair_crew(game, unit) or not any(marks_for(odds, unit))):
        yield from filter(None, [offer.suggest()])
    if is_brawler(game, unit) and (prey := chargeable(odds, unit, LIKELY_CHARGE)):
        key = "shoot-light" if decision.offer_for(Answer("shoot-light", unit.id)) else "shoot"
        yield Answer(key, unit.id, prey[0].id)
    else:
        yield from (Answer("shoot", unit.id, mark.target.id) for mark in marks_for(odds, unit))


@gunnery.advises("squads.who-shoots")
def shoot(game: Game, decision: Decision) -> Advice:
    odds, units = Odds(game), game.units(decision.side)
    goals = postings(game, decision.side, units)
    for unit in (unit for unit in units if unit.id in goals and goals[unit.id].presses(unit)):
        if not unit.has(Ran) and game.allows(MayRun(unit)):
            yield from runs(odds, unit, goals[unit.id])
    yield from _commands(odds, decision, units)
    # Short guns have fewest choices. Those before the last that fired had none, and come last.
    armed = sorted(filter(longest_reach, units), key=longest_reach)
    last = max((index for index, unit in enumerate(armed) if unit.has(Fired)), default=0)
    for unit in (*armed[last:], *armed[:last]):
        if not unit.has(Fired, Ran) and game.allows(MayShoot(unit)):
            yield from _fire(odds, decision, unit)
            yield None
    for unit in (unit for unit in units if not unit.has(Ran) and game.allows(MayRun(unit))):
        if not (is_brawler(game, unit) and chargeable(odds, unit, LIKELY_CHARGE)):
            yield from runs(odds, unit, goals.get(unit.id))
    yield Answer("done")


@gunnery.advises("squads.go-to-ground")
def take_cover(game: Game, decision: Decision) -> Advice:
    """Brawlers on their way in stay up. Others duck to save a good part of the unit."""
    offer = decision.offer("yes")
    if offer is None or decision.subject is None or not isinstance(duck := offer.ask, Duck):
        return
    unit = game.unit(decision.subject)
    left = sum(model.wounds for model in unit.models)
    standing, lying = (min(duck.wounds * (1 - chance(save)), left) for save in duck.saves)
    is_idle = not is_brawler(game, unit) and not longest_reach(unit)
    ducks = is_idle or (standing - lying >= WORTH_DUCKING * left and not is_brawler(game, unit))
    yield from map(Answer, ("yes", "no") if ducks else ("no", "yes"))
