"""The list of armies: the player's own and the shipped ones."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import FRect

from engine.armies.catalogue import numbered
from engine.armies.limits import size_of
from engine.reports.army_list import listed_units, points_text
from engine.rules.rule_sets import RULE_SETS
from engine.storage.army_draft import NEW_ARMY, blank_army
from engine.storage.army_limits import Terms, installed_terms
from engine.storage.army_shelf import Shelved, discard_army, shelved_armies
from engine.storage.scenarios import list_scenarios
from engine.ui import theme
from engine.ui.screens.armies.army_panel import faults_of, unit_row
from engine.ui.screens.armies.exporting import ExportScreen
from engine.ui.screens.armies.importing import ImportScreen, take_drop
from engine.ui.screens.armies.keeping import open_builder
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.forms import SEARCH_HEIGHT, FormScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button, button_row, main_button
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.column import LINE, Column
from engine.ui.widgets.lettering import BODY, HEADING, QUIET, SMALL
from engine.ui.widgets.rows import Row, SearchedRows, draw_list
from engine.ui.widgets.scroll import Scroll
from engine.ui.widgets.sheet import draw_foot, draw_sheet, foot_of

WIDTH, HEIGHT = 1240, 680
LIST_WIDTH = 520
COLUMN_GAP = 36
_UNIT = BODY._replace(face="medium")


class Vacancy(NamedTuple):
    """A side that needs an army."""

    rules: str
    terms: Terms
    current: str
    fill: Callable[[str], object]


class ShelfScreen(FormScreen):
    def __init__(self, shell: Shell, vacancy: Vacancy | None = None) -> None:
        super().__init__(shell)
        self._vacancy = vacancy
        self._list = SearchedRows("Type to find an army")
        self.lists, self.panes = [self._list], [Scroll()]
        self._terms: dict[str, list[Terms]] = {}
        self._restock()
        keys = [each.key for each in self._armies]
        if vacancy is not None and vacancy.current in keys:
            self._list.at = keys.index(vacancy.current)

    def rest(self) -> None:
        self._is_stale = True

    def show(self, path: Path) -> None:
        self._restock()
        self._list.search.fill("")
        paths = [each.path for each in self._armies]
        self._point(paths.index(path) if path in paths else 0)

    def respond(self, event: pygame.Event) -> bool:
        is_drop = take_drop(self.shell, event, self._fixed_terms, self.show)
        return is_drop or self._list.handle(event)

    def draw_form(self, canvas: Canvas) -> None:
        if self._is_stale and self.shell.screen is self:
            self._restock()
        found = self._list.sift(self._armies, [self._row(each) for each in self._armies])
        chosen = found[self._list.at] if found else None
        title = "Armies" if self._vacancy is None else f"An army for {self._vacancy.terms.title}"
        room = draw_sheet(canvas, title, WIDTH, HEIGHT, self._closing_buttons(chosen))
        self._list.draw_search(canvas, room.move_to(size=(LIST_WIDTH, SEARCH_HEIGHT)), self.focus)
        view = room.move(0, SEARCH_HEIGHT + 12).clip(room).move_to(width=LIST_WIDTH)
        rows = [
            row._replace(action=partial(self._point, at)) for at, row in enumerate(self._list.shown)
        ]
        self._list.draw(canvas, view, rows, self._list.at, "No army has such a name.")
        sources = Button("New army…", self._new), Button("Import…", self._import)
        draw_foot(canvas, foot_of(room), sources, "Or drop a file on the window.")
        if chosen is not None:
            self._draw_army(canvas, room.move(LIST_WIDTH + COLUMN_GAP, 0).clip(room), chosen)

    @property
    def _fixed_terms(self) -> list[Terms]:
        return [] if self._vacancy is None else [self._vacancy.terms]

    def _restock(self) -> None:
        """An army that cannot be read is still listed, so that it can say why."""
        self._is_stale = self.shell.screen is not self
        suits = None if self._vacancy is None else RULE_SETS[self._vacancy.rules].objection_to
        armies = shelved_armies()
        self._armies = [a for a in armies if suits is None or a.army is None or not suits(a.army)]
        self._faults = {each.key: self._faults_of(each) for each in self._armies}

    def _terms_for(self, each: Shelved) -> list[Terms]:
        """Without a side to play, those that it comes nearest to meeting come first."""
        if self._vacancy is not None or each.file is None or each.army is None:
            return self._fixed_terms
        if (rules := each.file.rules) not in self._terms:
            self._terms[rules] = installed_terms(rules)
        army = each.army
        return sorted(self._terms[rules], key=lambda terms: len(faults_of(army, terms)))

    def _faults_of(self, each: Shelved) -> list[str]:
        if each.army is None:
            return [each.error]
        return faults_of(each.army, next(iter(self._terms_for(each)), None))

    def _point(self, at: int) -> None:
        self._list.at, self.panes[0].offset = at, 0

    def _row(self, each: Shelved) -> Row:
        if each.army is None or each.file is None:
            return Row(each.name, None, "Cannot be read", is_faulty=True)
        faults = len(self._faults[each.key])
        parts = (
            "Yours" if each.is_own else "Shipped",
            each.file.rules,
            f"{faults} warning{'s' * (faults > 1)}" if faults else each.path.stem,
        )
        points = f"{points_text(each.army.points)} pts" if each.army.units else "A pool"
        detail = " · ".join(parts)
        return Row(each.name, None, detail, points, faults > 0, keywords=f"{detail} {each.key}")

    def _closing_buttons(self, chosen: Shelved | None) -> list[Button]:
        label, act = ("Edit", self._edit) if self._vacancy is None else ("Use this army", self._use)
        action = None if chosen is None or chosen.army is None else partial(act, chosen)
        return [Button("Back", self.back), main_button(label, action)]

    def _draw_army(self, canvas: Canvas, room: FRect, each: Shelved) -> None:
        def if_sound(act: Callable[[Shelved], object]) -> Action | None:
            return None if each.army is None else partial(act, each)

        button = partial(Button, size=14)
        tools = [
            *([] if self._vacancy is None else [button("Edit", if_sound(self._edit))]),
            button("Copy", if_sound(self._copy)),
            button("Export…", if_sound(self._export)),
            *([button("Delete…", partial(self._ask_to_delete, each))] if each.is_own else []),
        ]
        line = FRect(room.left, room.top + 3, room.width, LINE)
        line.width = button_row(canvas, tools, line) - line.left - 12
        canvas.text(each.name, HEADING, line)
        view = room.move(0, SEARCH_HEIGHT + 12).clip(room)
        contents = partial(self._draw_units, canvas, view, each)
        self.panes[0].draw(canvas, view, contents)

    def _draw_units(self, canvas: Canvas, view: FRect, each: Shelved, top: float) -> float:
        column = Column(canvas, self.focus, view.left, view.width, top)
        faults, terms = self._faults[each.key], self._terms_for(each)
        if terms and faults:
            column.note(f"Warnings, for {terms[0].title}:", QUIET.coloured(theme.INK))
        column.note("\n".join(faults), QUIET.coloured(theme.ILLEGAL))
        if terms and not faults:
            column.note(f"✓  Legal for {terms[0].title}.", QUIET.coloured(theme.LEGAL))
        for entries, is_pooled in (
            ((each.army.units, False), (each.army.pool, True)) if each.army else ()
        ):
            for row in (unit_row(unit, is_pooled) for unit in listed_units(entries)):
                line = column.take(22, 0)
                line.width -= canvas.text(row.figure, QUIET, line, "right").width + 12
                canvas.text(row.name, _UNIT, line)
                draw_list(canvas, row.detail, SMALL, column.take(20, 7))
        return column.top

    def _new(self) -> None:
        def begin(rules: str) -> None:
            name = numbered([*(each.name for each in shelved_armies()), NEW_ARMY])[-1]
            open_builder(self.shell, blank_army(rules, name), None, self._fixed_terms, self.show)

        if self._vacancy is not None:
            begin(self._vacancy.rules)
            return
        choices = [Button(rules.capitalize(), partial(begin, rules)) for rules in RULE_SETS]
        self.shell.open(Dialog(self.shell, "New army", _which_rules(), choices))

    def _import(self) -> None:
        self.shell.open(ImportScreen(self.shell, self._fixed_terms, self.show))

    def _edit(self, each: Shelved) -> None:
        """A shipped army stays as it is, and the player gets a copy."""
        if not each.is_own:
            self._copy(each)
        elif each.file is not None:
            open_builder(self.shell, each.file, each.path, self._terms_for(each), self.show)

    def _copy(self, each: Shelved) -> None:
        if each.file is not None and each.army is not None:
            limit = size_of(each.army) or None
            copy = each.file.model_copy(update={"name": f"{each.name}, a copy", "limit": limit})
            open_builder(self.shell, copy, None, self._terms_for(each), self.show)

    def _export(self, each: Shelved) -> None:
        if each.file is not None and each.army is not None:
            self.shell.open(ExportScreen(self.shell, each.file, self._faults[each.key]))

    def _use(self, each: Shelved) -> None:
        if self._vacancy is not None:
            self._vacancy.fill(each.key)
        self.back()

    def _ask_to_delete(self, each: Shelved) -> None:
        def delete() -> None:
            discard_army(each.path)
            self._restock()

        text = f"{each.name} will leave this list. Its file stays as {each.path}.bak"
        self.shell.open(Dialog(self.shell, "Delete the army?", text, [Button("Delete it", delete)]))


def _which_rules() -> str:
    scenarios = [folder.scenario for folder in list_scenarios()]
    titles = {r: dict.fromkeys(s.title for s in scenarios if s.rules == r) for r in RULE_SETS}
    lines = (f"{rules.capitalize()}: {', '.join(own)}" for rules, own in titles.items() if own)
    return "\n".join(("For which rules?", *lines))


def take_stray_drop(shell: Shell, event: pygame.Event) -> bool:
    """A drop on a screen with no use for it. The army, once saved, is shown among the rest."""

    def show(path: Path) -> None:
        if not isinstance(shell.screen, FormScreen):
            shell.open(shelf := ShelfScreen(shell))
            shelf.show(path)

    return take_drop(shell, event, (), show)
