"""What the workshop knows of each installed scenario, without running any."""

from dataclasses import dataclass
from pathlib import Path

from engine.errors import BadInput
from engine.storage.consent import Script
from engine.storage.files import read_toml
from engine.storage.scenarios import ScenarioFolder, installed_folders, read_folder, script_files
from engine.storage.shipped import is_shipped
from engine.storage.trust import unapproved
from engine.table.terrain import Table
from engine.ui.screens.workshop.maps import Map, map_of


@dataclass
class Listed:
    path: Path
    is_own: bool
    folder: ScenarioFolder | None = None
    table: Table | None = None
    map: Map | None = None
    scripts: tuple[Path, ...] = ()
    untrusted: tuple[Script, ...] = ()
    problem: str = ""

    @property
    def title(self) -> str:
        return self.path.name if self.folder is None else self.folder.scenario.title

    @property
    def standing(self) -> str:
        if self.problem or self.folder is None:
            return "Has a problem"
        whose = "Not yet trusted" if self.untrusted else "Yours" if self.is_own else "Shipped"
        return f"{whose} · {self.folder.scenario.rules} · {self.path.name}"


def listed_scenarios() -> list[Listed]:
    """The user's own by title, and then the shipped ones in their usual order."""
    listed = [_listed(path) for path in installed_folders()]
    own = sorted((each for each in listed if each.is_own), key=lambda each: each.title.casefold())
    shipped = (each for each in listed if not each.is_own and not _is_lesson(each))
    return own + sorted(shipped, key=lambda each: each.folder.scenario.place if each.folder else 0)


def _is_lesson(listed: Listed) -> bool:
    return listed.folder is not None and not listed.folder.is_listed


def _listed(path: Path) -> Listed:
    listed = Listed(path, not is_shipped(path))
    try:
        listed.folder = folder = read_folder(path)
        listed.table = read_toml(path / "table.toml", Table, folder.scenario.read_options({}))
        listed.map = map_of(listed.table, folder.scenario)
        listed.scripts = tuple(script_files(folder))
        listed.untrusted = tuple(unapproved(folder))
    except BadInput as error:
        listed.problem = str(error)
    return listed
