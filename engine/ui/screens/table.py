"""The table screen: it lays out the bars, the table and the side panel, and shares out input."""

from functools import partial

import pygame

from engine.bots.players import BOTS
from engine.core.coaching import Part
from engine.core.decisions import Decision
from engine.core.log import LogEntry
from engine.core.state import State
from engine.core.units import SideId
from engine.reports.scene import Scene, scene_of
from engine.storage.rulebook import load_rulebook
from engine.storage.sitting import Sitting
from engine.ui import theme
from engine.ui.board.overlay import Overlay
from engine.ui.lesson.coach import Coach
from engine.ui.play.bottom_bar import Prompt, asking, draw_bottom_bar, passing_on, waiting
from engine.ui.play.commands import Commands
from engine.ui.play.curtain import draw_curtain
from engine.ui.play.flow import Flow
from engine.ui.play.hand import Hand
from engine.ui.play.hint import Hint
from engine.ui.play.layout import FILE_KEYS, TOP_BAR, TURN_KEYS, lay_out, turn_step
from engine.ui.play.log import Log, turn_name
from engine.ui.play.notices import Notices, draw_frame
from engine.ui.play.pool import Pool
from engine.ui.play.previews import overlay_of
from engine.ui.play.report_panel import ReportPanel
from engine.ui.play.ruler import Ruler
from engine.ui.play.side_panel import SidePanel, draw_invitation, inside
from engine.ui.play.tools import Switch, draw_tools
from engine.ui.play.top_bar import draw_top_bar
from engine.ui.play.view import View
from engine.ui.shell import Screen, Shell
from engine.ui.umpire.look import draw_fixed_dice, with_templates
from engine.ui.umpire.screen import UMPIRE_KEY, UmpireScreen
from engine.ui.widgets.buttons import Button, main_button, side_colour
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.field import COMMAND
from engine.ui.widgets.still import StillPanel, very

LULL = 0.25
"""Seconds after a playback in which Enter is taken as meant to skip it, not to answer."""
_MODIFIER_KEYS = range(pygame.K_LCTRL, pygame.K_RGUI + 1)


