"""Fear that bites in the charge and in defeat."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Lasts, Status
from engine.core.units import Unit, UnitId
from engine.rules.regiments.engagement import foes
from engine.rules.regiments.flight import flee_from
from engine.rules.regiments.leadership import leadership_test, nerve_of
from engine.rules.regiments.queries import Blow, BreakTest, ChargeRange
from engine.rules.regiments.seventh.unit_strength import total_strength, unit_strength
from engine.rules.regiments.special.psychology import fear_test, frightens, terrifies
from engine.rules.regiments.status import (
    Broken,
    Charged,
    ChargeDeclared,
    Declared,
    Engaged,
    Fleeing,
    RoundBegins,
    UnitBroke,
    UnitMoved,
)

fear = Module("seventh_fear")

RULE = "seventh.fear"
ONLY_SIXES = -6
"""A modifier that no other can make up for."""

fear.withdraws(fear_test)


class Daunted(Status, of=fear):
    lasts = Lasts.TURN
    tag = "Afraid: hits on 6s"


class Unannounced(Status, of=fear):
    """It ran into the enemy in a pursuit or a random move, and declared no charge."""


def _fears(game: Game, unit: Unit, enemy: Unit) -> bool:
    return frightens(game, enemy, unit) and not nerve_of(game, unit, "fear").passes


@fear.adjusts(ChargeRange)
def warn_of_fear(game: Game, charge: ChargeRange) -> ChargeRange:
    must_test = _fears(game, charge.unit, charge.target)
    return replace(charge, proviso="after a test for Fear") if must_test else charge


@fear.on(ChargeDeclared)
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


def _face(game: Game, unit: Unit, enemy: Unit) -> None:
    """Ruling: on a failure it flees if it is outnumbered and free, and else hits only on 6s."""
    if not _fears(game, unit, enemy):
        return
    test = leadership_test(game, unit, "fear")
    if test.passed:
        text = f"{unit.does('are')} not afraid of {enemy.name}"
        game.record(RULE, text, about=unit, detail=test.detail)
    elif unit_strength(enemy) > unit_strength(unit) and not unit.has(Engaged):
        text = f"{unit.does('are')} outnumbered by {enemy.name}, and afraid"
        game.record(RULE, text, about=unit, detail=test.detail)
        flee_from(game, unit, enemy, "terror")
    else:
        game.mark(unit.id, Daunted())
        text = f"{unit.does('quail')} before {enemy.name}, and will hit only on 6s"
        game.record(RULE, text, about=unit, detail=test.detail)


@fear.on(ChargeDeclared)
async def face_the_charge(game: Game, event: ChargeDeclared) -> None:
    charger, unit = game.unit(event.unit), game.unit(event.target)
    if not unit.has(Fleeing) and not terrifies(game, charger, unit):
        _face(game, unit, charger)


@fear.on(UnitMoved, when=lambda game, event: game.any_unit(event.unit).has(Charged))
async def note_the_surprise(game: Game, event: UnitMoved) -> None:
    unit = game.unmark(game.unit(event.unit).id, Unannounced)
    if event.gait == "pursuit" or (event.gait == "charge" and not unit.has(Declared)):
        game.mark(unit.id, Unannounced())


@fear.on(RoundBegins, when=lambda game, event: game.any_unit(event.unit).has(Unannounced))
async def face_the_surprise(game: Game, event: RoundBegins) -> None:
    """Ruling: both sides of a charge that nobody declared test as they come to blows."""
    charger = game.unmark(game.unit(event.unit).id, Unannounced)
    for enemy in foes(game, charger) if charger.has(Charged) else ():
        _face(game, charger, enemy)
        _face(game, enemy, charger)


@fear.adjusts(Blow)
def trembling_hands(game: Game, blow: Blow) -> Blow:
    is_afraid = blow.unit.has(Daunted) and frightens(game, blow.enemy, blow.unit)
    return replace(blow, modifier=ONLY_SIXES) if is_afraid else blow


def dreaded(game: Game, unit: Unit) -> list[Unit]:
    """Ruling: all those that it fights and fears add their unit strength together."""
    feared = [enemy for enemy in foes(game, unit) if _fears(game, unit, enemy)]
    return feared if total_strength(feared) > unit_strength(unit) else []


@fear.adjusts(BreakTest)
def outnumbered_by_horrors(game: Game, test: BreakTest) -> BreakTest:
    is_overrun = test.instead is None and dreaded(game, test.unit)
    return replace(test, instead=break_in_fear) if is_overrun else test


@fear.step
async def break_in_fear(game: Game, unit_id: UnitId, _: int) -> None:
    unit = game.mark(game.unit(unit_id).id, Broken())
    feared = dreaded(game, unit)
    text = f"{unit.does('break')} in fear of {' and '.join(enemy.name for enemy in feared)}"
    detail = f"no test: outnumbered {total_strength(feared)} to {unit_strength(unit)}"
    game.record(RULE, text, UnitBroke(unit_id), about=unit, detail=detail)
