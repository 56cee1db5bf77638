"""Bringing in a list from another tool: by a file picker, by a drop or by pasting."""

from collections.abc import Sequence
from pathlib import Path

import pygame

from engine.storage.armies import read_army_file
from engine.storage.army_limits import Terms
from engine.ui.screens.armies.file_picker import FilePicker
from engine.ui.screens.armies.keeping import Kept
from engine.ui.screens.armies.review import ReviewScreen
from engine.ui.shell import Shell


def take_drop(shell: Shell, event: pygame.Event, terms: Sequence[Terms], kept: Kept) -> bool:
    """Whether the event was a drop."""
    if event.type == pygame.DROPFILE:
        shell.open(ReviewScreen(shell, read_army_file(Path(event.file)), (), None, terms, kept))
    return event.type == pygame.DROPFILE


class ImportScreen(FilePicker):
    def __init__(self, shell: Shell, terms: Sequence[Terms], kept: Kept) -> None:
        super().__init__(shell, "Import an army", "Choose an army file.", (".toml",), self._read)
        self._terms, self._kept = terms, kept

    def _read(self, path: Path) -> None:
        review = ReviewScreen(self.shell, read_army_file(path), (), None, self._terms, self._kept)
        self.back()
        self.shell.open(review)
