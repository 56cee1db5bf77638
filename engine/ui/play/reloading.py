"""The key that reloads a scenario's scripts and data in the middle of a game."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from engine.errors import BadInput
from engine.storage.blame import blame
from engine.storage.consent import Untrusted
from engine.storage.reloading import NoLongerFits, reloaded, restarted
from engine.storage.saves import autosave
from engine.storage.sitting import Sitting
from engine.storage.trust import approve
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.script_fault import ScriptFaultScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button

KEPT = "The game goes on as it was."


def reload(shell: Shell, sitting: Sitting) -> None:
    shell.attempt(partial(_take_up, shell, sitting, reloaded))


def restart(shell: Shell, sitting: Sitting) -> None:
    shell.attempt(partial(_take_up, shell, sitting, restarted))


def _take_up(shell: Shell, sitting: Sitting, anew: Callable[[Sitting], Sitting]) -> None:
    again = partial(reload if anew is reloaded else restart, shell, sitting)
    retry = Button("Reload", again, "accent", key_name="F5")
    try:
        approve(sitting.folder)
        fresh = anew(sitting)
        shell.play(fresh)
    except Untrusted:
        raise
    except NoLongerFits as error:
        afresh = Button("Start a new game", partial(shell.leave, partial(restart, shell, sitting)))
        choices = [retry] if sitting.campaign else [afresh, retry]
        text = f"{error}\n\n{KEPT} Take the change back and reload, or start a new game with it."
        shell.open(Dialog(shell, "This game no longer fits", text, choices, "Keep playing"))
    except Exception as fault:
        if (flaw := blame(fault)) is not None:
            shell.open(ScriptFaultScreen(shell, flaw, KEPT, again))
        elif isinstance(fault, BadInput):
            text = f"{fault}\n\n{KEPT}"
            shell.open(Dialog(shell, "It cannot be reloaded", text, [retry], "Keep playing"))
        else:
            raise
    else:
        # The new table has nothing unsaved to warn of, so the game so far must be on disk.
        with suppress(BadInput):
            autosave(fresh)
