"""The controls, on F1."""

import pygame
from pygame import FRect

from engine.ui import theme
from engine.ui.shell import Screen
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import BODY, RUBRIC, Style
from engine.ui.widgets.sheet import draw_sheet

WIDTH = 1200
ROW = 30
KEYS_WIDTH = 180
COLUMN_GAP = 40
_KEYS = Style("bold", 15, theme.ACCENT)
COLUMNS: tuple[dict[str, tuple[tuple[str, str], ...]], ...] = (
    {
        "Giving orders": (
            ("Click a unit", "Select it, and see its card and its orders"),
            ("Drag a unit", "Move it; the ghost shows where it ends"),
            ("Alt- or Ctrl-drag", "Move one model of a squad"),
            ("Drag a corner", "Wheel or turn it"),
            ("Drag a side grip", "Change its frontage"),
            ("Click a target", "Charge it or shoot at it"),
            ("Q and E", "Turn the ghost; finely with Shift"),
            ("[ and ]", "Make the ghost narrower or wider"),
            ("1 to 9, and 0", "Pick an order, or spend so many dice"),
            ("Tab", "Next unit that can act; Shift goes back"),
            ("Enter", "Do what the gold button says"),
            ("Shift+Enter", "Do that for the rest"),
            ("Esc or right-click", "Cancel a drag, an order, the selection"),
            ("H", "Ask the computer for a hint"),
            ("Any key", "Skip an animation"),
        ),
    },
    {
        "Groups": (
            ("Drag a box, Ctrl+A", "Select several, or all"),
            ("Shift-click", "Add a unit to the selection, or drop it"),
            ("Double-click", "Select all of its kind"),
            ("Drag one of them", "Move them together"),
        ),
        "Looking": (
            ("Wheel, + and −", "Zoom"),
            ("Middle-drag, WASD", "Pan"),
            ("Home", "Show the whole table"),
            ("M", "Measure between units or points"),
            ("Click a log line", "Read its rule"),
            ("V", "Put a report aside, or bring it back"),
            ("F11", "Full screen"),
        ),
        "The game": (
            ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
            ("Ctrl+S, Ctrl+O", "Save and load"),
            ("R, Esc, F1", "The rulebook, the game menu, this help"),
        ),
    },
)


class HelpScreen(Screen):
    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_F1:
            self.close()
        return False

    def draw(self, canvas: Canvas) -> None:
        rows = max(sum(len(lines) + 2 for lines in column.values()) - 1 for column in COLUMNS)
        close = Button("Close", self.close, "accent", pygame.K_RETURN)
        room = draw_sheet(canvas, "Controls", WIDTH, rows * ROW, [close])
        width = (room.width - COLUMN_GAP) / 2
        for index, column in enumerate(COLUMNS):
            row = FRect(room.left + index * (width + COLUMN_GAP), room.top, width, ROW)
            for heading, lines in column.items():
                canvas.text(heading.upper(), RUBRIC, row)
                for keys, effect in lines:
                    row.top += ROW
                    canvas.text(keys, _KEYS, FRect(row.topleft, (KEYS_WIDTH, ROW)))
                    canvas.text(effect, BODY, row.move(KEYS_WIDTH, 0).clip(row))
                row.top += 2 * ROW
