"""Close combat: everyone in contact strikes, in order. There are no results or break tests."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from engine.armies.lists import Role
from engine.armies.troops import Part
from engine.core.asks import Preview, Target
from engine.core.decisions import Offer
from engine.core.dice import D6
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.orders import counted
from engine.core.records import Lasts, Status
from engine.core.units import Unit, UnitId
from engine.rules.common.charts import to_hit_in_melee
from engine.rules.common.equipment import armed_attacks, armed_strength
from engine.rules.common.phases import COMBAT
from engine.rules.common.rolls import blows_that_hit
from engine.rules.skirmish.ground import opponents
from engine.rules.skirmish.queries import Blow, Haste, Hit
from engine.rules.skirmish.status import (
    BlowsStruck,
    Charged,
    FightBegins,
    KnockedDown,
    StoodUp,
    Stunned,
    has_fallen,
    is_a_threat,
)
from engine.rules.skirmish.wounds import Attack, remove, times

combat = Module("combat")

GETTING_UP, LAST, USUAL, CHARGING, FIRST = range(5)
FALLEN = "skirmish.fallen-enemy"


class InTheThick(Status, of=combat):
    """It fought in the last combat phase, so this is not its first round."""


class Deeds(Status, of=combat):
    """What it has done in this phase."""

    lasts = Lasts.PHASE
    critical: bool = False
    felled: tuple[UnitId, ...] = ()


def is_first_round(unit: Unit) -> bool:
    return not unit.has(InTheThick)


def fight_of(game: Game, unit: Unit) -> tuple[UnitId, ...]:
    """Every model that a chain of contacts joins to this one."""
    fight = [unit.id]
    for member in fight:
        fight += [o.id for o in opponents(game, game.unit(member)) if o.id not in fight]
    return tuple(fight)


@combat.during(COMBAT)
async def fight_all(game: Game) -> None:
    fights: list[tuple[UnitId, ...]] = []
    for unit in game.units(game.state.side):
        if not any(unit.id in fight for fight in fights) and opponents(game, unit):
            fights.append(fight_of(game, unit))
    for fight in fights:
        game.then(begin_fight, fight)


@combat.during(COMBAT, order=20)
async def note_who_fought(game: Game) -> None:
    for unit in game.units():
        if opponents(game, unit):
            game.mark(unit.id, InTheThick())
        elif unit.has(InTheThick):
            game.unmark(unit.id, InTheThick)


@combat.step
async def begin_fight(game: Game, fighters: tuple[UnitId, ...]) -> None:
    for unit_id in fighters:
        game.announce(FightBegins(unit_id))
    game.then(order_the_blows, fighters)


def _haste(game: Game, unit: Unit) -> tuple[int, int]:
    rank = game.adjusted(Haste(unit, CHARGING if unit.has(Charged) else USUAL)).rank
    return GETTING_UP if unit.has(StoodUp) else rank, unit.troop.profile.initiative


@combat.step
async def order_the_blows(game: Game, fighters: tuple[UnitId, ...]) -> None:
    able = [unit for unit in game.units() if unit.id in fighters and is_a_threat(unit)]
    able.sort(key=lambda unit: _haste(game, unit), reverse=True)
    for _, alike in groupby(able, key=lambda unit: _haste(game, unit)):
        for unit in _rolled_off(game, list(alike)):
            game.then(strike, unit.id)
    game.then(end_fight, fighters)


@combat.step
async def end_fight(game: Game, fighters: tuple[UnitId, ...]) -> None:
    for unit_id in fighters:
        game.announce(BlowsStruck(unit_id))


def _rolled_off(game: Game, tied: Sequence[Unit]) -> Sequence[Unit]:
    """Ruling: each side rolls once for all its models who are tied."""
    sides = list(dict.fromkeys(unit.side for unit in tied))
    if len(sides) < 2:
        return tied
    rolls = [0, 0]
    while rolls[0] == rolls[1]:
        rolls = [game.roll(D6, game.side_name(side)) for side in sides]
    first = sides[rolls[1] > rolls[0]]
    order = sorted(tied, key=lambda unit: unit.side != first)
    game.record(
        "skirmish.strike-order", f"{order[0].name} wins the roll to strike first", about=first
    )
    return order


def open_to_blows(game: Game, unit: Unit) -> list[Unit]:
    """A model strikes the fallen only when nobody faces it, and never those whom it just felled."""
    felled = (unit.status(Deeds) or Deeds()).felled
    enemies = [enemy for enemy in opponents(game, unit) if enemy.id not in felled]
    return [enemy for enemy in enemies if not has_fallen(enemy)] or enemies


@combat.step
async def strike(game: Game, unit_id: UnitId) -> None:
    """Ruling: all of a model's attacks go at one enemy, and a fugitive does not strike at all."""
    unit = game.unit(unit_id)
    if not is_a_threat(unit) or not (enemies := [enemy.id for enemy in open_to_blows(game, unit)]):
        return
    chosen = enemies[0]
    if len(enemies) > 1:
        targets = Target(enemies, lambda _: None, lambda _: Preview("Strike"))
        answer = await game.choose(
            unit_id,
            f"Whom does {unit.name} strike?",
            [Offer("strike", "Strike", targets, unit_id)],
            rule="skirmish.who-fights",
            hint="Click an enemy that it touches.",
            default_label=f"Strike {game.unit(chosen).name}",
            repeats=True,
        )
        chosen = UnitId(str(answer.value))
    for part in (None, *unit.troop.parts):
        if any(enemy.id == chosen for enemy in open_to_blows(game, game.unit(unit_id))):
            _attack(game, game.unit(unit_id), part, game.unit(chosen))


