"""The panel of forms beside the table, and beneath them the draft's problems."""

from functools import partial

from pygame import Color, FRect

from engine.core.orders import counted
from engine.storage.lending import Loan
from engine.storage.scenario_draft.draft import Place, ScenarioDraft
from engine.storage.scenario_draft.snags import Snag, snags_of
from engine.storage.scenario_draft.terms import loans_to
from engine.ui import theme
from engine.ui.screens.editor.game_form import draw_game_form
from engine.ui.screens.editor.inspection import Inspection
from engine.ui.screens.editor.rules_form import draw_rules_form
from engine.ui.screens.editor.sides_form import draw_sides_form
from engine.ui.screens.editor.table_form import draw_table_form
from engine.ui.screens.editor.victory_form import draw_victory_form
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import RADIUS, RAISED, Button, Look
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.column import Column
from engine.ui.widgets.focus import Focus
from engine.ui.widgets.lettering import SMALL, Style
from engine.ui.widgets.scroll import Scroll

TABS = ("Table", "Game", "Sides", "Victory", "Rules")
TAB_HEIGHT = 36
MOST_SNAGS = 3
INSET = 12
_SNAG = SMALL.coloured(theme.INK)
_VERDICT = Style("bold", 15)


class Panel:
    def __init__(self, shell: Shell, draft: ScenarioDraft, focus: Focus) -> None:
        self.scroll = Scroll()
        self.tab = TABS[0]
        self._shell, self._draft, self._focus = shell, draft, focus
        self._selected: Place | None = None
        self._loans: list[Loan] = []
        self._snags: list[Snag] = []
        self._inspection: Inspection | None = None
        self._loans_for: object = None
        self._snags_for: object = None

    @property
    def loans(self) -> list[Loan]:
        draft = self._draft
        if self._loans_for != (key := (draft.path, draft.scenario.rules)):
            self._loans, self._loans_for = loans_to(draft), key
        return self._loans

    @property
    def inspection(self) -> Inspection:
        if self._inspection is None or self._inspection.scenario != self._draft.scenario:
            self._inspection = Inspection(self._draft)
        return self._inspection

    @property
    def snags(self) -> list[Snag]:
        if self._snags_for is not self._draft.version:
            self._snags = [*snags_of(self._draft, self.loans), *self.inspection.snags()]
            self._snags_for = self._draft.version
        return self._snags

    def draw(self, canvas: Canvas, room: FRect) -> None:
        if self._draft.selected != self._selected:
            self._selected = self._draft.selected
            if self._selected is not None or self.tab == TABS[0]:
                self._turn_to(TABS[0])
        width = (room.width + 4) / len(TABS)
        for index, tab in enumerate(TABS):
            look: Look = "chosen" if tab == self.tab else "plain"
            rect = FRect(room.left + index * width, room.top, width - 4, TAB_HEIGHT)
            Button(tab, partial(self._turn_to, tab), look, size=15).draw(canvas, rect)
        top, bottom = room.top + TAB_HEIGHT + 14, self._draw_snags(canvas, room) - 12
        view = FRect(room.left, top, room.width, bottom - top)
        self.scroll.draw(canvas, view, partial(self._draw_form, canvas, view))

    def go_to(self, snag: Snag) -> None:
        self._draft.selected = self._selected = (
            snag.place if snag.place in self._draft.pieces else None
        )
        self._turn_to(snag.topic)

    def _turn_to(self, tab: str) -> None:
        self.tab, self.scroll.offset = tab, 0

    def _draw_form(self, canvas: Canvas, view: FRect, top: float) -> float:
        column, draft = Column(canvas, self._focus, view.left, view.width, top), self._draft
        forms = (
            draw_table_form,
            draw_game_form,
            partial(draw_sides_form, shell=self._shell, inspection=self.inspection),
            draw_victory_form,
            partial(draw_rules_form, loans=self.loans),
        )
        forms[TABS.index(self.tab)](column, draft)
        return column.top

    def _draw_snags(self, canvas: Canvas, room: FRect) -> float:
        """Returns their top."""
        snags, width = self.snags, room.width - 2 * INSET - 16
        shown = snags[:MOST_SNAGS]
        heights = [min(canvas.height(s.text, _SNAG, width), 3 * _SNAG.line) + 8 for s in shown]
        card = room.move_to(height=40 + sum(heights) + 4 * bool(shown)).move_to(bottom=room.bottom)
        canvas.box(card, theme.CARD, RADIUS)
        verdict, colour = _verdict(snags)
        line = FRect(card.left + INSET, card.top + 4, card.width - 2 * INSET, 32)
        canvas.text(verdict, _VERDICT.coloured(colour), line)
        canvas.explain(line, "\n".join(snag.text for snag in snags[MOST_SNAGS:]))
        top = line.bottom
        for snag, height in zip(shown, heights, strict=True):
            row = FRect(card.left + 4, top, card.width - 8, height)
            canvas.box(row, RAISED if canvas.hovers(row) else theme.CARD, 6)
            fill, edge = (theme.ILLEGAL, None) if snag.stops_play else (theme.CARD, theme.ACCENT)
            canvas.box(FRect(line.left, top + 9, 10, 10), fill, 5, edge)
            canvas.paragraph(snag.text, _SNAG, (line.left + 16, top + 4), width, most=3)
            canvas.add(Control(snag.text, row, partial(self.go_to, snag)))
            top += height
        return card.top


def _verdict(snags: list[Snag]) -> tuple[str, Color]:
    if stoppers := sum(snag.stops_play for snag in snags):
        return f"{counted(stoppers, 'thing')} to put right before playing", theme.ILLEGAL
    if snags:
        return f"Playable, with {counted(len(snags), 'warning')}", theme.ACCENT
    return "✓  Ready to play", theme.LEGAL
