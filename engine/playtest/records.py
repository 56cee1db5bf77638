"""What is kept of each game."""

from typing import NamedTuple

from engine.core.units import SideId
from engine.playtest.batch import Ticket
from engine.table.data import Data

CELL = 2
"""Inches across a square of the maps."""


class RuleUse(NamedTuple):
    rule: str
    fired: int
    """Lines of the log that cite it. A rule that only asked a question has none."""
    models: tuple[int, int]
    """That each side lost to it."""
    points: tuple[float, float]


class Service(NamedTuple):
    """What one unit did, or all the lone troopers or raised units of one kind."""

    side: SideId
    name: str
    points: float
    earned: float
    """The points of the enemy models that it slew."""
    lost: float


class Spot(NamedTuple):
    """So many of a side's models in one square."""

    side: SideId
    column: int
    row: int
    models: int


class GameRecord(Data):
    ticket: Ticket
    winner: SideId | None = None
    reason: str = ""
    error: str = ""
    """Why the game failed, if it did. It then counts as neither a win nor a draw."""
    turns: int = 0
    decisions: int = 0
    digest: str = ""
    figures: tuple[tuple[str, float], ...] = ()
    rules: tuple[RuleUse, ...] = ()
    units: tuple[Service, ...] = ()
    deaths: tuple[Spot, ...] = ()
    landings: tuple[Spot, ...] = ()


class Played(NamedTuple):
    """What a worker sends back. Only a failed game has a traceback, and perhaps a save."""

    record: GameRecord
    traceback: str = ""
    save: bytes = b""
