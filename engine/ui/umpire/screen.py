"""The umpire's screen. It lies over the table's own, so the game and the computer stand still."""

from functools import partial

import pygame
from pygame import FRect

from engine.core.state import State
from engine.core.umpire.edits import SkipStep
from engine.core.units import UnitId
from engine.reports.scene import Scene, scene_of
from engine.ui import theme
from engine.ui.board.overlay import Overlay
from engine.ui.play.bottom_bar import Prompt, draw_bottom_bar
from engine.ui.play.commands import Commands
from engine.ui.play.flow import Flow
from engine.ui.play.layout import FILE_KEYS, TURN_KEYS, Layout, lay_out, turn_step
from engine.ui.play.log import Log
from engine.ui.play.notices import Notices, draw_frame
from engine.ui.play.side_panel import HEADING, MARGIN, inside
from engine.ui.play.tools import draw_row
from engine.ui.play.top_bar import draw_top_bar
from engine.ui.play.view import View
from engine.ui.shell import Screen, Shell
from engine.ui.umpire.dice import DiceTool
from engine.ui.umpire.hand import UmpiresHand
from engine.ui.umpire.look import UMPIRE, WASH, draw_fixed_dice, with_templates
from engine.ui.umpire.pins import NoteTool, TemplateTool
from engine.ui.umpire.scenery import SceneryTool
from engine.ui.umpire.tool import ROW, Rows, Tool
from engine.ui.umpire.units import UnitTool
from engine.ui.widgets.buttons import GAP, Button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.field import COMMAND
from engine.ui.widgets.lettering import RUBRIC, Style
from engine.ui.widgets.scroll import Scroll

UMPIRE_KEY = pygame.K_u
LOG_ROOM = 220
TAB_GAP = 5
BADGE = 132, 34
_BADGE = Style("bold", 16, theme.GROUND)


