"""A scenario's files as they are edited: undo, saving, and changes made to them elsewhere."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from engine.core.scenario import Scenario
from engine.errors import BadInput
from engine.storage.files import is_file, read_bytes
from engine.storage.scenario_draft.versions import (
    FILES,
    Documents,
    Version,
    encoded_for,
    read_text,
    read_version,
)
from engine.storage.writing import holding, keep_beside, write_atomically
from engine.table.regions import Region
from engine.table.terrain import Table

Place = int | str
"""A feature's place in the list, or a zone's key."""
MOST_UNDONE = 500


class ChangedOnDisk(BadInput):
    """A file has been changed both in the draft and elsewhere. Nothing has been written."""


class _Step(NamedTuple):
    version: Version
    selected: Place | None


class ScenarioDraft:
    """It reads and writes data alone, and never runs a script."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.selected: Place | None = None
        self.version = self.saved = read_version(path)
        try:
            self.version.checked()
        except BadInput as error:
            raise BadInput(f"{path.name}/{error}") from error
        self._past: list[_Step] = []
        self._future: list[_Step] = []
        self._run: object = None

    @property
    def scenario(self) -> Scenario:
        return self.version.scenario

    @property
    def table(self) -> Table:
        return self.version.table

    @property
    def pieces(self) -> dict[Place, Region]:
        pieces: dict[Place, Region] = dict(enumerate(self.table.features))
        pieces.update(self.table.zones.items())
        return pieces

    @property
    def is_saved(self) -> bool:
        return self.version == self.saved

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @contextmanager
    def editing(self, run: object = None) -> Iterator[Documents]:
        """One step to undo, which edits of the same `run` share. Bad values change nothing."""
        yield (documents := self.version.documents())
        self._become(self.version.holding(documents).checked(), run)

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def save(self) -> None:
        """Only the files that differ are written."""
        with holding(self.path):
            self.catch_up()
            if clashes := " and ".join(self._clashes(self._on_disk())):
                raise ChangedOnDisk(f"{clashes} changed on disk while you were editing.")
            self._write()

    def save_regardless(self) -> list[Path]:
        """Returns where the versions that were on disk have been kept."""
        with holding(self.path):
            self.catch_up()
            clashes = self._clashes(self._on_disk())
            kept = [self._keep(name, read_bytes(self.path / name)) for name in clashes]
            self._write()
        return kept

    def take_from_disk(self) -> list[Path]:
        """Returns where the draft's own versions have been kept. It can be undone."""
        on_disk = self._on_disk()
        merged = self._merged(on_disk, FILES).checked()
        kept = [self._keep(n, self.version.texts[n].encode()) for n in self._clashes(on_disk)]
        self._become(merged)
        self.saved = on_disk
        return kept

    def catch_up(self) -> bool:
        """Take in any sound file that has changed on disk but not here. Returns whether one had."""
        with suppress(BadInput):
            on_disk, saved = self._on_disk(), self.saved.texts
            names = [n for n in FILES if saved[n] == self.version.texts[n] != on_disk.texts[n]]
            if names:
                self._become(self._merged(on_disk, names).checked())
                self.saved = Version(*((on_disk.texts if n in names else saved)[n] for n in FILES))
                return True
        return False

    def move_to(self, copy: Path, adapt: Callable[[Version], Version]) -> None:
        """Go on in a copy of the folder. `adapt` makes each step to undo suit it."""
        self._past, self._future, version = (
            [step._replace(version=adapt(step.version)) for step in self._past],
            [step._replace(version=adapt(step.version)) for step in self._future],
            adapt(self.version),
        )
        self.path, self.saved, self.version = copy, read_version(copy), version

    def _on_disk(self) -> Version:
        """A file that has gone is as it was, so that the draft can still be saved."""
        files = {self.path / name: text for name, text in self.saved.texts.items()}
        return Version(*(read_text(f) if is_file(f) else text for f, text in files.items()))

    def _merged(self, on_disk: Version, names: Sequence[str]) -> Version:
        changed = [name for name in names if on_disk.texts[name] != self.saved.texts[name]]
        return Version(*((on_disk if n in changed else self.version).texts[n] for n in FILES))

    def _clashes(self, on_disk: Version) -> list[str]:
        versions = on_disk, self.saved, self.version
        return [name for name in FILES if len({each.texts[name] for each in versions}) == 3]

    def _write(self) -> None:
        # The table goes first: a zone that nothing names yet is harmless.
        for name in reversed(FILES):
            text = self.version.texts[name]
            if text != self.saved.texts[name] or not is_file(self.path / name):
                write_atomically(self.path / name, encoded_for(self.path / name, text))
                self.saved = Version(*(self.saved.texts | {name: text}).values())
        self._run = None

    def _keep(self, name: str, content: bytes) -> Path:
        return keep_beside(self.path / name, content)

    def _become(self, version: Version, run: object = None) -> None:
        if version == self.version:
            return
        if run is None or run != self._run:
            self._past = [*self._past[-MOST_UNDONE:], self._step]
        self.version, self._future, self._run = version, [], run
        if self.selected not in self.pieces:
            self.selected = None

    def _travel(self, towards: list[_Step], behind: list[_Step]) -> None:
        if towards:
            behind.append(self._step)
            (self.version, self.selected), self._run = towards.pop(), None

    @property
    def _step(self) -> _Step:
        """Its text alone, since the geometry is bulky and can be worked out again."""
        return _Step(Version(*self.version.texts.values()), self.selected)
