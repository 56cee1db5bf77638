"""What can be true of a regiment, and what can happen to it."""

from typing import Literal, NamedTuple

from engine.core.modules import Module
from engine.core.records import Event, Lasts, Status
from engine.core.units import ModelId, Placement, UnitId
from engine.table.formations import Arc
from engine.table.geometry import Inches, Point

regiments = Module("regiments")


class Contact(NamedTuple):
    enemy: UnitId
    side: Arc
    """The unit's own side that touches this enemy."""


class Engaged(Status, of=regiments):
    tag = "In combat"
    contacts: tuple[Contact, ...]
    first_round: bool = True


class Charged(Status, of=regiments):
    """Lasts until the unit has fought, which after a pursuit may be in the next turn."""

    tag = "Charged"
    downhill: bool = False
    over_obstacle: bool = False


class Declared(Status, of=regiments):
    """It has declared a charge this turn."""

    lasts = Lasts.TURN
    target: UnitId
    redirected: bool = False
    rolled: bool = False


class SteppedOut(Status, of=regiments):
    """A character has stepped in front of his unit to charge, and still measures from its ranks."""

    lasts = Lasts.TURN
    inches: Inches


class Fleeing(Status, of=regiments):
    tag = "Fleeing"
    badge = "fleeing"
    by_choice: bool = False


class JustFled(Status, of=regiments):
    lasts = Lasts.TURN
    source: UnitId | None


class Broken(Status, of=regiments):
    """It has failed a break test, and is about to run."""

    lasts = Lasts.PHASE


class Rallied(Status, of=regiments):
    lasts = Lasts.TURN
    tag = "Rallied"


class Moved(Status, of=regiments):
    lasts = Lasts.TURN
    tag = "Moved"
    start: Placement
    spent: Inches = 0.0
    marched: bool = False
    shuffled: bool = False
    """It went back or sideways."""
    held_back: bool = False
    """It failed its test to march."""


class Reformed(Status, of=regiments):
    lasts = Lasts.TURN
    tag = "Reformed"
    start: Placement
    swiftly: bool = False


class Halted(Status, of=regiments):
    """It moves no more this turn."""

    lasts = Lasts.TURN
    reason: str


class HasShot(Status, of=regiments):
    lasts = Lasts.TURN
    tag = "Has shot"


class Jammed(Status, of=regiments):
    tag = "Misses a shot"
    badge = "out of action"
    phases: int
    """Its own shooting phases still to end before it can fire."""


class Bloodied(Status, of=regiments):
    """How the unit stood before its first hurt in this phase: each model and its wounds lost."""

    lasts = Lasts.PHASE
    before: tuple[tuple[ModelId, int], ...]


Gait = Literal["move", "march", "charge", "flight", "pursuit", "stumble"]


class UnitMoved(Event, of=regiments):
    unit: UnitId
    start: Placement
    gait: Gait


class Casualties(Event, of=regiments):
    unit: UnitId
    wounds: int
    slain: int
    by: UnitId | None


class ShruggedOff(Event, of=regiments):
    """Hits had no chance of wounding a model."""

    unit: UnitId
    strength: int
    toughness: int


class Destroyed(Event, of=regiments):
    unit: UnitId
    outline: tuple[Point, ...]
    """Where it last stood."""
    left_table: bool = False
    busy: tuple[UnitId, ...] = ()
    """Its friends who were in combat at that moment."""


class Joined(Event, of=regiments):
    character: UnitId
    unit: UnitId


class ChargeDeclared(Event, of=regiments):
    unit: UnitId
    target: UnitId


class UnitRallied(Event, of=regiments):
    unit: UnitId
    fled_by_choice: bool


class VolleyFired(Event, of=regiments):
    unit: UnitId
    target: UnitId


class BallLanded(Event, of=regiments):
    unit: UnitId
    landing: Point


class ArtilleryHit(Event, of=regiments):
    """A ball or template has struck the room that a unit takes up, its platform included."""

    unit: UnitId
    by: UnitId
    strength: int
    wounds: str


class RoundBegins(Event, of=regiments):
    """Told once for each unit in a combat, before any blows."""

    unit: UnitId


class RoundEnded(Event, of=regiments):
    """Told once for each unit that is left, after any flight and pursuit."""

    unit: UnitId


class CombatWon(Event, of=regiments):
    unit: UnitId


class CombatLost(Event, of=regiments):
    unit: UnitId
    margin: int


class UnitBroke(Event, of=regiments):
    unit: UnitId
