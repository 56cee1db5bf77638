"""The commands for a scenario's author: `new` and `check`."""

import json
import linecache
import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer, echo

from engine.cli.arguments import AsJson
from engine.errors import BadInput
from engine.playtest.checking import GAMES, Checked, Finding, check_folder
from engine.storage.files import is_file
from engine.storage.scenarios import SCENARIO_FILE, find_scenario, installed_folders
from engine.storage.shipped import scenarios_folder
from engine.storage.starter import new_scenario, place_for
from engine.storage.trust import approve, is_trusted

UNSOUND = 2


def register(app: Typer) -> None:
    app.command()(new)
    app.command()(check)


def new(
    folder: Annotated[
        str,
        Argument(
            metavar="FOLDER",
            help="A bare name goes among your scenarios, on the menu. ./name is a folder here.",
        ),
    ],
    source: Annotated[
        str | None, Option("--from", metavar="SCENARIO", help="Copies this one.")
    ] = None,
    blank: Annotated[
        str | None, Option(metavar="RULES", help="Makes a bare table for this rule set.")
    ] = None,
) -> None:
    """Make a small working scenario, with an example rule and its test."""
    if source is not None and blank is not None:
        raise BadInput("Give --from or --blank, not both.")
    original = None if source is None else find_scenario(source)
    is_bare = not folder.startswith(".") and not {"/", os.sep} & set(folder)
    path = place_for(folder) if is_bare else Path(os.path.expanduser(folder))  # noqa: PTH111
    made = new_scenario(
        path, original, blank=blank, title=folder if " " in folder and is_bare else None
    )
    if original is None or is_trusted(original):
        approve(made)
    is_listed = made.path.parent == scenarios_folder()
    name = made.path.name if is_listed else str(made.path)
    name = f'"{name}"' if " " in name else name
    echo(f"Made {made.scenario.title} in {made.path}")
    if not is_listed:
        echo(f"To have it on the menu, move it into {scenarios_folder()}")
    echo(f"Next: 'play {name}', where F5 reloads your edits, or 'check {name}'.")


def check(
    folder: Annotated[str, Argument(metavar="FOLDER", help="A scenario's id or folder.")],
    games: Annotated[int, Option(min=0, metavar="N", help="How many trial games.")] = GAMES,
    as_json: AsJson = False,
) -> None:
    """Look for mistakes in a scenario, run its tests, and play trial games."""
    checked = check_folder(_folder_called(folder), games)
    echo(
        json.dumps(_document(checked)) if as_json else _account(checked),
        err=not (as_json or checked.is_sound),
    )
    if not checked.is_sound:
        raise Exit(UNSOUND)


def _folder_called(name: str) -> Path:
    """As `find_scenario`, but a broken one is found too."""
    path = Path(name).parent if Path(name).name == SCENARIO_FILE else Path(name)
    for installed in installed_folders():
        if installed.name in (name, name.replace("-", "_")):
            return installed
    return path if is_file(path / SCENARIO_FILE) else find_scenario(name).path


def _account(checked: Checked) -> str:
    lines = []
    for finding in checked.findings:
        lines.append(f"{'Error' if finding.is_error else 'Warning'}: {finding}")
        if source := _source(finding):
            lines.append(f"    {source}")
    if checked.unfired:
        lines.append(f"Never came up in the trial games: {', '.join(checked.unfired)}.")
    return "\n".join((*lines, checked.summary))


def _source(finding: Finding) -> str:
    flaw = finding.flaw
    return flaw.source or linecache.getline(str(flaw.file), flaw.line or 0).strip()


def _document(checked: Checked) -> dict[str, object]:
    findings = [
        {
            "level": "error" if finding.is_error else "warning",
            "file": str(finding.flaw.file),
            "line": finding.flaw.line,
            "text": finding.flaw.text,
            "seed": finding.seed,
            "players": dict(finding.players),
        }
        for finding in checked.findings
    ]
    return {
        "folder": str(checked.folder),
        "ok": checked.is_sound,
        "findings": findings,
        "tests": checked.tests,
        "games": checked.games,
        "unfired": checked.unfired,
    }
