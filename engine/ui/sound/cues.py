"""Which sound goes with a moment of the game. It is read from the log, so any scenario has them."""

from collections.abc import Iterator
from enum import IntEnum

from engine.core.log import LogEntry, Moment
from engine.core.marks import Area, Line, Ring
from engine.core.state import State
from engine.rules.common.phases import COMBAT, MAGIC
from engine.rules.squads.phases import ASSAULT, PSYCHIC
from engine.table.geometry import Point
from engine.table.terrain import Table

_FIGHTING = (COMBAT.id, ASSAULT.id)
_CASTING = (MAGIC.id, PSYCHIC.id)


class Cue(IntEnum):
    """Of several at once, the last in this list is heard."""

    DICE = 1
    WATER = 2
    MELEE = 3
    GUNS = 4
    CANNON = 5


def cue_for(table: Table, before: State, moment: Moment) -> Cue | None:
    entry = moment.entry
    if (attack := _attack(entry)) is not None:
        return attack
    wet = table.with_features(moment.state.terrain)
    if any(wet.water.holds(at) or wet.shallows.holds(at) for at in _stirred(before, moment.state)):
        return Cue.WATER
    return Cue.DICE if entry.rolls else None


def _attack(entry: LogEntry) -> Cue | None:
    """A shot is dice with a line of fire, and artillery also shows where it lands."""
    if not entry.rolls or entry.paths or entry.phase in _CASTING:
        return None
    kinds = set(map(type, entry.marks))
    if Line in kinds or Area in kinds:
        return Cue.CANNON if Ring in kinds else Cue.GUNS
    is_blow = any(roll.label.startswith(("hit", "wound")) for roll in entry.rolls)
    return Cue.MELEE if is_blow and entry.phase in _FIGHTING else None


def _stirred(before: State, after: State) -> Iterator[Point]:
    """The ends of each unit's move, and where any has lost models."""
    if before.units is after.units:
        return
    for was in before.units.values():
        now = after.units.get(was.id)
        if now is was or not was.is_on_table:
            continue
        if now is None or not now.is_on_table or now.size < was.size:
            yield was.centre
        elif now.pose != was.pose:
            yield from (was.centre, now.centre)
