"""How long the table screen's frames take, drawn in software with no display."""

from collections.abc import Callable
from math import cos, sin
from time import process_time

import pygame

from engine.core.garbage import passing_over_what_is_loaded
from engine.core.units import Unit
from engine.storage.sitting import Sitting
from engine.ui.app import FRAMES_A_SECOND, App
from engine.ui.screens.table import TableScreen

SIZE = (1920, 1080)
SETTLING_FRAMES = 60
SWING = 60
"""Pixels by which the pointer circles."""
TURN_A_FRAME = 0.1
SWEEP, SWEEP_A_FRAME = 400, 0.04
"""A pan circles so widely that it keeps meeting ground that is not painted yet."""
NOTCHES = 6
SPINS = NOTCHES, -NOTCHES, 4, -3, 4, -2, -3
"""Of the wheel, a notch in each frame."""
PAUSE = 20
"""Frames after each spin. The table is sharpened in them, which a player would feel too."""

Gesture = Callable[[int], list[pygame.Event]]
"""What the player does in each frame."""


@passing_over_what_is_loaded()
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
            app.frame(gesture(frame), 1 / FRAMES_A_SECOND)
            times.append(process_time() - start)
        return times

    settle()
    at = pygame.Vector2(table.view.camera.to_screen(mover.centre))
    settle(_motion(at, at))
    times = {"still": play(lambda _: [_motion(at, at)])}
    settle(_button(pygame.MOUSEBUTTONDOWN, pygame.BUTTON_LEFT, at))
    times["drag"] = play(_circling(at, SWING, TURN_A_FRAME))
    settle(pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0), _motion(at, at))
    times["zoom"] = play(_spinning())
    table.view.camera.fit()
    settle(_wheel(NOTCHES), _button(pygame.MOUSEBUTTONDOWN, pygame.BUTTON_MIDDLE, at))
    times["pan"] = play(_circling(at, SWEEP, SWEEP_A_FRAME))
    return times


def _circling(middle: pygame.Vector2, radius: float, turn: float) -> Gesture:
    def place(frame: int) -> pygame.Vector2:
        return middle + pygame.Vector2(cos(frame * turn), sin(frame * turn)) * radius

    return lambda frame: [_motion(place(frame - 1), place(frame))]


def _spinning() -> Gesture:
    script: list[list[pygame.Event]] = []
    for spin in SPINS:
        script += [[_wheel(1 if spin > 0 else -1)]] * abs(spin) + [[]] * PAUSE
    return lambda frame: script[frame % len(script)]


def _motion(start: pygame.Vector2, end: pygame.Vector2) -> pygame.Event:
    return pygame.Event(pygame.MOUSEMOTION, pos=tuple(end), rel=tuple(end - start))


def _button(kind: int, button: int, at: pygame.Vector2) -> pygame.Event:
    return pygame.Event(kind, pos=tuple(at), button=button, clicks=1)


def _wheel(notches: int) -> pygame.Event:
    return pygame.Event(pygame.MOUSEWHEEL, x=0, y=notches)
