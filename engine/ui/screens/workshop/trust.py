"""The question that comes before a stranger's script is first run."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from engine.storage.consent import COMPILED, Script, consent_to
from engine.storage.scenarios import ScenarioFolder
from engine.storage.trust import unapproved
from engine.ui import theme
from engine.ui.browser import open_folder
from engine.ui.screens.dialog import TEXT
from engine.ui.screens.forms import FormScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import RADIUS, Button
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import BODY, QUIET
from engine.ui.widgets.scroll import Scroll
from engine.ui.widgets.sheet import draw_sheet

WIDTH = 720
TALLEST_LIST = 340
INSET = 16
WARNING = (
    "This scenario has scripts that did not come with the game, or that have changed since you "
    "last agreed to them. A script is a program: it can do whatever you can on this computer, "
    "such as read or delete your files. Run them only if you trust their author, or have read them."
)


def once_trusted(shell: Shell, folder: ScenarioFolder | Path, then: Action) -> None:
    """Do something that runs a scenario's scripts: at once, or when the user has agreed."""
    if scripts := unapproved(folder):
        shell.open(TrustScreen(shell, scripts, partial(once_trusted, shell, folder, then)))
    else:
        then()


class TrustScreen(FormScreen):
    """Agreeing covers the files as they were when it asked. Enter alone never agrees."""

    def __init__(self, shell: Shell, scripts: Sequence[Script], then: Action) -> None:
        super().__init__(shell)
        self._scripts, self._then = scripts, then
        self._folders = list(dict.fromkeys(script.folder for script in scripts))
        self.panes = [Scroll()]

    def handle(self, event: pygame.Event) -> bool:
        # The second half of a double click on whatever asked may fall on the button that agrees.
        is_echo = event.type == pygame.MOUSEBUTTONDOWN and getattr(event, "clicks", 1) > 1
        return is_echo or super().handle(event)

    def draw_form(self, canvas: Canvas) -> None:
        buttons = [
            Button("Cancel", self.back),
            Button("Open the folder" + "s" * (len(self._folders) > 1), self._show),
            Button("Trust and run them", self._agree),
        ]
        above = canvas.height(WARNING, TEXT, WIDTH) + INSET
        listed = canvas.measure(partial(self._draw_files, canvas, 0))
        height = above + min(listed, TALLEST_LIST) + 2 * INSET
        room = draw_sheet(canvas, "Run these scripts?", WIDTH, height, buttons)
        canvas.paragraph(WARNING, TEXT, room.topleft, WIDTH)
        well = FRect(room.left, room.top + above, room.width, room.height - above)
        canvas.box(well, theme.GROUND, RADIUS)
        view = well.inflate(-2 * INSET, -2 * INSET)
        self.panes[0].draw(canvas, view, partial(self._draw_files, canvas, view.left))

    def _draw_files(self, canvas: Canvas, left: float, top: float) -> float:
        column = Column(canvas, self.focus, left, WIDTH - 2 * INSET, top)
        for folder in self._folders:
            column.note(f"In {folder}", QUIET)
            for file in (script.file for script in self._scripts if script.folder == folder):
                name, style = file.relative_to(folder).as_posix(), BODY
                if file.suffix.lower() in COMPILED:
                    name, style = f"{name} (compiled: unreadable)", BODY.coloured(theme.ILLEGAL)
                canvas.text(name, style, column.take(BODY.line, 2))
        return column.top

    def _show(self) -> None:
        for folder in self._folders:
            open_folder(folder)

    def _agree(self) -> None:
        consent_to(self._scripts)
        self.back()
        self.shell.attempt(self._then)
