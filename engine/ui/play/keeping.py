"""Saving the game in play, and warning before any of it is lost."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from engine.bots.players import HUMAN
from engine.core.marks import Tone
from engine.errors import BadInput
from engine.storage.autosaves import autosave
from engine.storage.saves import save_path
from engine.storage.sitting import Sitting
from engine.ui.play.flow import stage_of
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.saving import SaveScreen, name_for
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Action


class Keeping:
    def __init__(self, shell: Shell, sitting: Sitting, tell: Callable[[str, Tone], None]) -> None:
        self._shell = shell
        self._sitting = sitting
        self._tell = tell
        self._kept = sitting.match.state
        self._phase = self._current_phase
        self._path: Path | None = None
        self._own_name = ""
        """One that the player typed is offered again. Otherwise the name follows the turn."""

    def autosave_new_phase(self) -> None:
        if self._phase != self._current_phase:
            self._phase = self._current_phase
            try:
                autosave(self._sitting)
            except BadInput as error:
                self._tell(f"The autosave failed. {error}", "illegal")
            else:
                self._kept = self._sitting.match.state

    def save(self, then: Action | None = None) -> None:
        saved = partial(self._saved, then)
        name = self._own_name or name_for(self._sitting)
        self._shell.open(SaveScreen(self._shell, self._sitting, name, self._path, saved))

    def warns_before(self, leaving: Action) -> bool:
        """A campaign's battle, or a game that is only watched, is saved without asking."""
        sitting, match = self._sitting, self._sitting.match
        if sitting.campaign is None and (match.decision is None or match.state == self._kept):
            return False
        if sitting.campaign is not None or HUMAN not in sitting.players.values():
            with suppress(BadInput):
                autosave(sitting)
                return False
        choices = [
            Button("Leave without saving", leaving),
            Button("Save first", partial(self.save, leaving), "accent"),
        ]
        text = "What has been played since the last save or autosave will be lost."
        self._shell.open(Dialog(self._shell, "Leave this game?", text, choices, "Keep playing"))
        return True

    @property
    def _current_phase(self) -> object:
        state = self._sitting.match.state
        return stage_of(state), state.verdict

    def _saved(self, then: Action | None, path: Path) -> None:
        self._kept, self._path = self._sitting.match.state, path
        self._own_name = "" if path == save_path(name_for(self._sitting)) else path.stem
        self._tell(f"Saved as '{path.stem}'.", "legal")
        if then is not None:
            then()
