"""Saving a draft, and the questions that may come first."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from engine.storage.scenario_draft.copying import LONGEST_TITLE, save_as_copy, title_for_copy
from engine.storage.scenario_draft.draft import ChangedOnDisk, ScenarioDraft
from engine.storage.shipped import is_shipped
from engine.ui.screens.dialog import TEXT, WIDTH, Dialog
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import Button, main_button
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.field import Field
from engine.ui.widgets.sheet import BUTTON_HEIGHT, draw_sheet


def save(shell: Shell, draft: ScenarioDraft, then: Action = lambda: None) -> None:
    """`then` is done only if the draft is saved."""
    if draft.is_saved:
        then()
    elif is_shipped(draft.path):
        shell.open(CopyScreen(shell, draft, then))
    else:
        try:
            draft.save()
        except ChangedOnDisk as clash:
            _ask_which(shell, draft, str(clash))
        else:
            then()


def _ask_which(shell: Shell, draft: ScenarioDraft, clash: str) -> None:
    def settle(choice: Callable[[], list[Path]], whose: str) -> None:
        kept = " and ".join(map(str, choice()))
        shell.open(Dialog(shell, "Both are kept", f"{whose} is now {kept}."))

    choices = [
        Button("Use the one on disk", partial(settle, draft.take_from_disk, "Your version")),
        Button("Save mine", partial(settle, draft.save_regardless, "The other version")),
    ]
    text = f"{clash} Whichever version you choose, the other is kept in a file beside it."
    shell.open(Dialog(shell, "Which version?", text, choices))


class CopyScreen(Screen):
    def __init__(self, shell: Shell, draft: ScenarioDraft, then: Action) -> None:
        super().__init__(shell)
        self._draft, self._then = draft, then
        self._title = Field("Title of the copy", title_for_copy(draft), LONGEST_TITLE + 4)

    def handle(self, event: pygame.Event) -> bool:
        self._title.handle(event)
        return False

    def draw(self, canvas: Canvas) -> None:
        text = (
            f"{self._draft.saved.scenario.title} came with the game, and stays as it is. Your "
            "changes go into a copy among your own scenarios, with this title:"
        )
        height = canvas.height(text, TEXT, WIDTH) + 14
        buttons = [Button("Cancel", self.close), main_button("Save the copy", self._save)]
        room = draw_sheet(canvas, "Save a copy", WIDTH, height + BUTTON_HEIGHT, buttons)
        canvas.paragraph(text, TEXT, room.topleft, room.width)
        self._title.draw(canvas, FRect(room.left, room.top + height, room.width, BUTTON_HEIGHT))

    def _save(self) -> None:
        save_as_copy(self._draft, self._title.text.strip())
        self.close()
        self._then()
