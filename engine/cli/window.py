"""The way to the window, which is imported only when it is wanted."""

import os
from pathlib import Path

from engine.core.units import Unit
from engine.errors import BadInput
from engine.storage.sitting import Sitting

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def open_window(sitting: Sitting | None) -> None:
    from engine.ui.app import run

    run(sitting)


def open_campaign_window(path: Path) -> None:
    from engine.ui.app import run

    run(campaign=path)


def write_screenshot(sitting: Sitting, out: Path, size: tuple[int, int]) -> None:
    if out.suffix.lower() != ".png":
        raise BadInput(f"{out}: a screenshot's name should end in .png.")
    from engine.ui.app import screenshot

    screenshot(sitting, out, size)


def time_frames(sitting: Sitting, mover: Unit, frames: int) -> dict[str, list[float]]:
    from engine.ui import frame_times

    return frame_times.time_frames(sitting, mover, frames)
