"""Choosing a file from the computer."""

import os
import re
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from engine.errors import BadInput
from engine.storage.files import is_file
from engine.ui.screens.forms import SEARCH_HEIGHT, FormScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button, main_button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.column import Column, chip
from engine.ui.widgets.focus import TextBox
from engine.ui.widgets.lettering import QUIET
from engine.ui.widgets.rows import Row, SearchedRows
from engine.ui.widgets.sheet import draw_sheet

WIDTH, HEIGHT = 900, 680
LONGEST_PATH = 1000
PATH_MARKS = re.compile(r"[/\\~]")
USUAL_FOLDERS = ("Downloads", "Documents", "Desktop")


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False


def _places() -> dict[str, Path]:
    own = Path.home()
    places = {name: own / name for name in USUAL_FOLDERS} | {
        "Home": own,
        "Working folder": Path.cwd(),
    }
    return {name: path for name, path in places.items() if _is_folder(path)}


class FilePicker(FormScreen):
    _last_folder: Path | None = None

    def __init__(
        self,
        shell: Shell,
        title: str,
        about: str,
        suffixes: Collection[str],
        choose: Callable[[Path], object],
        buttons: Sequence[Button] = (),
    ) -> None:
        """Files with the `suffixes` are listed first. `choose` may raise `BadInput`."""
        super().__init__(shell)
        self._title, self._about, self._suffixes = title, about, suffixes
        self._choose, self._buttons = choose, buttons
        self._list = SearchedRows("Type to find a file here, or type its path")
        self.lists = [self._list]
        self._places = _places()
        starts = (FilePicker._last_folder, *self._places.values(), Path(Path.cwd().anchor))
        self._enter(next(path for path in starts if path and os.access(path, os.R_OK | os.X_OK)))

    def respond(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            self._choose(Path(event.file))
        return event.type == pygame.DROPFILE or self._list.handle(event)

    def draw_form(self, canvas: Canvas) -> None:
        rows = self._list.matching(self._rows)
        if not rows and PATH_MARKS.search(typed := self._list.search.text.strip()):
            rows = self._list.matching([Row(typed, partial(self._go_to, typed))])
        choose = rows[self._list.at].action if rows else None
        buttons = [
            Button("Cancel", self.back),
            *self._buttons,
            main_button("Open", choose),
        ]
        room = draw_sheet(canvas, self._title, WIDTH, HEIGHT, buttons)
        column = Column(canvas, self.focus, room.left, room.width, room.top)
        column.note(self._about, QUIET)
        here, parent = self._folder, self._folder.parent
        path = TextBox("Path", str(here), self._go_to, longest=LONGEST_PATH)
        self.focus.draw_box(canvas, column.take(SEARCH_HEIGHT), path)
        up = chip("↑ Up", False, None if parent == here else partial(self._enter, parent))
        places = [chip(n, p == here, partial(self._enter, p)) for n, p in self._places.items()]
        column.buttons("", [up, *places])
        self._list.draw_search(canvas, column.take(SEARCH_HEIGHT), self.focus)
        view = FRect(room.left, column.top, room.width, room.bottom - column.top)
        self._list.draw(
            canvas,
            view,
            rows,
            self._list.at,
            "No file or folder here matches." if self._rows else "This folder is empty.",
        )

    def _go_to(self, text: str) -> None:
        path = self._folder / text.strip('"')
        if text.startswith("~/") or text == "~":
            path = Path(text).expanduser()
        if _is_folder(path):
            self._enter(Path(os.path.normpath(path)))
        else:
            self._choose(path)

    def _enter(self, folder: Path) -> None:
        try:
            paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            raise BadInput(f"{folder} cannot be opened: {error.strerror}.") from error
        self._folder = FilePicker._last_folder = folder
        paths.sort(key=lambda path: path.name.casefold())
        files = [path for path in paths if is_file(path)]
        likely = [path for path in files if path.suffix.lower() in self._suffixes]
        self._rows = [
            *(Row(path.name, partial(self._choose, path)) for path in likely),
            *(
                Row(p.name, partial(self._enter, p), figure="Folder")
                for p in paths
                if _is_folder(p)
            ),
            *(
                Row(path.name, partial(self._choose, path))
                for path in files
                if path.suffix.lower() not in self._suffixes
            ),
        ]
        self._list.search.fill("")
        self._list.at, self._list.scroll.offset = 0, 0
