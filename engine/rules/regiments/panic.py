"""Panic: heavy losses, friends lost nearby, and friends running through the ranks."""

from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Lasts, Status
from engine.core.units import Unit, UnitId
from engine.rules.regiments.flight import FledThrough, flee_from
from engine.rules.regiments.ground import nearest_enemy
from engine.rules.regiments.leadership import leadership_test, nerve_of
from engine.rules.regiments.queries import FlightCause
from engine.rules.regiments.status import (
    Bloodied,
    Casualties,
    Destroyed,
    Engaged,
    Fleeing,
    UnitBroke,
)
from engine.table.geometry import Inches
from engine.table.shapes import Shape

panic = Module("panic")

HEAVY_LOSSES = 0.25
PANIC_SPREADS: Inches = 6


class PanicTested(Status, of=panic):
    lasts = Lasts.PHASE


def is_open_to_panic(unit: Unit) -> bool:
    return not unit.has(Engaged, Fleeing, PanicTested)


@panic.step
async def panic_test(
    game: Game, unit_id: UnitId, cause: FlightCause, why: str, source: UnitId | None
) -> None:
    unit = game.unit(unit_id)
    if not is_open_to_panic(unit) or nerve_of(game, unit, "panic").passes:
        return
    unit = game.mark(unit_id, PanicTested())
    test = leadership_test(game, unit, "panic")
    outcome = unit.does("stand firm" if test.passed else "panic")
    game.record("regiments.panic", f"{outcome} {why}", about=unit, detail=test.detail)
    if not test.passed:
        flee_from(
            game,
            unit,
            nearest_enemy(game, unit) if source is None else game.any_unit(source),
            cause,
        )


@panic.on(Casualties, when=lambda _, event: event.slain > 0)
async def heavy_losses(game: Game, event: Casualties) -> None:
    unit = game.unit(event.unit)
    before = len((unit.status(Bloodied) or Bloodied(())).before)
    if before - len(unit.models) >= HEAVY_LOSSES * before > 0:
        game.then(panic_test, unit.id, "casualties", "after heavy losses", event.by)


def _alarm_friends(game: Game, unit: Unit, place: Shape, why: str) -> None:
    for friend in game.friends(unit):
        if friend.outline.is_within(PANIC_SPREADS, place):
            game.then(panic_test, friend.id, "panic", why, None)


@panic.on(Destroyed, when=lambda _, event: not event.left_table)
async def friend_destroyed(game: Game, event: Destroyed) -> None:
    unit = game.any_unit(event.unit)
    _alarm_friends(game, unit, Shape.polygon(event.outline), f"at the loss of {unit.name}")


@panic.on(UnitBroke)
async def friend_broke(game: Game, event: UnitBroke) -> None:
    unit = game.unit(event.unit)
    _alarm_friends(game, unit, unit.outline, f"as {unit.does('break')}")


@panic.on(FledThrough)
async def friends_fled_through(game: Game, event: FledThrough) -> None:
    game.then(panic_test, event.unit, "panic", "as friends flee through the ranks", None)
