"""Opening a save, and what happens when it will not open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from engine.errors import BadInput
from engine.storage.consent import Untrusted
from engine.storage.glancing import holds_a_game
from engine.storage.save_list import SaveSummary
from engine.storage.saves import DamagedSave, OnChange, StepChanged, load_game
from engine.storage.scripts import ScriptError
from engine.storage.sitting import Sitting
from engine.ui.screens.dialog import Dialog
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button


def describe(save: SaveSummary) -> str:
    if save.damaged:
        return "Cannot be read"
    title = save.title + " · a branch" * bool(save.branch)
    if save.finished:
        return f"{title} · finished"
    turn = save.clock or (f"turn {save.turn}" if save.turn else "")
    since = "this game has since finished" * save.is_outlived
    return " · ".join(part for part in (title, turn, save.side, save.phase, since) if part)


def open_save(shell: Shell, path: Path) -> None:
    load_save(shell, lambda sitting: shell.leave(partial(shell.play, sitting)), path)


def take_save_drop(shell: Shell, event: pygame.Event) -> bool:
    """On any screen. Whether the event was the drop of a saved game."""
    if event.type != pygame.DROPFILE or not holds_a_game(path := Path(event.file)):
        return False
    open_save(shell, path)
    return True


def load_save(
    shell: Shell, then: Callable[[Sitting], object], path: Path, on_change: OnChange | None = None
) -> None:
    again = partial(load_save, shell, then)
    try:
        sitting = load_game(path, on_change)
    except DamagedSave as error:
        choices = []
        if error.backup is not None:
            choices = [Button("Open the backup", partial(again, error.backup), "accent")]
        shell.open(Dialog(shell, "This save cannot be opened", str(error), choices))
    except StepChanged as error:
        choices = [
            Button("Keep the table and skip it", partial(again, path, "skip")),
            Button("Restart the action", partial(again, path, "restart"), "accent"),
        ]
        shell.open(Dialog(shell, "The rules have changed", str(error), choices))
    except (Untrusted, ScriptError):
        raise  # The window has a screen for each.
    except BadInput as error:
        shell.open(Dialog(shell, "This save cannot be opened", str(error)))
    else:
        then(sitting)
