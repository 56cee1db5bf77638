"""The replay screen: the table as it stood, its log, and a timeline to move along."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from engine.core.cards import card_of
from engine.core.garbage import pass_over_more
from engine.core.units import UnitId, Whereabouts
from engine.reports.scene import Scene
from engine.storage.recording import Recording, read_recording
from engine.storage.rulebook import load_rulebook
from engine.storage.sitting import Sitting
from engine.ui import theme
from engine.ui.board.overlay import Overlay
from engine.ui.play.card import draw_card
from engine.ui.play.layout import lay_out
from engine.ui.play.side_panel import (
    HEADING,
    LOG_ROOM,
    MARGIN,
    SECTION_GAP,
    draw_invitation,
    inside,
)
from engine.ui.play.top_bar import draw_top_bar
from engine.ui.play.view import View
from engine.ui.screens.replay.forks import BranchScreen, PlaytestFromScreen
from engine.ui.screens.replay.projector import Projector
from engine.ui.screens.replay.story import Story
from engine.ui.screens.replay.timeline import BAND, NAMES, Timeline
from engine.ui.screens.replay.transport import draw_transport, press
from engine.ui.screens.rulebook import RulebookScreen
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import Button, button_row
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import QUIET, RUBRIC, STRONG
from engine.ui.widgets.scroll import Scroll

BOTTOM_BAR = 122
BAR_MARGIN = 22
TOOL_HEIGHT = 34
BUTTON_HEIGHT = 42


def open_replay(
    shell: Shell, sitting: Sitting, stop: int | None = None, is_playing: bool = False
) -> None:
    """Over whatever is open, to which Esc goes back. It begins at `stop`, or else at the start."""
    shell.open(ReplayScreen(shell, Recording.of(sitting), stop, is_playing))


def watch_save(shell: Shell, path: Path) -> None:
    shell.open(ReplayScreen(shell, read_recording(path)))


class ReplayScreen(Screen):
    is_overlay = False
    help_page = "Replay"

    def __init__(
        self, shell: Shell, recording: Recording, stop: int | None = None, is_playing: bool = False
    ) -> None:
        super().__init__(shell)
        self._recording, self._book = recording, load_rulebook(recording.folder, recording.setup)
        self.projector = Projector(recording, shell.perform)
        self.timeline = Timeline(self.projector)
        self.view = View(recording.setup)
        self._story = Story(self.projector, self._book, self._read)
        self._carded: UnitId | None = None
        """Its card stays up, so that one unit can be followed through the game."""
        self._card_scroll = Scroll()
        self.projector.go(0 if stop is None else recording.reel.rest_of(stop))
        self.projector.is_playing = is_playing
        pass_over_more()

    def rest(self) -> None:
        self.view.rest()
        self.view.pointer = None
        self.timeline.let_go()
        self.projector.is_playing = False

    def tick(self, seconds: float) -> bool:
        self.view.tick(seconds)
        return self.projector.tick(seconds) or self.view.is_moving

    def handle(self, event: pygame.Event) -> bool:
        pointer = self.shell.pointer
        self.view.pointer = None if pointer is None else pygame.Vector2(pointer)
        scrolls = self._card_scroll, self._story.scroll
        if self.timeline.handle(event, pointer):
            return True
        if any(scroll.most and scroll.handle(event, pointer) for scroll in scrolls):
            return True
        if event.type == pygame.KEYDOWN:
            if press(self.projector, event.key, bool(event.mod & pygame.KMOD_SHIFT)):
                return True
            if event.key == pygame.K_f:
                self.view.camera.fit()
        elif event.type == pygame.MOUSEMOTION:
            self._card(self.view.unit or self._carded)
        elif event.type == pygame.MOUSEBUTTONDOWN and self.view.point is not None:
            self._card(self.view.unit)
        self.view.handle(event)
        return False

    def draw(self, canvas: Canvas) -> None:
        """The controls come first, so that a frame that cannot be drawn can still be left."""
        layout = lay_out(canvas.rect, self._recording.setup.table, BOTTOM_BAR)
        guard = self.shell.guard
        canvas.box(layout.top_bar.union(layout.tools), theme.PANEL)
        canvas.box(layout.panel, theme.PANEL)
        self._draw_tools(canvas, layout.tools)
        guard(partial(self._draw_bottom_bar, canvas, layout.bottom_bar), None)
        guard(partial(self._draw_top_bar, canvas, layout.top_bar), None)
        room, column = inside(layout.panel), layout.log_column
        card = FRect(room.topleft, (room.width, room.height - LOG_ROOM * (column is None)))
        top = guard(partial(self._draw_card, canvas, card, column is not None), room.top)
        room = room.move(0, top - room.top).clip(room)
        if column is not None:
            canvas.box(column, theme.PANEL)
            room = inside(column)
            if top == card.top:
                draw_invitation(canvas, card)
        canvas.text("LOG", RUBRIC, FRect(room.left + 2, room.top, room.width - 2, HEADING))
        self._story.draw_story(canvas, room.move(0, HEADING + 2).clip(room))
        self.view.fill(canvas, layout.table)
        overlay = Overlay(hovered=self.view.unit, marks=guard(self.projector.marks, ()))
        self.view.draw(canvas, guard(self._scene, Scene()), overlay)

    def _scene(self) -> Scene:
        """Scenery is slow to paint, so any that is laid in play waits for a drag to end."""
        scene = self.projector.scene()
        if self.timeline.is_held and scene.terrain != (painted := self.view.board.scene.terrain):
            return replace(scene, terrain=painted)
        return scene

    def _draw_top_bar(self, canvas: Canvas, room: FRect) -> None:
        draw_top_bar(canvas, room, self.projector.game)

    def _draw_tools(self, canvas: Canvas, room: FRect) -> None:
        tool = partial(Button, size=15)
        tools = [
            tool("Fit", self.view.camera.fit, tip="F. Shows the whole table."),
            tool("Rules", self._read, key=pygame.K_r, tip="R. The rule behind this event."),
            tool("Leave the replay", self.close, key=pygame.K_ESCAPE, tip="Esc"),
        ]
        row = room.inflate(-2 * MARGIN, TOOL_HEIGHT - room.height)
        button_row(canvas, tools, row)
        canvas.text("REPLAY", RUBRIC.coloured(theme.ACCENT), row.move(2, 0))

    def _draw_bottom_bar(self, canvas: Canvas, bar: FRect) -> None:
        canvas.box(bar, theme.PANEL)
        room, projector = bar.inflate(-2 * BAR_MARGIN, -20), self.projector
        self.timeline.draw(canvas, FRect(room.topleft, (room.width, NAMES + BAND)))
        line = FRect(room.left, room.bottom - BUTTON_HEIGHT - 2, room.width, BUTTON_HEIGHT)
        left = draw_transport(canvas, line, projector) + BAR_MARGIN
        forks = [
            self._fork("Playtest from here", PlaytestFromScreen, pygame.K_p),
            self._fork("Branch from here", BranchScreen, pygame.K_b),
        ]
        words = FRect(left, line.top - 3, button_row(canvas, forks, line) - left - MARGIN, 26)
        canvas.text(self._recording.when(projector.frame), STRONG, words)
        canvas.text(self._progress(), QUIET, words.move(0, 23))

    def _progress(self) -> str:
        projector, recording = self.projector, self._recording
        parts = [f"Event {projector.frame.entries} of {len(recording.log)}"]
        if projector.decision >= 0:
            parts.append(f"decision {projector.decision}")
        if projector.at == projector.reel.last:
            parts.append("the end" if recording.is_finished else "as far as it has been played")
        return " · ".join(parts)

    def _fork(
        self, label: str, form: Callable[[Shell, Recording, int], Screen], key: int
    ) -> Button:
        if (decision := self.projector.decision) < 0:
            return Button(label, None, tip="Nobody had anything to decide in this game.")

        def ask() -> None:
            self.projector.go(self.projector.reel.rest_of(decision))
            self.shell.open(form(self.shell, self._recording, decision))

        return Button(label, ask, key=key, key_name=chr(key).upper())

    def _card(self, unit: UnitId | None) -> None:
        if unit != self._carded:
            self._carded, self._card_scroll = unit, Scroll()

    def _draw_card(self, canvas: Canvas, room: FRect, is_alone: bool) -> float:
        """Where it cannot jog the log, it follows the action until a unit is pointed at."""
        game, carded = self.projector.game, self._carded
        if carded is None and is_alone:
            carded = self.projector.subject
        unit = None if carded is None else game.state.units.get(carded)
        if unit is None or unit.whereabouts not in (Whereabouts.TABLE, Whereabouts.RESERVE):
            self._card_scroll = Scroll()
            return room.top
        side = game.setup.scenario.sides[unit.side]
        return draw_card(canvas, room, card_of(game, unit), side, self._card_scroll) + SECTION_GAP

    def _read(self, rule_id: str = "") -> None:
        told = self.projector.frame.entries
        rule_id = rule_id or (self._recording.log[told - 1].rule if told else "")
        self.shell.open(RulebookScreen(self.shell, self._book, rule_id))
