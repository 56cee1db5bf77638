"""Opening the builder on an army that is kept in the user's folder."""

from collections.abc import Callable, Sequence
from pathlib import Path

from engine.storage.armies import AnyArmyFile
from engine.storage.army_limits import Terms, installed_terms
from engine.storage.army_writing import rewrite_army_file, write_army_file
from engine.ui.screens.armies.builder import BuilderScreen
from engine.ui.shell import Shell

Kept = Callable[[Path], object]
"""Told where an army has been saved."""


def open_builder(
    shell: Shell,
    file: AnyArmyFile,
    path: Path | None = None,
    terms: Sequence[Terms] = (),
    kept: Kept | None = None,
    is_saved: bool = True,
) -> None:
    """With no path, the first save makes a new file. With no terms, any scenario's will do."""

    def save(edited: AnyArmyFile) -> None:
        nonlocal path
        path = write_army_file(edited) if path is None else rewrite_army_file(edited, path)
        if kept is not None:
            kept(path)

    shell.open(BuilderScreen(shell, file, terms or installed_terms(file.rules), save, is_saved))
