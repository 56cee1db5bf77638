"""Which code the user has agreed to run, and the guard that holds back the rest.

A file is known by its content, so a copy of it is trusted too and a change to it is not.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from assets import ASSETS
from engine.errors import BadInput
from engine.storage.files import is_file, read_bytes
from engine.storage.home import home
from engine.storage.shipped import is_shipped, shipped_folders
from engine.storage.writing import write_atomically

COMPILED = (".pyc", ".pyo", ".pyd", ".so", ".dll", ".dylib")
CODE = (".py", ".pyw", *COMPILED)
CACHE = "__pycache__"

_guards = 0
_unwritten: set[Path] = set()
"""Marks that could not be kept on disk, and hold until the game is closed."""


class Script(NamedTuple):
    folder: Path
    file: Path
    digest: str


class Untrusted(BadInput):
    """Scripts were about to run that the user has not agreed to. None of them has."""

    def __init__(self, scripts: Sequence[Script]) -> None:
        folders = " and ".join(dict.fromkeys(str(script.folder) for script in scripts))
        super().__init__(f"The scripts in {folders} are new or changed, and are not yet trusted.")
        self.scripts = scripts


@contextmanager
def asking_first() -> Iterator[None]:
    """Meanwhile, on every thread, `require_consent` holds back what is not trusted."""
    global _guards
    _guards += 1
    try:
        yield
    finally:
        _guards -= 1


def require_consent(folders: Iterable[Path]) -> None:
    """Call it before running anything from these folders, here or in another process."""
    if _guards and (scripts := unapproved_in(folders)):
        raise Untrusted(scripts)


def unapproved_in(folders: Iterable[Path]) -> list[Script]:
    return [
        script
        for folder in dict.fromkeys(folders)
        if not is_shipped(folder)
        for script in scripts_in(folder)
        if script.digest not in _shipped_digests() and not _is_marked(script, "trusted")
    ]


def consent_to(scripts: Iterable[Script]) -> None:
    for script in scripts:
        _mark(script, "trusted")


def note_as_received(folder: Path) -> None:
    """These came from someone else, so they never pass for the user's own work."""
    for script in unapproved_in([folder]):
        _mark(script, "received")


def is_received(script: Script) -> bool:
    return _is_marked(script, "received")


def scripts_in(folder: Path) -> Iterator[Script]:
    """All that an import could reach, even by a link. Caches are never read: see `sources`."""
    seen = {os.path.realpath(folder)}
    for place, inner, names in os.walk(folder, followlinks=True):
        importable = [name for name in sorted(inner) if "." not in name]
        inner.clear()
        for name in importable:
            if (real := os.path.realpath(Path(place, name))) not in seen:
                seen.add(real)
                inner.append(name)
        for file in (Path(place, name) for name in sorted(names) if not name.startswith(".")):
            is_cached = file.parent.name == CACHE and file.suffix == ".pyc"
            if file.suffix.lower() in CODE and is_file(file) and not is_cached:
                yield Script(folder, file, _digest(read_bytes(file)))


def _digest(content: bytes) -> str:
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()


@cache
def _shipped_digests() -> frozenset[str]:
    files = [file for folder in shipped_folders() for file in folder.rglob("*.py")]
    files += (ASSETS / "starter").rglob("*.py.txt")
    return frozenset(map(_digest, (b"", *map(read_bytes, files))))


def _mark_file(script: Script, kind: str) -> Path:
    return home() / "trusted" / f"{script.digest}.{kind}"


def _is_marked(script: Script, kind: str) -> bool:
    return (mark := _mark_file(script, kind)) in _unwritten or is_file(mark)


def _mark(script: Script, kind: str) -> None:
    _unwritten.add(mark := _mark_file(script, kind))
    with suppress(BadInput):
        write_atomically(mark, bytes(script.file))
        _unwritten.remove(mark)
