"""The close combat phase: each combat's blows, result and break tests."""

from collections.abc import Sequence
from dataclasses import replace

from engine.armies.lists import Role
from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.modules import Module, Order
from engine.core.orders import counted, give_order
from engine.core.records import Lasts, Status
from engine.core.units import SideId, Unit, UnitId
from engine.rules.common.phases import COMBAT
from engine.rules.regiments.blows import exchange_blows
from engine.rules.regiments.challenges import close_challenge, settle_challenge
from engine.rules.regiments.combat_result import combat_score, footing_of, is_steadfast
from engine.rules.regiments.engagement import close_up, combat_of, foes
from engine.rules.regiments.fighters import has_choice_of_victims
from engine.rules.regiments.leadership import leadership_test
from engine.rules.regiments.pursuit import after_the_round
from engine.rules.regiments.queries import BreakTest
from engine.rules.regiments.status import (
    Broken,
    Charged,
    CombatLost,
    CombatWon,
    Engaged,
    RoundBegins,
    RoundEnded,
    UnitBroke,
)
from engine.rules.regiments.trophies import flags_among, gather_flags

combat = Module("combat")


class ToFight(Status, of=combat):
    """Its combat is still to be fought in this phase.

    Ruling: pursuers who reach such a unit fight again with it. Any other combat waits a turn.
    """

    lasts = Lasts.PHASE


def _names(units: Sequence[Unit], side: SideId) -> str:
    return " and ".join(unit.name for unit in units if unit.side == side)


@combat.during(COMBAT, order=-1)
async def take_up_combats(game: Game) -> None:
    for unit in game.units():
        close_up(game, unit.id)
    for unit in game.units():
        if unit.has(Engaged):
            game.mark(unit.id, ToFight())


@combat.during(COMBAT)
async def choose_combat(game: Game) -> None:
    side = game.state.side
    combats: list[list[Unit]] = []
    listed: set[UnitId] = set()
    for unit in game.units():
        if unit.has(ToFight) and unit.has(Engaged) and unit.id not in listed:
            combats.append(combat_of(game, unit))
            listed.update(member.id for member in combats[-1])
    if not combats:
        return
    ours = [(next(unit for unit in units if unit.side == side), units) for units in combats]
    enemy = game.opponent(side)
    orders = [
        Order(
            "fight",
            f"Fight {_names(units, enemy)}",
            unit=unit.id,
            against=tuple(foe.id for foe in units if foe.side == enemy),
            step=begin_round,
        )
        for unit, units in ours
    ]
    await give_order(
        game,
        side,
        "Choose which combat to fight next.",
        orders,
        rule="regiments.combat-order",
        hint="Point at a unit to see its chances.",
        subject=ours[0][0].id,
        progress=f"{counted(len(combats), 'combat')} to fight",
        repeats=True,
    )
    game.then(choose_combat)


@combat.step
async def begin_round(game: Game, unit_id: UnitId) -> None:
    units, side = combat_of(game, game.unit(unit_id)), game.state.side
    text = f"Combat: {_names(units, side)} against {_names(units, game.opponent(side))}"
    game.record("regiments.combat-order", text, about=side)
    for unit in units:
        game.unmark(unit.id, ToFight)
        game.announce(RoundBegins(unit.id))
    game.then(fight, tuple(dict.fromkeys(model.home for unit in units for model in unit.models)))
    game.then(gather_flags, flags_among(units))


async def _pick_victims(game: Game, unit: Unit) -> list[UnitId]:
    if not (characters := has_choice_of_victims(game, unit)):
        return []
    ridden = all(enemy.is_ridden for enemy in foes(game, unit))
    offers = [Offer("troops", "Strike the monster" if ridden else "Strike the troops")]
    offers += [
        Offer(model.home, f"Single out {game.any_unit(model.home).name}") for model in characters
    ]
    prompt = f"{unit.name} can reach an enemy character."
    hint = "Only the models that touch him can strike him."
    answer = await game.choose(
        unit.id, prompt, offers, rule="regiments.who-fights", hint=hint, repeats=True
    )
    return [model.home for model in characters if model.home == answer.offer]


