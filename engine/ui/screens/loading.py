"""The list of saves, and what happens when one will not open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from engine.errors import BadInput
from engine.storage.consent import Untrusted
from engine.storage.home import saves_folder
from engine.storage.saves import (
    DamagedSave,
    OnChange,
    SaveSummary,
    StepChanged,
    list_saves,
    load_game,
)
from engine.storage.scripts import ScriptError
from engine.storage.sitting import Sitting
from engine.ui import theme
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.printing import show_battle_report
from engine.ui.screens.replay.screen import watch_save
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import GAP, RADIUS, RAISED, Button, button_row
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.lettering import QUIET, SMALL, STRONG
from engine.ui.widgets.scroll import Scroll
from engine.ui.widgets.sheet import draw_sheet

WIDTH = 1040
ROW = 66
MOST_ROWS = 8
FOLDER_LINE = 36
DATE_WIDTH = 170
TOOLS_WIDTH, TOOL_HEIGHT = 250, 36


def describe(save: SaveSummary) -> str:
    if save.damaged:
        return "Cannot be read"
    title = save.title + " · a branch" * bool(save.branch)
    if save.finished:
        return f"{title} · finished"
    turn = save.clock or (f"turn {save.turn}" if save.turn else "")
    since = "this game has since finished" * save.is_outlived
    return " · ".join(part for part in (title, turn, save.side, save.phase, since) if part)


def open_save(shell: Shell, path: Path) -> None:
    _load(shell, lambda sitting: shell.leave(partial(shell.play, sitting)), path)


def report_save(shell: Shell, path: Path) -> None:
    _load(shell, partial(show_battle_report, shell), path)


def _load(
    shell: Shell, then: Callable[[Sitting], object], path: Path, on_change: OnChange | None = None
) -> None:
    again = partial(_load, shell, then)
    try:
        sitting = load_game(path, on_change)
    except DamagedSave as error:
        choices = []
        if error.backup is not None:
            choices = [Button("Open the backup", partial(again, error.backup), "accent")]
        shell.open(Dialog(shell, "This save cannot be opened", str(error), choices))
    except StepChanged as error:
        choices = [
            Button("Keep the table and skip it", partial(again, path, "skip")),
            Button("Restart the action", partial(again, path, "restart"), "accent"),
        ]
        shell.open(Dialog(shell, "The rules have changed", str(error), choices))
    except (Untrusted, ScriptError):
        raise  # The window has a screen for each.
    except BadInput as error:
        shell.open(Dialog(shell, "This save cannot be opened", str(error)))
    else:
        then(sitting)


class LoadScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._saves = list_saves()
        self._scroll = Scroll()

    def handle(self, event: pygame.Event) -> bool:
        return self._scroll.handle(event, self.shell.pointer)

    def draw(self, canvas: Canvas) -> None:
        height = max(1, min(len(self._saves), MOST_ROWS)) * (ROW + GAP) + FOLDER_LINE
        room = draw_sheet(canvas, "Load a game", WIDTH, height, [Button("Back", self.close)])
        room.height -= FOLDER_LINE
        folder = FRect(room.bottomleft, (room.width, FOLDER_LINE))
        canvas.text(f"Saves are kept in {saves_folder()}", SMALL, folder)
        if not self._saves:
            canvas.text("There are no saved games yet.", QUIET._replace(size=17), room)
        top = self._scroll.show(canvas, room, len(self._saves) * (ROW + GAP))
        with canvas.within(room):
            for index, save in enumerate(self._saves):
                self._row(
                    canvas, save, FRect(room.left, top + index * (ROW + GAP), room.width, ROW)
                )

    def _row(self, canvas: Canvas, save: SaveSummary, rect: FRect) -> None:
        name = (
            f"Autosave of {save.title}" if save.is_autosave and not save.damaged else save.path.stem
        )
        tools = FRect(0, 0, TOOLS_WIDTH, TOOL_HEIGHT).move_to(midright=rect.midright)
        rect.width = button_row(canvas, self._tools(save), tools) - rect.left - GAP
        canvas.box(rect, RAISED if canvas.hovers(rect) else theme.CARD, RADIUS)
        canvas.add(Control(name, rect, partial(open_save, self.shell, save.path)))
        line = FRect(rect.left + 18, rect.top + 10, rect.width - 36 - DATE_WIDTH, 24)
        canvas.text(name, STRONG, line)
        style = QUIET.coloured(theme.ILLEGAL) if save.damaged else QUIET
        canvas.text(describe(save), style, line.move(0, 23))
        when = f"{save.when.day} {save.when:%b %Y, %H:%M}"
        canvas.text(when, QUIET, FRect(line.right, rect.top, DATE_WIDTH, ROW), "right")

    def _tools(self, save: SaveSummary) -> list[Button]:
        def tool(label: str, act: Callable[[Shell, Path], object]) -> Button:
            return Button(
                label, None if save.damaged else partial(act, self.shell, save.path), size=15
            )

        return [tool("Replay", watch_save), tool("Battle report", report_save)]
