"""Runs a command, and turns whatever goes wrong into one message and an exit code."""

import io
import sys
from collections.abc import Sequence

import typer

from engine.cli.desktop import as_command, complain
from engine.cli.simulation import Interrupted
from engine.cli.usage import misuse
from engine.cli.window import open_window
from engine.errors import BadInput
from engine.storage.blame import explain, is_misnamed
from engine.storage.faults import write_error_report
from engine.storage.saves import StepChanged
from engine.storage.sitting import Sitting

FAULT = 1
BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except typer.TyperException as error:
        return _refuse(misuse(error))
    except StepChanged as error:
        return _refuse(
            f"{error} Add --on-change restart to play that action again, or --on-change skip to "
            "keep the table as it was saved."
        )
    except BadInput as error:
        return _refuse(explain(error) if is_misnamed(error) else str(error))
    except Interrupted as stop:
        return _report(stop.fault, stop.sitting)
    except Exception as fault:  # noqa: BLE001 - the edge that reports it
        return _report(fault, None)


def _run(arguments: Sequence[str]) -> int:
    if not arguments:  # The menu does not wait for the commands to be imported.
        open_window(None)
        return 0
    from engine.cli.commands import command_group

    command = command_group()
    return int(command(as_command(arguments, command.commands), standalone_mode=False) or 0)


def _refuse(message: str) -> int:
    complain(message)
    return BAD_INPUT


def _report(fault: Exception, sitting: Sitting | None) -> int:
    try:
        report = write_error_report(fault, sitting)
    except BadInput as error:
        outcome = f"There is no error report: {error}"
    else:
        kept = "" if sitting is None else ", with a save of the last good state,"
        outcome = f"The error report{kept} is at {report}"
    complain(f"The game stopped on a fault ({explain(fault)}). {outcome}")
    return FAULT
