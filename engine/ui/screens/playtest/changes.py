"""What changed from one playtest to the next, as a table for each run."""

from collections.abc import Mapping, Sequence
from functools import partial

import pygame
from pygame import FRect

from engine.playtest.comparing import Change, Comparison, changes_in, heading_for
from engine.ui import theme
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import BODY, QUIET, RUBRIC, SMALL, STRONG, Style
from engine.ui.widgets.scroll import Scroll
from engine.ui.widgets.sheet import draw_sheet, foot_of

WIDTH = 960
ROW = 32
BETWEEN_RUNS = 22
COLUMNS = {"BEFORE": 490, "AFTER": 600, "CHANGE": 720, "95% INTERVAL": WIDTH - 10}
"""Where each ends."""
KEY = "A change in gold is one that chance is unlikely to explain."


class ChangesScreen(Screen):
    def __init__(self, shell: Shell, runs: Sequence[Comparison], names: Mapping[str, str]) -> None:
        """`names` are the sides'."""
        super().__init__(shell)
        self._tables = [(heading_for(run), list(changes_in(run, names))) for run in runs]
        self._scroll = Scroll()

    def handle(self, event: pygame.Event) -> bool:
        return self._scroll.handle(event, self.shell.pointer)

    def draw(self, canvas: Canvas) -> None:
        height = canvas.measure(partial(self._draw_tables, canvas, 0))
        close = Button("Close", self.close, "accent", pygame.K_RETURN)
        room = draw_sheet(canvas, "Since the playtest before", WIDTH, height, [close])
        top = self._scroll.show(canvas, room, height)
        with canvas.within(room):
            self._draw_tables(canvas, room.left, top)
        canvas.text(KEY, SMALL, foot_of(room).move_to(width=WIDTH / 2))

    def _draw_tables(self, canvas: Canvas, left: float, top: float) -> float:
        for heading, changes in self._tables:
            row = FRect(left, top, WIDTH, ROW)
            canvas.text(heading, STRONG, row)
            _draw_cells(canvas, row := row.move(0, ROW), list(COLUMNS), RUBRIC)
            for change in changes:
                _draw_change(canvas, row := row.move(0, ROW), change)
            top = row.bottom + BETWEEN_RUNS
        return top - BETWEEN_RUNS


def _draw_change(canvas: Canvas, row: FRect, change: Change) -> None:
    style = BODY.coloured(theme.ACCENT) if change.is_clear else QUIET
    canvas.box(row.move_to(height=1.3), theme.CARD)
    canvas.text(change.name, BODY, row.move_to(width=WIDTH * 0.4))
    _draw_cells(canvas, row, (change.before, change.after, change.by, change.interval), style)


def _draw_cells(canvas: Canvas, row: FRect, cells: Sequence[str], style: Style) -> None:
    for cell, right in zip(cells, COLUMNS.values(), strict=True):
        canvas.text(cell, style, row.move_to(width=right), "right")