class TableScreen(Screen):
    is_overlay = False

    def __init__(self, shell: Shell, sitting: Sitting) -> None:
        super().__init__(shell)
        setup, book = sitting.match.setup, load_rulebook(sitting.folder, sitting.match.setup)
        self.flow = Flow(sitting, shell.perform)
        self.view = View(setup)
        self._keep_the_view(shell.screen)
        self._notices = Notices()
        self.hand = Hand(self.view, self.flow, self._notices.tell)
        self.coach = Coach(shell, self.flow, self.hand)
        self.overlay = Overlay()
        """As last drawn."""
        self._commands = Commands(shell, self.flow, book, self._notices)
        umpire = Button("Umpire mode", self._call_the_umpire, key=UMPIRE_KEY, key_name="U")
        self._commands.extras.append(umpire)
        self._log = Log(setup.scenario, book, self._read_rule, self._name_turn)
        self._panel = SidePanel(shell, self.hand, Pool(self.flow), self._log)
        self._reports = ReportPanel(self.flow)
        self._hint = Hint(self.flow)
        self._top_bar: StillPanel[dict[Part, pygame.FRect]] = StillPanel()
        self._ruler: Ruler | None = None
        self._scene = Scene()
        self._scene_state: State | None = None
        self._looked_at: Decision | None = None
        self._lull = 0.0
        self._modifiers = 0
        self._has_shown_result = False

    def _keep_the_view(self, earlier: Screen) -> None:
        """A game that is reloaded is still seen from the same place."""
        if not isinstance(earlier, TableScreen | UmpireScreen):
            return
        if earlier.flow.sitting.slot == self.flow.sitting.slot:
            self.view.look_as(earlier.view)

    def warns_before(self, leaving: Action) -> bool:
        return self._commands.keeping.warns_before(leaving)

    def rest(self) -> None:
        self.view.rest()
        self.view.pointer = None
        self._modifiers = 0
        self.hand.let_go()
        self.shell.guard(self._commands.keeping.rest, None)

    def tick(self, seconds: float) -> bool:
        flow = self.flow
        was_running, was_hidden = flow.is_running, flow.decision is None
        flow.tick(seconds)
        self.view.tick(seconds)
        self._lull = LULL if was_running and was_hidden and flow.decision else self._lull - seconds
        is_over = flow.match.decision is None
        if flow.playback is None and flow.hand_over is None:
            self._commands.keeping.autosave_new_phase()
            if flow.match.decision is not None:
                self._announce(flow.match.decision.side)
            elif not (self._has_shown_result or self.coach.has_the_last_word):
                self._commands.show_result()
            self._has_shown_result = is_over
            self._look_at_subject()
        has_news = self.hand.forecaster.tick() | self._hint.tick() | self._notices.tick(seconds)
        has_news |= self._commands.keeping.tick()
        return self.coach.tick(seconds) or has_news or was_running or self.view.is_moving

    def handle(self, event: pygame.Event) -> bool:
        pointer = self.shell.pointer
        self._follow_pointer()
        self.hand.meet()
        if self.flow.hand_over is not None:
            return event.type == pygame.KEYDOWN and self._press_behind_curtain(event.key, event.mod)
        if self._reports.handle(event, pointer) or self._panel.handle(event):
            return True
        self.view.handle(event)
        if event.type in (pygame.KEYDOWN, pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self._modifiers = getattr(event, "mod", 0)
        if event.type == pygame.KEYDOWN and event.key not in _MODIFIER_KEYS:
            return self._press_key(event.key, event.mod)
        if event.type == pygame.MOUSEMOTION:
            if self._ruler is not None:
                self._ruler.move()
            self.hand.move()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press_pointer()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self._cancel()
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            if self._ruler is not None:
                self._ruler.release(self._scene)
            self.hand.release(event.clicks)
        return False

    def draw(self, canvas: Canvas) -> None:
        flow, window, guard = self.flow, canvas.rect, self.shell.guard
        self.hand.meet()
        self.hand.forecaster.look_away()
        layout = self.coach.make_room(lay_out(window, flow.match.setup.table))
        table, column = layout.table, layout.log_column
        self.view.fill(canvas, table)
        canvas.box(layout.top_bar.union(layout.tools), theme.PANEL)
        measure = None if flow.hand_over or self._reports.report else self._measure
        ruler = Switch(measure, self._ruler is not None)
        hint = Switch(None if flow.decision is None else self._ask_for_hint, self._hint.is_open)
        draw_tools(canvas, layout.tools, self._commands, ruler, hint)
        game = flow.shown_game
        bar, subject = layout.top_bar, (very(game.state), very(game.rules))
        top_bar = partial(draw_top_bar, canvas, bar, game)
        parts = guard(partial(self._top_bar.draw, canvas, bar, subject, top_bar), None) or {}
        if (hand_over := flow.hand_over) is not None:
            draw_curtain(canvas, window.move(0, TOP_BAR).clip(window), flow, hand_over)
            self._notices.draw(canvas, layout.middle, is_covered=True)
            return
        if self._reports.report is not None:
            self.view.pointer = None
        scene = guard(self._current_scene, self._scene)
        plain = Overlay(self.hand.selection.unit, able=self.hand.selection.able)
        self.overlay = guard(partial(self._current_overlay, canvas), plain)
        self.view.draw(canvas, scene, with_templates(self.overlay, game.state))
        prompt = self._prompt()
        if self._reports.report is None:
            draw_fixed_dice(canvas, table, game.state)
        self._reports.draw(canvas, table)
        if prompt.side is not None and prompt.is_out_of_turn:
            draw_frame(canvas, table, side_colour(prompt.side))
        self._notices.draw(canvas, table, is_covered=self._reports.report is not None)
        draw_bottom_bar(canvas, layout.bottom_bar, prompt)
        room = self._panel.draw(canvas, layout.panel, game, has_log=column is None)
        if column is not None:
            if room.top == inside(layout.panel).top and self._reports.report is None:
                draw_invitation(canvas, room)
            canvas.box(column, theme.PANEL)
            room = inside(column)
        if not game.state.turn and flow.decision is not None:
            room = self._panel.draw_goal(canvas, room, prompt.side)
        self._panel.draw_log(canvas, room, flow.match.log[: flow.shown_entries], flow.upshot)
        self.coach.is_interrupted = self._ruler is not None or self._hint.is_open
        self.coach.draw(canvas, layout, parts, room)

    def _announce(self, decider: SideId) -> None:
        """The computer answers out of turn without a banner: nobody has to change seats."""
        flow = self.flow
        if decider == flow.match.state.side or flow.sitting.players[decider] not in BOTS:
            self._notices.announce(flow.match.game, decider)

    def _read_rule(self, rule_id: str) -> None:
        self.coach.notice("rule")
        self._commands.read(rule_id)

    def _call_the_umpire(self) -> None:
        flow, shared = self.flow, (self.view, self._commands, self._notices, self._log)
        if flow.match.decision is None:
            self._notices.tell("The game is over. Undo its last step to umpire it.", "plain")
        elif flow.hand_over is None:
            flow.stop()
            self.shell.open(UmpireScreen(self.shell, flow, *shared, self.hand.selection.unit))

    def _name_turn(self, entry: LogEntry) -> str:
        return self.shell.guard(partial(turn_name, self.flow.match.game, entry), "")

    def _follow_pointer(self) -> None:
        """The table does not feel a pointer that is on something laid over it."""
        pointer, view = self.shell.pointer, self.view
        view.pointer = None if pointer is None else pygame.Vector2(pointer)
        if self._reports.report is not None:
            view.pointer = None

    def _press_behind_curtain(self, key: int, modifiers: int) -> bool:
        if modifiers & COMMAND:
            self._commands.shortcut(key, bool(modifiers & pygame.KMOD_SHIFT))
        elif key == pygame.K_ESCAPE:
            self._commands.open_menu()
        return bool(modifiers & COMMAND) or key == pygame.K_ESCAPE or self._commands.press(key)

    def _look_at_subject(self) -> None:
        """When zoomed in, bring the unit that a new decision is about into view."""
        decision, earlier = self.flow.decision, self._looked_at
        self._looked_at = decision
        if decision is not None and decision is not earlier and decision.subject is not None:
            subject = self.flow.match.game.any_unit(decision.subject)
            if subject.is_on_table:
                self.view.camera.show(subject.centre)

    def _current_scene(self) -> Scene:
        match = self.flow.match
        if self.flow.playback is not None:
            return self.flow.playback.scene
        if self._scene_state is not match.state:
            self._scene, self._scene_state = scene_of(match.game), match.state
        return self._scene

    def _current_overlay(self, canvas: Canvas) -> Overlay:
        if self.flow.playback is not None:
            selection = self.hand.selection
            group = () if selection.decision is None else selection.group
            return Overlay(group=group, marks=self.flow.playback.marks)
        if self._ruler is not None:
            return Overlay(hovered=self.view.unit, marks=self._ruler.marks(self._scene))
        if self._hint.is_open:
            return self._hint.overlay()
        return overlay_of(self.flow.match.game, self.hand, self._panel.orders.pointed_at(canvas))

    def _prompt(self) -> Prompt:
        flow = self.flow
        if self._ruler is not None:
            hint = "Click or drag between two units or points. Units measure edge to edge."
            return Prompt("Measure.", hint, [main_button("Put the ruler away", self._measure)])
        if self._hint.is_open:
            return self._hint.prompt()
        if flow.decision is not None:
            return asking(flow, self.hand, flow.decision, self._reports.switch)
        if flow.playback is None and flow.match.decision is None:
            result = main_button("See the result", self._commands.show_result)
            return Prompt("The game is over.", buttons=[*self._commands.sending(), result])
        if flow.playback is None and (side := flow.awaited) is not None:
            return passing_on(flow, side, self._commands.send)
        return waiting(flow)

    def _measure(self) -> None:
        """Take out the ruler, from the selected unit if there is one, or put it away."""
        piece = self._scene.piece(self.hand.selection.unit)
        start = None if piece is None else piece.outline
        self._ruler = Ruler(self.view, start) if self._ruler is None else None
        self.hand.let_go()

    def _ask_for_hint(self) -> None:
        self._ruler = None
        self._hint.toggle()

    def _cancel(self) -> bool:
        if self._ruler is None:
            return self._hint.close() or self.hand.cancel()
        self._ruler = None
        return True

    def _skip(self) -> bool:
        """Returns whether the input is spent on skipping: it never answers an unseen question."""
        was_hidden = self.flow.is_running and self.flow.decision is None
        self._notices.clear()
        self.flow.skip()
        return was_hidden

    def _press_pointer(self) -> None:
        was_hidden = self._skip()
        self.hand.meet()
        if self.view.point is None:
            return
        if self._ruler is not None:
            self._ruler.press(self._scene)
        elif was_hidden or self._hint.close():
            self.hand.grasp()
        elif self._modifiers & (pygame.KMOD_ALT | COMMAND):
            self.hand.pinch()
        else:
            self.hand.press(bool(self._modifiers & pygame.KMOD_SHIFT))

    def _press_key(self, key: int, modifiers: int) -> bool:
        flow, hand, shift = self.flow, self.hand, bool(modifiers & pygame.KMOD_SHIFT)
        if key == pygame.K_ESCAPE and flow.is_automatic:
            flow.stop()
            if flow.is_automatic:
                self._commands.open_menu()
            return True
        was_hidden = self._skip()
        if modifiers & COMMAND and key == pygame.K_a:
            hand.meet()
            hand.select_many(hand.selection.selectable)
        elif modifiers & COMMAND:
            self._commands.shortcut(key, shift)
        elif key == pygame.K_RETURN:
            if was_hidden or self._lull > 0 or hand.is_dragging:
                self._lull = 0
            elif shift and flow.decision is not None and flow.decision.repeats:
                flow.give_for_the_rest()
            else:
                return False
        elif key == pygame.K_ESCAPE:
            if not (was_hidden or self._cancel()):
                self._commands.open_menu()
        elif key == pygame.K_TAB:
            hand.meet()
            hand.cycle(-1 if shift else 1)
            if (piece := self._scene.piece(hand.selection.unit)) is not None:
                self.view.camera.show(piece.centre)
        elif key in TURN_KEYS:
            hand.turn(TURN_KEYS[key] * turn_step(modifiers))
        elif key in FILE_KEYS:
            hand.widen(FILE_KEYS[key])
        elif key == UMPIRE_KEY:
            self._call_the_umpire()
        else:
            return self._commands.press(key)
        return True
