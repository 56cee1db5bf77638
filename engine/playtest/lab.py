"""Running a batch: hand out its games, keep each as it comes back, and add them up."""

import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from threading import Event

from engine.core.options import spell
from engine.errors import BadInput
from engine.playtest.batch import Batch, Ticket
from engine.playtest.crew import Pool
from engine.playtest.folder import START_FILE, BatchFolder, heading_of, in_order
from engine.playtest.history import usual_name
from engine.playtest.outset import Outset
from engine.playtest.parcel import Parcel, pack
from engine.playtest.records import GameRecord, Played
from engine.playtest.tally import FAILURES_LISTED, Tally
from engine.storage.home import saves_folder
from engine.storage.scenarios import ScenarioFolder
from engine.storage.sitting import Sitting, start_sitting
from engine.storage.writing import write_atomically

QUEUED = 2
"""Games handed out for each worker, so that none waits for its next."""
AHEAD = 50
"""Games for each worker that may be played beyond one that is slow to come back."""
GLANCE = 0.1
"""Seconds between looks for a request to stop."""

Hiring = Callable[[Parcel], AbstractContextManager[Pool]]


class Playtest:
    def __init__(
        self,
        folder: ScenarioFolder,
        batch: Batch,
        stop: Event | None = None,
        outset: Outset | None = None,
    ) -> None:
        """A batch that has a `start` comes with the outset that planned it."""
        assert batch.start == (None if outset is None else outset.start)
        self.folder, self.batch, self._outset = folder, batch, outset
        self.parcel = pack(folder, batch, outset)
        self.tally = Tally(batch)
        self.stop = stop or Event()
        """Set it, from any thread, and `run` soon returns."""
        self.kept: BatchFolder | None = None
        self._name = usual_name(self.parcel)
        self._saved = 0

    def keep_in(self, path: Path) -> BatchFolder:
        """Write the games to a folder as they end, and take up any that are already there."""
        self.kept = BatchFolder(path)
        self.kept.claim(heading_of(self.parcel))
        if self._outset is not None:
            write_atomically(path / START_FILE, self._outset.save)
        return self.kept

    @property
    def errors_folder(self) -> Path:
        if self.kept is not None:
            return self.kept.path / "errors"
        return saves_folder() / "errors" / self._name

    def run(self, hire: Hiring, tell: Callable[[GameRecord], object] | None = None) -> None:
        """`tell` hears of each game once it is in the tally."""
        for record in in_order(self._games(hire)):
            self.tally.add(record)
            if tell is not None:
                tell(record)
        if self.kept is not None:
            self.kept.tidy(self.batch)

    def command(self, ticket: Ticket, verb: str = "play") -> str:
        """What to type after the program's name, to see one game again."""
        batch, words = self.batch, [*self._opening_words(verb), "--seed", str(ticket.seed)]
        options = {name: spell(value) for name, value in batch.options_in(ticket.run).items()}
        for flag, pairs in (
            ("--set", options.items()),
            ("--army", batch.armies_in(self.folder, ticket.run, ticket.is_swapped).items()),
            ("--player", batch.players_in(ticket.is_swapped).items()),
        ):
            words += (word for name, value in pairs for word in (flag, f"{name}={value}"))
        return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)

    def _opening_words(self, verb: str) -> list[str]:
        """The batch's own copy of its position outlasts an autosave."""
        if (outset := self._outset) is None:
            return [verb, self.batch.scenario]
        save = outset.file if self.kept is None else self.kept.path / START_FILE
        return ["branch", str(save), "--at", str(outset.start.decision)]

    def sitting(self, ticket: Ticket) -> Sitting:
        """One of its games, at the start."""
        batch, run, is_swapped = self.batch, ticket.run, ticket.is_swapped
        if (outset := self._outset) is not None:
            return outset.recording.branch(outset.start.decision, batch.players, ticket.seed)
        options, armies = batch.options_in(run), batch.armies_in(self.folder, run, is_swapped)
        return start_sitting(
            self.folder, ticket.seed, options, armies, batch.players_in(is_swapped)
        )

    def _games(self, hire: Hiring) -> Iterator[GameRecord]:
        """Those that were kept, and then the rest as they end."""
        due, early = 0, set()
        for record in self.kept.games(self.batch) if self.kept else ():
            if record.ticket.place == due:
                due += 1
            else:
                early.add(record.ticket.place)
            self._saved += bool(record.error)
            yield record
        if due < self.batch.total and not self.stop.is_set():
            places = (place for place in range(due, self.batch.total) if place not in early)
            with hire(self.parcel) as pool:
                yield from map(self._keep, self._played(pool, map(self.batch.ticket, places)))

    def _played(self, pool: Pool, tickets: Iterator[Ticket]) -> Iterator[Played]:
        out: dict[Future[Played], int] = {}
        ticket = next(tickets, None)
        while (ticket is not None or out) and not self.stop.is_set():
            while ticket is not None and len(out) < QUEUED * pool.width:
                if ticket.place - min(out.values(), default=ticket.place) > AHEAD * pool.width:
                    break
                out[pool.submit(ticket)], ticket = ticket.place, next(tickets, None)
            for future in sorted(wait(out, GLANCE, FIRST_COMPLETED).done, key=out.__getitem__):
                del out[future]
                yield future.result()

    def _keep(self, played: Played) -> GameRecord:
        if played.record.error:
            with suppress(BadInput):  # The batch goes on, and the record still has the cause.
                self._write_failure(played)
        if self.kept is not None:
            self.kept.keep(played.record)
        return played.record

    def _write_failure(self, played: Played) -> None:
        ticket, self._saved = played.record.ticket, self._saved + 1
        report = self.errors_folder / failure_name(ticket)
        lines = [played.record.error, f"To play it again: {self.command(ticket, 'simulate')}"]
        if played.save and self._saved <= FAILURES_LISTED:
            write_atomically(save := report.with_suffix(".json"), played.save)
            lines.append(f"The last good state is saved in {save.name}")
        text = "\n".join((*lines, "", played.traceback))
        write_atomically(report, text.encode(errors="replace"))


def failure_name(ticket: Ticket) -> str:
    return f"run-{ticket.run + 1}-game-{ticket.number + 1}.txt"
