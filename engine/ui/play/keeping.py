"""Saving the game in play, and warning before any of it is lost."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from engine.bots.players import ELSEWHERE, HUMAN
from engine.core.marks import Tone
from engine.errors import BadInput
from engine.storage.saves import save_path
from engine.storage.sitting import Sitting
from engine.ui.play.autosaving import Autosaver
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
        self._autosaver = Autosaver(sitting)
        self._phase = self._current_phase
        self._path: Path | None = None
        self._own_name = ""
        """One that the player typed is offered again. Otherwise the name follows the turn."""

    def autosave_new_phase(self) -> None:
        if self._phase != self._current_phase:
            self._phase, self._autosaver.is_due = self._current_phase, True

    def tick(self) -> bool:
        """Returns whether an autosave is under way, or was."""
        was_busy = self._autosaver.is_busy
        self._try(self._autosaver.work)
        return was_busy

    def rest(self) -> None:
        """The table gets no frames while another screen is on top, so it cannot wait for them."""
        self._try(self._autosaver.hand_over)

    def save(self, then: Action | None = None) -> None:
        saved = partial(self._saved, then)
        name = self._own_name or name_for(self._sitting)
        self._shell.open(SaveScreen(self._shell, self._sitting, name, self._path, saved))

    def warns_before(self, leaving: Action) -> bool:
        """It asks only about a person's own game in progress. Any other is saved, if it can be."""
        sitting, autosaver = self._sitting, self._autosaver
        self._try(autosaver.finish)
        is_kept = sitting.match.state == autosaver.kept and not sitting.is_unsaved
        if is_kept and sitting.campaign is None:
            return False
        is_watched = HUMAN not in sitting.players.values()
        is_played_out = sitting.match.decision is None or self._is_passed_on
        if sitting.campaign is not None or is_watched or is_played_out:
            with suppress(BadInput):
                autosaver.save_now()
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
        return stage_of(state), state.verdict, self._is_passed_on

    @property
    def _is_passed_on(self) -> bool:
        decision = self._sitting.match.decision
        return decision is not None and self._sitting.players[decision.side] == ELSEWHERE

    def _try(self, work: Action) -> None:
        try:
            work()
        except BadInput as error:
            self._tell(f"The autosave failed. {error}", "illegal")

    def _saved(self, then: Action | None, path: Path) -> None:
        self._try(self._autosaver.finish)
        self._sitting.is_unsaved = False
        self._autosaver.kept, self._path = self._sitting.match.state, path
        self._own_name = "" if path == save_path(name_for(self._sitting)) else path.stem
        self._tell(f"Saved as '{path.stem}'.", "legal")
        if then is not None:
            then()
