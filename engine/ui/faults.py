"""The edge at which the window catches whatever goes wrong, and tells the player."""

import traceback

from engine.errors import BadInput
from engine.storage.faults import write_error_report
from engine.storage.sitting import Sitting


class Faults:
    def __init__(self) -> None:
        self.messages: dict[str, str] = {}
        """By where the fault arose, so that one that recurs every frame is written down once."""

    def is_known(self, fault: Exception) -> bool:
        return _origin(fault) in self.messages

    def report(self, fault: Exception, sitting: Sitting | None) -> str:
        """Write the error report, and return what to tell the player."""
        if not self.is_known(fault):
            try:
                written = f"An error report was written to {write_error_report(fault, sitting)}"
            except BadInput as error:
                written = f"The error report could not be written either: {error}"
            cause = fault.__cause__ or fault
            kept = "" if sitting is None else "The game is kept at its last good state. "
            self.messages[_origin(fault)] = f"{type(cause).__name__}: {cause}\n\n{kept}{written}"
        return self.messages[_origin(fault)]


def _origin(fault: Exception) -> str:
    cause = fault.__cause__ or fault
    frames = traceback.extract_tb(cause.__traceback__)[-1:]
    return repr((type(cause), [(frame.filename, frame.lineno) for frame in frames]))
