"""Whose each roll in the log was, and which way he wanted it to fall.

The log names a roll only by its label. A label that is not known here is never guessed at.
Nothing here looks at how the dice fell, which would bias the count.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from engine.core.dice import Roll
from engine.core.game import Game
from engine.core.log import LogEntry
from engine.core.units import SideId, UnitId
from engine.reports.chapters import topic_of


class Roller(Enum):
    ACTOR = auto()
    """The side that the entry is about."""
    ATTACKER = auto()
    """The same, but only if it is the enemy who suffers."""
    VICTIM = auto()
    ENEMY = auto()


class Purpose(NamedTuple):
    name: str
    labels: str
    """A regular expression."""
    roller: Roller
    wants_low: bool = False


_NEED = r" \d+\+"
HITTING = Purpose("To hit", rf"(hit|then|again){_NEED}", Roller.ACTOR)
CHARGING = Purpose("Charging and running", rf"charge({_NEED})?", Roller.ACTOR)
MAGIC = Purpose("Magic", rf"cast|dispel|(harness|deny){_NEED}", Roller.ACTOR)
PURPOSES = (
    HITTING,
    Purpose("To wound", rf"wound{_NEED}|armour \d+|Rending", Roller.ATTACKER),
    Purpose("Hits and damage", "hits|hits indoors|wounds|Strength|damage", Roller.ATTACKER),
    Purpose("Hits and damage", "attacks|shots", Roller.ACTOR),
    Purpose("Hits and damage", "injury", Roller.ENEMY),
    Purpose(
        "Saves",
        "(?i:save|ward|parry|regenerat\\w+|armour|invulnerable|cover|Feel No Pain|Look Out,? Sir)"
        + _NEED,
        Roller.VICTIM,
    ),
    Purpose("Leadership", r"(Leadership|instability)( -?\d+)?", Roller.ACTOR, wants_low=True),
    Purpose("Characteristic tests", r"\w+ \d or less", Roller.VICTIM, wants_low=True),
    MAGIC,
    CHARGING,
    Purpose(CHARGING.name, "run|difficult terrain|consolidate|thrust", Roller.ACTOR),
    Purpose("Hazards", rf"(safe on|dangerous terrain){_NEED}", Roller.VICTIM),
    Purpose("Hazards", rf"(grounding|Gets Hot|hull){_NEED}", Roller.ACTOR),
    Purpose("Recovery", rf"(repair|heal|recover){_NEED}", Roller.ACTOR),
)
REROLLS = ("reroll", "reroll ones", "Fleet")
STRAY_HARM = ("blast", "perils", "miscast", "stone-thrower", "cannon", "penetration")
"""Rules that may hurt either side."""


class Credit(NamedTuple):
    side: SideId
    purpose: Purpose


def credits_in(game: Game, entry: LogEntry) -> Iterator[tuple[Roll, Credit | None]]:
    """None for a roll that has no better direction, or whose roller the log does not tell."""
    credit, is_attack = None, False
    for roll in entry.rolls:
        purpose = next((p for p in PURPOSES if re.fullmatch(p.labels, roll.label)), None)
        if roll.kind != "d6" or entry.is_umpires:
            credit = None
        elif purpose is not None:
            is_attack |= purpose is HITTING or purpose.roller is Roller.ATTACKER
            side = _roller(game, entry, purpose, is_attack)
            credit = None if side is None else Credit(side, purpose)
        elif roll.label not in REROLLS:
            credit = _channelling(game, roll)
        yield roll, credit


def _channelling(game: Game, roll: Roll) -> Credit | None:
    """Both sides channel in one entry, each under its name."""
    name = roll.label.rpartition(" channel ")[0]
    sides = [side for side in game.setup.scenario.sides if game.side_name(side) == name]
    return Credit(sides[0], MAGIC) if len(sides) == 1 else None


def _roller(game: Game, entry: LogEntry, purpose: Purpose, is_attack: bool) -> SideId | None:
    if (actor := entry.actor) is None:
        return None
    # When a charge runs a unit down, the entry is about the unit that is caught.
    if purpose.roller is Roller.ENEMY or (purpose is CHARGING and _is_event(entry, "Destroyed")):
        return game.opponent(actor)
    if purpose.roller is Roller.ACTOR:
        return actor
    victim = _victim(game, entry, actor, is_attack)
    if purpose.roller is Roller.VICTIM:
        return victim
    return actor if victim == game.opponent(actor) else None


def _victim(game: Game, entry: LogEntry, actor: SideId, is_attack: bool) -> SideId | None:
    if _is_event(entry, "Casualties"):
        unit = game.state.units.get(UnitId(str(entry.fields.get("unit"))))
        return None if unit is None else unit.side
    if topic_of(entry) in STRAY_HARM or any(roll.kind != "d6" for roll in entry.rolls):
        return None
    if is_attack:
        return game.opponent(actor)
    # An entry about a spell is about its caster, whoever has to test against it.
    return None if entry.phase == "magic" else actor


def _is_event(entry: LogEntry, name: str) -> bool:
    return entry.event.endswith(f".{name}")
