"""What an import made of a list, and all that it was unsure of."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from pygame import FRect

from engine.core.orders import counted
from engine.reports.army_list import points_text
from engine.storage.armies import AnyArmyFile
from engine.storage.army_draft import Draft
from engine.storage.army_limits import Terms
from engine.storage.army_troops import kinds_in, troop_of
from engine.storage.army_writing import write_army_file
from engine.storage.rosters.findings import Doubt, Finding
from engine.storage.rosters.importing import ROUNDING, Imported
from engine.ui import theme
from engine.ui.screens.armies.army_panel import unit_row
from engine.ui.screens.armies.keeping import Kept, open_builder
from engine.ui.screens.armies.troop_editor import TroopScreen, pick_profile
from engine.ui.screens.armies.troop_rows import sketch
from engine.ui.screens.armies.unit_form import NAME_HEIGHT, units_of
from engine.ui.screens.forms import FormScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import RADIUS, Button, button_row, main_button
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.column import Column, chip
from engine.ui.widgets.focus import TextBox
from engine.ui.widgets.lettering import BODY, HEADING, QUIET, SMALL
from engine.ui.widgets.rows import Rows
from engine.ui.widgets.scroll import Scroll
from engine.ui.widgets.sheet import draw_sheet, foot_of

WIDTH, HEIGHT = 1380, 680
LIST_WIDTH = 540
COLUMN_GAP = 36
HEADINGS = {
    Doubt.NEEDS_PROFILE: "Gaps in profiles",
    Doubt.POINTS_DIFFER: "Points",
    Doubt.NOT_UNDERSTOOD: "Not understood",
    Doubt.DOUBTFUL_SIZE: "Doubtful sizes",
    Doubt.GUESSED_NAME: "Guessed names",
    Doubt.NOT_ENFORCED: "Kept, but not enforced",
}
_TEXT = BODY._replace(size=15)
_UNIT = _TEXT._replace(face="bold")


class ReviewScreen(FormScreen):
    def __init__(
        self, shell: Shell, imported: Imported, terms: Sequence[Terms], kept: Kept
    ) -> None:
        super().__init__(shell)
        self._first = file = imported.file
        self.draft = Draft(file)
        self._source, self._total, self._findings = (
            imported.source,
            imported.total,
            imported.warnings,
        )
        self._terms, self._kept = terms, kept
        self._lacking = [name for name, troop in file.troops.items() if troop.needs_profile]
        """Those that came with no profile. They stay listed, so that a choice can be changed."""
        self._stand_in_units = [
            unit.entry.name
            for unit in units_of(self.draft)
            if any(troop.is_stand_in for troop in unit.troops)
        ]
        self._left_out: list[str] = []
        self._has_picked = False
        self._rows = Rows()
        self.lists, self.panes = [self._rows], [Scroll()]

    def draw_form(self, canvas: Canvas) -> None:
        buttons = [
            Button("Cancel", self.back),
            Button("Open in the builder", self._build),
            main_button("Save the army", self._save),
        ]
        room = draw_sheet(canvas, "Check the import", WIDTH, HEIGHT, buttons)
        self._draw_foot(canvas, foot_of(room).move_to(width=LIST_WIDTH))
        self._draw_army(canvas, room.move_to(width=LIST_WIDTH))
        view = room.move(LIST_WIDTH + COLUMN_GAP, 0).clip(room)
        contents = partial(self._draw_findings, canvas, view)
        self.panes[0].draw(canvas, view, contents)

    def warns_before(self, leaving: Action) -> bool:
        is_changed = self.draft.file != self._first or self.focus.has_typed
        return is_changed and self.ask_before_losing(self.draft.file.name, leaving)

    def _save(self) -> None:
        path = write_army_file(self.draft.file)
        self.shell.close(self)
        self._kept(path)

    def _build(self) -> None:
        self.shell.close(self)
        open_builder(self.shell, self.draft.file, None, self._terms, self._kept, is_saved=False)

    def _leave_out(self) -> None:
        self._left_out.append(units_of(self.draft)[self.draft.at].entry.name)
        self.draft.remove()
        self._has_picked = False
        kinds = {kind for line in self.draft.lines for kind in kinds_in(line.unit)}
        kinds |= {unit.steed.troop.name for unit in units_of(self.draft) if unit.steed}
        self._lacking = [name for name in self._lacking if name in kinds]

    def _pick(self, at: int) -> None:
        self.draft.select(at)
        self._has_picked = True

    @property
    def _adds_up(self) -> bool:
        army, total = self.draft.army, self._total
        return army is not None and total is not None and abs(army.points - total) <= ROUNDING

    def _draw_foot(self, canvas: Canvas, foot: FRect) -> None:
        can_drop = self._has_picked and len(self.draft.lines) > 1
        tip = "For a line that was not meant as a unit. Click it in the list first."
        drop = Button("Leave the unit out", self._leave_out if can_drop else None, tip=tip)
        foot.width = button_row(canvas, [drop], foot) - foot.left - 12
        canvas.text(f"Read as: {self._source}", SMALL, foot)

    def _draw_army(self, canvas: Canvas, room: FRect) -> None:
        draft, units = self.draft, units_of(self.draft)
        column = Column(canvas, self.focus, room.left, room.width, room.top)
        name = TextBox("Army name", draft.file.name, lambda t: draft.amend(name=t), style=HEADING)
        self.focus.draw_box(canvas, column.take(NAME_HEIGHT + 4), name)
        points = 0 if draft.army is None else draft.army.points
        models = sum(unit.size for unit in units)
        counts = f"{counted(len(units), 'unit')} · {counted(models, 'model')}"
        column.note(f"{points_text(points)} points · {counts} · for {draft.file.rules}", BODY)
        if self._total is None:
            column.note("The list gives no total to check its points against.", QUIET)
        elif self._adds_up:
            column.note("That agrees with the list's own total.", QUIET.coloured(theme.LEGAL))
        else:
            text = f"The list's own total is {points_text(self._total)}."
            column.note(text, QUIET.coloured(theme.ILLEGAL))
        rows = [
            unit_row(unit, line.is_pooled)._replace(action=partial(self._pick, at))
            for at, (unit, line) in enumerate(zip(units, draft.lines, strict=True))
        ]
        view = FRect(room.left, column.top, room.width, room.bottom - column.top)
        self._rows.draw(canvas, view, rows, draft.at if self._has_picked else None)

    def _draw_findings(self, canvas: Canvas, view: FRect, top: float) -> float:
        column = Column(canvas, self.focus, view.left, view.width, top)
        if not self._findings and not self._lacking:
            column.note("Everything was understood.", BODY.coloured(theme.LEGAL))
        if self._lacking:
            left = sum(self.draft.file.troops[name].needs_profile for name in self._lacking)
            column.rubric(f"Need a profile · {left}")
            column.note("Until it has one, a troop plays with a stand-in." * bool(left))
        for name in self._lacking:
            self._draw_lack(column, name)
        for kind in dict.fromkeys((*HEADINGS, *Doubt)):
            findings = [f for f in self._findings if f.kind is kind and not self._is_settled(f)]
            if findings:
                column.rubric(f"{HEADINGS.get(kind, kind)} · {len(findings)}")
            for unit, about in groupby(findings, key=lambda finding: finding.unit):
                if unit is not None:
                    canvas.text(unit, _UNIT, column.take(_UNIT.line, 0))
                column.note("\n".join(f.text for f in about), _TEXT if unit is None else QUIET)
        return column.top

    def _is_settled(self, finding: Finding) -> bool:
        """A troop with no profile at all has a row of its own, which keeps up to date."""
        if finding.unit is None:
            return finding.kind is Doubt.POINTS_DIFFER and bool(self._left_out) and self._adds_up
        if finding.unit in self._left_out:
            return True
        return finding.kind is Doubt.NEEDS_PROFILE and finding.unit in self._stand_in_units

    def _draw_lack(self, column: Column, name: str) -> None:
        canvas, card, file = column.canvas, column.take(56, 6), self.draft.file
        canvas.box(card, theme.CARD, RADIUS)
        pick = partial(pick_profile, self.shell, file, name, self.draft.become)
        buttons = [
            chip("Pick a profile…", False, pick),
            chip("Type one…", False, partial(self._type_profile, name)),
        ]
        line = card.inflate(-24, -22)
        line.width = button_row(canvas, buttons, line) - line.left - 12
        troop = troop_of(file, name)
        canvas.text(name, _UNIT, line.move(0, -10))
        colour = theme.ILLEGAL if troop.is_stand_in else theme.LEGAL
        canvas.text(sketch(troop), SMALL.coloured(colour), line.move(0, 11))

    def _type_profile(self, name: str) -> None:
        def keep(file: AnyArmyFile, new_name: str) -> None:
            self.draft.become(file)
            self._lacking[self._lacking.index(name)] = new_name

        self.shell.open(TroopScreen(self.shell, self.draft.file, name, keep))
