"""Every army that the player can choose from."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from engine.armies.lists import Army
from engine.errors import BadInput
from engine.storage.armies import (
    AnyArmyFile,
    armies_folder,
    army_of,
    named_army_files,
    read_army_file,
)
from engine.storage.writing import cannot_write

MOST_REMEMBERED = 512


@dataclass(frozen=True)
class Shelved:
    key: str
    """What `load_army` knows it by."""
    path: Path
    file: AnyArmyFile | None = None
    army: Army | None = None
    error: str = ""
    """Why it has no army."""

    @property
    def name(self) -> str:
        return self.path.stem if self.file is None else self.file.name

    @property
    def is_own(self) -> bool:
        return self.path.parent == armies_folder()


def shelved_armies() -> list[Shelved]:
    """The user's own, then the shipped ones."""
    named = {path: name for name, path in named_army_files().items()}
    paths = dict.fromkeys((*sorted(armies_folder().glob("*.toml")), *named))
    return [shelved(named.get(path, str(path)), path) for path in paths]


def shelved(key: str, path: Path) -> Shelved:
    try:
        status = path.stat()
    except OSError as error:
        return Shelved(key, path, error=f"{path} cannot be read: {error.strerror}.")
    return _read(key, path, (status.st_mtime_ns, status.st_ino, status.st_size))


@lru_cache(maxsize=MOST_REMEMBERED)
def _read(key: str, path: Path, version: tuple[int, ...]) -> Shelved:
    try:
        file = read_army_file(path)
    except BadInput as error:
        return Shelved(key, path, error=str(error))
    try:
        return Shelved(key, path, file, army_of(file))
    except BadInput as error:
        return Shelved(key, path, file, error=f"{path}: {error}")


def discard_army(path: Path) -> None:
    """It becomes its own backup."""
    try:
        path.replace(path.with_name(f"{path.name}.bak"))
    except OSError as error:
        raise cannot_write(path, error) from error
