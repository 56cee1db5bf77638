"""A playtest that runs on a thread of its own, so that it never holds a frame."""

from collections import deque
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Event, Thread

from engine.errors import BadInput
from engine.playtest.batch import Batch
from engine.playtest.comparing import Comparison, compare, read_batch
from engine.playtest.crew import USUAL_TIME_LIMIT, cores, local_pool
from engine.playtest.history import batches_of, usual_folder
from engine.playtest.lab import Playtest
from engine.playtest.outset import Outset
from engine.playtest.records import GameRecord
from engine.reports.playtest import write_report
from engine.storage.scenarios import ScenarioFolder

GAMES_LISTED = 100
"""Of each run."""


class Job:
    def __init__(self, folder: ScenarioFolder, batch: Batch, outset: Outset | None) -> None:
        self.playtest: Playtest | None = None
        self.latest: list[deque[GameRecord]] = [deque(maxlen=GAMES_LISTED) for _ in batch.runs]
        self.report: Path | None = None
        self.comparison: list[Comparison] = []
        """With the batch before it."""
        self.fault: Exception | None = None
        self.stop = Event()
        self._thread = Thread(target=self._work, args=(folder, batch, outset))
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def _work(self, folder: ScenarioFolder, batch: Batch, outset: Outset | None) -> None:
        try:
            playtest = Playtest(folder, batch, self.stop, outset)
            kept = playtest.keep_in(usual_folder(playtest.parcel))
            self.playtest = playtest
            workers = max(1, cores() - 1)  # One core is left for the window.
            hire = partial(local_pool, workers=workers, time_limit=USUAL_TIME_LIMIT)
            playtest.run(hire, lambda game: self.latest[game.ticket.run].appendleft(game))
            self.report = write_report(playtest, kept)
            self.comparison = _against_the_last(batch, kept.path)
        except Exception as fault:  # noqa: BLE001 - the screen reports it
            self.fault = fault


def _against_the_last(batch: Batch, path: Path) -> list[Comparison]:
    """It passes over any that cannot be compared, such as one whose games all failed."""
    with suppress(BadInput):
        after = read_batch(path)
        for earlier, _ in batches_of(batch.scenario, batch.start):
            if earlier != path:
                with suppress(BadInput):
                    return compare(read_batch(earlier), after)
    return []
