"""The first screen."""

from functools import cached_property, partial

import pygame
from pygame import FRect

from engine.storage.rulebook import load_rulebook
from engine.storage.saves import SaveSummary, latest_save
from engine.storage.scenarios import ScenarioFolder, list_scenarios, title_among
from engine.ui import theme
from engine.ui.screens.armies.shelf import ShelfScreen
from engine.ui.screens.backdrop import backdrop
from engine.ui.screens.campaigns.listing import CampaignsScreen
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.loading import LoadScreen, describe, open_save
from engine.ui.screens.playtest_setup import PlaytestSetupScreen
from engine.ui.screens.rulebook import RulebookScreen
from engine.ui.screens.setup import SetupScreen
from engine.ui.shell import Screen
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import QUIET, SMALL, Style

LEFT = 120
BUTTON_SIZE = (340, 54)
BUTTON_STEP = 66
_NAME = Style("title", 92)


class MenuScreen(Screen):
    is_overlay = False

    @cached_property
    def _latest(self) -> SaveSummary | None:
        return latest_save()

    @cached_property
    def _folders(self) -> list[ScenarioFolder]:
        return list_scenarios()

    def draw(self, canvas: Canvas) -> None:
        if (picture := self.shell.guard(partial(backdrop, canvas.surface.size), None)) is not None:
            canvas.surface.blit(picture)
        if self.shell.screen is not self:
            return
        top = canvas.rect.centery - 370
        canvas.text("Bridgehead", _NAME, FRect(LEFT - 4, top, 640, 112))
        canvas.box(FRect(LEFT, top + 122, 72, 3), theme.ACCENT)
        motto = "A wargames table that knows the rules."
        canvas.text(motto, QUIET._replace(size=20), FRect(LEFT, top + 140, 640, 32))
        for index, button in enumerate(self._buttons()):
            button.draw(canvas, FRect((LEFT, top + 220 + index * BUTTON_STEP), BUTTON_SIZE))
        footer = FRect(LEFT, canvas.rect.bottom - 64, 640, 24)
        canvas.text("F1 shows the controls.  F11 fills the screen.", SMALL, footer)

    def _buttons(self) -> list[Button]:
        shell, latest, folders = self.shell, self._latest, self._folders
        lacking = "" if folders else "No scenario is installed."
        button = partial(Button, size=19)
        return [
            button(
                "New game",
                self._new_game if folders else None,
                "accent",
                pygame.K_RETURN,
                tip=lacking,
            ),
            button(
                "Continue",
                None if latest is None else partial(open_save, shell, latest.path),
                tip="There is no unfinished game." if latest is None else describe(latest),
            ),
            button("Load", lambda: shell.open(LoadScreen(shell))),
            button("Campaigns", lambda: shell.open(CampaignsScreen(shell))),
            button("Playtest", self._playtest if folders else None, tip=lacking),
            button("Armies", lambda: shell.open(ShelfScreen(shell))),
            button("Rulebook", self._pick_rulebook if folders else None, tip=lacking),
            button("Quit", shell.quit),
        ]

    def _new_game(self) -> None:
        self.shell.open(SetupScreen(self.shell, self._folders_now()))

    def _playtest(self) -> None:
        self.shell.open(PlaytestSetupScreen(self.shell, self._folders_now()))

    def _folders_now(self) -> list[ScenarioFolder]:
        """An author copies and edits scenarios while the window is open."""
        return list_scenarios() or self._folders

    def _pick_rulebook(self) -> None:
        if len(folders := self._folders_now()) == 1:
            self._read(folders[0])
        else:
            choices = [Button(title_among(f, folders), partial(self._read, f)) for f in folders]
            self.shell.open(Dialog(self.shell, "Rulebook", "Which scenario's rules?", choices))

    def _read(self, folder: ScenarioFolder) -> None:
        self.shell.open(RulebookScreen(self.shell, load_rulebook(folder)))
