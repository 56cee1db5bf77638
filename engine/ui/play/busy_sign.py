"""A sign in the window while one frame takes long, as when a replay opens or a script loops.

Only the main thread may draw, and it is the one that is busy. So another thread watches the clock,
and has it run a signal's handler between two of its lines.
"""

import signal
from _thread import interrupt_main
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from time import monotonic
from traceback import walk_stack
from types import FrameType

import pygame

from engine.core.watchdog import is_script
from engine.ui.app import App
from engine.ui.play.notices import draw_note
from engine.ui.widgets.canvas import Canvas

LOOK = 0.1
SOON = 0.3
LONG = 2.5
"""These three are in seconds. A frame that is half drawn is shown only after the longest."""
WORKING = "Working…"
IN_A_SCRIPT = "The scenario's script is still running. If it never ends, it will be stopped."
_NUDGE = getattr(signal, "SIGURG", None) or signal.Signals["SIGBREAK"]
"""One that nothing else here uses. It is never really sent."""


class BusySign:
    def __init__(self, app: App, flip: Callable[[], object]) -> None:
        self._app = app
        self._flip = flip
        self._began: float | None = None
        self._shown = ""
        self._closed = Event()
        self._watcher = Thread(target=self._watch, name="busy sign", daemon=True)
        self._handler = signal.signal(_NUDGE, self._show)
        self._watcher.start()

    def close(self) -> None:
        self._closed.set()
        self._watcher.join()
        signal.signal(_NUDGE, self._handler)

    @contextmanager
    def timing(self) -> Iterator[None]:
        """One frame. Any sign is taken down after it."""
        self._began = monotonic()
        try:
            yield
        finally:
            self._began = None
            if self._shown:
                self._shown = ""
                self._flip()

    @property
    def _seconds(self) -> float:
        return 0.0 if (began := self._began) is None else monotonic() - began

    def _watch(self) -> None:
        while not self._closed.wait(LOOK):
            if self._seconds > SOON:
                interrupt_main(_NUDGE)

    def _show(self, _signal: int, busy: FrameType | None) -> None:
        frames, seconds = [frame for frame, _ in walk_stack(busy)], self._seconds
        is_drawing = any(frame.f_code.co_qualname == App.draw.__qualname__ for frame in frames)
        if seconds <= (LONG if is_drawing else SOON) or self._shown == IN_A_SCRIPT:
            return
        text = IN_A_SCRIPT if seconds > LONG and any(map(is_script, frames)) else WORKING
        if text != self._shown:
            self._shown = text
            with suppress(pygame.error):  # The work in hand may have locked the surface.
                self._draw(text)

    def _draw(self, text: str) -> None:
        """It leaves the surface as it was, for the frame that may be under way."""
        surface = self._app.surface
        picture, clip = surface.copy(), surface.get_clip()
        surface.set_clip(None)
        try:
            canvas = Canvas(surface, None, self._app.preferences.now.scale)
            if text == IN_A_SCRIPT:
                canvas.veil()
            draw_note(canvas, canvas.rect.center, text, "accent")
            self._flip()
        finally:
            surface.blit(picture)
            surface.set_clip(clip)
