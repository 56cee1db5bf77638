"""What takes the computer longer than a frame: fighting a battle, and picking a list."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from time import perf_counter

from engine.bots.players import TACTICIAN
from engine.campaigns.computers import default_entry
from engine.campaigns.entries import Entry
from engine.campaigns.questions import Muster
from engine.storage.sitting import Sitting
from engine.ui.play.thinker import Thinker
from engine.ui.screens.campaigns.desk import AnyDesk

SLICE = 0.010
"""Seconds in each frame after which no further piece of a battle is begun."""


class Bout:
    """A battle that the computer fights for both sides, a little in each frame."""

    def __init__(self, battle: str, sitting: Sitting) -> None:
        self.battle, self.sitting = battle, sitting
        if not self.is_over:
            sitting.players = dict.fromkeys(sitting.players, TACTICIAN)
        self.checked_against: object = None
        self._thinker = Thinker()

    @property
    def is_over(self) -> bool:
        return self.sitting.match.decision is None

    @property
    def turn(self) -> int:
        return self.sitting.match.state.turn

    @property
    def share_done(self) -> float:
        setup = self.sitting.match.setup
        turns = int(setup.options.get(setup.scenario.length, self.turn + 1))
        return min(1, (self.turn + 0.5) / (turns + 1))

    def work(self) -> None:
        match, end = self.sitting.match, perf_counter() + SLICE
        while not self.is_over and perf_counter() < end:
            if (answer := self._thinker.work(TACTICIAN, match)) is not None:
                match.answer(answer)


class Picking:
    """The computer picking a list. That takes several frames, so it is done beside them."""

    def __init__(self, desk: AnyDesk, muster: Muster) -> None:
        self._desk, self._campaign = desk, desk.campaign
        helper = ThreadPoolExecutor(1)
        self._entry: Future[Entry | None] = helper.submit(default_entry, muster)
        helper.shutdown(wait=False)

    def work(self) -> bool:
        """Returns whether it is over. After any other entry or a pause, the list is dropped."""
        if not wait([self._entry], SLICE).done:
            return False
        desk, entry = self._desk, self._entry.result()
        if entry is not None and desk.campaign is self._campaign and not desk.habits.is_paused:
            desk.write(entry)
        return True
