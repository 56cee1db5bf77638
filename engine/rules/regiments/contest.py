"""What a scenario of two matched armies asks for. Variants and other scripts adjust it."""

from typing import Literal, NamedTuple

from engine.core.records import Query
from engine.core.units import SideId, UnitId


class Precedence(Query):
    """Who starts. None leaves it to a roll-off."""

    deploys_first: SideId | None = None
    moves_first: SideId | None = None


class Award(NamedTuple):
    kind: Literal["unit", "general", "battle standard", "standard", "challenge", "ground"]
    reason: str
    points: float
    unit: UnitId | None = None
    """The enemy unit that it is for."""


class VictoryPoints(Query):
    """All that a side has earned so far."""

    side: SideId
    awards: tuple[Award, ...]
    rule: str = ""
    """The rule that they are counted by."""


class WinningLead(Query):
    """A smaller lead in victory points is a draw."""

    points: float
