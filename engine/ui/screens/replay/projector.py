"""Which frame of a replay is shown, and its playing."""

from engine.core.game import Game
from engine.core.log import Moment
from engine.core.marks import Mark
from engine.core.reel import Frame
from engine.core.units import UnitId
from engine.reports.scene import Scene, scene_of
from engine.storage.recording import Recording
from engine.ui.board.beats import Seconds
from engine.ui.board.playback import Playback
from engine.ui.sound.performance import Perform

SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0)
LOOK_BACK = 4
"""Frames."""
DWELL: Seconds = 0.55
"""The least time that an event is shown for, so that its line can be read."""


class Projector:
    def __init__(self, recording: Recording, perform: Perform = Playback) -> None:
        self._perform = perform
        self.recording, self.reel = recording, recording.reel
        self.at = 0
        self.speed = 1.0
        self.is_playing = False
        self._playback: Playback | None = None
        self._dwelt: Seconds = 0.0
        self._game: Game | None = None
        self._scene: Scene | None = None

    @property
    def frame(self) -> Frame:
        return self.reel.frames[self.at]

    @property
    def decision(self) -> int:
        """The last that has been asked, from which a branch would begin."""
        return min(self.reel.stop_by(self.at), self.recording.last_decision)

    @property
    def game(self) -> Game:
        """It is read only when it is drawn, so a drag skips the frames that it passes over."""
        if self._game is None:
            self._game = self.recording.shown(self.reel.state(self.at))
        return self._game

    @property
    def subject(self) -> UnitId | None:
        """The unit that the latest event about any unit was about."""
        recent = map(self.reel.moment, range(self.at, max(-1, self.at - LOOK_BACK), -1))
        return next((m.subject for m in recent if m is not None and m.subject is not None), None)

    def scene(self) -> Scene:
        if self._playback is not None:
            return self._playback.scene
        if self._scene is None:
            self._scene = scene_of(self.game)
        return self._scene

    def marks(self) -> tuple[Mark, ...]:
        """An event's lines and templates stay up for as long as it is shown."""
        if self._playback is not None:
            return self._playback.marks
        return () if (moment := self.reel.moment(self.at)) is None else moment.entry.marks

    def go(self, index: int) -> None:
        self.is_playing = False
        self._show(min(max(index, 0), self.reel.last))

    def go_to_entry(self, entry: int) -> None:
        self.go(self.reel.telling(entry))

    def step(self, way: int) -> None:
        """A step forward is animated."""
        self.is_playing = False
        if way > 0 and self.at < self.reel.last:
            self._advance()
        else:
            self.go(self.reel.event_from(self.at, way))

    def step_phase(self, way: int) -> None:
        self.go(self.reel.start_from(self.reel.phases, self.at, way))

    def step_turn(self, way: int) -> None:
        self.go(self.reel.start_from(self.reel.turns, self.at, way))

    def play_or_pause(self) -> None:
        """From the end, it starts again."""
        self.is_playing = not self.is_playing
        if self.is_playing and self.at == self.reel.last:
            self._show(0)
        self._dwelt = DWELL

    def change_speed(self, way: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + way, 0), len(SPEEDS) - 1)]

    def tick(self, seconds: Seconds) -> bool:
        """Returns whether there is something new to draw."""
        self._dwelt += seconds * self.speed
        if (playback := self._playback) is not None:
            playback.advance(seconds * self.speed)
            self._playback = None if playback.finished else playback
            return True
        if not self.is_playing or self._dwelt < DWELL:
            return self.is_playing
        self.is_playing = False  # It stays so if the next frame cannot be read.
        if self.at < self.reel.last:
            self._advance()
            self.is_playing = True
        return True

    def _show(self, index: int) -> None:
        if index != self.at:
            self.at, self._game, self._scene = index, None, None
        self._playback, self._dwelt = None, 0.0

    def _advance(self) -> None:
        before = self.game.state
        self._show(self.reel.event_from(self.at, 1))
        told = self.reel.moment(self.at)
        moments = [] if told is None else [Moment(told.entry, self.game.state, told.subject)]
        self._playback = self._perform(self.game, before, moments)
