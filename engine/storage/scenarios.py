"""Finding scenarios, and turning one into a game."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from engine.armies.lists import Army
from engine.armies.sizes import percent_for, resized_as_a_whole
from engine.core.modules import Module
from engine.core.options import OptionValue
from engine.core.rules import Rules
from engine.core.scenario import Scenario
from engine.core.setup import Setup
from engine.errors import BadInput, UnknownName
from engine.rules.rule_sets import RULE_SETS
from engine.storage.armies import load_army
from engine.storage.files import is_file, read_toml
from engine.storage.scripts import import_scripts, siblings_of
from engine.storage.shipped import SHIPPED, is_shipped, scenarios_folder
from engine.table.terrain import Table

SCENARIO_FILE = "scenario.toml"


@dataclass(frozen=True)
class ScenarioFolder:
    path: Path
    scenario: Scenario

    @property
    def file(self) -> Path:
        return self.path / SCENARIO_FILE

    @property
    def is_listed(self) -> bool:
        """A lesson that ships has a button of its own on the menu."""
        return self.scenario.lesson is None or not is_shipped(self.path)


def read_folder(path: Path) -> ScenarioFolder:
    scenario = read_toml(path / SCENARIO_FILE, Scenario).with_size_options()
    folder = ScenarioFolder(path.resolve(), scenario)
    try:
        if folder.scenario.rules not in RULE_SETS:
            raise UnknownName("rule set", folder.scenario.rules, RULE_SETS)
        folder.scenario.read_options({})
    except BadInput as error:
        raise BadInput(f"{folder.file}: {error}") from error
    return folder


def installed_folders() -> list[Path]:
    """The shipped scenarios, then those in the user's folder."""
    roots = dict.fromkeys((SHIPPED, scenarios_folder()))
    return [file.parent for root in roots for file in sorted(root.glob(f"*/{SCENARIO_FILE}"))]


def list_scenarios() -> list[ScenarioFolder]:
    """Runs no script. A broken scenario is left out, and says why when asked for by name."""
    return [folder for folder in _readable_folders() if folder.is_listed]


def first_lesson() -> ScenarioFolder | None:
    return next((folder for folder in _readable_folders() if not folder.is_listed), None)


def _readable_folders() -> list[ScenarioFolder]:
    found = []
    for path in installed_folders():
        with suppress(BadInput):
            found.append(read_folder(path))
    return sorted(found, key=lambda folder: folder.scenario.place)


def broken_scenarios() -> dict[Path, str]:
    """The installed folders that `list_scenarios` leaves out, and why."""
    broken = {}
    for path in installed_folders():
        try:
            read_folder(path)
        except BadInput as error:
            broken[path] = str(error)
    return broken


def title_among(folder: ScenarioFolder, folders: Sequence[ScenarioFolder]) -> str:
    """A copy that still has the title of the one before it goes by its folder too."""
    title = folder.scenario.title
    first = next((each for each in folders if each.scenario.title == title), folder)
    return title if first is folder else f"{title} ({folder.path.name})"


def find_scenario(id_or_folder: str) -> ScenarioFolder:
    """A bare name is an installed scenario before it is a folder here: ./name is the folder."""
    for path in installed_folders():
        if path.name == id_or_folder:
            return read_folder(path)
    for folder in _readable_folders():
        if folder.scenario.id == id_or_folder:
            return folder
    path = Path(id_or_folder)
    if path.name == SCENARIO_FILE:
        return read_folder(path.parent)
    if is_file(path / SCENARIO_FILE):
        return read_folder(path)
    ids = dict.fromkeys(folder.scenario.id for folder in list_scenarios())
    raise UnknownName("scenario", id_or_folder, [*ids, f"or a folder with a {SCENARIO_FILE}"])


