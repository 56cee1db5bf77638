"""Showing a saved page in the player's own browser, or a folder in their file manager."""

import os
import subprocess
import sys
import webbrowser
from pathlib import Path
from threading import Thread

from engine.errors import BadInput


def open_in_browser(page: Path) -> None:
    """Some browsers do not return until they are closed."""
    Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()


def open_folder(folder: Path) -> None:
    try:
        if sys.platform == "win32":
            os.startfile(folder, "explore")
        else:
            # A Mac would launch a folder whose name ends in .app, so it is only pointed out.
            mac = ["open", "-R"] if folder.suffix else ["open"]
            opener = mac if sys.platform == "darwin" else ["xdg-open"]
            Thread(target=subprocess.Popen([*opener, folder.absolute()]).wait, daemon=True).start()
    except OSError as error:
        raise BadInput(f"No file manager could be started. The folder is {folder}") from error
