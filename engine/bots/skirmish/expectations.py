"""What a shot or a round of blows can be expected to do, and what a model is worth."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from engine.core.advice import worth_of
from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.units import SideId, Unit
from engine.rules.common.charts import chance_to_hit, to_hit_at_range
from engine.rules.common.odds.chances import chance_to_roll, chance_unsaved
from engine.rules.skirmish.combat import blow_of
from engine.rules.skirmish.forces import fighting_men, is_machine
from engine.rules.skirmish.machines import BOLT, REPEATER, STONE, VOLLEY, VOLLEY_SHOTS
from engine.rules.skirmish.queries import Hit
from engine.rules.skirmish.shooting import hit_of
from engine.rules.skirmish.special import IMPACT_HITS, STOMP
from engine.rules.skirmish.status import Crews
from engine.rules.skirmish.wounds import (
    CRITICAL_WOUNDS,
    armour_needed,
    can_be_critical,
    defence_of,
    wound_needed,
)

CREWMANS_SHARE = 0.4
"""Of his machine's worth."""
STONE_LANDS = 0.15
"""About how often a stone strikes any one model near its mark."""
LONG_RANGE = -1


class Salvo(NamedTuple):
    """One way that a model can shoot, and the key of the order for it."""

    key: str
    shots: int
    hit: Hit


def salvoes_of(game: Game, unit: Unit) -> list[Salvo]:
    troop = unit.troop
    if not is_machine(troop):
        return [] if troop.missile is None else [Salvo("shoot", 1, hit_of(unit, troop.missile))]
    if troop.missile is None:
        return [] if troop.artillery is None else [Salvo("stone", 1, STONE)]
    volley = [Salvo("volley", VOLLEY_SHOTS, VOLLEY)] * game.has_rule(unit, REPEATER)
    return [*volley, Salvo("bolt", 1, BOLT)]


def is_a_shooter(unit: Unit) -> bool:
    return unit.troop.missile is not None or unit.troop.artillery is not None


def value_of(game: Game, unit: Unit) -> float:
    """A crewman is worth a share of his machine, too."""
    worth = worth_of(game, unit)
    if (crews := unit.status(Crews)) is not None:
        machine = game.any_unit(crews.machine)
        worth += CREWMANS_SHARE * worth_of(game, machine) if machine.is_on_table else 0
    return worth


@cache
def _harm(to_wound: int, armour: int, ward: int, each: Dice | None, wounds_left: int) -> float:
    critical = 1 / 6 if can_be_critical(to_wound) else 0
    plain = (chance_to_roll(to_wound) - critical) * chance_unsaved(armour)
    share = (1 if each is None else (1 + each.most) / 2) / max(wounds_left, 1)
    harm = plain * min(1, share) + critical * min(1, CRITICAL_WOUNDS * share)
    return float(harm * chance_unsaved(ward))


def harm_of(game: Game, hit: Hit, target: Unit) -> float:
    """The share of a model's Wounds that one hit takes: for most, the chance to fell it."""
    defence, left = defence_of(game, target, hit), target.models[0].wounds
    return _harm(wound_needed(defence), armour_needed(defence), defence.ward, hit.wounds, left)


@cache
def hits_on(needed: int) -> float:
    return float(chance_to_hit(needed))


def any_of(tries: float, chance: float) -> float:
    return float(1 - (1 - chance) ** tries)


def melee_harm(game: Game, unit: Unit, enemy: Unit) -> float:
    """The same for all of a model's blows in one round, with his steed's."""
    spared = 1.0
    for part in (None, *unit.troop.parts):
        blow = blow_of(game, unit, part, enemy)
        hits = any_of(1 + blow.rerolls_misses, hits_on(blow.needed)) * blow.attacks
        if part is None:
            hits += game.has_rule(unit, STOMP) + game.has_rule(unit, IMPACT_HITS) / 2
        spared *= max(0.0, 1 - hits * harm_of(game, blow.hit, enemy))
    return 1 - spared


def firepower(game: Game, side: SideId) -> float:
    """About how many points of the enemy a side's shooting fells in a turn, at long range."""
    enemies = fighting_men(game, game.opponent(side))
    if not enemies:
        return 0.0
    mark = sorted(enemies, key=lambda enemy: enemy.points)[len(enemies) // 2]
    shooters = list(filter(is_a_shooter, game.units(side)))
    numbers = Counter(unit.troop.name for unit in shooters)
    kinds = {unit.troop.name: unit for unit in shooters}
    felled = sum(numbers[name] * _felled_by(game, unit, mark) for name, unit in kinds.items())
    return felled * sum(enemy.points for enemy in enemies) / len(enemies)


def _felled_by(game: Game, unit: Unit, mark: Unit) -> float:
    hits = hits_on(to_hit_at_range(unit.troop.profile.ballistic_skill, LONG_RANGE))
    hits = hits if unit.troop.missile is not None else 3 * STONE_LANDS
    salvoes = salvoes_of(game, unit)
    return max((any_of(s.shots, hits * harm_of(game, s.hit, mark)) for s in salvoes), default=0)
