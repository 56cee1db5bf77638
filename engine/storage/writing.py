"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from engine.errors import BadInput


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
        draft.unlink(missing_ok=True)
    # The rename is safe only once the folder is flushed too. Windows cannot, and need not.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