def make_setup(
    folder: ScenarioFolder,
    seed: int,
    options: Mapping[str, OptionValue] | None = None,
    armies: Mapping[str, str | Army] | None = None,
) -> Setup:
    scenario = folder.scenario
    chosen = {scenario.side(side): army for side, army in (armies or {}).items()}
    values = scenario.read_options(options or {})
    lists = {
        side: _given_army(chosen[side]) if side in chosen else _own_army(folder, usual)
        for side, usual in scenario.armies(values).items()
    }
    rule_set = RULE_SETS[scenario.rules]
    for objection in filter(None, map(rule_set.objection_to, lists.values())):
        raise BadInput(objection)
    if (field_army := rule_set.field_army) is not None:
        # Each model becomes a unit of its own, and could not be resized once it had.
        lists = {
            side: field_army(resized_as_a_whole(army, percent_for(side, values)))
            for side, army in lists.items()
        }
    table = read_toml(folder.path / "table.toml", Table, values)
    return Setup(scenario=scenario, table=table, options=values, armies=lists, seed=seed)


def load_rules(folder: ScenarioFolder, setup: Setup | None = None) -> Rules:
    """The rules of one game or, without its `setup`, of a game with the usual options."""
    names = module_names(folder, setup) if setup else folder.scenario.modules_with({})
    return rules_from(folder, names, script_files(folder, names))


def rules_from(folder: ScenarioFolder, names: Iterable[str], files: Iterable[Path]) -> Rules:
    """The variants among these modules' names, and then these scripts."""
    scripts = import_scripts(list(files))
    rule_set = RULE_SETS[folder.scenario.rules]
    varied = [module for name in variants(folder, names) for module in rule_set.variants[name]]
    try:
        return Rules(rule_set, (*varied, *_modules_in(scripts)), _modules_in(siblings_of(scripts)))
    except ValueError as error:
        raise BadInput(f"{folder.file}: {error}.") from error


def _modules_in(scripts: Iterable[ModuleType]) -> list[Module]:
    return [
        value for script in scripts for value in vars(script).values() if isinstance(value, Module)
    ]


def module_names(folder: ScenarioFolder, setup: Setup | None = None) -> list[str]:
    """The scripts and variants of one game or, without its `setup`, of any."""
    if setup is None:
        return folder.scenario.modules_with(None)
    return [*folder.scenario.modules_with(setup.options), *setup.modules]


def variants(folder: ScenarioFolder, names: Iterable[str]) -> list[str]:
    return [name for name in names if name in RULE_SETS[folder.scenario.rules].variants]


def script_files(folder: ScenarioFolder, names: Sequence[str] | None = None) -> list[Path]:
    names = module_names(folder) if names is None else names
    return [_script_file(folder, name) for name in names if name not in variants(folder, names)]


def _script_file(folder: ScenarioFolder, name: str) -> Path:
    """A copied folder still names the original, so its own file wins, unless it names both."""
    owner, _, stem = name.rpartition(".")
    if not owner or not stem.replace("-", "_").isidentifier():
        known = "".join(f", or be '{each}'" for each in RULE_SETS[folder.scenario.rules].variants)
        raise BadInput(f"{folder.file}: modules: '{name}' should be written as folder.file{known}.")
    own_names = (folder.path.name, folder.scenario.id)
    named_as_own = any(f"{own}.{stem}" in module_names(folder) for own in own_names)
    places = [folder.path] if owner in own_names or not named_as_own else []
    places += [path for path in installed_folders() if path.name == owner]
    for place in places:
        if is_file(file := place / f"{stem}.py"):
            return file
    raise BadInput(f"{folder.file}: modules: there is no script {stem}.py for '{name}'.")


def _given_army(army: str | Army) -> Army:
    return load_army(army) if isinstance(army, str) else army


def _own_army(folder: ScenarioFolder, name_or_file: str) -> Army:
    """A scenario's own army may be a file beside it."""
    beside = folder.path / name_or_file
    try:
        return load_army(str(beside) if is_file(beside) else name_or_file)
    except UnknownName as error:
        raise BadInput(f"{folder.file}: {error}") from error
