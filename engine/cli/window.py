"""The way to the window, which is imported only when it is wanted."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from engine.core.units import Unit
from engine.errors import BadInput
from engine.storage.consent import Untrusted, asking_first
from engine.storage.recording import Recording
from engine.storage.sitting import Sitting

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

Start = Callable[[], Sitting]
T = TypeVar("T")


def open_window(game: Sitting | Start | None) -> None:
    from engine.ui.window import run

    if callable(game):
        run(first=lambda shell: shell.play(game()))
    else:
        run(game)


def if_trusted(start: Callable[[], T]) -> T | Callable[[], T]:
    """The game, so that bad input needs no window, unless the window must ask about its scripts."""
    try:
        with asking_first():
            return start()
    except Untrusted:
        return start


def open_replay_window(read: Callable[[], tuple[Recording, int | None]]) -> None:
    """`read` gives the game, and the decision at which to begin."""
    found = if_trusted(read)
    from engine.ui.screens.replay.screen import ReplayScreen
    from engine.ui.window import run

    run(
        first=lambda shell: shell.open(ReplayScreen(shell, *(read() if callable(found) else found)))
    )


def open_campaign_window(path: Path) -> None:
    from engine.ui.window import run

    run(campaign=path)


def write_screenshot(sitting: Sitting, out: Path, size: tuple[int, int]) -> None:
    if out.suffix.lower() != ".png":
        raise BadInput(f"{out}: a screenshot's name should end in .png.")
    from engine.ui.app import screenshot

    screenshot(sitting, out, size)


def time_frames(sitting: Sitting, mover: Unit, frames: int) -> dict[str, list[float]]:
    from engine.ui import frame_times

    return frame_times.time_frames(sitting, mover, frames)
