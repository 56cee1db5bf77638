"""What a player has missed in a game that came by file, told one decision at a time."""

from contextlib import suppress

from engine.core.game import Game
from engine.core.history import Stop
from engine.errors import BadInput
from engine.storage.posting import unseen_stops
from engine.storage.sitting import Sitting
from engine.ui.board.playback import Playback
from engine.ui.sound.performance import Perform


class Recap:
    def __init__(self, sitting: Sitting, perform: Perform) -> None:
        self._match, self._perform = sitting.match, perform
        self._to_come = range(0)
        self.stop: Stop | None = None
        """The one that is being led up to."""
        with suppress(BadInput):  # A damaged history does not keep the game from being played.
            self._to_come = unseen_stops(sitting.match.history, sitting.players)

    def go_on(self) -> Playback | None:
        """None once all is told."""
        match, to_come = self._match, self._to_come
        self.end()  # It stays so if a rule fails.
        if not to_come:
            return None
        before, stop = match.history[to_come[0] - 1], match.history[to_come[0]]
        game = Game(match.setup, match.rules, stop.state)
        playback = self._perform(game, before.state, stop.moments)
        self.stop, self._to_come = stop, to_come[1:]
        return playback

    def end(self) -> None:
        self.stop, self._to_come = None, range(0)
