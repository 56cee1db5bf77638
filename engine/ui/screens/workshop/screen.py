"""The list of scenarios, and all that an author can do with one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from engine.storage.installing import is_delivery, read_delivery
from engine.storage.removed import remove_scenario, removed_scenarios, restore_scenario
from engine.storage.scenarios import ScenarioFolder, read_folder
from engine.ui.browser import open_folder
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.editor.screen import open_editor
from engine.ui.screens.file_picker import FilePicker
from engine.ui.screens.forms import SEARCH_HEIGHT, FormScreen, PickScreen
from engine.ui.screens.gallery import Gallery
from engine.ui.screens.playtest.setup import PlaytestSetupScreen
from engine.ui.screens.printing import show_handout
from engine.ui.screens.setup.screen import SetupScreen
from engine.ui.screens.workshop import sharing
from engine.ui.screens.workshop.cards import CARD_HEIGHT, draw_card, draw_details
from engine.ui.screens.workshop.checking import open_check
from engine.ui.screens.workshop.creating import NewScenarioScreen
from engine.ui.screens.workshop.listing import Listed, listed_scenarios
from engine.ui.screens.workshop.maps import picture_of
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button, main_button
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.lettering import QUIET
from engine.ui.widgets.rows import Row, SearchedRows
from engine.ui.widgets.sheet import draw_foot, draw_sheet, foot_of

WIDTH, HEIGHT = 1400, 670
LIST_WIDTH = 470
COLUMN_GAP = 36


def take_scenario_drop(shell: Shell, event: pygame.Event) -> bool:
    """On any screen. Whether the event was the drop of a scenario."""
    if event.type != pygame.DROPFILE or not is_delivery(path := Path(event.file)):
        return False
    delivery = read_delivery(path)
    if isinstance(shell.screen, FilePicker):
        shell.screen.back()
    arrived = shell.screen.show if isinstance(shell.screen, WorkshopScreen) else lambda _: None
    sharing.offer(shell, delivery, arrived)
    return True


class WorkshopScreen(FormScreen):
    awaits_game = True
    way_back = "Back to the workshop"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._list = SearchedRows("Type to find a scenario")
        self.lists = [self._list]
        self._listed: list[Listed] = []
        self._shown: list[Listed] = []
        self.gallery = Gallery(picture_of)
        self._restock()

    def rest(self) -> None:
        self._is_stale = True

    def show(self, folder: ScenarioFolder | Path) -> None:
        self._restock(folder if isinstance(folder, Path) else folder.path)

    def respond(self, event: pygame.Event) -> bool:
        # An author goes to and fro between this window and a text editor.
        self._is_stale |= event.type == pygame.WINDOWFOCUSGAINED
        return self._list.handle(event)

    def tick(self, seconds: float) -> bool:
        if self._is_stale:
            self._restock()
            return True
        return self.gallery.tick()

    def draw_form(self, canvas: Canvas) -> None:
        self._sift()
        self.gallery.look_away()
        chosen = self._shown[self._list.at] if self._shown else None
        closing = [
            Button("Back", self.back),
            Button("Playtest", self._if_sound(chosen, PlaytestSetupScreen.open_for)),
            Button("Play", self._if_sound(chosen, SetupScreen.open_for)),
            main_button("Edit", self._if_sound(chosen, open_editor, needs_scripts=False)),
        ]
        room = draw_sheet(canvas, "Workshop", WIDTH, HEIGHT, closing)
        self._list.draw_search(canvas, room.move_to(size=(LIST_WIDTH, SEARCH_HEIGHT)), self.focus)
        view = room.move(0, SEARCH_HEIGHT + 12).clip(room).move_to(width=LIST_WIDTH)
        self._list.draw_cards(canvas, view, CARD_HEIGHT, partial(self._draw_card, canvas))
        self._draw_foot(canvas, foot_of(room))
        if chosen is None:
            canvas.paragraph("No scenario has such a name.", QUIET, view.topleft, view.width)
        else:
            beside = room.move(LIST_WIDTH + COLUMN_GAP, 0).clip(room)
            draw_details(canvas, beside, chosen, self.gallery, self._tools(chosen))

    def _draw_card(self, canvas: Canvas, index: int, rect: FRect) -> None:
        draw_card(canvas, rect, self._shown[index], self.gallery)

    def _sift(self) -> None:
        rows = [Row(each.title, None, keywords=each.standing) for each in self._listed]
        self._shown = self._list.sift(self._listed, rows)

    def _restock(self, wanted: Path | None = None) -> None:
        """The chosen scenario stays chosen, unless another is wanted or has just appeared."""
        self._is_stale = False
        known = {each.path for each in self._listed}
        self._listed = listed_scenarios()
        self._removed = removed_scenarios()
        fresh = (each.path for each in self._listed if each.path not in known)
        if (wanted := wanted or next(fresh, None)) is not None:
            self._list.search.fill("")
        elif self._list.at < len(self._shown):
            wanted = self._shown[self._list.at].path
        self._sift()
        paths = [each.path for each in self._shown]
        if wanted in paths:
            self._list.at = paths.index(wanted)

    def _draw_foot(self, canvas: Canvas, foot: FRect) -> None:
        buttons = [
            Button("New…", self._new),
            Button("Install…", partial(sharing.pick_zip, self.shell, self.show)),
            *([Button("Bring back…", self._pick_removed)] if self._removed else []),
        ]
        draw_foot(canvas, foot, buttons, "Or drop a scenario's zip on the window.")

    def _tools(self, each: Listed) -> list[Button]:
        check = partial(open_check, self.shell, each.path, each.title)
        remove = partial(self._ask_to_remove, each) if each.is_own else None
        return [
            Button("Check", check, tip="Looks for mistakes, and plays trial games."),
            Button("Open folder", partial(open_folder, each.path), tip=str(each.path)),
            Button("Export", self._if_sound(each, sharing.export), tip="As one zip, to share."),
            Button(
                "Hand-out", self._if_sound(each, show_handout), tip="To print for a real table."
            ),
            Button("Remove…", remove, tip="" if remove else "It ships with the game."),
        ]

    def _if_sound(
        self,
        each: Listed | None,
        act: Callable[[Shell, ScenarioFolder], object],
        needs_scripts: bool = True,
    ) -> Action | None:
        if each is None or each.table is None or (each.problem and needs_scripts):
            return None
        return lambda: act(self.shell, read_folder(each.path))

    def _new(self) -> None:
        folders = [each.folder for each in self._listed if each.folder and not each.problem]
        chosen = self._shown[self._list.at].folder if self._shown else None
        source = chosen if chosen in folders else None
        self.shell.open(NewScenarioScreen(self.shell, folders, source, self.show))

    def _ask_to_remove(self, each: Listed) -> None:
        def remove() -> None:
            remove_scenario(each.path)
            self._restock()

        text = (
            f"{each.title} will leave this list, and its saved games will not open without it. "
            "Nothing is deleted: “Bring back…” returns it."
        )
        choices = [Button("Remove it", remove)]
        self.shell.open(Dialog(self.shell, "Remove the scenario?", text, choices))

    def _pick_removed(self) -> None:
        def restore(kept: Path) -> None:
            self.show(restore_scenario(kept))

        installed = {each.path.name for each in self._listed}
        rows = [
            Row(
                kept.name,
                partial(restore, kept),
                f"Set aside {kept.parent.name}"
                + " · it changes places with the present one" * (kept.name in installed),
            )
            for kept in self._removed
        ]
        self.shell.open(PickScreen(self.shell, "Bring back a scenario", rows))
