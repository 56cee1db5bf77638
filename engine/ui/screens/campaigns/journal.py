"""The journal, and striking an entry out of it."""

from functools import partial

from pygame import FRect

from engine.campaigns.journal import Line
from engine.campaigns.state import CampaignState
from engine.campaigns.striking import strike_out
from engine.ui import theme
from engine.ui.screens.campaigns.desk import AnyDesk
from engine.ui.screens.campaigns.face import Page
from engine.ui.screens.campaigns.forms import SheetForm
from engine.ui.screens.campaigns.parts import Leaves, draw_note
from engine.ui.widgets.buttons import FAINT, Button
from engine.ui.widgets.canvas import Control
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import BODY, QUIET, SMALL

ON_A_LEAF = 40
NUMBER_WIDTH, STRIKE_WIDTH = 56, 104


class JournalTab(Page[CampaignState]):
    title = "Journal"

    def __init__(self, desk: AnyDesk) -> None:
        super().__init__(desk)
        self._leaves = Leaves(ON_A_LEAF, self.scroll)

    def shows_the_log(self) -> bool:
        return True

    def draw_page(self, column: Column) -> None:
        campaign, when = self.desk.campaign, None
        if not campaign.lines:
            column.note("Nothing has been written yet.", QUIET)
        for line in self._leaves.of(campaign.lines[::-1]):
            notes = campaign.notes_on(line.number)
            if notes and notes[0].when != when:
                column.rubric(when := notes[0].when)
            self._draw_line(column, line)
        column.buttons("", self._leaves.buttons(len(campaign.lines)))

    def _draw_line(self, column: Column, line: Line) -> None:
        canvas, top = column.canvas, column.top + 8
        canvas.box(FRect(column.left, column.top, column.width, 1.5), theme.CARD)
        canvas.text(str(line.number), SMALL, FRect(column.left, top, NUMBER_WIDTH, BODY.line))
        width = column.width - NUMBER_WIDTH - STRIKE_WIDTH - 8
        words = Column(canvas, column.focus, column.left + NUMBER_WIDTH, width, top)
        if line.struck is not None:
            words.note(line.struck.said, BODY.coloured(FAINT))
            words.top -= 6
            words.note(f"Struck out. {line.struck.why}", SMALL.coloured(theme.ILLEGAL))
        else:
            for note in self.desk.campaign.notes_on(line.number):
                draw_note(words, self.desk, note)
            rect = FRect(column.left + column.width - STRIKE_WIDTH, top - 3, STRIKE_WIDTH, 28)
            strike = partial(self._strike, line.number)
            if canvas.shows(rect):
                Button("Strike out…", strike, size=14).draw(canvas, rect)
                canvas.controls[-1] = Control(f"Strike out {line.number}", rect, strike)
        column.top = words.top + 4

    def _strike(self, number: int) -> None:
        self.desk.shell.open(StrikeForm(self.desk, number))


class StrikeForm(SheetForm):
    width = 900

    def __init__(self, desk: AnyDesk, number: int) -> None:
        super().__init__(desk.shell, f"Strike out entry {number}?", "Strike it out")
        self._desk, self._number = desk, number
        self._preview = strike_out(desk.campaign, number)
        self._changes = self._preview.changes

    def draw_fields(self, column: Column) -> None:
        preview = self._preview
        column.note(preview.said, BODY)
        column.text("Why", self.box("Why", "Optional", 200))
        if preview.fallen:
            column.rubric("These fall with it")
        for number, struck in preview.fallen:
            column.note(f"{number}. {struck.said}", QUIET.coloured(theme.ILLEGAL))
        if preview.reworded:
            column.rubric("These come out differently")
        for number, was, now in preview.reworded:
            column.note(f"{number}. Was: {was}\nNow: {now}", QUIET)
        column.rubric("What changes")
        column.note("\n".join(self._changes) or "Nothing in the standings.", BODY)

    def submit(self) -> None:
        """The computer players pause, or they would at once make the same entries again."""
        desk, why = self._desk, self.text("Why")
        desk.ledger.agree_to(strike_out(desk.campaign, self._number, why) if why else self._preview)
        desk.habits.is_paused = any(player.is_computer for player in desk.state.active)
        self.back()
