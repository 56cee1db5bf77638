"""What has been worked out about a position, kept for as long as the position lasts."""

from collections.abc import Hashable
from typing import Any

from engine.core.state import State


class Findings(dict[Hashable, Any]):
    """Adjusters never read the dice or the agenda, so changes to those leave these true."""

    def __init__(self, state: State) -> None:
        self._about = state

    def at(self, state: State) -> "Findings":
        """These if they still hold, or else fresh ones. Copies of a game may share them."""
        if state is not (then := self._about):
            is_same = state.units is then.units and state.memories is then.memories
            if not is_same or _occasion(state) != _occasion(then):
                return Findings(state)
            self._about = state
        return self


def _occasion(state: State) -> tuple[object, ...]:
    return state.turn, state.side, state.phase, state.terrain
