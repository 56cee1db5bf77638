"""The table editor's screen: the palette, the table, the forms, and the bars above and below."""

from functools import partial

import pygame
from pygame import FRect

from engine.core.marks import inches
from engine.storage.scenario_draft.draft import ScenarioDraft
from engine.storage.scenarios import ScenarioFolder, read_folder
from engine.storage.shipped import is_shipped
from engine.ui import theme
from engine.ui.play.lens import Lens
from engine.ui.screens.editor.easel import Easel
from engine.ui.screens.editor.fields import ProseFocus
from engine.ui.screens.editor.hand import SNAPS, Hand
from engine.ui.screens.editor.keeping import save
from engine.ui.screens.editor.palette import draw_palette
from engine.ui.screens.editor.panel import Panel
from engine.ui.screens.forms import FormScreen
from engine.ui.screens.playtest.setup import PlaytestSetupScreen
from engine.ui.screens.setup.screen import SetupScreen
from engine.ui.screens.workshop.trust import once_trusted
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button, button_row
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.column import chip
from engine.ui.widgets.field import COMMAND
from engine.ui.widgets.lettering import HEADING, QUIET, SMALL, STRONG
from engine.ui.widgets.scroll import Scroll

TOP_BAR, BOTTOM_BAR = 56, 56
PALETTE, PANEL = 252, 440
MARGIN = 22
LOOK_AT_DISK = 1.0
"""Seconds between looks for changes made elsewhere."""
_HANDLE_HINTS = {
    "turn": ("Drag to turn it.", "Q and E do too."),
    "edge": ("Drag to resize it.", "Hold Alt not to snap."),
    "point": ("Drag this point.", "A right click removes it."),
    "between": ("Drag to add a point here.", ""),
    "width": ("Drag to set its width.", ""),
    "move": ("Drag to move it.", "Hold Alt not to snap."),
}


def open_editor(shell: Shell, folder: ScenarioFolder) -> None:
    """It runs none of the scenario's scripts."""
    shell.open(EditorScreen(shell, ScenarioDraft(folder.path)))


