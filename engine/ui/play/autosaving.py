"""Autosaves that hold no frame: a little is encoded in each, and another thread writes the file."""

from concurrent.futures import Future, wait
from pathlib import Path
from time import perf_counter

from engine.core.state import State
from engine.storage.autosaves import autosave, autosave_later
from engine.storage.scribe import Scribe
from engine.storage.sitting import Sitting

SLICE = 0.002
"""Seconds of a frame. It doubles while a save is waiting."""


class Autosaver:
    def __init__(self, sitting: Sitting) -> None:
        self.kept = sitting.match.state
        """The latest state that is known to be on disk."""
        self.is_due = False
        self._sitting = sitting
        self._scribe = Scribe(sitting.match)
        self._has_failed = False
        self._seen = sitting.match.state
        self._has_given_way = False
        self._writing: tuple[Future[Path], State] | None = None

    @property
    def is_busy(self) -> bool:
        return self.is_due or self._writing is not None

    def work(self) -> None:
        """A frame's share. It raises whatever the last write met."""
        if self._writing is not None and self._writing[0].done():
            self._collect()
        if self._gives_way() or (self._has_failed and not self.is_due):
            return
        is_due, self.is_due = self.is_due, False  # A fault is then met once a phase at most.
        deadline = perf_counter() + SLICE * (1 + is_due)
        self._has_failed = True
        is_behind = any(perf_counter() > deadline for _ in self._scribe.catch_up())
        self._has_failed = False
        self.is_due = is_due
        if not is_behind and self._writing is None:
            self.hand_over()

    def hand_over(self) -> None:
        """Give the writer any save that is due, however much is still to encode."""
        if self.is_due:
            self.is_due = False
            self._writing = autosave_later(self._sitting, self._scribe), self._sitting.match.state

    def finish(self) -> None:
        """Return only when all that was in hand is on disk."""
        self.hand_over()
        if self._writing is not None:
            wait(self._writing[:1])
            self._collect()

    def save_now(self) -> None:
        self.is_due = False
        autosave(self._sitting, self._scribe)
        self.kept, self._writing = self._sitting.match.state, None

    def _gives_way(self) -> bool:
        """A frame in which the game moved on is full already. It never gives way twice running."""
        earlier, self._seen = self._seen, self._sitting.match.state
        self._has_given_way = earlier is not self._seen and not self._has_given_way
        return self._has_given_way

    def _collect(self) -> None:
        assert self._writing is not None
        (writing, state), self._writing = self._writing, None
        self._sitting.is_unsaved = writing.exception() is not None
        writing.result()
        self.kept = state
