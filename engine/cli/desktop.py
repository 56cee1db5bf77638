"""For a player who starts the game from the desktop, and so has no terminal."""

import sys
from collections.abc import Collection, Sequence
from pathlib import Path

import typer

from engine.storage.files import is_file


def as_command(arguments: Sequence[str], commands: Collection[str]) -> list[str]:
    """A file that is dropped on the executable arrives as its only argument."""
    match arguments:
        case [file] if file not in commands and is_file(Path(file)):
            return ["open", "--", file]
    return list(arguments)


def complain(message: str) -> None:
    """A windowed build has no standard error, so it uses a message box."""
    if sys.stderr is not None:
        typer.echo(message, err=True)
    else:
        from engine.ui.desktop import show_error

        show_error(message)