class EditorScreen(FormScreen):
    is_overlay = False
    help_page = "Editor"
    awaits_game = True
    way_back = "Back to the editor"

    def __init__(self, shell: Shell, draft: ScenarioDraft) -> None:
        super().__init__(shell)
        self.draft, self.focus = draft, ProseFocus()
        self.view = Lens(draft.table)
        self.hand = Hand(draft, self.view)
        self.easel = Easel(self.hand)
        self.panel = Panel(shell, draft, self.focus)
        self._palette = Scroll()
        self.panes = [self.panel.scroll, self._palette]
        self._since_look = 0.0
        self._tried: dict[type[SetupScreen], SetupScreen] = {}

    def draw_form(self, canvas: Canvas) -> None:
        room = canvas.rect.move(0, TOP_BAR).clip(canvas.rect)
        left, right = room.move_to(width=PALETTE), room.move(room.width - PANEL, 0).clip(room)
        middle = FRect(left.topright, (right.left - left.right, room.height - BOTTOM_BAR))
        self.view.follow(self.draft.table)
        self.view.fill(canvas, middle)
        self.easel.draw(canvas)
        foot = FRect(middle.bottomleft, (middle.width, BOTTOM_BAR))
        for panel in (left, right, foot, canvas.rect.move_to(height=TOP_BAR)):
            canvas.box(panel, theme.PANEL)
        self._draw_top_bar(canvas)
        tools = left.inflate(-28, -8)
        self._palette.draw(canvas, tools, partial(draw_palette, canvas, self.hand, tools))
        self.panel.draw(canvas, right.inflate(-2 * MARGIN + 8, -20).move(0, -4))
        self._draw_foot(canvas, foot.inflate(-16, -22))

    def handle(self, event: pygame.Event) -> bool:
        pointer = self.shell.pointer
        self.view.pointer = None if pointer is None else pygame.Vector2(pointer)
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            if not (self.focus.drop() or self.hand.let_go()):
                self._step_back()
            return True
        if event.type == pygame.KEYUP:
            self.view.handle(event)
        if event.type == pygame.MOUSEBUTTONDOWN and self.view.point is not None:
            self.focus.accept()
        return super().handle(event)

    def respond(self, event: pygame.Event) -> bool:
        if self.hand.tool is not None and self.draft.selected is not None:
            self.hand.let_go()  # A piece has been picked from the list instead.
        if event.type == pygame.KEYDOWN and event.mod & COMMAND and self.hand.grip is None:
            undo = self.draft.redo if event.mod & pygame.KMOD_SHIFT else self.draft.undo
            keys = {pygame.K_z: undo, pygame.K_y: self.draft.redo, pygame.K_s: self._save}
            if event.key in keys:
                self.hand.let_go()
                keys[event.key]()
                return True
        if self.hand.handle(event):
            return True
        self.view.handle(event)
        return False

    def tick(self, seconds: float) -> bool:
        self.view.tick(seconds)
        self._since_look += seconds
        is_busy = self.hand.grip is not None or self.focus.is_typing
        has_news = False
        if self._since_look >= LOOK_AT_DISK and not is_busy:
            self._since_look, has_news = 0.0, self.draft.catch_up()
        return self.easel.scenery.tick(seconds) or has_news or self.view.is_moving

    def rest(self) -> None:
        self.view.rest()
        self.hand.rest()

    def warns_before(self, leaving: Action) -> bool:
        keep = Button("Save", partial(self._save, leaving), "accent")
        is_unsaved = not self.draft.is_saved or self.focus.has_typed
        return is_unsaved and self.ask_before_losing(self.draft.scenario.title, leaving, keep)

    def _step_back(self) -> None:
        if self.draft.selected is None:
            self.back()
        self.draft.selected = None

    def _save(self, then: Action = lambda: None) -> None:
        self.focus.accept()
        save(self.shell, self.draft, then)

    def _try_out(self, form: type[SetupScreen]) -> None:
        def set_up() -> None:
            folder = read_folder(self.draft.path)
            self._tried[form] = form.open_for(self.shell, folder, self._tried.get(form))

        self.hand.let_go()
        self._save(lambda: once_trusted(self.shell, self.draft.path, set_up))

    def _draw_top_bar(self, canvas: Canvas) -> None:
        draft, line = self.draft, canvas.rect.move_to(height=TOP_BAR).inflate(-2 * MARGIN + 8, -20)
        stopper = next((snag.text for snag in self.panel.snags if snag.stops_play), "")

        def trial(label: str, form: type[SetupScreen], tip: str) -> Button:
            action = None if stopper else partial(self._try_out, form)
            return Button(
                label, action, "accent" if label == "Play" else "plain", tip=stopper or tip
            )

        buttons = [
            Button("Undo", draft.undo if draft.can_undo else None, tip="Ctrl+Z"),
            Button("Redo", draft.redo if draft.can_redo else None, tip="Ctrl+Y"),
            Button("Save", None if draft.is_saved else self._save, tip="Ctrl+S"),
            Button("Close", self.back),
            trial(
                "Playtest", PlaytestSetupScreen, "Save, and let the computer play it many times."
            ),
            trial("Play", SetupScreen, "Save, and play it. The game's menu leads back here."),
        ]
        line.width = button_row(canvas, buttons, line) - line.left - MARGIN
        title = canvas.text(draft.scenario.title, HEADING, line.move_to(width=line.width * 0.55))
        state = "Saved" if draft.is_saved else "Not saved"
        if is_shipped(draft.path):
            state = f"{state * (not draft.is_saved) or 'Came with the game'} · saving makes a copy"
        canvas.text(f"Table editor · {state}", QUIET, line.move(title.width + 20, 2).clip(line))

    def _draw_foot(self, canvas: Canvas, line: FRect) -> None:
        hand, tip = self.hand, "What moves, sizes and angles go by. Hold Alt not to snap."
        snaps = [
            chip(name, name == hand.snap_name, partial(setattr, hand, "snap_name", name), tip)
            for name in SNAPS
        ]
        line.width = button_row(canvas, snaps, line) - line.left - 10
        line.width = canvas.text("Snap", QUIET, line, "right").left - line.left - 20
        if (point := self.view.point) is not None:
            x, y = hand.snap.point(point)
            canvas.text(f"{inches(x)} E, {inches(y)} N", QUIET, line, "right")
        line.width -= 130
        what, how = self._hint()
        style = STRONG._replace(size=16, colour=theme.ILLEGAL if hand.refusal else theme.INK)
        canvas.text(what, style, line.move(0, -10 * bool(how)))
        canvas.text(how, SMALL, line.move(0, 11))

    def _hint(self) -> tuple[str, str]:
        hand, point = self.hand, self.view.point
        if hand.refusal:
            return hand.refusal, ""
        if hand.tool is not None:
            return hand.tool.hint
        if hand.piece is None:
            return "Pick from the palette, or click a piece.", "The wheel zooms, and WASD pans."
        handle = hand.grip.handle if hand.grip else point and hand.handle_at(point)
        if handle:
            return _HANDLE_HINTS[handle.kind]
        return "Drag it, or a handle.", "Q and E turn it.  Click again for what lies beneath."
