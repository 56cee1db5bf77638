"""A playback at the player's chosen speed, which sounds each moment as it begins."""

from collections.abc import Callable, Sequence

from engine.core.game import Game
from engine.core.log import Moment
from engine.core.state import State
from engine.storage.settings import Animation
from engine.ui.board.beats import Seconds
from engine.ui.board.playback import Playback
from engine.ui.preferences import Preferences
from engine.ui.sound.cues import cue_for
from engine.ui.sound.speaker import Speaker

Perform = Callable[[Game, State, Sequence[Moment]], Playback]
PACES: dict[Animation, float] = {"slow": 0.5, "normal": 1, "fast": 2.5}


class Performance(Playback):
    def __init__(
        self,
        game: Game,
        before: State,
        moments: Sequence[Moment],
        preferences: Preferences,
        speaker: Speaker,
    ) -> None:
        super().__init__(game, before, moments)
        self._preferences, self._speaker = preferences, speaker
        self._table = game.setup.table
        self._score = list(zip((before, *(m.state for m in moments)), moments, strict=False))
        self._heard = 0

    def advance(self, seconds: Seconds) -> None:
        settings = self._preferences.now
        if settings.animation == "instant":
            self.skip()
        else:
            super().advance(seconds * PACES[settings.animation])
        begun, self._heard = self._score[self._heard : self.shown], self.shown
        if settings.volume:
            cues = (cue_for(self._table, before, moment) for before, moment in begun)
            if (cue := max(filter(None, cues), default=None)) is not None:
                self._speaker.play(cue, settings.volume)
