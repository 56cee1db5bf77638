"""The army builder."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import FRect

from engine.armies.catalogue import ArmyFile, Pick
from engine.armies.lists import MOST_MODELS
from engine.armies.squad_catalogue import Squad, SquadArmyFile
from engine.armies.troops import Category
from engine.errors import BadInput
from engine.storage.armies import AnyArmyFile
from engine.storage.army_draft import Draft, listings_of
from engine.storage.army_limits import Terms
from engine.storage.army_troops import unit_of
from engine.ui import theme
from engine.ui.screens.armies.army_panel import ArmyPanel, faults_of
from engine.ui.screens.armies.catalogue_panel import CataloguePanel
from engine.ui.screens.armies.exporting import ExportScreen
from engine.ui.screens.armies.regiment_form import RegimentForm
from engine.ui.screens.armies.squad_form import SquadForm
from engine.ui.screens.armies.troop_editor import TroopScreen
from engine.ui.screens.armies.unit_form import draw_notes, units_of
from engine.ui.screens.forms import FormScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button, button_row
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.column import Column
from engine.ui.widgets.field import COMMAND
from engine.ui.widgets.lettering import HEADING, QUIET, SMALL
from engine.ui.widgets.scroll import Scroll

TOP_BAR, BOTTOM_BAR = 58, 36
MARGIN = 22
CATALOGUE_SHARE, FORM_SHARE = 0.27, 0.375
WIDEST = 2000
KEYS = (
    "Type and press Enter to add a troop.   ↑ ↓ pick a unit, and ← → change its size.   "
    "Tab goes to the next control, and Space works it."
)


class BuilderScreen(FormScreen):
    is_overlay = False

    def __init__(
        self,
        shell: Shell,
        file: AnyArmyFile,
        terms: Sequence[Terms],
        on_save: Callable[[AnyArmyFile], object],
        is_saved: bool = True,
    ) -> None:
        """The player may switch between the `terms`, each of which is a title and any limits.

        `on_save` keeps the army, or raises `BadInput` to say why not.
        """
        super().__init__(shell)
        self.draft = draft = Draft(file)
        self._on_save = on_save
        self._saved, self._has_saved = file if is_saved else None, False
        self._catalogue = CataloguePanel(self, file, self._add)
        self._army = ArmyPanel(self, draft, terms)
        self._regiment = RegimentForm(shell, draft, self._edit_troop)
        self._squad = SquadForm(shell, draft, self._edit_troop)
        self._form_scroll, self._form_shows = Scroll(), draft.at
        self.panes = [self._form_scroll, self._army.verdict_scroll]
        self.lists = [self._catalogue.rows, self._army.rows]

    def draw_form(self, canvas: Canvas) -> None:
        room = canvas.rect.move(0, TOP_BAR).clip(canvas.rect.move(0, -BOTTOM_BAR))
        spare = max(0, room.width - WIDEST)
        left = room.move_to(width=(room.width - spare) * CATALOGUE_SHARE)
        right = room.move_to(width=(room.width - spare) * FORM_SHARE).move_to(right=room.right)
        middle = FRect(left.topright, (right.left - left.right, room.height))
        for panel in (left, right):
            canvas.box(panel.inflate(0, -2), theme.PANEL)
        define = Button("Define a troop of your own…", partial(self._edit_troop, None), size=15)
        self._catalogue.draw(canvas, left.inflate(-2 * MARGIN, -MARGIN), self.draft.file, define)
        self._army.draw(canvas, middle.inflate(-2 * MARGIN, -MARGIN))
        self._draw_unit(canvas, right.inflate(-2 * MARGIN, -MARGIN))
        self._draw_bars(canvas)

    def respond(self, event: pygame.Event) -> bool:
        rows = self._catalogue.rows
        if event.type == pygame.KEYDOWN and (action := self._action_for(event)) is not None:
            action()
            return True
        return rows.handle(event)

    def warns_before(self, leaving: Action) -> bool:
        save = Button("Save", partial(self._save, leaving), "accent")
        others = [] if self.draft.army is None else [save]
        return self._is_unsaved and self.ask_before_losing(self.draft.file.name, leaving, *others)

    @property
    def _is_unsaved(self) -> bool:
        return self.draft.file != self._saved or self.focus.has_typed

    def _action_for(self, event: pygame.Event) -> Action | None:
        draft, rows = self.draft, self._catalogue.rows
        keys: dict[int, Action] = {pygame.K_ESCAPE: self.close}
        if event.mod & COMMAND:
            undo = draft.redo if event.mod & pygame.KMOD_SHIFT else draft.undo
            keys |= {pygame.K_z: undo, pygame.K_y: draft.redo, pygame.K_s: self._save}
            if draft.lines:
                keys[pygame.K_d] = draft.duplicate
                keys |= {
                    pygame.K_UP: partial(draft.move, -1),
                    pygame.K_DOWN: partial(draft.move, 1),
                }
        elif rows.search.text:
            keys[pygame.K_ESCAPE] = partial(rows.search.fill, "")
            if rows.row is not None:
                keys[pygame.K_RETURN] = partial(self._add, rows.row.name)
        elif draft.lines:
            keys |= {
                pygame.K_UP: partial(draft.select, draft.at - 1),
                pygame.K_DOWN: partial(draft.select, draft.at + 1),
                pygame.K_LEFT: partial(self._resize, -1),
                pygame.K_RIGHT: partial(self._resize, 1),
                pygame.K_DELETE: draft.remove,
            }
        return keys.get(event.key)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and self.focus.drop():
            return True
        if event.type == pygame.TEXTINPUT and event.text.strip() and not self.focus.is_typing:
            self.focus.drop()
        return super().handle(event)

    def _resize(self, by: int) -> None:
        unit = self.draft.line.unit
        if isinstance(unit, Squad):
            self._squad.resize(unit, by)
        elif not units_of(self.draft)[self.draft.at].entry.troop.is_character:
            self._regiment.resize(unit, min(max(1, unit.models + by), MOST_MODELS))

    def _add(self, troop: str) -> None:
        file = self.draft.file
        is_pooled = isinstance(file, SquadArmyFile) and bool(file.pool) and not file.unit
        self.draft.add(unit_of(file, troop), is_pooled)
        self._catalogue.rows.search.fill("")
        if len(self.draft.lines) == 1:
            self._catalogue.follow(self.draft.file)

    def _edit_troop(self, name: str | None) -> None:
        def keep(file: AnyArmyFile, troop: str) -> None:
            self.draft.become(file)
            if name is None and listings_of(file)[troop].category is not Category.MOUNT:
                self._add(troop)

        self.shell.open(TroopScreen(self.shell, self.draft.file, name, keep))

    def _save(self, then: Action | None = None) -> None:
        self.focus.accept()
        if self.draft.army is None:
            raise BadInput("An army needs a unit before it can be saved.")
        self._on_save(self.draft.file)
        self._saved, self._has_saved = self.draft.file, True
        if then is not None:
            then()

    def _export(self) -> None:
        if (army := self.draft.army) is not None:
            faults = faults_of(army, self._army.terms)
            self.shell.open(ExportScreen(self.shell, self.draft.file, faults))

    def _draw_unit(self, canvas: Canvas, room: FRect) -> None:
        if self._form_shows != self.draft.at:
            self._form_shows, self._form_scroll.offset = self.draft.at, 0
        contents = partial(self._draw_contents, canvas, room)
        self._form_scroll.draw(canvas, room, contents)

    def _draw_contents(self, canvas: Canvas, room: FRect, top: float) -> float:
        column, draft = Column(canvas, self.focus, room.left, room.width, top + 8), self.draft
        if draft.lines:
            file, unit, listed = draft.file, draft.line.unit, units_of(draft)[draft.at]
            if isinstance(file, ArmyFile) and isinstance(unit, Pick):
                self._regiment.draw(column, file, unit, listed)
            elif isinstance(file, SquadArmyFile) and isinstance(unit, Squad):
                self._squad.draw(column, file, unit, listed)
        else:
            column.note("A unit's size, equipment and command will be chosen here.", QUIET)
        column.rubric("The whole army")
        draw_notes(column, "Army notes", draft.file.notes, lambda kept: draft.amend(notes=kept))
        return column.top

    def _draw_bars(self, canvas: Canvas) -> None:
        draft, has_army = self.draft, self.draft.army is not None
        canvas.box(top := canvas.rect.move_to(height=TOP_BAR), theme.PANEL)
        line = top.inflate(-2 * MARGIN, -20)
        title = canvas.text("Army builder", HEADING, line)
        state = "Not saved" if self._is_unsaved else "Saved" * self._has_saved
        about = " · ".join(filter(None, (draft.file.rules.capitalize(), state)))
        canvas.text(about, QUIET, line.move(title.width + 20, 2).move_to(width=300))
        buttons = [
            Button("Undo", draft.undo if draft.can_undo else None, tip="Ctrl+Z"),
            Button("Redo", draft.redo if draft.can_redo else None, tip="Ctrl+Y"),
            Button("Export…", self._export if has_army else None),
            Button("Close", self.back, tip="Esc"),
            Button("Save", self._save if has_army else None, "accent", tip="Ctrl+S"),
        ]
        button_row(canvas, buttons, line)
        foot = canvas.rect.move_to(height=BOTTOM_BAR).move_to(bottom=canvas.rect.bottom)
        canvas.box(foot, theme.PANEL)
        canvas.text(KEYS, SMALL, foot.inflate(-2 * MARGIN, 0))
