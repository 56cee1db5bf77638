"""Close combat, from the highest Initiative down."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.armies.troops import HIGHEST_VALUE
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.orders import counted
from engine.core.records import Event, Lasts, Memory, Status
from engine.core.units import ModelId, SideId, Unit, UnitId
from engine.rules.squads.attacks import (
    AUTOMATIC,
    attack_with,
    pooled,
    roll_to_hit,
    roll_to_wound,
    so_many,
    source_of,
    working,
)
from engine.rules.squads.blows import BARE_HANDS, Choice, best_blows
from engine.rules.squads.casualties import Toll
from engine.rules.squads.closing import Closing
from engine.rules.squads.contact import engaged, in_contact, names_of, parts_of
from engine.rules.squads.footwork import carry_out
from engine.rules.squads.phases import ASSAULT
from engine.rules.squads.queries import Attack, FreeHits
from engine.rules.squads.status import FightBegins, Stunned
from engine.rules.squads.traits import CHARACTER, damage_of, fights, is_vehicle, profiles_of
from engine.rules.squads.vehicles import strike_vehicle
from engine.rules.squads.wounds import Exposure, Wound, allocate
from engine.table.crowds import Crowd
from engine.table.geometry import Inches

combat = Module("fights")

PILE_IN: Inches = 3
MELEE = "Melee"


class Fought(Status, of=combat):
    lasts = Lasts.PHASE


class Melee(Memory, of=combat):
    """The combat that is being fought."""

    units: tuple[UnitId, ...]
    scores: dict[SideId, int]
    have_moved: tuple[ModelId, ...] = ()
    have_struck: tuple[ModelId, ...] = ()


class Locked(Status, of=combat):
    """Its last fight ended with these units still at grips."""

    units: tuple[UnitId, ...]


class Blows(NamedTuple):
    """Attacks that are rolled together."""

    attack: Attack
    number: int
    strikers: int


class BlowsStruck(Event, of=combat):
    units: tuple[UnitId, ...]
    scores: dict[SideId, int]


def combat_of(game: Game, unit: Unit) -> list[Unit]:
    """All the units that base contact joins to this one."""
    joined = [unit]
    for member in joined:
        known = [other.id for other in joined]
        joined += [enemy for enemy in in_contact(game, member) if enemy.id not in known]
    return joined


def fighters(game: Game, ids: Sequence[UnitId], side: SideId | None = None) -> list[Unit]:
    units = (unit for unit in map(game.any_unit, ids) if unit.is_on_table)
    return [unit for unit in units if side in (None, unit.side)]


@combat.during(ASSAULT, order=20)
async def next_fight(game: Game) -> None:
    for unit in game.units(game.state.side):
        units = combat_of(game, unit) if not unit.has(Fought) else []
        if len(units) < 2 or not any(fights(game, member) for member in units):
            continue
        ids = tuple(part for member in units for part in parts_of(member))
        for unit_id in ids:
            game.unmark(unit_id, Locked)
            game.mark(unit_id, Fought())
        game.remember(Melee(ids, dict.fromkeys(game.setup.scenario.sides, 0)))
        sides = (names_of(fighters(game, ids, s)) for s in (unit.side, game.opponent(unit.side)))
        rule = "squads.multiple-combat" if len(units) > 2 else "squads.initiative"
        game.record(rule, f"Fight: {' against '.join(sides)}", FightBegins(ids), about=unit)
        for initiative in range(HIGHEST_VALUE, -1, -1):
            game.then(strike, initiative)
        game.then(end_fight)
        game.then(next_fight)
        return


def can_move(unit: Unit) -> bool:
    return not unit.has(Stunned) and not damage_of(unit.models[0]).is_immobile


def pile_in(game: Game, unit: Unit, foes: Sequence[Unit], movers: Sequence[ModelId]) -> bool:
    """Returns whether anyone moved."""
    if not (foes and movers and can_move(unit)):
        return False
    plan = Closing(game, unit, foes).pile_in(movers, PILE_IN)
    if plan.walked:
        carry_out(game, plan)
        game.announce(plan.event("pile in"))
    return bool(plan.walked)


def _due(game: Game, melee: Melee, unit: Unit, initiative: int) -> dict[ModelId, Choice | None]:
    """The models whose turn has come, each with its blows if it is near enough to strike.

    Ruling: a model strikes the nearest of the units that it is engaged with.
    """
    foes = fighters(game, melee.units, game.opponent(unit.side))
    if not (initiative and foes and fights(game, unit)):
        return {}
    profiles = zip(unit.models, profiles_of(game, unit), strict=True)
    waiting = {
        model.id
        for model, profile in profiles
        if model.id not in melee.have_struck and max(profile.initiative, 1) >= initiative
    }
    if not waiting:
        return {}
    gaps = [unit.crowd.gaps(foe.crowd).min(axis=1) for foe in foes]
    reaches = [engaged(game, unit, foe) for foe in foes]
    known: dict[object, Choice] = {}
    due = {}
    for row, model in enumerate(unit.models):
        if model.id not in waiting:
            continue
        foe = min(range(len(foes)), key=lambda i: (not reaches[i][row], gaps[i][row]))
        if (kind := (model.troop, model.statuses, foe)) not in known:
            known[kind] = best_blows(game, unit, model, foes[foe])
        if known[kind].initiative >= initiative:
            due[model.id] = known[kind] if reaches[foe][row] else None
    return due


@combat.step
async def strike(game: Game, initiative: int) -> None:
    """All who strike at one Initiative pile in, and then their blows land together."""
    if (melee := game.recall(Melee)) is None:
        return
    moved, struck, scores = [*melee.have_moved], [*melee.have_struck], dict(melee.scores)
    units = sorted(fighters(game, melee.units), key=lambda unit: unit.side != game.state.side)
    before, dues = game.state, {}
    for unit in units:
        dues[unit.id] = _due(game, melee, unit, initiative)
        movers = [model for model in dues[unit.id] if model not in moved]
        pile_in(game, unit, fighters(game, melee.units, game.opponent(unit.side)), movers)
        moved += movers
    blows, has_shifted = [*_free_hits(game, melee, initiative)], game.state is not before
    for unit in (game.unit(unit.id) for unit in units):
        due = _due(game, melee, unit, initiative) if has_shifted else dues[unit.id]
        blows += _blows(game, unit, [choice for choice in due.values() if choice is not None])
        struck += due
    for pool in blows:
        scores[pool.attack.unit.side] += _land(game, pool, max(initiative, 1))
    game.remember(Melee(melee.units, scores, tuple(moved), tuple(struck)))


def _free_hits(game: Game, melee: Melee, initiative: int) -> Iterator[Blows]:
    for unit in map(game.any_unit, melee.units):
        foes = fighters(game, melee.units, game.opponent(unit.side))
        hits = game.adjusted(FreeHits(unit, initiative)).hits if foes else ()
        attacks = (
            (attack_with(game, unit, model, weapon, foe), 1)
            for model, weapon in hits
            for foe in [min(foes, key=lambda foe: foe.crowd.gaps_to(model.disc.centre).min())]
        )
        yield from (Blows(attack, number, number) for attack, number in pooled(attacks))


def _blows(game: Game, unit: Unit, choices: Sequence[Choice]) -> list[Blows]:
    extras = [game.roll(choice.extra, "attacks") if choice.extra else 0 for choice in choices]
    if any(extras):
        text = f"{unit.does('roll')} {counted(sum(extras), 'extra attack')}"
        game.record("squads.attacks", text, about=unit)
    pools = pooled((c.attack, c.blows + extra) for c, extra in zip(choices, extras, strict=True))
    heads = pooled((choice.attack, 1) for choice in choices)
    blows = (Blows(*pool, strikers) for pool, (_, strikers) in zip(pools, heads, strict=True))
    return [pool for pool in blows if pool.number]


def _land(game: Game, blows: Blows, initiative: int) -> int:
    """Returns what they score. Blows at a squad that has just died fall on its characters."""
    attack, toll = replace(blows.attack, kinds=(*blows.attack.kinds, MELEE)), Toll(game)
    if not (left := fighters(game, parts_of(attack.target))):
        return 0
    unit, target = attack.unit, left[0]
    hits = roll_to_hit(game, attack, blows.number)
    striker = unit.crowd if unit.models else Crowd.of([attack.model.disc])
    order = target.crowd.gaps(striker).min(axis=1).round(3).argsort(kind="stable")
    exposure = Exposure([target.models[index].id for index in order])
    if is_vehicle(target):
        hit = Wound(source_of(attack), attack.strength, attack.ap)
        score = strike_vehicle(toll, target, hits.number, hit, exposure, attack)
    else:
        allocate(toll, target.id, roll_to_wound(game, attack, hits), exposure)
        score = toll.wounds
    is_alone = blows.strikers == 1 and len(unit.models) > 1
    is_named = is_alone and game.has_rule(attack.model, CHARACTER)
    who = f"{attack.model.title} strikes" if is_named else unit.does("strike")
    weapon = (
        "" if attack.weapon is BARE_HANDS else f" with {so_many(attack.weapon, blows.strikers)}"
    )
    number = counted(blows.number, "hit" if attack.hits_on == AUTOMATIC else "attack")
    toll.tell(
        "squads.vehicle-melee" if is_vehicle(target) else "squads.attacks",
        f"{who} {target.name}{weapon}: {toll.outcome}",
        unit,
        f"Initiative {initiative}, {number}, {working(game, attack)}",
    )
    return score


@combat.step
async def end_fight(game: Game) -> None:
    if (melee := game.recall(Melee)) is not None:
        game.forget(Melee)
        game.announce(BlowsStruck(melee.units, melee.scores))
