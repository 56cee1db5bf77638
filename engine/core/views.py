"""What one side may know of a game."""

from dataclasses import dataclass, replace

from engine.core.dice import Cup
from engine.core.log import LogEntry
from engine.core.match import Match
from engine.core.records import Secret
from engine.core.state import State
from engine.core.units import SideId


@dataclass(frozen=True, slots=True)
class SideView:
    state: State
    """Without the dice to come, or the other side's secrets."""
    log: tuple[LogEntry, ...]


def view_of(match: Match, side: SideId) -> SideView:
    state = match.state
    known = tuple(m for m in state.memories if not isinstance(m, Secret) or m.keeper == side)
    return SideView(replace(state, dice=Cup(0), memories=known), tuple(match.log))
