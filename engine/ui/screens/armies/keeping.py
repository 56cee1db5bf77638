"""Opening the builder on an army that is kept in the user's folder."""

from collections.abc import Callable, Sequence
from pathlib import Path

from engine.storage.armies import AnyArmyFile
from engine.storage.army_limits import Terms, installed_terms
from engine.storage.army_writing import KeptArmy
from engine.ui.screens.armies.builder import BuilderScreen
from engine.ui.screens.dialog import Dialog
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
    army = KeptArmy(path)

    def save(edited: AnyArmyFile) -> None:
        saved, other = army.save(edited)
        if kept is not None:
            kept(saved)
        if other is not None:
            text = f"{saved.name} changed on disk while you were editing. That version is {other}."
            shell.open(Dialog(shell, "Both are kept", text))

    shell.open(BuilderScreen(shell, file, terms or installed_terms(file.rules), save, is_saved))
