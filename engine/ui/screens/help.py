"""The controls, on F1."""

from functools import partial

import pygame
from pygame import FRect

from engine.ui import theme
from engine.ui.screens.help_pages import PAGES
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import GAP, Button, Look
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import BODY, RUBRIC, Style
from engine.ui.widgets.sheet import HEAD, draw_sheet

WIDTH = 1200
ROW = 30
KEYS_WIDTH = 180
COLUMN_GAP = 40
TAB = (120, 38)
_KEYS = Style("bold", 15, theme.ACCENT)


class HelpScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._page = shell.screen.help_page

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_F1:
            self.close()
        return False

    def draw(self, canvas: Canvas) -> None:
        columns = (column for page in PAGES.values() for column in page)
        rows = max(sum(len(lines) + 2 for lines in column.values()) - 1 for column in columns)
        close = Button("Close", self.close, "accent", pygame.K_RETURN)
        room = draw_sheet(canvas, "Controls", WIDTH, rows * ROW, [close])
        self._draw_tabs(canvas, room)
        width = (room.width - COLUMN_GAP) / 2
        for index, column in enumerate(PAGES[self._page]):
            row = FRect(room.left + index * (width + COLUMN_GAP), room.top, width, ROW)
            for heading, lines in column.items():
                canvas.text(heading.upper(), RUBRIC, row)
                for keys, effect in lines:
                    row.top += ROW
                    canvas.text(keys, _KEYS, FRect(row.topleft, (KEYS_WIDTH, ROW)))
                    canvas.text(effect, BODY, row.move(KEYS_WIDTH, 0).clip(row))
                row.top += 2 * ROW

    def _draw_tabs(self, canvas: Canvas, room: FRect) -> None:
        tab = FRect((room.right + GAP - len(PAGES) * (TAB[0] + GAP), room.top - HEAD + 32), TAB)
        for index, page in enumerate(PAGES):
            look: Look = "chosen" if page == self._page else "plain"
            button = Button(page, partial(self._turn_to, page), look)
            button.draw(canvas, tab.move(index * (TAB[0] + GAP), 0))

    def _turn_to(self, page: str) -> None:
        self._page = page
