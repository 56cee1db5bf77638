"""An army as text for a forum, or as a sheet to print."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from engine.errors import BadInput
from engine.reports.army_list import army_sheet
from engine.reports.forum_text import forum_text
from engine.storage.armies import AnyArmyFile, army_of
from engine.storage.exports import export_text
from engine.ui import theme
from engine.ui.browser import open_in_browser
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.forms import FormScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import RADIUS, Button, main_button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import BODY, QUIET
from engine.ui.widgets.scroll import Scroll
from engine.ui.widgets.sheet import draw_sheet

WIDTH, HEIGHT = 960, 600
STATUS_HEIGHT = 36
_TEXT = BODY._replace(size=15)


class ExportScreen(FormScreen):
    def __init__(self, shell: Shell, file: AnyArmyFile, faults: Sequence[str]) -> None:
        super().__init__(shell)
        self._army, self._faults = army_of(file), faults
        self._text = forum_text(file)
        self._status = ""
        self.panes = [Scroll()]

    def draw_form(self, canvas: Canvas) -> None:
        buttons = [
            Button("Back", self.back),
            Button("Save a sheet to print", self._save_sheet),
            Button("Save the text", partial(self._save, ".txt", self._text)),
            main_button("Copy the text", self._copy),
        ]
        room = draw_sheet(canvas, "Export the army", WIDTH, HEIGHT, buttons)
        room.height -= STATUS_HEIGHT
        status = FRect(room.left, room.bottom + 10, room.width, STATUS_HEIGHT)
        canvas.text(self._status, QUIET.coloured(theme.LEGAL), status)
        canvas.box(room, theme.GROUND, RADIUS)
        view = room.inflate(-40, -28)
        top = self.panes[0].show(canvas, view, canvas.height(self._text, _TEXT, view.width))
        with canvas.within(view):
            canvas.paragraph(self._text, _TEXT, (view.left, top), view.width)

    def _copy(self) -> None:
        try:
            pygame.scrap.put_text(self._text)
        except pygame.error as error:
            raise BadInput(f"The clipboard cannot be used: {error}.") from error
        self._status = "Copied. Paste it into a post."

    def _save(self, suffix: str, text: str) -> Path:
        path = export_text(self._army.name, suffix, text)
        self._status = f"Saved as {path}"
        return path

    def _save_sheet(self) -> None:
        path = self._save(".html", army_sheet(self._army, self._faults))
        show = Button("Open it", partial(open_in_browser, path), "accent")
        text = f"It is in {path}\nOpen it in a browser to print it."
        self.shell.open(Dialog(self.shell, "The sheet is saved", text, [show], "Close"))
