"""Close combat, from the highest Initiative down."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.armies.troops import HIGHEST_VALUE
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.orders import counted
from engine.core.records import Event, Lasts, Memory, Status
from engine.core.units import ModelId, SideId, Unit, UnitId
from engine.rules.squads.attacks import (
    attack_with,
    pooled,
    roll_to_hit,
    roll_to_wound,
    source_of,
    working,
)
from engine.rules.squads.blows import BARE_HANDS, Choice, best_blows, skill_against
from engine.rules.squads.casualties import Toll
from engine.rules.squads.closing import Closing
from engine.rules.squads.contact import engaged, in_contact
from engine.rules.squads.footwork import carry_out
from engine.rules.squads.phases import ASSAULT
from engine.rules.squads.queries import Attack, FreeHits
from engine.rules.squads.status import FightBegins, Stunned
from engine.rules.squads.traits import damage_of, fights, is_vehicle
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
    have_struck: tuple[ModelId, ...] = ()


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
        ids = tuple(dict.fromkeys(m.home for member in units for m in member.models[::-1]))
        for unit_id in ids:
            game.mark(unit_id, Fought())
        game.remember(Melee(ids, dict.fromkeys(game.setup.scenario.sides, 0)))
        sides = (
            " and ".join(member.name for member in units if member.side == side)
            for side in (unit.side, game.opponent(unit.side))
        )
        rule = "squads.multiple-combat" if len(units) > 2 else "squads.initiative"
        game.record(rule, f"Fight: {' against '.join(sides)}", FightBegins(ids), about=unit)
        for initiative in range(HIGHEST_VALUE, -1, -1):
            game.then(strike, initiative)
        game.then(end_fight)
        game.then(next_fight)
        return


def pile_in(game: Game, unit: Unit, foes: Sequence[Unit], movers: Sequence[ModelId]) -> Unit:
    if not foes or unit.has(Stunned) or damage_of(unit.models[0]).is_immobile:
        return unit
    plan = Closing(game, unit, foes).pile_in(movers, PILE_IN)
    if not plan.walked:
        return unit
    game.announce(plan.event("pile in"))
    return carry_out(game, plan)


def _choices(game: Game, unit: Unit, foes: Sequence[Unit]) -> Iterator[tuple[ModelId, Choice]]:
    """Each model strikes the nearest enemy unit. Models of a kind choose alike."""
    skills = [skill_against(game, foe) for foe in foes]
    gaps = [unit.crowd.gaps(foe.crowd).min(axis=1) for foe in foes]
    reaches = [engaged(game, unit, foe) for foe in foes]
    known: dict[object, Choice] = {}
    for row, model in enumerate(unit.models):
        foe = min(range(len(foes)), key=lambda i: (not reaches[i][row], gaps[i][row]))
        if (key := (model.troop, model.statuses, foe)) not in known:
            known[key] = best_blows(game, unit, model, foes[foe], skills[foe])
        yield model.id, known[key]


@combat.step
async def strike(game: Game, initiative: int) -> None:
    """All who strike at one Initiative pile in, and then their blows land together."""
    if (melee := game.recall(Melee)) is None:
        return
    due: dict[UnitId, list[ModelId]] = {}
    for unit in sorted(fighters(game, melee.units), key=lambda unit: unit.side != game.state.side):
        foes = fighters(game, melee.units, game.opponent(unit.side))
        if initiative and foes and fights(game, unit):
            ready = (
                m for m, choice in _choices(game, unit, foes) if choice.initiative >= initiative
            )
            if movers := [model for model in ready if model not in melee.have_struck]:
                due[pile_in(game, unit, foes, movers).id] = movers
    attacks = [*_free_hits(game, melee, initiative)]
    for unit_id, movers in due.items():
        attacks += _blows(game, melee, game.unit(unit_id), movers)
    scores = dict(melee.scores)
    for attack, count in attacks:
        scores[attack.unit.side] += _land(game, attack, count, max(initiative, 1))
    struck = (model for movers in due.values() for model in movers)
    game.remember(replace(melee, scores=scores, have_struck=(*melee.have_struck, *struck)))


def _free_hits(game: Game, melee: Melee, initiative: int) -> Iterator[tuple[Attack, int]]:
    for unit in map(game.any_unit, melee.units):
        foes = fighters(game, melee.units, game.opponent(unit.side))
        hits = game.adjusted(FreeHits(unit, initiative)).hits if foes else ()
        yield from pooled(
            (attack_with(game, unit, model, weapon, foe), 1)
            for model, weapon in hits
            for foe in [min(foes, key=lambda foe: foe.crowd.gaps_to(model.disc.centre).min())]
        )


def _blows(
    game: Game, melee: Melee, unit: Unit, movers: Sequence[ModelId]
) -> list[tuple[Attack, int]]:
    foes = fighters(game, melee.units, game.opponent(unit.side))
    reaches = {foe.id: engaged(game, unit, foe) for foe in foes}
    return pooled(
        (choice.attack, choice.blows + (game.roll(choice.extra, "attacks") if choice.extra else 0))
        for row, (model, choice) in enumerate(_choices(game, unit, foes))
        if model in movers and reaches[choice.attack.target.id][row]
    )


def _land(game: Game, attack: Attack, count: int, initiative: int) -> int:
    """Returns what the blows score towards the result."""
    unit, target, toll = attack.unit, game.any_unit(attack.target.id), Toll(game)
    if not target.is_on_table:
        return 0
    attack = replace(attack, kinds=(*attack.kinds, MELEE))
    hits = roll_to_hit(game, attack, count)
    striker = unit.crowd if unit.models else Crowd.of([attack.model.disc])
    order = target.crowd.gaps(striker).min(axis=1).round(3).argsort(kind="stable")
    exposure = Exposure([target.models[index].id for index in order])
    if is_vehicle(target):
        hit = Wound(source_of(attack), attack.strength, attack.ap)
        score = strike_vehicle(toll, target, hits.number, hit, exposure, attack)
    else:
        allocate(toll, target.id, roll_to_wound(game, attack, hits), exposure)
        score = toll.wounds
    weapon = "" if attack.weapon is BARE_HANDS else f" with {attack.weapon.name}"
    text = f"{unit.does('strike')} {target.name}{weapon}: {toll.outcome}"
    detail = f"Initiative {initiative}, {counted(count, 'attack')}, {working(game, attack)}"
    toll.tell(
        "squads.vehicle-melee" if is_vehicle(target) else "squads.attacks", text, unit, detail
    )
    return score


@combat.step
async def end_fight(game: Game) -> None:
    if (melee := game.recall(Melee)) is not None:
        game.forget(Melee)
        game.announce(BlowsStruck(melee.units, melee.scores))
