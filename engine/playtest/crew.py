"""Worker processes on one machine. Each is its own, so one that hangs or dies costs one game."""

import os
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import NamedTuple, Protocol

from engine.errors import BadInput
from engine.playtest.batch import Ticket
from engine.playtest.parcel import Parcel
from engine.playtest.records import GameRecord, Played
from engine.playtest.serving import serve

USUAL_TIME_LIMIT = 600
"""Seconds for one game."""
LAST_WORDS = 2
"""Seconds for a dying worker to leave its exit code."""


class Dismissed(Exception):
    """The batch has been stopped."""


class Worker:
    def __init__(self, root: Path) -> None:
        context = get_context("spawn")
        self._line, far_end = context.Pipe()
        self._process = context.Process(target=serve, args=(far_end, root), daemon=True)
        self._process.start()
        far_end.close()
        self.is_fit = True

    def brief(self, parcel: bytes) -> None:
        try:
            self._line.send_bytes(parcel)
            self._line.recv()
        except (EOFError, OSError) as fault:
            raise RuntimeError(f"a worker could not start: {self._fate()}") from fault

    def play(self, ticket: Ticket, time_limit: float) -> Played:
        try:
            self._line.send(ticket)
            if not self._line.poll(time_limit):
                return self._lose(ticket, f"The game was stopped after {time_limit:g} seconds")
            answer: Played | BadInput = self._line.recv()
        except (EOFError, OSError):
            return self._lose(ticket, f"The game killed its worker: {self._fate()}")
        if isinstance(answer, BadInput):
            raise answer
        return answer

    def stop(self) -> None:
        self.is_fit = False
        self._process.kill()
        self._process.join()

    def _lose(self, ticket: Ticket, error: str) -> Played:
        self.stop()
        return Played(GameRecord(ticket=ticket, error=error))

    def _fate(self) -> str:
        self._process.join(LAST_WORDS)
        return f"exit code {self._process.exitcode}"


class Crew:
    """Plays a game for any thread that asks, with as many workers as there are such threads."""

    def __init__(self, parcel: bytes, time_limit: float) -> None:
        self._parcel, self._time_limit = parcel, time_limit
        self._copies = TemporaryDirectory(prefix="bridgehead-", ignore_cleanup_errors=True)
        Parcel.model_validate_json(parcel).unpack(Path(self._copies.name))
        self._lock = Lock()
        self._hired: list[Worker] = []
        self._idle: list[Worker] = []
        self._is_dismissed = False

    def play(self, ticket: Ticket) -> Played:
        worker = self._free_worker()
        played = worker.play(ticket, self._time_limit)
        with self._lock:
            if self._is_dismissed:
                raise Dismissed
            self._idle.append(worker) if worker.is_fit else self._hired.remove(worker)
        return played

    def dismiss(self) -> None:
        with self._lock:
            self._is_dismissed = True
        for worker in self._hired:
            worker.stop()
        self._copies.cleanup()

    def _free_worker(self) -> Worker:
        with self._lock:
            if self._is_dismissed:
                raise Dismissed
            if self._idle:
                return self._idle.pop()
            self._hired.append(worker := Worker(Path(self._copies.name)))
        worker.brief(self._parcel)
        return worker


class Pool(Protocol):
    """Somewhere to have games played."""

    @property
    def width(self) -> int:
        """How many it plays at once."""

    def submit(self, ticket: Ticket) -> Future[Played]: ...


class _LocalPool(NamedTuple):
    crew: Crew
    threads: ThreadPoolExecutor
    width: int

    def submit(self, ticket: Ticket) -> Future[Played]:
        return self.threads.submit(self.crew.play, ticket)


@contextmanager
def local_pool(parcel: Parcel, workers: int, time_limit: float) -> Iterator[Pool]:
    crew = Crew(parcel.model_dump_json().encode(), time_limit)
    with ThreadPoolExecutor(workers) as threads:
        try:
            yield _LocalPool(crew, threads, workers)
        finally:
            crew.dismiss()


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
