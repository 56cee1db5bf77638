"""Giving a save another name."""

from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import FRect

from engine.storage.deleted import rename_save
from engine.storage.save_list import SaveSummary
from engine.storage.saves import LONGEST_NAME
from engine.ui.screens.dialog import WIDTH
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import Button, main_button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.field import Field
from engine.ui.widgets.sheet import BUTTON_HEIGHT, draw_sheet


class RenameScreen(Screen):
    def __init__(self, shell: Shell, save: SaveSummary, renamed: Callable[[Path], None]) -> None:
        super().__init__(shell)
        self._path, self._renamed = save.path, renamed
        self._name = Field("Name", save.title if save.is_autosave else save.path.stem, LONGEST_NAME)

    def handle(self, event: pygame.Event) -> bool:
        self._name.handle(event)
        return False

    def draw(self, canvas: Canvas) -> None:
        buttons = [Button("Cancel", self.close), main_button("Rename", self._rename)]
        room = draw_sheet(canvas, "Rename the save", WIDTH, BUTTON_HEIGHT, buttons)
        self._name.draw(canvas, FRect(room.topleft, (room.width, BUTTON_HEIGHT)))

    def _rename(self) -> None:
        path = rename_save(self._path, self._name.text)
        self.close()
        self._renamed(path)
