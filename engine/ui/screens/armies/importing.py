"""Bringing in a list from another tool: by a file picker, by a drop or by pasting."""

from collections.abc import Sequence
from pathlib import Path

import pygame

from engine.errors import BadInput
from engine.storage.army_limits import Terms
from engine.storage.rosters.importing import Imported, import_army, import_text
from engine.ui.screens.armies.keeping import Kept
from engine.ui.screens.armies.review import ReviewScreen
from engine.ui.screens.file_picker import FilePicker
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.field import COMMAND

SUFFIXES = (".ros", ".rosz", ".json", ".csv", ".tsv", ".txt", ".toml")
ABOUT = (
    "Choose a file from BattleScribe, New Recruit or Old World Builder, a spreadsheet saved as CSV "
    "or a list in plain text. You can also drop one here, or copy a list and paste it."
)


def take_drop(shell: Shell, event: pygame.Event, terms: Sequence[Terms], kept: Kept) -> bool:
    """Whether the event was a drop."""
    if event.type == pygame.DROPFILE:
        shell.open(ReviewScreen(shell, import_army(Path(event.file)), terms, kept))
    return event.type == pygame.DROPFILE


def _clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except pygame.error as error:
        raise BadInput(f"The clipboard cannot be used: {error}.") from error


class ImportScreen(FilePicker):
    def __init__(self, shell: Shell, terms: Sequence[Terms], kept: Kept) -> None:
        paste = Button("Paste a list", self._paste, tip="Ctrl+V")
        super().__init__(shell, "Import an army", ABOUT, SUFFIXES, self._read, [paste])
        self._terms, self._kept = terms, kept

    def respond(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_v and event.mod & COMMAND:
            self._paste()
            return True
        return super().respond(event)

    def _read(self, path: Path) -> None:
        self._review(import_army(path))

    def _paste(self) -> None:
        if not (text := _clipboard()).strip():
            raise BadInput("There is no text to paste. Copy a list first.")
        self._review(import_text(text))

    def _review(self, imported: Imported) -> None:
        review = ReviewScreen(self.shell, imported, self._terms, self._kept)
        self.back()
        self.shell.open(review)
