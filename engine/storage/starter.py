"""Making a new scenario's folder: the example, a blank table, or a copy of another."""

import re
import shutil
import unicodedata
from pathlib import Path
from secrets import token_hex
from typing import Any

import tomlkit

from assets import ASSETS
from engine.errors import BadInput, UnknownName
from engine.rules.rule_sets import RULE_SETS
from engine.storage.files import decode, read_bytes
from engine.storage.scenarios import (
    SCENARIO_FILE,
    ScenarioFolder,
    installed_folders,
    list_scenarios,
    read_folder,
    script_files,
)
from engine.storage.shipped import scenarios_folder
from engine.storage.writing import cannot_write

STARTERS = ASSETS / "starter"
EXAMPLE = "example"
LONGEST_NAME = 60


def place_for(name: str) -> Path:
    """Where a scenario of this name or title goes, among the user's own."""
    return scenarios_folder() / "_".join(_words(name))


def new_scenario(
    path: Path,
    source: ScenarioFolder | None = None,
    *,
    blank: str | None = None,
    title: str | None = None,
) -> ScenarioFolder:
    """The example, or a copy of `source`, or a table with no script for the `blank` rule set."""
    if blank is not None and blank not in RULE_SETS:
        raise UnknownName("rule set", blank, RULE_SETS)
    path = path.resolve()
    scenario_id = "-".join(_words(path.name))
    title = (title or "").strip() or re.sub(r"[_-]+", " ", path.name).strip().title()
    # It is made beside its place and then renamed, so that a failure leaves nothing half made.
    draft = path.parent / f".{token_hex(4)}.tmp"
    try:
        _refuse_if_taken(path, scenario_id, source)
        if source is None:
            _fill_in(STARTERS / (blank or EXAMPLE), draft, scenario_id, title)
        else:
            _copy(source, draft, scenario_id, title)
        if path.is_dir():
            path.rmdir()
        draft.rename(path)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return read_folder(path)


def _words(name: str) -> list[str]:
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", unicodedata.normalize("NFC", name)).lower())
    if not words or len(name) > LONGEST_NAME:
        raise BadInput(
            f"Give the scenario a name with a letter or a number in it, and at most "
            f"{LONGEST_NAME} characters."
        )
    return words


def _refuse_if_taken(path: Path, scenario_id: str, source: ScenarioFolder | None) -> None:
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise BadInput(f"{path} is already there. Choose another name.")
    if source is not None and path.is_relative_to(source.path):
        raise BadInput(f"{path} is inside the scenario that it would copy. Choose another place.")
    names = {each.name for each in installed_folders()} | {f.scenario.id for f in list_scenarios()}
    if path.parent == scenarios_folder() and names & {path.name, scenario_id}:
        raise BadInput(f"There is already a scenario called '{path.name}'. Choose another name.")


def _fill_in(starter: Path, draft: Path, scenario_id: str, title: str) -> None:
    """Its scripts are kept as .py.txt, which a packaged build carries like any other data."""
    draft.mkdir(parents=True)
    for file in starter.iterdir():
        text = file.read_text(encoding="utf-8").replace("@ID@", scenario_id)
        text = text.replace("@TITLE@", tomlkit.string(title).as_string())
        (draft / file.name.removesuffix(".txt")).write_text(text, encoding="utf-8")


def _copy(source: ScenarioFolder, draft: Path, scenario_id: str, title: str) -> None:
    # File by file, so that the copy can be edited even if the original is read-only.
    draft.mkdir(parents=True)
    for file in source.path.rglob("*"):
        inside = file.relative_to(source.path)
        if file.is_file() and not any(
            part.startswith((".", "__pycache__")) for part in inside.parts
        ):
            (draft / inside).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, draft / inside)
    document: Any = tomlkit.parse(decode(read_bytes(source.file)))
    document["id"], document["title"] = scenario_id, title
    document.pop("place", None)
    document.pop("lends", None)  # The original still lends them.
    options = document.get("options", {}).values()
    added = (names for option in options for names in option.get("modules", {}).values())
    for names in (document.get("modules", []), *added):
        for index, name in enumerate(names):
            if any(file.parent == source.path for file in script_files(source, [str(name)])):
                names[index] = f"{scenario_id}.{name.rpartition('.')[2]}"
    (draft / SCENARIO_FILE).write_text(tomlkit.dumps(document), encoding="utf-8")
