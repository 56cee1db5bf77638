"""Opening the window on the player's desktop."""

import os
from contextlib import suppress

import pygame

from engine.errors import BadInput
from engine.ui.icon import icon

SMALLEST_WINDOW = (1280, 720)
SHARE_OF_DESKTOP = 0.88
KEY_REPEAT_MS = (350, 35)
ICON_PIXELS = 64


def open_window() -> pygame.Window:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    pygame.font.init()
    try:
        pygame.display.init()
        is_unseen = pygame.display.get_driver() in ("offscreen", "dummy")
        if is_unseen and "SDL_VIDEODRIVER" not in os.environ:
            raise pygame.error("there is no display")
        across, down = pygame.Vector2(pygame.display.get_desktop_sizes()[0]) * SHARE_OF_DESKTOP
        size = max(round(across), SMALLEST_WINDOW[0]), max(round(down), SMALLEST_WINDOW[1])
        window = pygame.Window("Bridgehead", size, resizable=True)
    except pygame.error as error:
        raise BadInput(f"The window cannot be opened: {error}.") from error
    pygame.key.set_repeat(*KEY_REPEAT_MS)
    window.minimum_size = SMALLEST_WINDOW
    window.set_icon(icon(ICON_PIXELS))
    return window


def show_error(message: str) -> None:
    """In the system's own message box, which needs no window of ours."""
    with suppress(pygame.error):  # With no display either, there is only the exit code.
        pygame.display.message_box("Bridgehead", message, message_type="error")
