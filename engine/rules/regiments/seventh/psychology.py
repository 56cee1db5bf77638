"""Fear that bites in the charge and in defeat, and the battle standard."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Lasts, Status
from engine.core.units import Unit, UnitId
from engine.rules.regiments.engagement import foes
from engine.rules.regiments.flight import flee_from
from engine.rules.regiments.leadership import leadership_test, nerve_of
from engine.rules.regiments.queries import Blow, BreakTest, ChargeRange, Nerve
from engine.rules.regiments.seventh.unit_strength import total_strength, unit_strength
from engine.rules.regiments.special.psychology import FEAR, TERROR, any_has, fear_test, frightens
from engine.rules.regiments.status import (
    Broken,
    ChargeDeclared,
    CombatLost,
    Declared,
    Engaged,
    Fleeing,
    UnitBroke,
)

psychology = Module("seventh_psychology")

RULE = "seventh.fear"
ONLY_SIXES = -6
"""A modifier that no other can make up for."""

psychology.withdraws(fear_test)


class Daunted(Status, of=psychology):
    lasts = Lasts.TURN
    tag = "Afraid: hits on 6s"


def _fears(game: Game, unit: Unit, enemy: Unit) -> bool:
    return frightens(game, enemy, unit) and not nerve_of(game, unit, "fear").passes


@psychology.adjusts(ChargeRange)
def warn_of_fear(game: Game, charge: ChargeRange) -> ChargeRange:
    must_test = _fears(game, charge.unit, charge.target)
    return replace(charge, proviso="after a test for Fear") if must_test else charge


@psychology.on(ChargeDeclared)
async def dare_to_charge(game: Game, event: ChargeDeclared) -> None:
    """Ruling: a unit that fails stays where it is for the turn, and its target does not react."""
    unit, target = game.unit(event.unit), game.unit(event.target)
    if (declared := unit.status(Declared)) is None or not _fears(game, unit, target):
        return
    test = leadership_test(game, unit, "fear")
    if not test.passed:
        game.mark(unit.id, replace(declared, rolled=True))
    dares = unit.does("dare") if test.passed else f"{unit.does('do')} not dare"
    game.record(RULE, f"{dares} to charge {target.name}", about=unit, detail=test.detail)


@psychology.on(ChargeDeclared)
async def face_the_charge(game: Game, event: ChargeDeclared) -> None:
    """Ruling: on a failure it flees if it is outnumbered and free, and else hits only on 6s."""
    charger, unit = game.unit(event.unit), game.unit(event.target)
    tested_for_terror = (
        any_has(game, charger, TERROR) and not any_has(game, unit, FEAR) and not unit.has(Engaged)
    )
    if tested_for_terror or unit.has(Fleeing) or not _fears(game, unit, charger):
        return
    test = leadership_test(game, unit, "fear")
    if test.passed:
        text = f"{unit.does('are')} not afraid of {charger.name}"
        game.record(RULE, text, about=unit, detail=test.detail)
    elif unit_strength(charger) > unit_strength(unit) and not unit.has(Engaged):
        text = f"{unit.does('are')} outnumbered by {charger.name}, and afraid"
        game.record(RULE, text, about=unit, detail=test.detail)
        flee_from(game, unit, charger, "terror")
    else:
        game.mark(unit.id, Daunted())
        text = f"{unit.does('quail')} before {charger.name}, and will hit only on 6s"
        game.record(RULE, text, about=unit, detail=test.detail)


@psychology.adjusts(Blow)
def trembling_hands(game: Game, blow: Blow) -> Blow:
    is_afraid = blow.unit.has(Daunted) and frightens(game, blow.enemy, blow.unit)
    return replace(blow, modifier=ONLY_SIXES) if is_afraid else blow


def _dreaded(game: Game, unit: Unit) -> list[Unit]:
    """Ruling: all those that it fights and fears add their unit strength together."""
    feared = [enemy for enemy in foes(game, unit) if _fears(game, unit, enemy)]
    return feared if total_strength(feared) > unit_strength(unit) else []


@psychology.adjusts(BreakTest)
def outnumbered_by_horrors(game: Game, test: BreakTest) -> BreakTest:
    is_overrun = test.instead is None and _dreaded(game, test.unit)
    return replace(test, instead=break_in_fear) if is_overrun else test


@psychology.step
async def break_in_fear(game: Game, unit_id: UnitId, _: int) -> None:
    unit = game.mark(game.unit(unit_id).id, Broken())
    feared = _dreaded(game, unit)
    text = f"{unit.does('break')} in fear of {' and '.join(enemy.name for enemy in feared)}"
    detail = f"no test: outnumbered {total_strength(feared)} to {unit_strength(unit)}"
    game.record(RULE, text, UnitBroke(unit_id), about=unit, detail=detail)


@psychology.adjusts(Nerve)
def break_tests_only(game: Game, nerve: Nerve) -> Nerve:
    return replace(nerve, rerolls=False) if nerve.rerolls and nerve.kind != "break" else nerve


@psychology.on(CombatLost)
async def look_to_the_standard(game: Game, event: CombatLost) -> None:
    unit = game.unit(event.unit)
    nerve = nerve_of(game, unit, "break")
    if nerve.rerolls and not nerve.passes and not _dreaded(game, unit):
        text = f"{unit.does('are')} near the battle standard, and may reroll a break test"
        game.record("seventh.battle-standard", text, about=unit)
