"""The list of saves, and all that can be done with one. Showing it runs no script."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from engine.storage.deleted import delete_save, deleted_saves, restore_save
from engine.storage.home import saves_folder
from engine.storage.save_list import SaveSummary, list_saves
from engine.ui.screens.file_picker import FilePicker
from engine.ui.screens.forms import SEARCH_HEIGHT, FormScreen, PickScreen
from engine.ui.screens.gallery import Gallery
from engine.ui.screens.printing import show_battle_report
from engine.ui.screens.replay.screen import watch_save
from engine.ui.screens.saves.cards import CARD_HEIGHT, draw_card, draw_details, name_of, players_of
from engine.ui.screens.saves.opening import describe, load_save, open_save
from engine.ui.screens.saves.pictures import thumbnail_of
from engine.ui.screens.saves.renaming import RenameScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button, main_button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import QUIET
from engine.ui.widgets.rows import Row, SearchedRows
from engine.ui.widgets.sheet import draw_foot, draw_sheet, foot_of

WIDTH, HEIGHT = 1400, 670
LIST_SHARE = 0.44
COLUMN_GAP = 36
CLOSING_WIDTH = 240
NONE_YET = "There are no saved games yet. A game saves itself as you play, and Ctrl+S names one."
ABOUT_FILES = "Choose a saved game, such as one that an opponent has sent. Or drop it here."


def report_save(shell: Shell, path: Path) -> None:
    load_save(shell, partial(show_battle_report, shell), path)


class LoadScreen(FormScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.gallery = Gallery(thumbnail_of)
        self._list = SearchedRows("Type to find a game")
        self.lists = [self._list]
        self._shown: list[SaveSummary] = []
        self._just_deleted: Path | None = None
        self._view = FRect()
        self._was_clicked = False
        """A double click may have begun on the button that opened this screen."""
        self._restock()

    def respond(self, event: pygame.Event) -> bool:
        if event.type == pygame.WINDOWFOCUSGAINED:
            self._restock(None if self._chosen is None else self._chosen.path)
        elif self._is_double_click(event) and (save := self._chosen) is not None:
            open_save(self.shell, save.path)
            return True
        return self._list.handle(event)

    def tick(self, seconds: float) -> bool:
        return self.gallery.tick()

    def draw_form(self, canvas: Canvas) -> None:
        self._sift()
        self.gallery.look_away()
        save = self._chosen
        opening = None if save is None else partial(open_save, self.shell, save.path)
        closing = [Button("Back", self.back), main_button("Open", opening)]
        room = draw_sheet(canvas, "Load a game", WIDTH, HEIGHT, closing)
        column = room.move_to(width=room.width * LIST_SHARE)
        self._list.draw_search(canvas, column.move_to(height=SEARCH_HEIGHT), self.focus)
        view = column.move(0, SEARCH_HEIGHT + 12).clip(column)
        self._view = FRect(canvas.pixels(view))
        self._list.draw_cards(canvas, view, CARD_HEIGHT, partial(self._draw_card, canvas))
        if save is None:
            none = "No saved game matches." if self._saves else NONE_YET
            canvas.paragraph(none, QUIET, (view.left, view.top + 8), view.width)
        else:
            beside = room.move(column.width + COLUMN_GAP, 0).clip(room)
            draw_details(canvas, beside, save, self.gallery, self._tools(save))
        self._draw_foot(canvas, foot_of(room).move_to(width=room.width - CLOSING_WIDTH))

    def _draw_card(self, canvas: Canvas, index: int, rect: FRect) -> None:
        draw_card(canvas, rect, self._shown[index], self.gallery)

    @property
    def _chosen(self) -> SaveSummary | None:
        return self._shown[self._list.at] if self._list.at < len(self._shown) else None

    def _is_double_click(self, event: pygame.Event) -> bool:
        """On the card that its first half chose."""
        if event.type != pygame.MOUSEBUTTONDOWN or event.button != pygame.BUTTON_LEFT:
            return False
        is_on_card = self._canvas is not None and self._canvas.control_at(event.pos) is not None
        is_second = getattr(event, "clicks", 1) == 2 and self._was_clicked
        self._was_clicked = True
        return is_second and is_on_card and self._view.collidepoint(event.pos)

    def _restock(self, wanted: Path | None = None) -> None:
        self._saves, self._deleted = list_saves(), deleted_saves()
        self._rows = [
            Row(name_of(save), None, keywords=f"{describe(save)} {players_of(save)}")
            for save in self._saves
        ]
        self._searched: str | None = None
        self._sift()
        if wanted in (paths := [save.path for save in self._shown]):
            self._list.at = paths.index(wanted)

    def _sift(self) -> None:
        if self._searched != self._list.search.text:
            self._searched = self._list.search.text
            self._shown = self._list.sift(self._saves, self._rows)

    def _show(self, path: Path) -> None:
        self._list.search.fill("")
        self._restock(path)

    def _tools(self, save: SaveSummary) -> list[Button]:
        def reading(label: str, act: Callable[[Shell, Path], object]) -> Button:
            return Button(label, None if save.damaged else partial(act, self.shell, save.path))

        return [
            reading("Replay", watch_save),
            reading("Battle report", report_save),
            Button("Rename…", lambda: self.shell.open(RenameScreen(self.shell, save, self._show))),
            Button("Delete", partial(self._delete, save), tip="You can bring it back."),
        ]

    def _draw_foot(self, canvas: Canvas, foot: FRect) -> None:
        buttons = [Button("Open a file…", self._pick_file)]
        if self._deleted:
            buttons.append(Button("Bring back…", self._pick_deleted))
        if (kept := self._just_deleted) is not None:
            buttons.append(Button("Undo the delete", partial(self._restore, kept)))
        draw_foot(canvas, foot, buttons, f"Saves are kept in {saves_folder()}")

    def _delete(self, save: SaveSummary) -> None:
        self._just_deleted = delete_save(save.path)
        self._restock()

    def _restore(self, kept: Path) -> None:
        self._just_deleted = None
        self._show(restore_save(kept))

    def _pick_deleted(self) -> None:
        rows = [
            Row(
                name_of(save),
                partial(self._restore, save.path),
                f"Deleted {save.path.parent.name} · {describe(save)}",
            )
            for save in self._deleted
        ]
        self.shell.open(PickScreen(self.shell, "Bring back a save", rows))

    def _pick_file(self) -> None:
        choose = partial(open_save, self.shell)
        self.shell.open(FilePicker(self.shell, "Open a game", ABOUT_FILES, (".json",), choose))
