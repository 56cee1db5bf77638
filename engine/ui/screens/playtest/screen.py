"""A playtest as it runs: its progress, its win rates so far, and its latest games."""

from functools import partial

import pygame
from pygame import FRect

from engine.core.orders import counted
from engine.errors import BadInput
from engine.playtest.batch import Batch, Ticket
from engine.playtest.outset import Outset
from engine.playtest.tally import Tally
from engine.storage.scenarios import ScenarioFolder
from engine.ui import theme
from engine.ui.browser import open_in_browser
from engine.ui.screens.playtest.changes import ChangesScreen
from engine.ui.screens.playtest.job import Job
from engine.ui.screens.playtest.results import Results
from engine.ui.screens.setup.form import WIDTH
from engine.ui.screens.setup.seed import LONGEST_SEED, read_seed
from engine.ui.screens.workshop.trust import once_trusted
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import GAP, Button
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.field import Field
from engine.ui.widgets.lettering import BODY, QUIET
from engine.ui.widgets.scroll import Scroll
from engine.ui.widgets.sheet import draw_sheet, foot_of

HEIGHT = 680
BAR = 10
LEFT_COLUMN = 700
COLUMN_GAP = 40


class PlaytestScreen(Screen):
    def __init__(
        self, shell: Shell, folder: ScenarioFolder, batch: Batch, outset: Outset | None = None
    ) -> None:
        super().__init__(shell)
        self._folder, self._batch, self._outset = folder, batch, outset
        self._seed = Field("Seed", longest=LONGEST_SEED)
        self._scrolls = Scroll(), Scroll()
        self._run = 0
        self._blank = Tally(batch)
        self._seen = 0, True
        self._begin()

    def handle(self, event: pygame.Event) -> bool:
        self._seed.handle(event)
        return any(scroll.handle(event, self.shell.pointer) for scroll in self._scrolls)

    def tick(self, seconds: float) -> bool:
        job = self._job
        if not job.is_running and (fault := job.fault) is not None:
            job.fault = None
            if not self._tally.games:
                self.close()
            raise fault
        seen, self._seen = self._seen, (self._tally.games, job.is_running)
        return seen != self._seen

    def warns_before(self, leaving: Action) -> bool:
        self._job.stop.set()
        return False

    def close(self) -> None:
        self._job.stop.set()
        super().close()

    def draw(self, canvas: Canvas) -> None:
        title = f"Playtest: {self._folder.scenario.title}"
        if (start := self._batch.start) is not None:
            title += f", from {start.when}"
        room = draw_sheet(canvas, title, WIDTH, HEIGHT, self._buttons())
        self._draw_progress(canvas, room)
        results = Results(canvas, self._folder.scenario, self._tally, self._run)
        top = results.draw_rates(FRect(room.left, room.top + 62, room.width, 0)) + 18
        left = FRect(room.left, top, LEFT_COLUMN, room.bottom - top)
        right = room.clip(left.move(LEFT_COLUMN + COLUMN_GAP, 0))
        games = tuple(self._job.latest[self._run])
        columns = (
            (left, partial(results.draw_details, partial(setattr, self, "_run"), left)),
            (right, partial(results.draw_games, games, self._watch, right)),
        )
        for scroll, (view, draw) in zip(self._scrolls, columns, strict=True):
            scroll.draw(canvas, view, draw)
        field = foot_of(room).move_to(width=190)
        self._seed.draw(canvas, field)
        watch = Button("Watch this seed", self._watch_typed if self._job.playtest else None)
        watch.draw(canvas, FRect(field.right + GAP, field.top, watch.width(canvas), field.height))

    @property
    def _tally(self) -> Tally:
        playtest = self._job.playtest
        return self._blank if playtest is None else playtest.tally

    def _begin(self) -> None:
        self._job = Job(self._folder, self._batch, self._outset)

    def _buttons(self) -> list[Button]:
        job = self._job
        if job.is_running:
            cancel = None if job.stop.is_set() else job.stop.set
            return [Button("Cancel", cancel, tip="The games played so far are kept.")]
        buttons = [Button("Back", self.close)]
        if not self._tally.is_complete:
            buttons.append(
                Button("Carry on", partial(once_trusted, self.shell, self._folder, self._begin))
            )
        if job.comparison:
            buttons.append(Button("Compare with the last", self._compare))
        if job.report is not None:
            read = partial(open_in_browser, job.report)
            buttons.append(Button("Open the report", read, "accent", tip=str(job.report)))
        return buttons

    def _draw_progress(self, canvas: Canvas, room: FRect) -> None:
        tally, batch, job = self._tally, self._batch, self._job
        state = "Finished" if tally.is_complete else "Stopped"
        if job.is_running:
            is_ending = job.stop.is_set() or tally.is_complete
            state = "Writing the report" if is_ending else "Playing"
        line = FRect(room.topleft, (room.width / 2, 28))
        end = canvas.text(f"{state}: {tally.games} of {counted(batch.total, 'game')}", BODY, line)
        if tally.errors:
            failed = FRect(end.right + 16, line.top, 160, line.height)
            canvas.text(f"{tally.errors} failed", BODY.coloured(theme.ILLEGAL), failed)
        note = f"Batch seed {batch.seed} · ranges are 95% intervals"
        canvas.text(note, QUIET, line.move(line.width, 0), "right")
        bar = FRect(room.left, line.bottom + 6, room.width, BAR)
        canvas.box(bar, theme.GROUND, BAR / 2)
        bar.width *= tally.games / batch.total
        canvas.box(bar, theme.ACCENT, BAR / 2)

    def _compare(self) -> None:
        names = {str(id_): side.name for id_, side in self._folder.scenario.sides.items()}
        self.shell.open(ChangesScreen(self.shell, self._job.comparison, names))

    def _watch_typed(self) -> None:
        if (seed := read_seed(self._seed.text)) is None:
            raise BadInput("Type the seed of a game, from the list or from the report.")
        self._watch(self._batch.ticket(self._run)._replace(seed=seed))

    def _watch(self, ticket: Ticket) -> None:
        if (playtest := self._job.playtest) is not None:
            sitting = playtest.sitting(ticket)
            self._job.stop.set()
            self.shell.leave(partial(self.shell.play, sitting))
