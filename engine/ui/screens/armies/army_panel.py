"""The middle of the builder: the army's name, its total, its units and its faults."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from engine.armies.limits import Bill, bill_for, broken_limits
from engine.armies.lists import Army
from engine.reports.army_list import Listed, points_text
from engine.storage.army_draft import Draft
from engine.storage.army_limits import Terms
from engine.ui import theme
from engine.ui.screens.armies.troop_rows import capital
from engine.ui.screens.armies.unit_form import NAME_HEIGHT, units_of
from engine.ui.screens.forms import FormScreen, PickScreen
from engine.ui.widgets.buttons import EDGE, GAP, RADIUS, Button, button_row
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.column import LINE, Column, read_number
from engine.ui.widgets.focus import TextBox
from engine.ui.widgets.lettering import BODY, HEADING, QUIET, Style
from engine.ui.widgets.rows import Row, Rows
from engine.ui.widgets.scroll import Scroll

LIMIT_WIDTH = 96
TALLEST_VERDICT = 190
_TOTAL = Style("bold", 26)
_VERDICT = BODY._replace(size=15)


def faults_of(army: Army, terms: Terms | None) -> list[str]:
    stand_ins = (f"{name} needs a profile." for name in army.stand_ins)
    return [*stand_ins, *broken_limits(army, () if terms is None else terms.limits)]


def unit_row(unit: Listed, is_pooled: bool = False) -> Row:
    entry = unit.entry
    joins = [f"joins {entry.joins}"] if entry.joins and unit.steed is None else []
    words = ", ".join((*joins, *unit.choices, *entry.troop.notes))
    if lacks_profile := any(troop.is_stand_in for troop in unit.troops):
        words = "needs a profile"
    kind = "In the pool" if is_pooled else entry.category
    name = f"{unit.size} {entry.name}" if unit.size > 1 else entry.name
    detail = " · ".join(filter(None, (kind, capital(words))))
    return Row(name, None, detail, f"{points_text(unit.points)} pts", lacks_profile)


class ArmyPanel:
    def __init__(self, screen: FormScreen, draft: Draft, terms: Sequence[Terms]) -> None:
        self._screen, self._draft, self._choices = screen, draft, terms
        self.terms = terms[0] if terms else Terms("No limits", ())
        self.rows = Rows()
        self.verdict_scroll = Scroll()

    def draw(self, canvas: Canvas, room: FRect) -> None:
        draft, army = self._draft, self._draft.army
        column = Column(canvas, self._screen.focus, room.left, room.width, room.top + GAP)
        name = TextBox("Army name", draft.file.name, lambda t: draft.amend(name=t), style=HEADING)
        column.focus.draw_box(canvas, column.take(NAME_HEIGHT + 4), name)
        bill = Bill(0, draft.file.limit) if army is None else bill_for(army, self.terms.limits)
        self._draw_terms(column, bill)
        _draw_total(column, bill)
        verdict = self._draw_verdict(canvas, room, army)
        tools = FRect(room.left, verdict.top - LINE - 10, room.width, LINE)
        rows = [
            unit_row(unit, line.is_pooled)._replace(action=partial(draft.select, at))
            for at, (unit, line) in enumerate(zip(units_of(draft), draft.lines, strict=True))
        ]
        view = FRect(room.left, column.top, room.width, tools.top - column.top - 10)
        self.rows.draw(canvas, view, rows, draft.at, "Click a troop on the left to add it.")
        if rows:
            button_row(canvas, self._tools(), tools)

    def _tools(self) -> list[Button]:
        draft, button = self._draft, partial(Button, size=14)
        is_last = draft.at == len(draft.lines) - 1
        return [
            button("Move up", partial(draft.move, -1) if draft.at else None, tip="Ctrl+↑"),
            button("Move down", None if is_last else partial(draft.move, 1), tip="Ctrl+↓"),
            button("Duplicate", draft.duplicate, tip="Ctrl+D"),
            button("Remove", draft.remove, tip="Delete"),
        ]

    def _draw_terms(self, column: Column, bill: Bill) -> None:
        canvas, line, limit = column.canvas, column.take(LINE), self._draft.file.limit

        def set_limit(text: str) -> None:
            self._draft.amend(limit=read_number(text, "The limit") or None if text else None)

        canvas.text("Limit", QUIET, line.move_to(width=46))
        hint = "Any" if bill.most is None else f"{bill.most:g}"
        box = TextBox("Points limit", "" if limit is None else f"{limit:g}", set_limit, hint, 7)
        column.focus.draw_box(canvas, FRect(line.left + 46, line.top, LIMIT_WIDTH, LINE), box)
        rest = line.move(46 + LIMIT_WIDTH + GAP, 0).clip(line)
        if len(self._choices) > 1:
            tip = "Choose whose limits to hold it to."
            Button(f"For {self.terms.title}…", self._pick_terms, tip=tip, size=15).draw(
                canvas, rest
            )
        else:
            canvas.text(f"For {self.terms.title}", QUIET, rest, "right")

    def _pick_terms(self) -> None:
        rows = [Row(t.title, partial(setattr, self, "terms", t)) for t in self._choices]
        self._screen.shell.open(PickScreen(self._screen.shell, "Whose limits?", rows))

    def _draw_verdict(self, canvas: Canvas, room: FRect, army: Army | None) -> FRect:
        faults = ["It has no units yet."] if army is None else faults_of(army, self.terms)
        colour = theme.DIM if army is None else theme.ILLEGAL if faults else theme.LEGAL
        text, width = "\n".join(faults) or "✓ It breaks no limit.", room.width - 36
        height = canvas.height(text, _VERDICT, width)
        card = FRect(room.topleft, (room.width, min(height + 24, TALLEST_VERDICT)))
        card.bottom = room.bottom
        canvas.box(card, theme.PANEL, RADIUS)
        canvas.box(card.move_to(width=5), colour, 2)
        view = card.inflate(-36, -24)
        top = self.verdict_scroll.show(canvas, view, height)
        with canvas.within(view):
            canvas.paragraph(text, _VERDICT.coloured(colour), (view.left, top), width)
        return card


def _draw_total(column: Column, bill: Bill) -> None:
    canvas, line = column.canvas, column.take(36, 4)
    spare = None if bill.most is None else bill.most - bill.points
    colour = theme.ILLEGAL if spare is not None and spare < 0 else theme.ACCENT
    if spare is not None:
        words = f"{points_text(abs(spare))} {'over' if spare < 0 else 'to spend'}"
        line.width -= canvas.text(words, QUIET, line, "right").width + GAP
    total = canvas.text(points_text(bill.points), _TOTAL.coloured(colour), line)
    most = "" if bill.most is None else f"of {points_text(bill.most)} "
    canvas.text(f"{most}points{bill.extras}", BODY, line.move(total.width + GAP, 3).clip(line))
    canvas.box(bar := column.take(8, 14), EDGE, 4)
    if bill.most and bill.points:
        canvas.box(bar.move_to(width=bar.width * min(1, bill.points / bill.most)), colour, 4)
