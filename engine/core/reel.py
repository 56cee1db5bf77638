"""A game's history as a row of frames to step through: one for each event and each decision."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Hashable, Sequence
from typing import NamedTuple

from engine.core.history import History
from engine.core.log import LogEntry, Moment
from engine.core.state import State
from engine.core.units import SideId


class Frame(NamedTuple):
    stop: int
    """The one that it leads to, or rests at."""
    moment: int | None
    """Which of that stop's moments it tells, if any."""
    is_rest: bool
    entries: int
    """How much of the log has been told."""
    turn: int
    side: SideId
    phase: str


class Reel:
    """It is laid out without reading any state, so a long game opens at once."""

    def __init__(self, history: History, log: Sequence[LogEntry], opening: Collection[str]) -> None:
        """`opening` holds the ids of the phases that come before the turns."""
        self._history, self._opening = history, opening
        self.frames: list[Frame] = []
        self._rests: list[int] = []
        for stop in range(len(history)):
            self.frames += _frames_to(history, stop, log)
            self._rests.append(len(self.frames) - 1)
        self.frames[-1] = self.frames[-1]._replace(entries=len(log))
        self.turns = self._starts(self._turn_of)
        """The first frame of each player's turn, and of each setting up."""
        self.phases = self._starts(lambda frame: (self._turn_of(frame), frame.phase))

    @property
    def last(self) -> int:
        return len(self.frames) - 1

    def state(self, index: int) -> State:
        frame = self.frames[index]
        moment = None if frame.is_rest else self.moment(index)
        return self._history[frame.stop].state if moment is None else moment.state

    def moment(self, index: int) -> Moment | None:
        frame = self.frames[index]
        return None if frame.moment is None else self._history[frame.stop].moments[frame.moment]

    def is_opening(self, frame: Frame) -> bool:
        return not frame.turn or frame.phase in self._opening

    def rest_of(self, stop: int) -> int:
        return self._rests[stop]

    def stop_by(self, index: int) -> int:
        """The last stop that has been reached, or else the first."""
        return max(0, bisect_right(self._rests, index) - 1)

    def telling(self, entry: int) -> int:
        """The frame at which a line of the log appears."""
        return min(self.last, bisect_left(self.frames, entry + 1, key=lambda f: f.entries))

    def event_from(self, index: int, way: int) -> int:
        """The next frame, forward (1) or back (-1), in which anything is seen to happen."""
        for other in range(index + way, self.last if way > 0 else 0, way):
            if self._is_eventful(other):
                return other
        return self.last if way > 0 else 0

    def start_from(self, starts: Sequence[int], index: int, way: int) -> int:
        """The next of the `turns` or `phases`. Going back, this one's own start comes first."""
        if way < 0:
            return starts[max(0, bisect_left(starts, index) - 1)]
        later = bisect_right(starts, index)
        return starts[later] if later < len(starts) else self.last

    def _is_eventful(self, index: int) -> bool:
        is_told = self.frames[index].entries > self.frames[index - 1].entries
        return is_told or self.state(index).units != self.state(index - 1).units

    def _turn_of(self, frame: Frame) -> Hashable:
        return None if self.is_opening(frame) else (frame.turn, frame.side)

    def _starts(self, key: Callable[[Frame], Hashable]) -> list[int]:
        keys = [key(frame) for frame in self.frames]
        return [index for index, each in enumerate(keys) if not index or each != keys[index - 1]]


def _frames_to(history: History, stop: int, log: Sequence[LogEntry]) -> list[Frame]:
    """The last event shares its frame with the decision, unless a new phase comes between."""
    told, when = history.told(stop), history.when(stop)
    frames = [
        Frame(stop, moment, False, index + 1, log[index].turn, log[index].side, log[index].phase)
        for moment, index in enumerate(told)
    ]
    if frames and (frames[-1].turn, frames[-1].side, frames[-1].phase) == when:
        return [*frames[:-1], frames[-1]._replace(is_rest=True)]
    return [*frames, Frame(stop, None, True, told.stop, *when)]
