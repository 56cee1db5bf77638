"""Which folder's scripts a save may run.

Scripts are programs, and a save may come from anyone. So a save runs only an installed
scenario, or a folder from which this user has saved a game before.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from engine.errors import BadInput
from engine.storage.files import is_file
from engine.storage.home import saves_folder
from engine.storage.scenarios import SCENARIO_FILE, ScenarioFolder, installed_folders, read_folder
from engine.storage.writing import write_atomically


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
