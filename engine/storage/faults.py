"""The report that is left behind when a rule's code fails."""

import platform
import traceback
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from tempfile import gettempdir

from engine import __version__
from engine.errors import BadInput
from engine.storage.home import saves_folder
from engine.storage.saves import save_game
from engine.storage.sitting import Sitting
from engine.storage.writing import write_atomically


def write_error_report(fault: BaseException, sitting: Sitting | None) -> Path:
    """Write the traceback and, beside it, a save of the last good state. Returns the report."""
    name = f"error-{datetime.now():%Y%m%d-%H%M%S}-{token_hex(2)}.txt"
    try:
        return _write(saves_folder() / "errors" / name, fault, sitting)
    except BadInput:
        return _write(Path(gettempdir()) / f"bridgehead-{name}", fault, sitting)


def _write(report: Path, fault: BaseException, sitting: Sitting | None) -> Path:
    system = f"Python {platform.python_version()}, {platform.system()}"
    lines = ["Bridgehead error report", f"Version {__version__}, {system}"]
    if sitting is not None:
        state, save = sitting.match.state, report.with_suffix(".json")
        lines.append(f"Scenario {sitting.folder.path}, seed {sitting.match.setup.seed}")
        lines.append(f"Turn {state.turn}, {state.side}, {state.phase}, decision {state.decisions}")
        try:
            save_game(sitting, save)
        except Exception as error:  # noqa: BLE001 - the traceback matters more than the save
            lines.append(f"The last good state could not be saved: {error}")
        else:
            lines.append(f"The last good state is saved in {save}")
    text = "\n".join((*lines, "", "".join(traceback.format_exception(fault))))
    write_atomically(report, text.encode(errors="replace"))
    return report