class UmpireScreen(Screen):
    is_overlay = False
    help_page = "Umpire"

    def __init__(
        self,
        shell: Shell,
        flow: Flow,
        view: View,
        commands: Commands,
        notices: Notices,
        log: Log,
        selected: UnitId | None,
    ) -> None:
        super().__init__(shell)
        self.flow, self.view = flow, view
        self.overlay = Overlay()
        """As last drawn."""
        self._commands, self._notices, self._log = commands, notices, log
        self._hand = hand = UmpiresHand(view, flow, notices.tell)
        self._tools: tuple[Tool, ...] = (
            *(UnitTool(hand, selected), SceneryTool(hand), DiceTool(hand)),
            *(TemplateTool(hand), NoteTool(hand, shell)),
        )
        self._tool: Tool = self._tools[0]
        self._scroll = Scroll()
        self._scene: tuple[State | None, Scene] = None, Scene()
        self._modifiers = 0

    def rest(self) -> None:
        self.view.rest()
        self._hand.let_go()
        self._modifiers = 0

    def close(self) -> None:
        self.rest()
        super().close()

    def tick(self, seconds: float) -> bool:
        flow = self.flow
        flow.playback = None
        if flow.match.decision is None or flow.hand_over is not None:
            self.close()
        self.view.tick(seconds)
        return self._notices.tick(seconds) or self.view.is_moving

    def handle(self, event: pygame.Event) -> bool:
        hand, pointer = self._hand, self.shell.pointer
        self.view.pointer = None if pointer is None else pygame.Vector2(pointer)
        if event.type in (pygame.KEYDOWN, pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self._modifiers = getattr(event, "mod", 0)
        if event.type == pygame.MOUSEWHEEL and hand.held and self.view.point is not None:
            hand.adjust(turn=event.y * turn_step(self._modifiers))
            return True
        if any(s.most and s.handle(event, pointer) for s in (self._scroll, self._log.scroll)):
            return True
        self.view.handle(event)
        if event.type == pygame.KEYDOWN:
            return self._press_key(event.key)
        if event.type == pygame.MOUSEMOTION:
            hand.move()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press_pointer()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self._cancel()
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            hand.release()
        return False

    def _press_pointer(self) -> None:
        self._notices.clear()
        if (point := self.view.point) is None:
            self._hand.let_go()
        elif self._hand.held is not None:
            self._hand.put_down()
        else:
            self._tool.press(point, bool(self._modifiers & (pygame.KMOD_ALT | COMMAND)))

    def _press_key(self, key: int) -> bool:
        hand, modifiers = self._hand, self._modifiers
        if modifiers & COMMAND:
            if key in (pygame.K_z, pygame.K_y):
                hand.let_go()
            self._commands.shortcut(key, bool(modifiers & pygame.KMOD_SHIFT))
        elif key == pygame.K_ESCAPE:
            if not self._cancel():
                self.close()
        elif key in TURN_KEYS:
            (hand.adjust if hand.held else self._tool.turn)(TURN_KEYS[key] * turn_step(modifiers))
        elif key in FILE_KEYS:
            hand.adjust(files=FILE_KEYS[key])
        elif key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            self._tool.delete()
        else:
            return self._commands.press(key)
        return True

    def _cancel(self) -> bool:
        return self._hand.let_go() or self._tool.deselect()

    def _choose(self, tool: Tool) -> None:
        self._hand.let_go()
        self._tool.deselect()
        self._tool, self._scroll = tool, Scroll()

    def draw(self, canvas: Canvas) -> None:
        game, guard = self.flow.match.game, self.shell.guard
        layout = lay_out(canvas.rect, game.setup.table)
        self.view.fill(canvas, layout.table)
        canvas.box(layout.top_bar.union(layout.tools), WASH)
        guard(partial(draw_top_bar, canvas, layout.top_bar, game), None)
        self._draw_commands(canvas, layout.tools)
        scene = guard(self._current_scene, self._scene[1])
        self.overlay = guard(lambda: self._hand.overlay() or self._tool.overlay(), Overlay())
        self.view.draw(canvas, scene, with_templates(self.overlay, game.state))
        draw_frame(canvas, layout.table, UMPIRE)
        draw_fixed_dice(canvas, layout.table, game.state)
        self._notices.draw(canvas, layout.table, is_covered=True)
        self._draw_bottom_bar(canvas, layout.bottom_bar)
        self._draw_panel(canvas, layout)

    def _current_scene(self) -> Scene:
        match = self.flow.match
        if self._scene[0] is not match.state:
            self._scene = match.state, scene_of(match.game)
        return self._scene[1]

    def _draw_commands(self, canvas: Canvas, room: FRect) -> None:
        commands, tool = self._commands, partial(Button, size=15)
        buttons = [
            tool("Undo", commands.undo if commands.can_undo else None, tip="Ctrl+Z"),
            tool("Redo", commands.redo if self.flow.match.can_redo else None, tip="Ctrl+Y"),
            tool("Rules", partial(commands.read, "umpire.mode"), key=pygame.K_r, tip="R"),
            tool("Save", commands.keeping.save, tip="Ctrl+S"),
        ]
        draw_row(canvas, room, buttons)

    def _draw_bottom_bar(self, canvas: Canvas, bar: FRect) -> None:
        decision, game = self.flow.match.decision, self.flow.match.game
        question = "a secret choice." if decision is None or decision.is_secret else decision.prompt
        who = "" if decision is None else f" for {game.side_name(decision.side)}"
        skip = partial(self._hand.rule, SkipStep())
        buttons = [
            Button("Skip this step", skip, tip="The waiting question is dropped, unanswered."),
            Button("Back to the game", self.close, "accent", UMPIRE_KEY, "U"),
        ]
        prompt = Prompt(self._tool.hint, f"Waiting{who}: {question}", buttons)
        badge = FRect((bar.left + MARGIN, bar.centery - BADGE[1] / 2), BADGE)
        canvas.box(bar, WASH)
        draw_bottom_bar(canvas, bar.move(badge.right, 0).clip(bar), prompt, WASH)
        canvas.box(badge, UMPIRE, badge.height / 2)
        canvas.text("UMPIRE", _BADGE, badge, "centre")

    def _draw_panel(self, canvas: Canvas, layout: Layout) -> None:
        canvas.box(layout.panel, theme.PANEL)
        room = inside(layout.panel)
        self._draw_tabs(canvas, FRect(room.topleft, (room.width, ROW)))
        room = room.move(0, ROW + 2 * GAP).clip(room)

        def contents(top: float) -> float:
            self._tool.draw(rows := Rows(canvas, room, top))
            return rows.top

        most = room.height - LOG_ROOM * (layout.log_column is None)
        height = min(most, self.shell.guard(partial(canvas.measure, contents), 0.0))
        if height:
            self._scroll.draw(canvas, FRect(room.topleft, (room.width, height)), contents)
        room = room.move(0, height + GAP).clip(room)
        if layout.log_column is not None:
            canvas.box(layout.log_column, theme.PANEL)
            room = inside(layout.log_column)
        canvas.text("LOG", RUBRIC, FRect(room.topleft, (room.width, HEADING)))
        self._log.draw(canvas, room.move(0, HEADING + 2).clip(room), self.flow.match.log)

    def _draw_tabs(self, canvas: Canvas, row: FRect) -> None:
        tabs = [
            Button(
                tool.name,
                partial(self._choose, tool),
                "chosen" if tool is self._tool else "plain",
                pygame.K_1 + index,
                tip=f"Key {index + 1}",
                size=15,
            )
            for index, tool in enumerate(self._tools)
        ]
        wanted, left = [tab.width(canvas) for tab in tabs], row.left
        spare = (row.width - sum(wanted) - TAB_GAP * (len(tabs) - 1)) / len(tabs)
        for tab, width in zip(tabs, wanted, strict=True):
            tab.draw(canvas, FRect(left, row.top, width + spare, row.height))
            left += width + spare + TAB_GAP
