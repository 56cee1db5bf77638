"""Striking blows, in order."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from engine.armies.troops import Part, TroopType
from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.orders import counted
from engine.core.records import Query
from engine.core.units import Model, SideId, Unit, UnitId
from engine.rules.common.charts import to_hit_in_melee, within_reason
from engine.rules.common.equipment import (
    armed_attacks,
    armed_strength,
    fights_with_sword_and_shield,
)
from engine.rules.common.rolls import blows_that_hit
from engine.rules.regiments.casualties import Harm
from engine.rules.regiments.characters import host_of
from engine.rules.regiments.duels import is_duelling, name_of, note_overkill
from engine.rules.regiments.engagement import is_first_round, side_facing
from engine.rules.regiments.fighters import Fighters, fighters_of
from engine.rules.regiments.queries import Blow, Defence, Hit, MayParry, Parry
from engine.rules.regiments.status import Charged
from engine.rules.regiments.troop_types import DRILL
from engine.table.formations import Arc

blows = Module("blows")

blows.enforces("Parry")
PARRY = 6


class Speed(IntEnum):
    LAST = -1
    USUAL = 0
    FIRST = 1
    IMPACT = 2


class Strike(NamedTuple):
    """One handful of attack dice."""

    when: tuple[Speed, int]
    """The highest goes first. The number is Initiative."""
    who: tuple[UnitId, str]
    """Each striker strikes once a round."""
    deliver: Callable[[], int]
    """Rolls, logs, and returns the wounds caused."""


class Strikes(Query):
    """All of a unit's attacks. Special rules add theirs here."""

    unit: Unit
    fighters: Sequence[Fighters]
    strikes: tuple[Strike, ...]


def holder_of(game: Game, model: Model) -> Unit | None:
    """The unit that holds a model's kind now. Characters may have outlived the one they were in."""
    home = game.any_unit(model.home)
    return home if home.is_on_table and home.troopers else host_of(game, model.home)


def blow_of(game: Game, unit: Unit, fighters: Fighters, part: Part | None) -> Blow:
    model, enemy, victim = fighters.model, fighters.enemy, fighters.victim
    profile = model.profile if part is None else part.profile
    strength, attacks = profile.strength, profile.attacks
    if part is None or not part.is_mount:
        charging, first_round = unit.has(Charged), is_first_round(unit)
        strength = armed_strength(model.troop, strength, charging, first_round, unit.is_ridden)
        attacks = armed_attacks(model.troop, attacks, unit.is_ridden)
    hit = Hit("blow", strength, side=side_facing(enemy, unit))
    skills = profile.weapon_skill, victim.profile.weapon_skill
    return game.adjusted(
        Blow(unit, model, part, enemy, victim, Dice(0, attacks), *skills, profile.initiative, hit)
    )


def _own_strikes(game: Game, unit: Unit, fighters: Fighters) -> Iterator[Strike]:
    troop = fighters.model.troop
    for part in (None, *troop.parts):
        blow = blow_of(game, unit, fighters, part)
        team_is_turned_away = (
            blow.is_mount and troop.type is TroopType.CHARIOT and fighters.side is not Arc.FRONT
        )
        if (
            blow.attacks.most
            and not team_is_turned_away
            and (fighters.in_contact or not blow.is_mount)
        ):
            speed = Speed(blow.strikes_first - blow.strikes_last)
            when = speed, blow.initiative if speed is Speed.USUAL else 0
            who = fighters.model.home, "" if part is None else part.name
            yield Strike(when, who, partial(_deliver, game, blow, fighters))


def _count_attacks(game: Game, blow: Blow, fighters: Fighters) -> int:
    def each_of(models: int) -> list[int]:
        return [game.roll(blow.attacks, "attacks") for _ in range(models)]

    if blow.part is not None:
        return sum(each_of(blow.part.count * fighters.in_contact))
    troop = blow.model.troop
    leads_in_melee = fighters.with_champion and troop.missile is None
    most = DRILL[troop.type].supporting_attacks
    in_contact = sum(each_of(fighters.in_contact)) + leads_in_melee
    return in_contact + sum(min(each, most) for each in each_of(fighters.supporting))


def _deliver(game: Game, blow: Blow, fighters: Fighters) -> int:
    if (enemy := holder_of(game, blow.victim)) is None:
        return 0
    attacks = _count_attacks(game, blow, fighters)
    needed = within_reason(to_hit_in_melee(blow.weapon_skill, blow.enemy_skill) - blow.modifier)
    hits, sixes = blows_that_hit(game, attacks, needed, blow.rerolls_misses)
    poisoned = sixes if blow.poisoned else 0
    harm = Harm(game, enemy, blow.unit)
    harm.hit(blow.victim, hits - poisoned, blow.hit, poisoned)
    note_overkill(game, blow.unit.side, blow.victim, harm.excess)
    striker, in_a_duel = game.any_unit(blow.model.home), is_duelling(blow.victim)
    victim = name_of(game, blow.victim) if in_a_duel else game.any_unit(blow.victim.home).name
    if blow.part is None and in_a_duel:
        text = f"{name_of(game, blow.model)} strikes"
    elif blow.part is None:
        text = striker.does("strike")
    else:
        several = blow.part.count * fighters.in_contact > 1
        name = blow.part.name + "s" * (several and not blow.part.name.endswith("s"))
        text = f"{striker.possessive} {name} {'strike' if several else 'strikes'}"
    working = [counted(attacks, "attack"), f"hit {needed}+"]
    toll = "slain" if harm.slain and (blow.victim.is_character or in_a_duel) else harm.toll
    harm.report("regiments.melee-to-hit", f"{text} {victim}: {toll}", working)
    return harm.wounds


def exchange_blows(
    game: Game,
    homes: Sequence[UnitId],
    single_out: Mapping[UnitId, Sequence[UnitId]],
    impact: bool = False,
) -> dict[SideId, int]:
    """Fight a round between these units and the characters in them. Returns the wounds caused.

    Who can strike is worked out afresh at each step, so rear models step up and the dead do not.
    Impact Hits come before challenges, so they are an exchange of their own.
    """
    caused = dict.fromkeys(game.setup.scenario.sides, 0)
    done: list[tuple[UnitId, str]] = []
    while True:
        waiting = []
        for unit in (unit for unit in game.units() if unit.id in homes):
            fighters = fighters_of(game, unit, single_out.get(unit.id, ()))
            own = tuple(strike for group in fighters for strike in _own_strikes(game, unit, group))
            strikes = game.adjusted(Strikes(unit, fighters, own)).strikes
            due = (strike for strike in strikes if (strike.when[0] is Speed.IMPACT) == impact)
            waiting += [(unit.side, strike) for strike in due if strike.who not in done]
        if not waiting:
            return caused
        now = max(strike.when for _, strike in waiting)
        for side, strike in waiting:
            if strike.when == now:
                done.append(strike.who)
                caused[side] += strike.deliver()


@blows.adjusts(Defence)
def parry(game: Game, defence: Defence) -> Defence:
    hit = defence.hit
    from_the_front = hit is not None and hit.kind == "blow" and hit.side is Arc.FRONT
    troop, on_a_monster = defence.model.troop, defence.unit.is_ridden
    if not from_the_front or not fights_with_sword_and_shield(troop, on_a_monster):
        return defence
    if not game.allows(MayParry(defence.unit)):
        return defence
    needed = game.adjusted(Parry(defence.unit, defence.model, PARRY)).needed
    return replace(defence, ward=min(defence.ward, needed))
