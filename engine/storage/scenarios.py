"""Finding scenarios, and turning one into a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from assets import ASSETS
from engine.core.modules import Module
from engine.core.rules import Rules
from engine.core.setup import OptionValue, Scenario, Setup
from engine.rules.rule_sets import RULE_SETS
from engine.storage.armies import load_army
from engine.storage.files import read_toml
from engine.table.terrain import Table

SHIPPED = ASSETS.parent / "scenarios"


@dataclass(frozen=True)
class ScenarioFolder:
    path: Path
    scenario: Scenario


def list_scenarios() -> list[ScenarioFolder]:
    files = sorted(SHIPPED.glob("*/scenario.toml"))
    return [ScenarioFolder(file.parent, read_toml(file, Scenario)) for file in files]


def find_scenario(id_or_folder: str) -> ScenarioFolder:
    return next(found for found in list_scenarios() if found.scenario.id == id_or_folder)


def make_setup(
    folder: ScenarioFolder,
    seed: int,
    options: Mapping[str, OptionValue] | None = None,
    armies: Mapping[str, str] | None = None,
) -> Setup:
    scenario = folder.scenario
    chosen = {scenario.side(side): army for side, army in (armies or {}).items()}
    return Setup(
        scenario=scenario,
        table=read_toml(folder.path / "table.toml", Table),
        options=scenario.read_options(options or {}),
        armies={id_: load_army(chosen.get(id_, side.army)) for id_, side in scenario.sides.items()},
        seed=seed,
    )


def load_rules(folder: ScenarioFolder) -> Rules:
    scripts = [import_module(f"scenarios.{name}") for name in folder.scenario.modules]
    modules = [
        value for script in scripts for value in vars(script).values() if isinstance(value, Module)
    ]
    return Rules(RULE_SETS[folder.scenario.rules], modules)
