"""Panic: heavy losses, friends lost nearby, and friends running through the ranks."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Lasts, Status
from engine.core.units import Unit, UnitId
from engine.rules.common.phases import COMBAT, MAGIC, MOVES, SHOOTING
from engine.rules.regiments.flight import FledThrough, flee_from
from engine.rules.regiments.ground import nearest_enemy
from engine.rules.regiments.leadership import leadership_test, nerve_of
from engine.rules.regiments.queries import FlightCause
from engine.rules.regiments.status import (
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
AFTER_MOVEMENT = (MAGIC.id, SHOOTING.id, COMBAT.id)


class Shaken(Status, of=panic):
    """What a unit has been through in one phase. The steps of movement are a single phase."""

    lasts = Lasts.TURN
    phase: str
    slain: int = 0
    tested: bool = False


def _shaken(game: Game, unit: Unit) -> Shaken:
    phase = game.state.phase if game.state.phase in AFTER_MOVEMENT else MOVES.id
    so_far = unit.status(Shaken)
    return so_far if so_far is not None and so_far.phase == phase else Shaken(phase)


@panic.step
async def panic_test(
    game: Game, unit_id: UnitId, cause: FlightCause, why: str, source: UnitId | None
) -> None:
    unit = game.unit(unit_id)
    shaken = _shaken(game, unit)
    if shaken.tested or unit.has(Engaged, Fleeing) or nerve_of(game, unit, "panic").passes:
        return
    unit = game.mark(unit_id, replace(shaken, tested=True))
    test = leadership_test(game, unit, "panic")
    outcome = unit.does("stand firm" if test.passed else "panic")
    game.record("regiments.panic", f"{outcome} {why}", about=unit, detail=test.detail)
    if not test.passed:
        feared = nearest_enemy(game, unit) if source is None else game.any_unit(source)
        flee_from(game, unit, feared, cause)


def _slain_out_of_combat(game: Game, event: Casualties) -> bool:
    """Ruling: models lost in combat never count towards panic, even once the combat is over."""
    unit = game.any_unit(event.unit)
    return event.slain > 0 and not unit.has(Engaged) and not unit.troop.is_steed


@panic.on(Casualties, when=_slain_out_of_combat)
async def heavy_losses(game: Game, event: Casualties) -> None:
    unit = game.unit(event.unit)
    shaken = _shaken(game, unit)
    slain = shaken.slain + event.slain
    game.mark(unit.id, replace(shaken, slain=slain))
    if slain >= HEAVY_LOSSES * (len(unit.models) + slain):
        by = None if event.by == unit.id else event.by
        game.then(panic_test, unit.id, "casualties", "after heavy losses", by)


def _alarm_friends(
    game: Game, unit: Unit, place: Shape, why: str, busy: tuple[UnitId, ...] = ()
) -> None:
    for friend in game.friends(unit):
        if friend.id not in busy and friend.outline.is_within(PANIC_SPREADS, place):
            game.then(panic_test, friend.id, "panic", why, None)


@panic.on(Destroyed, when=lambda _, event: not event.left_table)
async def friend_destroyed(game: Game, event: Destroyed) -> None:
    unit = game.any_unit(event.unit)
    thrown = (f.id for f in game.friends(unit) if unit.troop.is_steed and f.pose == unit.pose)
    place, why = Shape.polygon(event.outline), f"at the loss of {unit.name}"
    _alarm_friends(game, unit, place, why, (*event.busy, *thrown))


@panic.on(UnitBroke)
async def friend_broke(game: Game, event: UnitBroke) -> None:
    unit = game.unit(event.unit)
    _alarm_friends(game, unit, unit.outline, f"as {unit.does('break')}")


@panic.on(FledThrough)
async def friends_fled_through(game: Game, event: FledThrough) -> None:
    game.then(panic_test, event.unit, "panic", "as friends flee through the ranks", None)
