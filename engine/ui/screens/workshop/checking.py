"""Checking a scenario, a little each frame, and what was found."""

from functools import partial
from pathlib import Path
from time import perf_counter

from pygame import FRect

from engine.playtest.checking import Checked, Progress, checking
from engine.storage.consent import require_consent
from engine.ui import theme
from engine.ui.browser import open_folder
from engine.ui.screens.forms import FormScreen
from engine.ui.screens.workshop.trust import once_trusted
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button, main_button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import BODY, QUIET, STRONG
from engine.ui.widgets.scroll import Scroll
from engine.ui.widgets.sheet import draw_sheet

WIDTH, LEAST_HEIGHT, MOST_HEIGHT = 900, 120, 600
BAR = 10
SECONDS_A_FRAME = 0.012


def open_check(shell: Shell, path: Path, title: str) -> None:
    def begin() -> None:
        require_consent([path])  # Its tests run too, even if it has no rules of its own.
        shell.open(CheckScreen(shell, path, title))

    once_trusted(shell, path, begin)


class CheckScreen(FormScreen):
    def __init__(self, shell: Shell, path: Path, title: str) -> None:
        super().__init__(shell)
        self._path, self._title = path, title
        self._work = checking(path)
        self._progress: Progress | None = None
        self._checked: Checked | None = None
        self._is_over = False
        self.panes = [Scroll()]

    def tick(self, seconds: float) -> bool:
        if self._is_over:
            return False
        self._is_over, until = True, perf_counter() + SECONDS_A_FRAME  # A fault ends it too.
        try:
            while perf_counter() < until:
                self._progress = next(self._work)
            self._is_over = False
        except StopIteration as end:
            self._checked = end.value
        return True

    def draw_form(self, canvas: Canvas) -> None:
        buttons = [
            Button("Open folder", partial(open_folder, self._path)),
            Button("Check again", self._again if self._is_over else None),
            main_button("Close" if self._is_over else "Stop", self.back),
        ]
        wanted = canvas.measure(partial(self._draw_findings, canvas, 0))
        height = min(max(wanted, LEAST_HEIGHT), MOST_HEIGHT)
        room = draw_sheet(canvas, f"Check: {self._title}", WIDTH, height, buttons)
        self.panes[0].draw(canvas, room, partial(self._draw_findings, canvas, room.left))

    def _draw_findings(self, canvas: Canvas, left: float, top: float) -> float:
        column = Column(canvas, self.focus, left, WIDTH, top)
        if (checked := self._checked) is not None:
            tone = theme.LEGAL if checked.is_sound else theme.ILLEGAL
            column.note(checked.summary, STRONG.coloured(tone))
            for finding in checked.findings:
                inside = str(finding).replace(str(self._path / "_")[:-1], "")
                column.note(inside, BODY if finding.is_error else QUIET)
            if checked.unfired:
                column.note(f"Came up in no trial game: {', '.join(checked.unfired)}.", QUIET)
        elif self._is_over:
            column.note("The check was cut short.", QUIET)
        elif (progress := self._progress) is not None:
            column.note(progress.text, BODY)
            canvas.box(bar := column.take(BAR), theme.GROUND, BAR / 2)
            canvas.box(FRect(bar.topleft, (WIDTH * progress.share, BAR)), theme.ACCENT, BAR / 2)
        return column.top

    def _again(self) -> None:
        self.back()
        open_check(self.shell, self._path, self._title)
