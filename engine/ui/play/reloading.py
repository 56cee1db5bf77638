"""The key that reloads a scenario's scripts and data in the middle of a game."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame

from engine.errors import BadInput
from engine.storage.autosaves import autosave
from engine.storage.blame import blame
from engine.storage.consent import Untrusted
from engine.storage.reloading import NoLongerFits, reloaded, restarted
from engine.storage.sitting import Sitting
from engine.storage.trust import approve
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.script_fault import RELOAD_KEY, ScriptFaultScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Action

KEPT = "The game goes on as it was."


class _NotReloaded(Dialog):
    def __init__(self, shell: Shell, title: str, text: str, again: Action, *more: Button) -> None:
        retry = Button("Reload", again, "accent", key_name="F5")
        super().__init__(shell, title, text, [*more, retry], "Keep playing")
        self._again = again

    def handle(self, event: pygame.Event) -> bool:
        if is_retry := event.type == pygame.KEYDOWN and event.key == RELOAD_KEY:
            self._take(self._again)
        return bool(is_retry)


def reload(shell: Shell, sitting: Sitting) -> None:
    shell.attempt(partial(_take_up, shell, sitting, reloaded))


def restart(shell: Shell, sitting: Sitting) -> None:
    shell.attempt(partial(_take_up, shell, sitting, restarted))


def _take_up(shell: Shell, sitting: Sitting, anew: Callable[[Sitting], Sitting]) -> None:
    again = partial(reload if anew is reloaded else restart, shell, sitting)
    try:
        approve(sitting.folder)
        fresh = anew(sitting)
        shell.play(fresh)
    except Untrusted:
        raise
    except NoLongerFits as error:
        afresh = Button("Start a new game", partial(shell.leave, partial(restart, shell, sitting)))
        more = [] if sitting.campaign else [afresh]
        text = f"{error}\n\n{KEPT} Take the change back and reload, or start a new game with it."
        shell.open(_NotReloaded(shell, "This game no longer fits", text, again, *more))
    except Exception as fault:
        if (flaw := blame(fault)) is not None:
            shell.open(ScriptFaultScreen(shell, flaw, KEPT, again))
        elif isinstance(fault, BadInput):
            text = f"{fault}\n\n{KEPT}"
            shell.open(_NotReloaded(shell, "It cannot be reloaded", text, again))
        else:
            raise
    else:
        # The new table has nothing unsaved to warn of, so the game so far must be on disk.
        with suppress(BadInput):
            autosave(fresh)
