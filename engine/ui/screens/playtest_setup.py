"""Choosing what to playtest: the form for a new game, and how many to play."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from engine.armies.sizes import size_option
from engine.bots.players import BOTS, TACTICIAN
from engine.core.setup import OptionValue, spell
from engine.playtest.batch import Batch, plan_batch, short_name
from engine.playtest.history import latest_batch
from engine.storage.scenarios import ScenarioFolder, read_folder
from engine.ui.screens.playtest import PlaytestScreen
from engine.ui.screens.setup import SetupScreen, read_seed
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.chooser import draw_stepper
from engine.ui.widgets.lettering import BODY

GAME_COUNTS = (2, 10, 20, 50, 100, 200, 400, 1000, 5000)
USUAL_GAMES = 100
NEIGHBOURS = 2
"""Values tried on each side of a number that is varied."""
SIZE_STRIDE = 25
NOTHING, SEATS = "", " "
"""What may be varied, besides the options."""


class PlaytestSetupScreen(SetupScreen):
    title = "Playtest"
    player_kinds = tuple(BOTS)

    def __init__(self, shell: Shell, folders: Sequence[ScenarioFolder]) -> None:
        self._games = USUAL_GAMES
        super().__init__(shell, folders)

    def _pick(self, folder: ScenarioFolder) -> None:
        super()._pick(folder)
        self._players = dict.fromkeys(folder.scenario.sides, TACTICIAN)
        self._varied = NOTHING
        last = latest_batch(short_name(folder))
        has_same_sides = last is not None and list(last[1].players) == list(folder.scenario.sides)
        self._last = last[1] if last is not None and has_same_sides else None

    def _buttons(self) -> list[Button]:
        repeat = None if self._last is None else partial(self._run, self._last)
        tip = (
            "Shows this scenario's last playtest. If the scenario or its armies have been edited "
            "since, it plays the same seeds again, to compare."
        )
        return [
            Button("Back", self.close),
            Button("Last", repeat, tip=tip if repeat else "This scenario has had no playtest yet."),
            Button("Start", self._start, "accent", pygame.K_RETURN, "⏎"),
        ]

    def _draw_foot(self, canvas: Canvas, foot: FRect) -> None:
        def slot(name: str, left: float, width: float) -> FRect:
            label = canvas.text(name, BODY, foot.move(left, 0))
            return FRect(label.right + 12, foot.top + 4, width, foot.height - 8)

        counts, at = GAME_COUNTS, GAME_COUNTS.index(self._games)
        fewer = partial(setattr, self, "_games", counts[at - 1]) if at else None
        more = partial(setattr, self, "_games", counts[at + 1]) if at + 1 < len(counts) else None
        buttons = Button("−", fewer, tip="Fewer games"), Button("+", more, tip="More games")
        draw_stepper(canvas, slot("Games", 0, 160), str(self._games), *buttons)
        names = [NOTHING, *self._folder.scenario.options, SEATS]
        at = names.index(self._varied)
        before, after = (
            Button(arrow, partial(setattr, self, "_varied", names[(at + step) % len(names)]))
            for arrow, step in (("←", -1), ("→", 1))
        )
        draw_stepper(canvas, slot("Vary", 248, 420), self._variation(), before, after)
        self._seed.draw(canvas, slot("Seed", 738, 140))

    def _variation(self) -> str:
        if self._varied in (NOTHING, SEATS):
            return "Who sits on which side" if self._varied == SEATS else "Nothing"
        return f"{self._varied}: {', '.join(map(spell, self._values_of(self._varied)))}"

    def _values_of(self, name: str) -> Sequence[OptionValue]:
        scenario = self._folder.scenario
        if (limits := scenario.options[name].range) is None:
            return scenario.options[name].choices
        stride = SIZE_STRIDE if name in map(size_option, scenario.sides) else 1
        near = (int(self._options[name]) + n * stride for n in range(-NEIGHBOURS, NEIGHBOURS + 1))
        return [value for value in near if limits[0] <= value <= limits[1]]

    def _start(self) -> None:
        varied = self._varied
        batch = plan_batch(
            self._folder,
            self._games,
            read_seed(self._seed),
            options={name: value for name, value in self._options.items() if name != varied},
            armies=self._armies,
            players={str(side): kind for side, kind in self._players.items()},
            sweeps={varied: self._values_of(varied)} if varied in self._options else None,
            swaps_seats=varied == SEATS,
        )
        self._run(batch)

    def _run(self, batch: Batch) -> None:
        self._last = batch
        self.shell.open(PlaytestScreen(self.shell, read_folder(self._folder.path), batch))
