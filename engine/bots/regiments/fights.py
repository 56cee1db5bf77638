"""What a combat is likely to cost each side, by averages."""

from functools import lru_cache
from math import exp, sqrt
from typing import NamedTuple

from engine.armies.lists import BEARERS, Role
from engine.armies.troops import Troop, TroopType
from engine.bots.harm import share_lost, wounds_left
from engine.bots.regiments.blows import wounds_by
from engine.core.dice import TWO_D6, Dice
from engine.core.game import Game
from engine.core.rules import Rules
from engine.core.units import SideId, Unit
from engine.rules.regiments.combat_result import (
    FLANK_BONUS,
    MOST_RANK_BONUS,
    RANKS_TO_DISRUPT,
    REAR_BONUS,
    footing_of,
)
from engine.rules.regiments.fighters import EXTRA_RANK
from engine.rules.regiments.leadership import COMMAND_REACH, most_to_hold
from engine.rules.regiments.queries import Support
from engine.rules.regiments.seventh.edition import SEVENTH_EDITION
from engine.rules.regiments.special.psychology import UNBREAKABLE
from engine.rules.regiments.special.undying import UNSTABLE
from engine.rules.regiments.troop_types import DRILL
from engine.table.formations import MM_PER_INCH, Arc

LEADERS = Role.GENERAL, Role.BATTLE_STANDARD
ROUNDS = 3
ROUT = 0.8
"""The share of what is left of a unit that is as good as lost when it breaks."""
LUCK = 1.9
"""Fits a logistic curve to the spread of a combat's result."""


class Fighter(NamedTuple):
    """All that matters of a unit in a fight."""

    troop: Troop
    heroes: tuple[Troop, ...]
    wounds: int
    files: int
    ranks: int
    """Those that count, with the first."""
    supporting_ranks: int
    flags: int
    leadership: int
    rerolls: bool
    may_be_steadfast: bool
    is_stubborn: bool


class Leader(NamedTuple):
    host: Unit
    role: Role
    leadership: int


class Attack(NamedTuple):
    by: Fighter
    side: Arc = Arc.FRONT
    """Of the defender."""
    is_charge: bool = True


class Toll(NamedTuple):
    """The share of its worth that each side is likely to lose."""

    attackers: float
    defender: float


@lru_cache(maxsize=1024)
def chance_to_roll(dice: Dice, needed: int) -> float:
    return float(dice.chance(needed))


@lru_cache(maxsize=64)
def chance_to_fail(leadership: int) -> float:
    return chance_to_roll(TWO_D6, most_to_hold(leadership) + 1)


def _leaders_of(game: Game, side: SideId) -> list[Leader]:
    """A side's general and battle standard."""
    return [
        Leader(unit, model.role, model.profile.leadership)
        for unit in game.units(side)
        for model in unit.characters
        if model.role in LEADERS
    ]


def fighter_of(game: Game, unit: Unit) -> Fighter:
    troop, footing, files = unit.troop, footing_of(game, unit), unit.block.files
    drill, heroes = (
        DRILL[troop.type],
        tuple(m.troop for m in unit.characters if m.troop is not troop),
    )
    horde = drill.full_rank is not None and files >= 2 * drill.full_rank
    spears = troop.melee is not None and EXTRA_RANK in troop.melee.rules and not troop.is_mounted
    behind = bool(drill.supporting_attacks) + horde + spears
    near = {
        role: leadership
        for host, role, leadership in game.worked_out(_leaders_of, unit.side)
        if host.centre.distance(unit.centre) <= COMMAND_REACH + unit.block.width / 2
    }
    crew = (part.profile for part in troop.parts if not part.is_mount)
    own = max(p.leadership for p in (troop.profile, *crew, *(hero.profile for hero in heroes)))
    return Fighter(
        troop,
        heroes,
        wounds_left(unit),
        files,
        footing.ranks if footing.scores_ranks else 0,
        game.adjusted(Support(unit, unit, behind, usual=behind)).ranks,
        sum(model.role in BEARERS for model in unit.models[:files]),
        max(own, near.get(Role.GENERAL, 0)),
        Role.BATTLE_STANDARD in near,
        footing.may_be_steadfast,
        footing.stubborn or unit.is_indoors,
    )


def _models(fighter: Fighter, lost: float) -> float:
    spare = sum(hero.profile.wounds - 1 for hero in fighter.heroes)
    left = fighter.wounds - lost
    if fighter.troop.type is TroopType.WAR_MACHINE:
        return max(left, 0.0)
    return max((left - spare) / max(fighter.troop.profile.wounds, 1), 1.0) if left > 0 else 0.0


def _ranks(fighter: Fighter, lost: float) -> float:
    return max(fighter.ranks - lost / (fighter.files * max(fighter.troop.profile.wounds, 1)), 0.0)


