"""Choosing what to playtest: the form for a new game, and how many to play."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from engine.bots.players import BOTS, TACTICIAN
from engine.playtest.batch import Batch, plan_batch, short_name
from engine.playtest.history import batches_of
from engine.storage.scenarios import ScenarioFolder, read_folder
from engine.ui.screens.playtest.screen import PlaytestScreen
from engine.ui.screens.playtest.sweep import NOTHING, SEATS, ask_what_to_vary
from engine.ui.screens.setup.screen import SetupScreen
from engine.ui.screens.setup.seed import read_seed
from engine.ui.screens.workshop.trust import once_trusted
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button, main_button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.chooser import draw_stepper
from engine.ui.widgets.lettering import BODY

GAME_COUNTS = (2, 10, 20, 50, 100, 200, 400, 1000, 5000)
USUAL_GAMES = 100


class PlaytestSetupScreen(SetupScreen):
    title = "Playtest"
    player_kinds = tuple(BOTS)
    usual_player = TACTICIAN

    def __init__(self, shell: Shell, folders: Sequence[ScenarioFolder]) -> None:
        self._games = USUAL_GAMES
        super().__init__(shell, folders)

    def _pick(self, folder: ScenarioFolder) -> None:
        super()._pick(folder)
        self._varied = NOTHING
        last = next(batches_of(short_name(folder)), None)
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
            main_button("Start", self._start),
        ]

    def _draw_foot(self, canvas: Canvas, foot: FRect) -> None:
        def slot(name: str, left: float, width: float) -> FRect:
            label = canvas.text(name, BODY, foot.move(left, 0))
            return FRect(label.right + 12, foot.top + 4, width, foot.height - 8)

        counts, at = GAME_COUNTS, GAME_COUNTS.index(self._games)
        fewer = partial(setattr, self, "_games", counts[at - 1]) if at else None
        more = partial(setattr, self, "_games", counts[at + 1]) if at + 1 < len(counts) else None
        buttons = Button("−", fewer, tip="Fewer games"), Button("+", more, tip="More games")
        runs = len(self._varied.values)
        games = f"{self._games}" + f" × {runs}" * (runs > 1)
        draw_stepper(canvas, slot("Games", 0, 200), games, *buttons)
        vary = Button(
            f"{self._varied.label}…", self._pick_variation, tip=self._varied.title, size=15
        )
        vary.draw(canvas, slot("Vary", 288, 380))
        self._seed.draw(canvas, slot("Seed", 738, 140))

    def _pick_variation(self) -> None:
        vary = partial(setattr, self, "_varied")
        ask_what_to_vary(self.shell, self._plan.folder.scenario, self._plan.options, vary)

    def _start(self) -> None:
        varied = self._varied.option
        batch = plan_batch(
            self._plan.folder,
            self._games,
            read_seed(self._seed.text),
            options={name: value for name, value in self._plan.options.items() if name != varied},
            armies=self._plan.armies,
            players={str(side): kind for side, kind in self._plan.players.items()},
            sweeps=None if varied is None else {varied: self._varied.values},
            swaps_seats=self._varied == SEATS,
        )
        self._run(batch)

    def _run(self, batch: Batch) -> None:
        once_trusted(self.shell, self._plan.folder, partial(self._show, batch))

    def _show(self, batch: Batch) -> None:
        self._last = batch
        self.shell.open(PlaytestScreen(self.shell, read_folder(self._plan.folder.path), batch))
