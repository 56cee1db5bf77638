"""All that a worker needs to play a batch, so that it reads none of the user's files."""

import os
import sys
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path, PurePosixPath

from pydantic import ConfigDict

from engine import __version__
from engine.core.setup import Setup
from engine.errors import BadInput
from engine.playtest.batch import Batch
from engine.playtest.outset import Outset, Position
from engine.storage.consent import require_consent
from engine.storage.files import decode, read_bytes
from engine.storage.home import INSTALLED_AT
from engine.storage.scenarios import ScenarioFolder, make_setup, module_names, script_files
from engine.storage.trust import name_folder
from engine.table.data import Data

BATCH_FILE = "batch.json"
CARRIED = (".py", ".toml", ".json", ".csv", ".txt")
MOST_BYTES = 50_000_000
PLAYING_LAYERS = ("table", "armies", "core", "rules", "bots", "api", "storage", "playtest")


class Carried(Data):
    """A copy of the scenario's folder, or of one that it borrows from."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    origin: str
    files: dict[str, bytes]


class Run(Data):
    """One run's game, ready but for its seed."""

    setups: tuple[Setup, ...]
    """The second has the seats swapped."""
    modules: tuple[str, ...]
    scripts: tuple[tuple[int, str], ...]
    """Each by the place of its folder among those carried, and its file's name."""


class Parcel(Data):
    batch: Batch
    saved_as: str
    """What a save calls the scenario's folder."""
    folders: tuple[Carried, ...]
    runs: tuple[Run, ...]
    position: Position | None = None

    def fingerprint(self) -> str:
        """Of the data and scripts. Saving a file with other line ends does not change it."""
        setups = (setup.model_dump_json() for run in self.runs for setup in run.setups)
        files = (file for folder in self.folders for file in sorted(folder.files.items()))
        scripts = (decode(content).rstrip() for name, content in files if name.endswith(".py"))
        modules = (name for run in self.runs for name in run.modules)
        return sha256("\0".join((*setups, *modules, *scripts)).encode()).hexdigest()

    def places(self, root: Path) -> list[Path]:
        return [root / f"folder-{index}" for index in range(len(self.folders))]

    def unpack(self, root: Path) -> None:
        for folder, place in zip(self.folders, self.places(root), strict=True):
            for name, content in folder.files.items():
                file = place.joinpath(*PurePosixPath(name).parts)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)


def pack(folder: ScenarioFolder, batch: Batch, outset: Outset | None = None) -> Parcel:
    """Runs no script."""
    places, runs = {folder.path: 0}, []
    for run in range(len(batch.runs)):
        setups = _setups(folder, batch, run) if outset is None else (outset.recording.setup,)
        modules = tuple(module_names(folder, setups[0]))
        files = script_files(folder, modules)
        scripts = tuple((places.setdefault(file.parent, len(places)), file.name) for file in files)
        runs.append(Run(setups=setups, modules=modules, scripts=scripts))
    require_consent(places)
    carried = tuple(Carried(origin=str(place), files=dict(_contents(place))) for place in places)
    return Parcel(
        batch=batch,
        saved_as=name_folder(folder),
        folders=carried,
        runs=tuple(runs),
        position=None if outset is None else outset.position,
    )


def _setups(folder: ScenarioFolder, batch: Batch, run: int) -> tuple[Setup, ...]:
    return tuple(
        make_setup(folder, 0, batch.options_in(run), batch.armies_in(folder, run, is_swapped))
        for is_swapped in batch.seatings
    )


def _contents(folder: Path) -> Iterator[tuple[str, bytes]]:
    """Scripts and data, without hidden files or the results of playtests."""
    size = 0
    for place, inner, names in os.walk(folder):
        inner[:] = [
            name
            for name in sorted(inner)
            if not name.startswith(".") and not Path(place, name, BATCH_FILE).exists()
        ]
        for file in (Path(place, name) for name in sorted(names) if not name.startswith(".")):
            if file.suffix in CARRIED and file.is_file():
                content = read_bytes(file)
                if (size := size + len(content)) > MOST_BYTES:
                    raise BadInput(
                        f"{folder} is too big to copy. Give the scenario its own folder."
                    )
                yield file.relative_to(folder).as_posix(), content


@cache
def game_version() -> str:
    """The release, and a hash of the code that plays."""
    if getattr(sys, "frozen", False):
        return f"packaged+{sha256(Path(sys.executable).read_bytes()).hexdigest()[:10]}"
    engine = INSTALLED_AT / "engine"
    files = (file for layer in PLAYING_LAYERS for file in (engine / layer).rglob("*.py"))
    sources = (decode(file.read_bytes()) for file in sorted(files, key=Path.as_posix))
    return f"{__version__}+{sha256(''.join(sources).encode()).hexdigest()[:10]}"
