"""Showing a saved page in the player's own browser."""

import webbrowser
from pathlib import Path
from threading import Thread


def open_in_browser(page: Path) -> None:
    """Some browsers do not return until they are closed."""
    Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