@combat.step
async def fight(game: Game, homes: tuple[UnitId, ...]) -> None:
    """`homes` names the units and their characters, since characters may outlive their unit."""

    def standing() -> list[Unit]:
        return [unit for unit in game.units() if unit.id in homes]

    charges = {m.home: c for u in standing() if (c := u.status(Charged)) for m in u.models}
    impact = exchange_blows(game, homes, {}, impact=True) if charges else {}
    duellists = await settle_challenge(game, standing())
    single_out: dict[UnitId, list[UnitId]] = {}
    for unit in standing():
        victims = await _pick_victims(game, unit)
        single_out.update((model.home, victims) for model in unit.models)
    struck = exchange_blows(game, homes, single_out)
    wounds = {side: caused + impact.get(side, 0) for side, caused in struck.items()}
    sides = {side: [unit for unit in standing() if unit.side == side] for side in wounds}
    winner, margin = _result(game, sides, wounds, charges)
    close_challenge(game, duellists)
    for unit in standing():
        if (engaged := game.unmark(unit.id, Charged).status(Engaged)) is not None:
            game.mark(unit.id, replace(engaged, first_round=False))
    if winner is not None:
        for victor in sides[winner]:
            game.announce(CombatWon(victor.id))
        # Ruling: a unit that has killed every enemy that it touched does not share a defeat.
        for loser in (unit for unit in sides[game.opponent(winner)] if unit.has(Engaged)):
            game.announce(CombatLost(loser.id, margin))
            game.then(break_test, loser.id, margin, is_steadfast(game, loser, sides[winner]))
    game.then(after_the_round, homes, tuple(charges))
    game.then(end_round, homes)


@combat.step
async def end_round(game: Game, homes: tuple[UnitId, ...]) -> None:
    for unit in game.units():
        if unit.id in homes:
            game.announce(RoundEnded(unit.id))


def _itemised(score: dict[str, int]) -> str:
    return ", ".join(f"{source} {points}" for source, points in score.items()) or "nothing"


def _result(
    game: Game,
    sides: dict[SideId, list[Unit]],
    wounds: dict[SideId, int],
    charges: dict[UnitId, Charged],
) -> tuple[SideId | None, int]:
    if not all(sides.values()):
        return next((side for side, units in sides.items() if units), None), 0
    scores = {
        side: combat_score(game, units, sides[game.opponent(side)], wounds[side], charges)
        for side, units in sides.items()
    }
    if len({sum(score.values()) for score in scores.values()}) == 1:
        for side, units in sides.items():
            if any(unit.includes(Role.MUSICIAN) for unit in units):
                scores[side]["musician"] = 1
    totals = {side: sum(score.values()) for side, score in scores.items()}
    high, low = sorted(totals, key=totals.__getitem__, reverse=True)
    margin = totals[high] - totals[low]
    working = (f"{game.side_name(side)}: {_itemised(scores[side])}" for side in (high, low))
    outcome = f"{game.side_name(high)} wins the combat" if margin else "The combat is drawn"
    winner = high if margin else None
    text = f"{outcome}, {totals[high]} to {totals[low]}"
    game.record("regiments.combat-result", text, about=winner, detail="; ".join(working))
    return winner, margin


@combat.step
async def break_test(game: Game, unit_id: UnitId, margin: int, steadfast: bool) -> None:
    unit, penalty = game.unit(unit_id), 0 if steadfast else margin
    if not unit.has(Engaged):
        return
    if (instead := game.adjusted(BreakTest(unit)).instead) is not None:
        game.then(instead, unit_id, penalty)
        return
    test = leadership_test(game, unit, "break", -penalty)
    why = "steadfast" if footing_of(game, unit).may_be_steadfast else "stubborn"
    detail = f"{why}, " * steadfast + test.detail
    if test.passed:
        game.record("regiments.break-test", unit.does("hold"), about=unit, detail=detail)
    else:
        game.mark(unit_id, Broken())
        game.record(
            "regiments.break-test",
            unit.does("break"),
            UnitBroke(unit_id),
            about=unit,
            detail=detail,
        )
