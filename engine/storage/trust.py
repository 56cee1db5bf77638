"""Whether the user trusts a scenario's scripts, and which folder's a save may run.

Scripts are programs, and a save may come from anyone. So a save runs only an installed
scenario, or a folder from which this user has saved a game before.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from engine.errors import BadInput
from engine.storage.consent import Script, consent_to, is_received, unapproved_in
from engine.storage.files import is_file
from engine.storage.home import saves_folder
from engine.storage.scenarios import (
    SCENARIO_FILE,
    ScenarioFolder,
    installed_folders,
    module_names,
    read_folder,
    script_files,
)
from engine.storage.writing import write_atomically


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


def trusted_folder(name: str, save: Path) -> ScenarioFolder:
    if (installed := _installed(name)) is not None:
        return read_folder(installed)
    if not is_file(_token(name)):
        cause = "which has not been played here. Its scripts are programs: if you trust them,"
    elif not is_file(Path(name) / SCENARIO_FILE):
        cause = "which is no longer there. If it has moved,"
    else:
        return read_folder(Path(name))
    raise BadInput(
        f"{save} needs the scenario folder '{name}', {cause} open the save with --scenario FOLDER."
    )


def _installed(name: str) -> Path | None:
    return next((path.resolve() for path in installed_folders() if path.name == name), None)


def _token(name: str) -> Path:
    return saves_folder() / ".folders" / sha256(name.encode(errors="replace")).hexdigest()
