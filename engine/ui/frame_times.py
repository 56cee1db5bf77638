"""How long the table screen's frames take, drawn in software with no display."""

from collections.abc import Callable
from math import cos, sin
from time import process_time

import pygame

from engine.core.units import Unit
from engine.storage.sitting import Sitting
from engine.ui.app import FRAMES_A_SECOND, App
from engine.ui.screens.table import TableScreen

SIZE = (1920, 1080)
SETTLING_FRAMES = 60
SWING = 60
"""Pixels by which the pointer circles."""
TURN_A_FRAME = 0.1
NOTCHES = 6
"""The wheel turns so far one way, and then back."""

Gesture = Callable[[int], pygame.Event]
"""What the player does in each frame."""


def time_frames(sitting: Sitting, mover: Unit, frames: int) -> dict[str, list[float]]:
    """Seconds of CPU time for each frame of each gesture. `mover` is the unit that is dragged."""
    pygame.font.init()
    app = App(pygame.Surface(SIZE, depth=32), sitting)
    table = app.screen
    assert isinstance(table, TableScreen)

    def settle(*events: pygame.Event) -> None:
        app.frame(list(events), 1)
        for _ in range(SETTLING_FRAMES):
            app.frame([], 1)

    def play(gesture: Gesture) -> list[float]:
        times = []
        for frame in range(frames):
            start = process_time()
            app.frame([gesture(frame)], 1 / FRAMES_A_SECOND)
            times.append(process_time() - start)
        return times

    settle()
    at = pygame.Vector2(table.view.camera.to_screen(mover.centre))
    settle(_motion(at, at))
    times = {"still": play(lambda _: _motion(at, at))}
    settle(_button(pygame.MOUSEBUTTONDOWN, pygame.BUTTON_LEFT, at))
    times["drag"] = play(lambda frame: _motion(_circling(at, frame - 1), _circling(at, frame)))
    settle(pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0), _motion(at, at))
    times["zoom"] = play(lambda frame: _wheel(-1 if frame // NOTCHES % 2 else 1))
    settle(_wheel(NOTCHES), _button(pygame.MOUSEBUTTONDOWN, pygame.BUTTON_MIDDLE, at))
    times["pan"] = play(lambda frame: _motion(_circling(at, frame - 1), _circling(at, frame)))
    return times


def _circling(middle: pygame.Vector2, frame: int) -> pygame.Vector2:
    angle = frame * TURN_A_FRAME
    return middle + pygame.Vector2(cos(angle), sin(angle)) * SWING


def _motion(start: pygame.Vector2, end: pygame.Vector2) -> pygame.Event:
    return pygame.Event(pygame.MOUSEMOTION, pos=tuple(end), rel=tuple(end - start))


def _button(kind: int, button: int, at: pygame.Vector2) -> pygame.Event:
    return pygame.Event(kind, pos=tuple(at), button=button, clicks=1)


def _wheel(notches: int) -> pygame.Event:
    return pygame.Event(pygame.MOUSEWHEEL, x=0, y=notches)
