"""The real window's loop, which feeds events to the app and rests while nothing moves."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from time import perf_counter, sleep

import pygame

from engine.core.garbage import passing_over_what_is_loaded
from engine.storage.consent import asking_first
from engine.storage.settings import settings_path
from engine.storage.sitting import Sitting
from engine.ui.app import FRAMES_A_SECOND, App
from engine.ui.desktop import open_window
from engine.ui.play.busy_sign import BusySign
from engine.ui.preferences import Preferences
from engine.ui.shell import Shell
from engine.ui.sound.speaker import SoundCard

LONGEST_TICK = 0.1
"""Seconds. A slow frame must not swallow an animation."""
ALERT = 0.5
"""Seconds after anything has happened, in which the loop keeps its full rate."""
WORKING = 0.002
"""A pass that takes this long and draws nothing is working something out, such as odds."""
GLANCES = 4
"""For events, in each `LONGEST_TICK` of rest."""


@passing_over_what_is_loaded()
@asking_first()
def run(
    sitting: Sitting | None = None,
    campaign: Path | None = None,
    first: Callable[[Shell], object] | None = None,
) -> None:
    """Open the window at the menu, a game's table or a campaign, until the player closes it.

    `first` is done once it is open, and so can wait for the player to agree to a script.
    """
    window = open_window()
    with closing(SoundCard()) as speaker:
        app = App(window.get_surface(), sitting, Preferences(settings_path()), speaker)
        if campaign is not None:
            app.show_campaign(campaign)
        if first is not None:
            app.attempt(partial(first, app))
        with closing(BusySign(app, window.flip)) as sign:
            _loop(window, app, sign)
    window.destroy()
    pygame.display.quit()


def _loop(window: pygame.Window, app: App, sign: BusySign) -> None:
    clock, is_full_screen, still = pygame.Clock(), False, 0.0
    while app.is_running:
        if is_full_screen != app.preferences.now.full_screen:
            is_full_screen = not is_full_screen
            window.set_fullscreen(desktop=True) if is_full_screen else window.set_windowed()
        is_resting = still >= ALERT
        events = _await_events() if is_resting else []
        seconds = min(clock.tick(FRAMES_A_SECOND) / 1000, LONGEST_TICK)
        events += pygame.event.get()
        if is_resting and events:  # What they begin must not start with the rest behind it.
            seconds = 1 / FRAMES_A_SECOND
        app.surface, began = window.get_surface(), perf_counter()
        with sign.timing():
            drawn = app.frame(events, seconds)
        if drawn:
            window.flip()
        still = 0 if drawn or perf_counter() - began > WORKING else still + seconds


def _await_events() -> list[pygame.Event]:
    """Or none, when timers are due. `pygame.event.wait` costs more: it looks every millisecond."""
    for _ in range(GLANCES):
        sleep(LONGEST_TICK / GLANCES)
        if events := pygame.event.get():
            return events
    return []
