"""Choosing a scenario, and starting a game of it."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Self

import pygame
from pygame import FRect

from engine.bots.players import HUMAN, PLAYER_KINDS
from engine.core.battles import Sequel
from engine.storage.rulebook import load_rulebook
from engine.storage.scenarios import ScenarioFolder, broken_scenarios, make_setup, title_among
from engine.storage.sitting import start_battle
from engine.ui.screens.armies.importing import take_drop
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.printing import show_handout
from engine.ui.screens.rulebook import RulebookScreen
from engine.ui.screens.setup.form import WIDTH, Form
from engine.ui.screens.setup.plan import Plan
from engine.ui.screens.setup.seed import LONGEST_SEED, read_seed
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import GAP, Button, flow, main_button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.field import Field
from engine.ui.widgets.lettering import BODY, SMALL
from engine.ui.widgets.scroll import Scroll
from engine.ui.widgets.sheet import BUTTON_HEIGHT, draw_sheet, foot_of

LEAST_HEIGHT = 680
"""So that the row of scenarios stays under the pointer as they are tried."""


class SetupScreen(Screen):
    title = "New game"
    player_kinds: Sequence[str] = PLAYER_KINDS
    usual_player = HUMAN

    def __init__(
        self, shell: Shell, folders: Sequence[ScenarioFolder], opponent: str | None = None
    ) -> None:
        """At first the `opponent` plays against the side that goes first."""
        super().__init__(shell)
        self._opponent = opponent or self.usual_player
        self._folders = folders
        self._broken = broken_scenarios()
        self._is_stale = False
        self._seed = Field("Any", longest=LONGEST_SEED)
        self._scroll = Scroll()
        self._pick(folders[0])

    @classmethod
    def open_for(cls, shell: Shell, folder: ScenarioFolder, last: Self | None = None) -> Self:
        """For this scenario alone. An author who tries it again keeps the `last` form's players."""
        screen = cls(shell, [folder])
        screen._folders = ()
        if last is not None and last._plan.players.keys() == screen._plan.players.keys():
            screen._plan.players = dict(last._plan.players)
        shell.open(screen)
        return screen

    def lead_into(self, sequel: Sequel, players: Mapping[str, str]) -> None:
        """Set up the battle that follows another. Its armies and options can still be changed."""
        self._folders = ()
        self._plan.lead_into(sequel, players)

    def handle(self, event: pygame.Event) -> bool:
        self._seed.handle(event)
        is_drop = take_drop(self.shell, event, (), self._offer)
        return is_drop or self._scroll.handle(event, self.shell.pointer)

    def rest(self) -> None:
        self._is_stale = True

    def draw(self, canvas: Canvas) -> None:
        if self._is_stale and self.shell.screen is self:
            self._is_stale = False
            self._plan.weigh_armies()
        height, title = canvas.measure(partial(self._draw_form, canvas, 0)), self.title
        if self._folders:
            height = max(height, LEAST_HEIGHT)
        else:
            title += f": {self._plan.folder.scenario.title}"
        room = draw_sheet(canvas, title, WIDTH, height, self._buttons())
        self._scroll.draw(canvas, room, partial(self._draw_form, canvas, room.left))
        self._draw_foot(canvas, foot_of(room).move_to(width=56))

    def _buttons(self) -> list[Button]:
        return [
            Button("Back", self.close),
            Button("Hand-out", self._print, tip="This game's map, forces and rules, to print."),
            main_button("Start the game", self._start),
        ]

    def _draw_form(self, canvas: Canvas, left: float, top: float) -> float:
        if self._folders:
            top = self._draw_scenarios(canvas, left, top) + 16
        return Form(canvas, self._plan, self.player_kinds, self._read).draw(left, top)

    def _draw_scenarios(self, canvas: Canvas, left: float, top: float) -> float:
        buttons = [
            Button(
                title_among(f, self._folders),
                partial(self._pick, f),
                "chosen" if f is self._plan.folder else "plain",
                size=18,
            )
            for f in self._folders
        ]
        buttons += [
            Button(f"{path.name} cannot be read", partial(self._explain, why), tip=why, size=18)
            for path, why in self._broken.items()
        ]
        rects = flow((b.width(canvas) for b in buttons), (left, top), WIDTH, BUTTON_HEIGHT, GAP)
        for button, rect in zip(buttons, rects, strict=True):
            button.draw(canvas, rect)
        return rects[-1].bottom

    def _draw_foot(self, canvas: Canvas, foot: FRect) -> None:
        canvas.text("Seed", BODY, foot)
        self._seed.draw(canvas, FRect(foot.topright, (230, foot.height)))
        note = FRect(foot.right + 246, foot.top, 500, foot.height)
        canvas.text("The same seed and the same moves give the same dice.", SMALL, note)

    def _pick(self, folder: ScenarioFolder) -> None:
        self._plan = Plan(self.shell, folder, self.usual_player, self._opponent)

    def _offer(self, path: Path) -> None:
        if self.shell.screen is self:
            self._plan.weigh_armies()
            self._plan.line_up.offer(path)

    def _start(self) -> None:
        plan = self._plan
        self.shell.play(start_battle(plan.battle, read_seed(self._seed.text), plan.players))

    def _print(self) -> None:
        plan = self._plan
        show_handout(self.shell, plan.folder, make_setup(plan.folder, 0, plan.options, plan.armies))

    def _explain(self, why: str) -> None:
        self.shell.open(Dialog(self.shell, "The scenario cannot be read", why))

    def _read(self, rule_id: str) -> None:
        self.shell.open(RulebookScreen(self.shell, load_rulebook(self._plan.folder), rule_id))