def blow_of(game: Game, unit: Unit, part: Part | None, enemy: Unit) -> Blow:
    """Ruling: a champion has one more Attack or, if he has a missile weapon, one more BS."""
    troop = unit.troop
    profile = troop.profile if part is None else part.profile
    strength, attacks = profile.strength, profile.attacks * (1 if part is None else part.count)
    if part is None or not part.is_mount:
        strength = armed_strength(troop, strength, unit.has(Charged), is_first_round(unit))
        attacks = armed_attacks(troop, attacks) + (
            unit.includes(Role.CHAMPION) and troop.missile is None
        )
    needed = to_hit_in_melee(profile.weapon_skill, enemy.troop.profile.weapon_skill)
    return game.adjusted(Blow(unit, part, enemy, attacks, needed, Hit(strength, in_melee=True)))


def _attack(game: Game, unit: Unit, part: Part | None, enemy: Unit) -> None:
    blow = blow_of(game, unit, part, enemy)
    striker = unit.name if part is None else f"{unit.possessive} {part.name}"
    if not blow.attacks:
        return
    if has_fallen(enemy):
        text = f"{striker} hits {enemy.name}{times(blow.attacks)} on the ground"
        land_hits(game, unit, enemy, blow.attacks, blow.hit, FALLEN, text)
        return
    hits, sixes = blows_that_hit(game, blow.attacks, blow.needed, blow.rerolls_misses)
    rule, working = (
        "skirmish.melee-to-hit",
        f"{counted(blow.attacks, 'attack')}, hit {blow.needed}+",
    )
    if hits:
        text = f"{striker} hits {enemy.name}{times(hits)}"
        roll_wounds(game, unit, enemy, hits, blow.hit, rule, text, working, sixes * blow.poisoned)
    else:
        text = f"{striker} strikes at {enemy.name}, and misses"
        game.record(rule, text, about=unit, detail=working)


def land_hits(
    game: Game, unit: Unit, enemy: Unit, hits: int, hit: Hit, rule: str, text: str
) -> None:
    """Hits that need no roll, and that may finish off an enemy who has fallen."""
    if enemy.has(Stunned):
        remove(game, enemy, FALLEN, f"{unit.name} finishes off the stunned {enemy.name}")
    else:
        hit = replace(hit, finishes=enemy.has(KnockedDown))
        roll_wounds(game, unit, enemy, hits, hit, rule, text)


def roll_wounds(
    game: Game,
    unit: Unit,
    enemy: Unit,
    hits: int,
    hit: Hit,
    rule: str,
    text: str,
    working: str = "",
    poisoned: int = 0,
) -> None:
    deeds, attack = unit.status(Deeds) or Deeds(), Attack(game, enemy, hit, unit)
    attack.wound(hits - poisoned, poisoned, may_be_critical=not deeds.critical)
    attack.report(rule, text, working)
    felled = (enemy.id,) * has_fallen(game.any_unit(enemy.id)) * (not has_fallen(enemy))
    game.mark(unit.id, Deeds(deeds.critical or attack.criticals > 0, deeds.felled + felled))
