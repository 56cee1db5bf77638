"""Naming a save."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from engine.core.props import Ambience
from engine.errors import BadInput
from engine.storage.files import is_file
from engine.storage.saves import LONGEST_NAME, save_game, save_path
from engine.storage.sitting import Sitting
from engine.ui import theme
from engine.ui.screens.dialog import Dialog
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.field import Field
from engine.ui.widgets.lettering import QUIET
from engine.ui.widgets.sheet import BUTTON_HEIGHT, draw_sheet

WIDTH = 620
_ERROR = QUIET.coloured(theme.ILLEGAL)


def name_for(sitting: Sitting) -> str:
    match = sitting.match
    turn = f"turn {match.state.turn}" if match.state.turn else match.state.phase
    turn = match.game.adjusted(Ambience()).clock.replace(" ·", ",").lower() or turn
    return f"{match.setup.scenario.title}, {turn}"


class SaveScreen(Screen):
    def __init__(
        self,
        shell: Shell,
        sitting: Sitting,
        name: str,
        own: Path | None,
        saved: Callable[[Path], None],
    ) -> None:
        """`own` is where this game was last saved. Enter agrees to replace that, but no other."""
        super().__init__(shell)
        self._name = Field("Name", name, LONGEST_NAME)
        self._sitting = sitting
        self._own = own
        self._saved = saved
        self._error = ""

    def handle(self, event: pygame.Event) -> bool:
        self._name.handle(event)
        return False

    def draw(self, canvas: Canvas) -> None:
        buttons = [
            Button("Cancel", self.close),
            Button("Save", self._save, "accent", pygame.K_RETURN),
        ]
        error_height = canvas.height(self._error, _ERROR, WIDTH) + 12 if self._error else 0
        room = draw_sheet(canvas, "Save the game", WIDTH, BUTTON_HEIGHT + error_height, buttons)
        self._name.draw(canvas, FRect(room.topleft, (room.width, BUTTON_HEIGHT)))
        canvas.paragraph(self._error, _ERROR, (room.left, room.top + BUTTON_HEIGHT + 12), WIDTH)

    def _save(self, may_replace: bool = False) -> None:
        try:
            path = save_path(self._name.text)
            if is_file(path) and not may_replace:
                text = f"There is already a save called '{path.stem}'."
                choice = Button(
                    "Replace it",
                    partial(self._save, may_replace=True),
                    "accent" if path == self._own else "plain",
                )
                self.shell.open(Dialog(self.shell, "Replace that save?", text, [choice]))
                return
            save_game(self._sitting, path)
        except BadInput as error:
            self._error = f"The game was not saved. {error}"
        else:
            self.close()
            self._saved(path)
