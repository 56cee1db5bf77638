"""Whether the user trusts a scenario's scripts, and which folder's a save may run.

Scripts are programs, and a save may come from anyone. So a save runs only an installed
scenario, or a folder from which this user has saved a game before.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PureWindowsPath

from engine.errors import BadInput
from engine.storage.consent import Script, consent_to, is_received, unapproved_in
from engine.storage.files import is_file, read_bytes
from engine.storage.home import saves_folder
from engine.storage.scenarios import (
    SCENARIO_FILE,
    ScenarioFolder,
    installed_folders,
    module_names,
    read_folder,
    script_files,
)
from engine.storage.shipped import is_shipped
from engine.storage.writing import write_atomically
from engine.storage.zips import folder_name


def is_trusted(folder: ScenarioFolder | Path) -> bool:
    return not unapproved(folder)


def unapproved(folder: ScenarioFolder | Path) -> list[Script]:
    """Of all the code that it could run, with any options. It reads the files, and runs none."""
    return unapproved_in(_script_folders(_path_of(folder)))


def approve(folder: ScenarioFolder | Path) -> None:
    """For the author's own work. What it borrows, or what came in a zip, is still asked about."""
    consent_to(each for each in unapproved_in([_path_of(folder)]) if not is_received(each))


def _path_of(folder: ScenarioFolder | Path) -> Path:
    return folder.resolve() if isinstance(folder, Path) else folder.path


def _script_folders(path: Path) -> list[Path]:
    try:
        folder = read_folder(path)
    except BadInput:
        return [path]
    places = []
    for name in module_names(folder):
        with suppress(BadInput):
            places += [file.parent for file in script_files(folder, [name])]
    return places


def name_folder(folder: ScenarioFolder) -> str:
    """What a save calls it: an installed folder's name, which suits any computer, or its path."""
    if _installed(folder.path.name) == folder.path:
        return folder.path.name
    if not is_file(token := _token(str(folder.path))):
        # The save is still good without this: it then has to be told its folder.
        with suppress(BadInput):
            write_atomically(token, bytes(folder.path))
    return str(folder.path)


def trusted_folder(name: str, scenario_id: str, save: Path) -> ScenarioFolder:
    if (installed := _installed(name)) is not None:
        return read_folder(installed)
    if not is_file(_token(name)):
        if (copy := _copy_here(name, scenario_id)) is not None:
            return copy
        cause = (
            "which has not been played here. Its scripts are programs: if you trust them, "
            "install it by dropping its zip on the window, or"
        )
    elif not is_file(Path(name) / SCENARIO_FILE):
        cause = "which is no longer there. If it has moved,"
    else:
        return read_folder(Path(name))
    raise BadInput(
        f"{save} needs the scenario folder '{name}', {cause} open the save with --scenario FOLDER."
    )


def _copy_here(name: str, scenario_id: str) -> ScenarioFolder | None:
    """A scenario that was shared has another path on each computer, and may be respelled."""
    wanted = folder_name(PureWindowsPath(name).name)
    own = [path for path in installed_folders() if not is_shipped(path)]
    for places in (own, _saved_from()):
        named = (path for path in places if folder_name(path.name) == wanted)
        found = [folder for folder in _readable(named) if folder.scenario.id == scenario_id]
        if len(found) == 1:
            return found[0]
    return None


def _readable(paths: Iterator[Path]) -> Iterator[ScenarioFolder]:
    for path in paths:
        with suppress(BadInput):
            yield read_folder(path)


def _saved_from() -> Iterator[Path]:
    for token in _tokens().glob("[!.]*"):
        with suppress(BadInput):
            yield Path(os.fsdecode(read_bytes(token)))


def _installed(name: str) -> Path | None:
    return next((path.resolve() for path in installed_folders() if path.name == name), None)


def _token(name: str) -> Path:
    return _tokens() / sha256(name.encode(errors="replace")).hexdigest()


def _tokens() -> Path:
    return saves_folder() / ".folders"
