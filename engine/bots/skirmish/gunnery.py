"""Whom to shoot at, and with what."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from engine.bots.skirmish.expectations import (
    STONE_LANDS,
    Salvo,
    any_of,
    harm_of,
    hits_on,
    is_a_shooter,
    salvoes_of,
    value_of,
)
from engine.core.advice import Advice
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit
from engine.rules.common.shooting_phase import MayFireAtWill
from engine.rules.skirmish.ground import gap
from engine.rules.skirmish.machines import STONE_TEMPLATE
from engine.rules.skirmish.shooting import Aimed, Marksman
from engine.rules.skirmish.status import HasShot, is_a_threat

gunnery = Module("gunnery")

ALREADY_DOWN = 0.4
"""What a wound on the fallen or the fleeing is worth, against one on a model on its feet."""
OWN_LOSS = 2
"""A friend under the stone counts as this many enemies."""
TARGETS_OFFERED = 3


class Shot(NamedTuple):
    worth: float
    answer: Answer


@gunnery.advises("skirmish.who-shoots")
def choose_shots(game: Game, decision: Decision) -> Advice:
    """One who has been told to hold his fire does so."""
    for unit in game.units(decision.side):
        if not is_a_shooter(unit) or unit.has(HasShot) or not game.allows(MayFireAtWill(unit)):
            continue
        salvoes = [s for s in salvoes_of(game, unit) if decision.offer(s.key, unit.id)]
        if not salvoes:
            continue
        if (weapon := unit.troop.missile) is None:
            shots = _stones(game, unit, salvoes[0])
        else:
            shots = _aimed(game, Marksman(game, unit, weapon), salvoes)
        useful = (shot.answer for shot in shots if shot.worth > 0)
        yield from islice((a for a in useful if decision.check(a) is None), TARGETS_OFFERED)
        yield None
    yield Answer("done")


def _prize(game: Game, target: Unit) -> float:
    return value_of(game, target) * (1 if is_a_threat(target) else ALREADY_DOWN)


def _aimed(game: Game, marksman: Marksman, salvoes: list[Salvo]) -> Iterable[Shot]:
    """The best first. A line of sight is traced only if a clear shot would be the best."""
    unit, harms, hopes = marksman.unit, {}, []
    for target in marksman.enemies_in_range:
        prize, hits = _prize(game, target), hits_on(marksman.in_the_open(target).needed)
        for salvo in salvoes:
            alike = salvo.key, target.troop.name, target.models[0].wounds_lost
            if alike not in harms:
                harms[alike] = harm_of(game, salvo.hit, target)
            hope = prize * any_of(salvo.shots, hits * harms[alike])
            hopes.append((hope, target, salvo, prize, harms[alike]))
    traced: list[Shot] = []
    for hope, target, salvo, prize, harm in sorted(hopes, key=lambda hoped: -hoped[0]):
        while traced and traced[-1].worth >= hope:
            yield traced.pop()
        if isinstance(aim := marksman.aim(target), Aimed):
            worth = prize * any_of(salvo.shots, hits_on(aim.needed) * harm)
            traced.append(Shot(worth, Answer(salvo.key, unit.id, target.id)))
            traced.sort(key=lambda shot: shot.worth)
    yield from reversed(traced)


def _stones(game: Game, machine: Unit, salvo: Salvo) -> Iterable[Shot]:
    """A stone is thrown at the thickest of the enemy, and away from friends."""
    stakes = [
        (u, _prize(game, u) * harm_of(game, salvo.hit, u) * STONE_LANDS) for u in game.units()
    ]

    def worth(mark: Unit) -> float:
        near = ((u, stake) for u, stake in stakes if gap(mark, u) <= STONE_TEMPLATE)
        return sum(stake * (-OWN_LOSS if u.side == machine.side else 1) for u, stake in near)

    shots = (Shot(worth(e), Answer(salvo.key, machine.id, e.id)) for e in game.enemies(machine))
    return sorted(shots, key=lambda shot: -shot.worth)
