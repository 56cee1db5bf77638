"""What the window says of a unit. Rule sets and scenarios fill it in by adjusting `Card`."""

from typing import Literal, NamedTuple

from engine.core.game import Game
from engine.core.marks import Tone
from engine.core.records import Query
from engine.core.rules import split_rule
from engine.core.units import Unit


class Meter(NamedTuple):
    label: str
    left: int
    most: int
    text: str


class Note(NamedTuple):
    text: str
    tone: Tone = "plain"


class Card(Query):
    unit: Unit
    subtitle: str = ""
    stats: tuple[tuple[str, str], ...] = ()
    """Pairs such as ("WS", "5")."""
    states: tuple[str, ...] = ()
    """What is true of it just now."""
    tags: tuple[str, ...] = ()
    """Its equipment, command and special rules."""
    meters: tuple[Meter, ...] = ()
    notes: tuple[Note, ...] = ()


class Appearance(Query):
    unit: Unit
    in_water: bool = False
    """Draw heads among ripples, not bases."""
    veiled: bool = False
    """Draw it dimly: it is hidden."""
    posture: Literal["upright", "prone", "senseless", "fleeing"] = "upright"
    quiet: bool = False
    """One of a crowd: label it only when it is pointed at."""


def _army_notes(game: Game, unit: Unit) -> tuple[str, ...]:
    """They are on the card of the army's general or, if it has none, of its first unit."""
    army = game.setup.armies[unit.side]
    head = army.general or next(iter(army.units), None)
    is_here = head is not None and any(model.troop is head.troop for model in unit.models)
    return army.notes if is_here else ()


def card_of(game: Game, unit: Unit) -> Card:
    rules = dict.fromkeys(rule for model in unit.models for rule in model.troop.rules)
    unknown = (rule for rule in rules if split_rule(rule)[0] not in game.rules.special_rules)
    kept = dict.fromkeys((*unknown, *(note for m in unit.models for note in m.troop.notes)))
    guessed = dict.fromkeys(m.troop.name for m in unit.models if m.troop.is_stand_in)
    notes = (
        *(Note(f"{name} has a stand-in profile.", "illegal") for name in guessed),
        *(Note(f"{rule} is not enforced.") for rule in kept),
        *(Note(f"{rule} is not enforced.") for rule in _army_notes(game, unit)),
    )
    return game.adjusted(
        Card(
            unit,
            states=tuple(status.tag for status in unit.statuses if status.tag),
            notes=notes,
        )
    )


def caption_of(unit: Unit) -> str:
    """Its label on the table: "Marauders 9 · fleeing", or "Horrors (2) ×9" after a number."""
    times = "" if unit.name[-1:].isalpha() else "×"
    name = f"{unit.name} {times}{len(unit.models)}" if unit.size > 1 else unit.name
    return " · ".join((name, *(status.badge for status in unit.statuses if status.badge)))
