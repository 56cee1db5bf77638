"""Works the window as a player would: by events, and by what is on screen."""

from contextlib import contextmanager
from itertools import combinations

import pygame

from engine.core.marks import Caption
from engine.ui.app import App
from engine.ui.screens.table import TOP_BAR

FRAME = 1 / 60
LONG_FRAME = 0.5
MOST_FRAMES = 5000


class Driver:
    def __init__(self, sitting=None, size=(1280, 720)):
        self.app = App(pygame.Surface(size, depth=32), sitting)
        self.expects_faults = False
        self.frame_seconds = FRAME
        self._pointer = (0, 0)
        self.send()

    @property
    def screen(self):
        return type(self.app.screen).__name__

    @property
    def match(self):
        return self.app.sitting.match

    @property
    def overlay(self):
        return self.app.screen.overlay

    @property
    def text(self):
        return " ".join(label.text for label in self.app.canvas.labels)

    @property
    def controls(self):
        return [control.label for control in self.app.canvas.controls if control.action]

    @property
    def selected(self):
        return set(self.app.screen.hand.selection.units)

    @property
    def captions(self):
        return [mark.text for mark in self.overlay.marks if isinstance(mark, Caption)]

    def unit(self, unit_id):
        return self.match.state.units[unit_id]

    def send(self, *events, seconds=None):
        """Post the events, and run one pass of the loop. Returns whether it drew."""
        for kind, details in events:
            pygame.event.post(pygame.Event(kind, details))
        drew = self.app.frame(pygame.event.get(), seconds or self.frame_seconds)
        assert self.expects_faults or not self.app.faults.messages, self.app.faults.messages
        return drew

    def settle(self):
        """Let time pass until the window is still."""
        for _ in range(MOST_FRAMES):
            if not self.send(seconds=LONG_FRAME):
                return
        raise AssertionError("the window never comes to rest")

    def resize(self, size):
        self.app.surface = pygame.Surface(size, depth=32)
        self.send((pygame.WINDOWRESIZED, {}))

    def key(self, key, mod=0):
        self.send(
            (pygame.KEYDOWN, {"key": key, "mod": mod}), (pygame.KEYUP, {"key": key, "mod": 0})
        )

    def ctrl(self, key):
        self.key(key, pygame.KMOD_LCTRL)

    def type(self, text):
        self.send((pygame.TEXTINPUT, {"text": text}))

    def pixel(self, where):
        """Of a control's label, a unit's id or a point on the table."""
        if not isinstance(where, str):
            return tuple(round(part) for part in self.app.screen.view.camera.to_screen(where))
        if self.app.sitting is not None and where in self.match.state.units:
            return self.pixel(self.unit(where).centre)
        return self.find(where)[0]

    def find(self, label):
        canvas = self.app.canvas
        found = [canvas.pixels(c.rect).center for c in canvas.controls if c.label == label]
        assert found, f"'{label}' is not among {[c.label for c in canvas.controls]}"
        return found

    def hover(self, where):
        self.send(self._motion(self.pixel(where)))

    def press(self, where):
        self.send(self._motion(self.pixel(where)), self._button(pygame.MOUSEBUTTONDOWN))

    def release(self):
        self.send(self._button(pygame.MOUSEBUTTONUP))

    def click(self, where, nth=0):
        motion = self._motion(self.find(where)[nth] if nth else self.pixel(where))
        self.send(motion, self._button(pygame.MOUSEBUTTONDOWN), self._button(pygame.MOUSEBUTTONUP))

    def seat_two_people(self):
        """On the set-up screen."""
        for side in range(2):
            self.click("Human", side)

    def double_click(self, where):
        self.click(where)
        kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        self.send(*(self._button(kind, clicks=2) for kind in kinds))

    @contextmanager
    def holding(self, key, mod):
        self.send((pygame.KEYDOWN, {"key": key, "mod": mod}))
        yield
        self.send((pygame.KEYUP, {"key": key, "mod": 0}))

    def holding_shift(self):
        return self.holding(pygame.K_LSHIFT, pygame.KMOD_LSHIFT)

    @property
    def is_handing_over(self):
        return self.app.screen.flow.hand_over is not None

    def drag(self, start, end):
        self.press(start)
        self.send(self._motion(self.pixel(end)), self._button(pygame.MOUSEBUTTONUP))

    def scroll(self, notches):
        self.send((pygame.MOUSEWHEEL, {"x": 0, "y": notches}))

    def assert_top_bar_is_whole(self):
        words = [label.text for label in self.app.canvas.labels if label.rect.top < TOP_BAR]
        assert self.match.setup.scenario.title in words
        assert not [text for text in words if "…" in text]

    def assert_fits(self):
        """Every word and control is inside the window, and clear of the rest of its kind."""
        canvas = self.app.canvas
        assert canvas.labels
        for things in (canvas.labels, canvas.controls):
            for thing in things:
                assert canvas.rect.inflate(2, 2).contains(thing.rect), (self.screen, thing)
            for one, other in combinations(things, 2):
                assert not one.rect.inflate(-1, -1).colliderect(other.rect), (one, other)

    def _motion(self, pos):
        rel, self._pointer = (pos[0] - self._pointer[0], pos[1] - self._pointer[1]), pos
        return pygame.MOUSEMOTION, {"pos": pos, "rel": rel}

    def _button(self, kind, clicks=1):
        return kind, {"pos": self._pointer, "button": pygame.BUTTON_LEFT, "clicks": clicks}
