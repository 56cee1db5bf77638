"""The edge at which the window catches whatever goes wrong, and tells the player."""

import traceback
from functools import partial

from engine.core.watchdog import Misstep, Stuck, is_script
from engine.errors import BadInput
from engine.storage.blame import blame, explain
from engine.storage.faults import write_error_report
from engine.storage.scripts import ScriptError
from engine.storage.sitting import Sitting
from engine.ui.play.reloading import reload
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.script_fault import ScriptFaultScreen
from engine.ui.shell import Screen, Shell


class Faults:
    def __init__(self) -> None:
        self.messages: dict[object, str] = {}
        """By where the fault arose, so that one that recurs every frame is written down once."""
        self._reports: dict[object, str] = {}

    def is_known(self, fault: Exception) -> bool:
        return _origin(fault) in self.messages

    def dialog(self, shell: Shell, fault: Exception, sitting: Sitting | None) -> Screen:
        """Write the error report, and return what to show the player."""
        if isinstance(fault, ScriptError):
            return ScriptFaultScreen(shell, fault.flaw, "Mend it, and then try again.", None)
        outcome = self._outcome(fault, sitting)
        if (flaw := blame(fault)) is None:
            return Dialog(shell, "Something went wrong", f"{explain(fault)}\n\n{outcome}")
        again = None if sitting is None else partial(reload, shell, sitting)
        return ScriptFaultScreen(shell, flaw, outcome, again)

    def _outcome(self, fault: Exception, sitting: Sitting | None) -> str:
        if (origin := _origin(fault)) not in self._reports:
            try:
                written = f"An error report was written to {write_error_report(fault, sitting)}"
            except BadInput as error:
                written = f"The error report could not be written either: {error}"
            self._reports[origin], self.messages[origin] = written, explain(fault)
        kept = "" if sitting is None else "The game is kept at its last good state. "
        return f"{kept}{self._reports[origin]}"


def _origin(fault: Exception) -> object:
    """An edited script has a new name, so a fault that a reload has not cured is told again."""
    cause = fault.__cause__ or fault
    frames = list(traceback.walk_tb(cause.__traceback__))
    scripts = [(f.f_globals["__name__"], f.f_code.co_name) for f, _ in frames if is_script(f)]
    if isinstance(cause, Misstep):
        return Misstep, cause.hook
    if isinstance(cause, Stuck) and scripts:  # It may be stopped at any line of its loop.
        return Stuck, scripts[0]
    return type(cause), *scripts[-1:], *((f.f_code.co_filename, line) for f, line in frames[-1:])
