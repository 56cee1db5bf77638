"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import Any, TypeVar

from engine.errors import BadInput

T = TypeVar("T")
PATIENCE = 5.0
"""Seconds to wait for another copy of the program to finish writing."""
PAUSE = 0.01
STALE = 24 * 3600
"""Seconds, after which a half-written draft is taken to be from a program that was killed."""

_writer = ThreadPoolExecutor(1, "writer")
"""One thread keeps the order, and Python does not exit until it has done."""
_latest: list[Future[Any]] = []


def write_atomically(path: Path, content: bytes) -> None:
    write_in_pieces(path, (content,))


def write_in_pieces(path: Path, pieces: Iterable[bytes]) -> None:
    """For a file that may be too big to hold in memory."""
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"{path} cannot be written: it is a folder or a device.")
        _replace(Path(os.path.realpath(path)), pieces)
    except OSError as error:
        raise cannot_write(path, error) from error


def write_later(errand: Callable[[], T]) -> Future[T]:
    _latest[:] = [future := _writer.submit(errand)]
    return future


def finish_writing() -> None:
    """Before reading or writing a file that `write_later` may have in hand."""
    wait(_latest[:])


@contextmanager
def holding(folder: Path) -> Iterator[None]:
    """Keep other copies of the program out while a file here is checked and then replaced.

    The system frees the lock if the program dies. Where it has none to give, the work goes on.
    """
    with ExitStack() as stack:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            stack.callback(os.close, handle := _open_lock(folder))
            deadline = time.monotonic() + PATIENCE
            while not _take_lock(handle):
                if time.monotonic() > deadline:
                    raise BadInput(f"Another copy of Bridgehead is writing in {folder}. Try again.")
                time.sleep(PAUSE)
            stack.callback(_free_lock, handle)
        yield


if sys.platform == "win32":
    import msvcrt

    def _open_lock(folder: Path) -> int:
        return os.open(folder / ".lock", os.O_RDWR | os.O_CREAT)

    def _take_lock(handle: int) -> bool:
        with suppress(PermissionError):
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
            return True
        return False

    def _free_lock(handle: int) -> None:
        msvcrt.locking(handle, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _open_lock(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY)

    def _take_lock(handle: int) -> bool:
        with suppress(BlockingIOError):
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        return False

    def _free_lock(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_UN)


def sweep_drafts(folder: Path) -> None:
    for draft in folder.glob(f".{'[0-9a-f]' * 8}.tmp"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > STALE:
                draft.unlink()


def keep_beside(path: Path, content: bytes) -> Path:
    """Another version of a file, as NAME.1.bak or the next number that is free."""
    paths = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    write_atomically(kept := next(each for each in paths if not each.exists()), content)
    return kept


def cannot_write(path: Path, error: OSError) -> BadInput:
    blocked = isinstance(error, FileExistsError | NotADirectoryError)
    cause = "part of its path is a file, not a folder" if blocked else error.strerror or error
    return BadInput(f"{path} cannot be written: {cause}.")


def _replace(path: Path, pieces: Iterable[bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    # The rename is safe only once the folder is flushed too. Windows cannot, and need not.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
