"""What can be true of a model in a skirmish, and what can happen to it."""

from typing import Literal

from engine.core.modules import Module
from engine.core.records import Event, Lasts, Status
from engine.core.units import Unit, UnitId
from engine.table.geometry import Inches

skirmish = Module("skirmish")


class KnockedDown(Status, of=skirmish):
    tag = "Knocked down"
    badge = "knocked down"


class Stunned(Status, of=skirmish):
    tag = "Stunned"
    badge = "stunned"


class StoodUp(Status, of=skirmish):
    lasts = Lasts.TURN
    tag = "Just stood up"


class Fleeing(Status, of=skirmish):
    tag = "Fleeing"
    badge = "fleeing"


class Hidden(Status, of=skirmish):
    tag = "Hidden"
    badge = "hidden"


class Watched(Status, of=skirmish):
    """An enemy was near as the turn began, so it cannot run."""

    lasts = Lasts.TURN


class Moved(Status, of=skirmish):
    lasts = Lasts.TURN
    tag = "Moved"
    spent: Inches = 0.0
    ran: bool = False


class Charged(Status, of=skirmish):
    """It set off on a charge this turn, whether or not it arrived."""

    lasts = Lasts.TURN
    tag = "Charged"


class Halted(Status, of=skirmish):
    """It moves no more this turn."""

    lasts = Lasts.TURN
    reason: str
    may_shoot: bool = True


class HasShot(Status, of=skirmish):
    lasts = Lasts.TURN
    tag = "Has shot"


class Crews(Status, of=skirmish):
    tag = "Crew"
    machine: UnitId


def has_fallen(unit: Unit) -> bool:
    return unit.has(KnockedDown, Stunned)


def is_a_threat(unit: Unit) -> bool:
    """Fleeing, fallen and hidden models are ignored by those near them."""
    return not unit.has(KnockedDown, Stunned, Fleeing, Hidden)


Gait = Literal["walk", "run", "charge", "flee"]


class ModelsMoved(Event, of=skirmish):
    units: tuple[UnitId, ...]
    gait: Gait


class ChargeArrived(Event, of=skirmish):
    unit: UnitId
    target: UnitId


class HitByMissile(Event, of=skirmish):
    unit: UnitId


class Felled(Event, of=skirmish):
    """A model has been knocked down or stunned."""

    unit: UnitId


class Removed(Event, of=skirmish):
    """A model has left the game, by whatever way."""

    unit: UnitId


class FightBegins(Event, of=skirmish):
    """Told for each model in a fight, before any blows."""

    unit: UnitId


class BlowsStruck(Event, of=skirmish):
    """Told for each model in a fight, after all the blows."""

    unit: UnitId