def _length(fighter: Fighter, side: Arc) -> tuple[float, float]:
    """The models along one side, and the inches that each takes up."""
    width, depth = fighter.troop.base_mm
    if side.is_flank:
        return max(_models(fighter, 0) / fighter.files, 1), depth / MM_PER_INCH
    return fighter.files, width / MM_PER_INCH


def _blows(
    rules: Rules, own: Fighter, lost: float, side: Arc, foe: Fighter, struck: Arc, charging: bool
) -> float:
    """The wounds that a unit does with one of its sides, once it has lost some of its own."""
    models = _models(own, lost)
    each, each_behind = wounds_by(rules, own.troop, foe.troop, charging)
    if own.troop.type is TroopType.WAR_MACHINE or not models:
        return models * each
    (count, size), (their_count, their_size) = _length(own, side), _length(foe, struck)
    touching = min(count, models, their_count * their_size / size + 2)
    if side is not Arc.FRONT:
        return touching * each
    behind = min(touching * own.supporting_ranks, max(models - own.files, 0))
    heroes = sum(wounds_by(rules, hero, foe.troop, charging)[0] for hero in own.heroes)
    displaced = 0 if own.troop.is_steed else len(own.heroes)
    return max(touching - displaced, 0) * each + behind * each_behind + heroes


def _defeat(
    rules: Rules, loser: Fighter, margin: float, spread: float, is_deeper: bool
) -> tuple[float, float]:
    """The chance that it breaks, and the wounds that it loses in place of breaking."""
    chance = 1 / (1 + exp(max(min(-LUCK * (margin - 0.5) / spread, 30), -30)))
    by, traits = max(margin, 0) + spread * (1 - chance), rules.traits(loser.troop)
    if UNBREAKABLE in traits:
        return 0.0, chance * by * (UNSTABLE in traits)
    is_steadfast = loser.is_stubborn or (is_deeper and loser.may_be_steadfast)
    fails = chance_to_fail(loser.leadership - (0 if is_steadfast else round(by)))
    return chance * (fails * fails if loser.rerolls else fails), 0.0


def _rank_bonus(ranks: float) -> float:
    return min(max(ranks - 1, 0), MOST_RANK_BONUS)


@lru_cache(maxsize=8192)
def toll_of(rules: Rules, attacks: tuple[Attack, ...], defender: Fighter, rounds: int) -> Toll:
    """The first attacker bears the defender's blows."""
    lead, sides = attacks[0].by, [attack.side for attack in attacks]
    chargers_strike_first = SEVENTH_EDITION[0] in rules.modules
    is_disrupted = any(a.side is not Arc.FRONT and a.by.ranks >= RANKS_TO_DISRUPT for a in attacks)
    edge = FLANK_BONUS * any(side.is_flank for side in sides) + REAR_BONUS * (Arc.REAR in sides)
    edge += max(attack.by.flags for attack in attacks) - defender.flags
    taken = dealt = we_break = they_break = 0.0
    going_on = 1.0
    for is_first in (True, *(False,) * (rounds - 1)):
        hurt, charged = 0.0, is_first and any(attack.is_charge for attack in attacks)
        for by, side, is_charge in attacks:
            lost, crowding = taken * (by is lead), sqrt(sides.count(side))
            blows = _blows(rules, by, lost, Arc.FRONT, defender, side, is_first and is_charge)
            hurt += blows / crowding
        hurt = min(hurt, defender.wounds - dealt)
        answer = _blows(rules, defender, dealt + hurt / 2, sides[0], lead, Arc.FRONT, False)
        if charged and chargers_strike_first:
            answer *= max(1 - hurt / (defender.files * max(defender.troop.profile.wounds, 1)), 0.2)
        answer = min(answer, lead.wounds - taken)
        dealt, taken = dealt + going_on * hurt, taken + going_on * answer
        ours = max(_ranks(attack.by, taken * (attack.by is lead)) for attack in attacks)
        theirs = _ranks(defender, dealt)
        margin = hurt - answer + charged + edge + _rank_bonus(ours)
        margin -= 0 if is_disrupted else _rank_bonus(theirs)
        spread = sqrt(0.8 * (hurt + answer) + 0.5)
        they_run, they_crumble = _defeat(rules, defender, margin, spread, theirs > ours + 0.5)
        we_run, we_crumble = _defeat(rules, lead, -margin, spread, ours > theirs + 0.5)
        dealt = min(dealt + going_on * they_crumble, defender.wounds)
        taken = min(taken + going_on * we_crumble, lead.wounds)
        they_break, we_break = they_break + going_on * they_run, we_break + going_on * we_run
        going_on *= max(1 - they_run - we_run, 0)
        if dealt >= defender.wounds or taken >= lead.wounds:
            break
    everyone = sum(attack.by.wounds for attack in attacks)
    return Toll(
        _in_all(share_lost(taken, lead.wounds) * lead.wounds / everyone, we_break),
        _in_all(share_lost(dealt, defender.wounds), they_break),
    )


def _in_all(slain: float, breaks: float) -> float:
    return slain + (1 - slain) * breaks * ROUT
