"""For a player who starts the game from the desktop, and so has no terminal."""

import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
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
        _show_box(message)


def _show_box(message: str) -> None:
    import pygame

    with suppress(pygame.error):  # With no display either, there is only the exit code.
        pygame.display.message_box("Bridgehead", message, message_type="error")
