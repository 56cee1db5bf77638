"""All that has happened since a person last answered, to be summed up as it is told."""

from engine.core.log import Moment
from engine.core.state import State
from engine.reports.upshot import Upshot, upshot_of


class Aftermath:
    def __init__(self, answered_at: State) -> None:
        self.moments: list[Moment] = []
        self._answered_at = answered_at
        self._told = 0
        self._upshot: Upshot | None = None

    def upshot(self, untold: int) -> Upshot | None:
        """Without the last few moments, which the playback has yet to reach."""
        if (told := max(0, len(self.moments) - untold)) != self._told:
            self._told, self._upshot = told, upshot_of(self._answered_at, self.moments[:told])
        return self._upshot
