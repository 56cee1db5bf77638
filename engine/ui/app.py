"""What the window shows: a stack of screens, fed with events a frame at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import TypeVar

import pygame

from engine.core.game import Game
from engine.core.log import Moment
from engine.core.state import State
from engine.core.watchdog import Watched
from engine.errors import BadInput, RuleFault
from engine.storage.blame import is_misnamed
from engine.storage.consent import Untrusted, asking_first
from engine.storage.scripts import ScriptError
from engine.storage.sitting import Sitting
from engine.storage.writing import write_atomically
from engine.ui import theme
from engine.ui.board.playback import Playback
from engine.ui.faults import Faults
from engine.ui.preferences import Preferences
from engine.ui.screens import doors
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.help import HelpScreen
from engine.ui.screens.menu import MenuScreen
from engine.ui.screens.settings import trouble_dialog
from engine.ui.screens.workshop.trust import TrustScreen
from engine.ui.shell import Screen
from engine.ui.sound.performance import Performance
from engine.ui.sound.speaker import Speaker
from engine.ui.sweeper import Sweeper
from engine.ui.widgets.buttons import draw_tip
from engine.ui.widgets.canvas import Action, Canvas, Spot

T = TypeVar("T")

FRAMES_A_SECOND = 60
_POINTING = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_PRESSES = (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN)
_REPEATING_KEYS = (
    *(pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_PAGEUP, pygame.K_PAGEDOWN),
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN),
)


class App:
    def __init__(
        self,
        surface: pygame.Surface,
        sitting: Sitting | None = None,
        preferences: Preferences | None = None,
        speaker: Speaker | None = None,
    ) -> None:
        """Unless it is given them, it has the default settings and is silent."""
        self.surface = surface
        self.preferences = preferences or Preferences()
        self.speaker = speaker or Speaker()
        self.pointer: Spot | None = None
        self.canvas = Canvas(surface)
        """The last frame drawn."""
        self.faults = Faults()
        self.sitting: Sitting | None = None
        self.is_running = True
        self._screens: list[Screen] = [MenuScreen(self)]
        self._wants_frame = True
        self._controls_are_stale = True
        self._table: Screen | None = None
        self._sweeper = Sweeper()
        self._held_keys: set[int] = set()
        if sitting is not None:
            self.play(sitting)

    @property
    def screen(self) -> Screen:
        return self._screens[-1]

    def open(self, screen: Screen) -> None:
        self.screen.rest()
        self._screens.append(screen)
        self._changed()

    def close(self, screen: Screen) -> None:
        self._screens = [other for other in self._screens if other is not screen]
        self._changed()

    def play(self, sitting: Sitting) -> None:
        import_module("engine.bots.general")  # Now, so that no frame of the game waits for it.
        table = self._table = doors.table(self, sitting)
        self._screens, self.sitting = self._awaiting(), sitting
        self.open(table)
        self._sweeper.has_changed_game = True
        self._wake_speaker()

    def perform(self, game: Game, before: State, moments: Sequence[Moment]) -> Playback:
        self._wake_speaker()
        return Performance(game, before, moments, self.preferences, self.speaker)

    def _wake_speaker(self) -> None:
        if self.preferences.now.volume:
            self.speaker.wake()

    def home(self) -> None:
        self._screens = [MenuScreen(self)] if self.sitting is None else self._awaiting()
        self._sweeper.has_changed_game |= self.sitting is not None
        self.sitting = self._table = None
        self._changed()

    @property
    def home_label(self) -> str:
        return self._awaiting()[-1].way_back

    def show_campaign(self, path: Path) -> None:
        self.attempt(partial(doors.open_campaign, self, path))

    def quit(self) -> None:
        self.is_running = False

    def leave(self, then: Action) -> None:
        self._leave(tuple(self._screens), then)

    def _leave(self, screens: tuple[Screen, ...], then: Action) -> None:
        """Each screen has its say, from the top down."""
        if not screens:
            then()
        elif not screens[-1].warns_before(rest := partial(self._leave, screens[:-1], then)):
            rest()

    def guard(self, work: Callable[[], T], otherwise: T) -> T:
        try:
            with Watched():
                return work()
        except Untrusted:
            return otherwise
        except Exception as fault:  # noqa: BLE001 - this is the edge that reports it
            if not self.faults.is_known(fault):
                self._report(fault)
            return otherwise

    @asking_first()
    def frame(self, events: list[pygame.Event], seconds: float) -> bool:
        """One pass of the loop. Returns whether anything was drawn."""
        first = self.screen
        for event in events:
            # The letter that opened a screen is not typed into it.
            is_stray = event.type == pygame.TEXTINPUT and self.screen is not first
            if is_stray or self._is_unwanted_repeat(event):
                continue
            if event.type in _PRESSES and self._controls_are_stale:
                self.draw()
            self._attempt(partial(self._handle, event), then=partial(self.screen.handle, event))
            self._wants_frame = True
            self._controls_are_stale |= event.type != pygame.MOUSEMOTION
        self._attempt(partial(self._tick, seconds))
        if drawn := self._wants_frame:
            self.draw()
        self._sweeper.sweep(is_at_table=self.screen is self._table)
        return drawn

    @asking_first()
    def draw(self) -> None:
        self._wants_frame = self._controls_are_stale = False
        screens = tuple(self._screens)
        lowest = max(index for index, screen in enumerate(screens) if not screen.is_overlay)
        self.surface.fill(theme.GROUND)
        for screen in screens[lowest:]:
            pointer = self.pointer if screen is screens[-1] else None
            self.canvas = Canvas(self.surface, pointer, self.preferences.now.scale)
            if screen.is_overlay:
                self.canvas.veil()
            self.guard(partial(screen.draw, self.canvas), None)
            self.surface.set_clip(None)
        draw_tip(self.canvas)

    def _awaiting(self) -> list[Screen]:
        """The screens that stay open beneath a game."""
        kept = [index for index, screen in enumerate(self._screens) if screen.awaits_game]
        return self._screens[: kept[-1] + 1] if kept else [MenuScreen(self)]

    def _changed(self) -> None:
        self._wants_frame = self._controls_are_stale = True

    def _is_unwanted_repeat(self, event: pygame.Event) -> bool:
        """Only editing keys repeat, so that a held Enter cannot run through several decisions."""
        if event.type == pygame.KEYUP:
            self._held_keys.discard(event.key)
        if event.type != pygame.KEYDOWN:
            return False
        is_repeat = event.key in self._held_keys
        self._held_keys.add(event.key)
        return is_repeat and event.key not in _REPEATING_KEYS

    def _tick(self, seconds: float) -> None:
        self.speaker.tick(seconds)
        if trouble := self.preferences.take_news():
            self.open(trouble_dialog(self, trouble))
        if self.screen.tick(seconds):
            self._changed()

    def attempt(self, action: Action) -> None:
        self._attempt(action, then=action)

    def _attempt(self, action: Action, then: Action = lambda: None) -> None:
        """`then` follows if scripts were held back, and the player agrees to them."""
        try:
            with Watched(), asking_first():
                action()
        except Untrusted as held:
            self.open(TrustScreen(self, held.scripts, then))
        except BadInput as error:
            if isinstance(error, ScriptError) or is_misnamed(error):
                self._report(error)
            else:
                self.open(Dialog(self, "That cannot be done", str(error)))
        except Exception as fault:  # noqa: BLE001 - this is the edge that reports it
            self._report(fault)

    def _report(self, fault: Exception) -> None:
        self.open(self.faults.dialog(self, fault, self.sitting))

    def _handle(self, event: pygame.Event) -> None:
        if event.type in _POINTING:
            self.pointer = event.pos
        elif event.type == pygame.WINDOWLEAVE:
            self.pointer = None
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_KP_ENTER:
            event = pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=event.mod)
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.QUIT:
            while isinstance(self.screen, Dialog):
                self.screen.close()
            self.leave(self.quit)
        elif key == pygame.K_ESCAPE and self.screen.is_overlay:
            self.screen.close()
        elif key == pygame.K_F11:
            self.preferences.change(full_screen=not self.preferences.now.full_screen)
        elif key == pygame.K_F1 and not isinstance(self.screen, HelpScreen):
            self.open(HelpScreen(self))
        elif not self._is_taken(event):
            self._work_controls(event)

    def _is_taken(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            return doors.take_drop(self, event)
        return self.screen.handle(event)

    def _work_controls(self, event: pygame.Event) -> None:
        control = None
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            control = self.canvas.control_at(event.pos)
        elif event.type == pygame.KEYDOWN:
            control = next((c for c in self.canvas.controls if c.key == event.key), None)
        if control is not None and control.action is not None:
            self.attempt(control.action)


def screenshot(sitting: Sitting, out: Path, size: tuple[int, int]) -> None:
    """Draw the table screen to a PNG file. It needs no display."""
    pygame.font.init()
    app = App(pygame.Surface(size, depth=32), sitting)
    app.draw()
    for message in app.faults.messages.values():
        raise RuleFault(message)
    picture = BytesIO()
    pygame.image.save(app.surface, picture, "png")
    write_atomically(out, picture.getvalue())
