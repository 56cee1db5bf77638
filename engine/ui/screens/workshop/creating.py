"""Beginning a scenario: its name, and what it starts from."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from engine.errors import BadInput
from engine.rules.rule_sets import RULE_SETS
from engine.storage.scenarios import ScenarioFolder, title_among
from engine.storage.starter import LONGEST_NAME, new_scenario, place_for
from engine.storage.trust import approve
from engine.ui import theme
from engine.ui.screens.editor.screen import open_editor
from engine.ui.screens.forms import FormScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button, main_button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.chooser import draw_chooser
from engine.ui.widgets.column import Column
from engine.ui.widgets.field import Field
from engine.ui.widgets.lettering import QUIET
from engine.ui.widgets.sheet import BUTTON_HEIGHT, draw_sheet

WIDTH, HEIGHT = 720, 250
BLANK, SCRIPTED, COPY = "A blank table", "A scripted example", "A copy"
ABOUT = {
    BLANK: "Two armies on open ground, to build on in the editor. It needs no script.",
    SCRIPTED: "A small scenario with one rule of its own in Python, and a test of that rule. "
    "Choose Open folder to change it in a text editor.",
    COPY: "Its table, forces, rules and scripts, under your own name for it.",
}


class NewScenarioScreen(FormScreen):
    def __init__(
        self,
        shell: Shell,
        folders: Sequence[ScenarioFolder],
        source: ScenarioFolder | None,
        made: Callable[[ScenarioFolder], object],
    ) -> None:
        super().__init__(shell)
        self._folders, self._made = folders, made
        self._name = Field("Name", longest=LONGEST_NAME)
        self._kind, self._rules = BLANK, next(iter(RULE_SETS))
        self._source = folders.index(source) if source is not None else 0
        self._error = ""

    def respond(self, event: pygame.Event) -> bool:
        self._name.handle(event)
        return False

    def draw_form(self, canvas: Canvas) -> None:
        buttons = [Button("Cancel", self.back), main_button("Create", self._create)]
        room = draw_sheet(canvas, "New scenario", WIDTH, HEIGHT, buttons)
        column = Column(canvas, self.focus, room.left, room.width, room.top)
        self._name.draw(canvas, column.take(BUTTON_HEIGHT, 20))
        kinds = [kind for kind in ABOUT if kind != COPY or self._folders]
        pick = partial(setattr, self, "_kind")
        column.choices("Start from", [(kind, kind) for kind in kinds], self._kind, pick)
        if self._kind == BLANK:
            pick = partial(setattr, self, "_rules")
            column.choices("Rules", [(r.capitalize(), r) for r in RULE_SETS], self._rules, pick)
        elif self._kind == COPY:
            titles = [(title_among(f, self._folders), at) for at, f in enumerate(self._folders)]
            pick = partial(setattr, self, "_source")
            draw_chooser(canvas, column.row("Of"), titles, self._source, pick)
        column.top += 8
        column.note(ABOUT[self._kind], QUIET)
        column.note(self._error, QUIET.coloured(theme.ILLEGAL))

    def _create(self) -> None:
        name = self._name.text.strip()
        source = self._folders[self._source] if self._kind == COPY else None
        blank = self._rules if self._kind == BLANK else None
        try:
            folder = new_scenario(place_for(name), source, blank=blank, title=name)
        except BadInput as error:
            self._error = str(error)
            return
        if source is None:  # A copy's scripts are as trusted as the original's, and no more.
            approve(folder)
        self.back()
        self._made(folder)
        if blank is not None:
            open_editor(self.shell, folder)
