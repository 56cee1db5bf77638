"""A script's error: its file, its line, and a way to try again."""

from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from engine.storage.problems import Flaw
from engine.ui import theme
from engine.ui.browser import open_folder
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import RADIUS, Button
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.lettering import BODY, QUIET, STRONG, Style
from engine.ui.widgets.sheet import draw_sheet

RELOAD_KEY = pygame.K_F5
WIDTH = 780
SPACE = 14
MOST_LINES = 6
_CAUSE = BODY._replace(size=17)
_SOURCE = Style("medium", 17, theme.ACCENT)


class ScriptFaultScreen(Screen):
    def __init__(self, shell: Shell, flaw: Flaw, outcome: str, reload: Action | None) -> None:
        """Without a game there is nothing to `reload`."""
        super().__init__(shell)
        self._flaw = flaw
        self._file = Path(flaw.file)
        self._outcome = outcome
        self._reload = None if reload is None else partial(self._take, reload)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key == RELOAD_KEY and self._reload is not None:
            self._reload()
            return True
        return False

    def draw(self, canvas: Canvas) -> None:
        buttons = [Button("Open the folder", partial(open_folder, self._file.parent))]
        if self._reload is None:
            buttons.append(Button("Close", self.close, "accent", pygame.K_RETURN))
        else:
            buttons.append(Button("Close", self.close))
            buttons.append(Button("Reload", self._reload, "accent", pygame.K_RETURN, "F5"))
        height = canvas.measure(partial(self._draw_text, canvas, 0))
        room = draw_sheet(canvas, "A script has an error", WIDTH, height, buttons)
        self._draw_text(canvas, room.left, room.top)

    def _draw_text(self, canvas: Canvas, left: float, top: float) -> float:
        flaw = self._flaw
        cause = flaw.text[:1].upper() + flaw.text[1:]
        place = flaw._replace(file=self._file.name).place
        top = canvas.paragraph(place, STRONG, (left, top), WIDTH, 1)
        top = canvas.paragraph(f"in {self._file.parent}", QUIET, (left, top), WIDTH, 2) + SPACE
        if flaw.source:
            inner = WIDTH - 2 * SPACE
            height = min(canvas.height(flaw.source, _SOURCE, inner), MOST_LINES * _SOURCE.line)
            canvas.box(FRect(left, top, WIDTH, height + 2 * SPACE), theme.GROUND, RADIUS)
            canvas.paragraph(flaw.source, _SOURCE, (left + SPACE, top + SPACE), inner, MOST_LINES)
            top += height + 3 * SPACE
        top = canvas.paragraph(cause, _CAUSE, (left, top), WIDTH, MOST_LINES) + SPACE
        return canvas.paragraph(self._outcome, QUIET, (left, top), WIDTH, MOST_LINES)

    def _take(self, action: Action) -> None:
        self.close()
        action()
