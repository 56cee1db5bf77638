"""The first screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

import pygame
from pygame import FRect

from engine import __version__
from engine.storage.rulebook import load_rulebook
from engine.storage.save_list import SaveSummary, latest_save, list_saves
from engine.storage.scenarios import ScenarioFolder, first_lesson, list_scenarios, title_among
from engine.ui import theme
from engine.ui.lesson.starting import start_lesson
from engine.ui.screens import doors
from engine.ui.screens.backdrop import backdrop
from engine.ui.screens.forms import PickScreen
from engine.ui.screens.rulebook import RulebookScreen
from engine.ui.screens.saves.opening import describe, open_save
from engine.ui.screens.settings import SettingsScreen
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.lettering import QUIET, RUBRIC, SMALL, Style
from engine.ui.widgets.rows import Row

LEFT = 120
WIDTH = 464
BUTTON_HEIGHT = 54
BUTTON_GAP = 12
RUBRIC_HEIGHT = 28
GROUP_GAP = 14
LESSON_TIP = "A guided first game of about ten minutes."
TIPS = {
    "New game": "Against the computer, a friend here, or a friend by file.",
    "Campaigns": "A season of battles: for a club, or against the computer.",
    "Workshop": "Make, edit and share scenarios.",
    "Armies": "Build an army, or import a list.",
    "Playtest": "Let the computer play a scenario many times, to see whether it is fair.",
}
_NAME = Style("title", 92)


class Group(NamedTuple):
    title: str
    rows: list[list[Button]]
    """The buttons of a row share its width."""


class MenuScreen(Screen):
    is_overlay = False

    @cached_property
    def _latest(self) -> SaveSummary | None:
        return latest_save()

    @cached_property
    def _folders(self) -> list[ScenarioFolder]:
        return list_scenarios()

    @cached_property
    def _lesson(self) -> ScenarioFolder | None:
        return first_lesson()

    @cached_property
    def _is_newcomer(self) -> bool:
        return self._latest is None and not list_saves()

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
        top += 212
        for group in self._groups():
            top = _draw_group(canvas, group, top) + GROUP_GAP
        footer = FRect(LEFT, canvas.rect.bottom - 64, 640, 24)
        canvas.text(
            f"F1 shows the controls.  F11 fills the screen.  Version {__version__}", SMALL, footer
        )

    def _groups(self) -> list[Group]:
        shell, latest, folders = self.shell, self._latest, self._folders
        lacking = "" if folders else "No scenario is installed."
        button = partial(Button, size=19)

        def opening(label: str, screen: Callable[[Shell], Screen]) -> Button:
            return button(label, lambda: shell.open(screen(shell)), tip=TIPS.get(label, ""))

        def for_scenario(label: str, action: Action) -> Button:
            return button(label, action if folders else None, tip=lacking or TIPS.get(label, ""))

        new_game = for_scenario("New game", self._new_game)
        resume = button(
            "Continue",
            None if latest is None else partial(open_save, shell, latest.path),
            tip="There is no unfinished game." if latest is None else describe(latest),
        )
        playing = [
            self._beginnings(new_game),
            [resume, opening("Load", doors.saves)],
            [opening("Campaigns", doors.campaigns), for_scenario("Rulebook", self._pick_rulebook)],
        ]
        making = [
            [opening("Workshop", doors.workshop)],
            [opening("Armies", doors.armies), for_scenario("Playtest", self._playtest)],
        ]
        leaving = [[opening("Settings", SettingsScreen), button("Quit", shell.quit)]]
        return [Group("Play", playing), Group("Make", making), Group("", leaving)]

    def _beginnings(self, new_game: Button) -> list[Button]:
        """Enter takes the first, which for somebody who has never played is the lesson."""
        row = [new_game]
        if self._lesson is not None:
            start = partial(start_lesson, self.shell, self._lesson)
            learn = replace(new_game, label="Learn to play", action=start, tip=LESSON_TIP)
            row.insert(0 if self._is_newcomer else 1, learn)
        return [replace(row[0], look="accent", key=pygame.K_RETURN), *row[1:]]

    def _new_game(self) -> None:
        self.shell.open(doors.new_game(self.shell, self._folders_now()))

    def _playtest(self) -> None:
        self.shell.open(doors.playtest(self.shell, self._folders_now()))

    def _folders_now(self) -> list[ScenarioFolder]:
        """An author copies and edits scenarios while the window is open."""
        return list_scenarios() or self._folders

    def _pick_rulebook(self) -> None:
        if len(folders := self._folders_now()) == 1:
            self._read(folders[0])
        else:
            rows = [Row(title_among(f, folders), partial(self._read, f)) for f in folders]
            self.shell.open(PickScreen(self.shell, "Which scenario's rules?", rows))

    def _read(self, folder: ScenarioFolder) -> None:
        self.shell.open(RulebookScreen(self.shell, load_rulebook(folder)))


def _draw_group(canvas: Canvas, group: Group, top: float) -> float:
    """Returns where it ends."""
    if group.title:
        canvas.text(group.title.upper(), RUBRIC, FRect(LEFT, top, WIDTH, RUBRIC.line))
    top += RUBRIC_HEIGHT if group.title else BUTTON_GAP
    for row in group.rows:
        step = (WIDTH + BUTTON_GAP) / len(row)
        for index, button in enumerate(row):
            button.draw(canvas, FRect(LEFT + index * step, top, step - BUTTON_GAP, BUTTON_HEIGHT))
        top += BUTTON_HEIGHT + BUTTON_GAP
    return top
