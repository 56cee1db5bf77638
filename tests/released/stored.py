"""What stored files may hold: their keys, every step and record, and the shipped things they name.

The kept files hold only a few of them, so renaming another would otherwise go unnoticed.
"""

import dataclasses
from enum import Enum
from inspect import isclass, signature
from typing import Literal, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from assets import ASSETS
from engine.armies.catalogue import ArmyFile
from engine.armies.squad_catalogue import SquadArmyFile
from engine.armies.troops import Troop
from engine.campaigns.file_format import CampaignFile
from engine.campaigns.kinds import KINDS
from engine.core.records import Record
from engine.core.setup import Brief
from engine.core.state import State
from engine.playtest.folder import Heading
from engine.playtest.records import GameRecord
from engine.rules.rule_sets import RULE_SETS
from engine.storage.armies import armoury, listings, squad_catalogue
from engine.storage.rulebook import RulesFile
from engine.storage.save_format import SaveFile
from engine.storage.scenarios import read_folder, rules_from, script_files
from engine.storage.settings import Settings
from engine.storage.shipped import shipped_folders

NEEDED = " (needed)"
"""Marks what callers or files must give, so that no such thing can be added to a pinned name."""
FILES = (SaveFile, State, CampaignFile, ArmyFile, SquadArmyFile, RulesFile, Settings)
PLAYTESTS = (Heading, GameRecord)


def _fields(kind):
    """Each one's key, its type and whether a file must give it."""
    if issubclass(kind, BaseModel):
        fields = kind.model_fields.items()
        return [(each.alias or key, each.annotation, each.is_required()) for key, each in fields]
    if not (dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")):
        return []
    hints = get_type_hints(kind)
    return [
        (key + f" at {place}" * issubclass(kind, tuple), hints[key], each.default is each.empty)
        for place, (key, each) in enumerate(signature(kind).parameters.items())
    ]


def _shape(name, fields, seen):
    yield name
    for key, kind, is_needed in fields:
        yield f"{name} takes {key}"
        yield from [f"{name} takes {key}{NEEDED}"] * is_needed
        yield from _parts(f"{name} takes {key}", kind, seen)


def _parts(place, kind, seen):
    if get_origin(kind) is Literal:
        yield from (f"{place} as {value!r}" for value in get_args(kind))
    elif get_origin(kind) is not None:
        for inner in get_args(kind):
            yield from _parts(place, inner, seen)
    elif isclass(kind) and kind not in seen and not issubclass(kind, Record):
        seen.add(kind)
        name = f"stored {kind.__name__}"
        if issubclass(kind, Enum):
            yield from (f"{name} as {member.value!r}" for member in kind)
        elif fields := _fields(kind):
            yield from _shape(name, fields, seen)


def _modules():
    for rule_set in RULE_SETS.values():
        for modules in (rule_set.modules, *rule_set.variants.values()):
            yield from ((rule_set.id, module) for module in modules)
    for folder in map(read_folder, shipped_folders()):
        rules = rules_from(folder, (), script_files(folder))
        yield from ((rules.rule_set.id, module) for module in (*rules.modules, *rules.support))


def _shipped_names():
    arcana = armoury().arcana
    yield from (f"army {path.stem}" for path in (ASSETS / "armies").glob("*.toml"))
    yield from (f"troop {name}" for name in listings())
    yield from (f"squad troop {name}" for name in squad_catalogue().troops)
    yield from (f"weapon {weapon.name}" for weapon in squad_catalogue().weapons)
    yield from (f"equipment {name}" for name in armoury().names)
    yield from (f"item {item.name}" for item in arcana.items)
    for folder in map(read_folder, shipped_folders()):
        scenario = folder.scenario
        yield f"scenario {scenario.id} in {folder.path.name}"
        yield from (f"script {folder.path.name}.{file.stem}" for file in script_files(folder))
        yield from (f"side {scenario.id} {side}" for side in scenario.sides)
        for name, option in scenario.options.items():
            yield f"option {scenario.id} {name}"
            yield from (f"option {scenario.id} {name}={choice}" for choice in option.choices)


def stored():
    seen, modules = set(), dict.fromkeys(_modules())
    briefs = [kind for kind in Brief.__subclasses__() if kind.__module__.startswith("engine.")]
    yield from (f"shipped {name}" for name in _shipped_names())
    for kind in (*FILES, *PLAYTESTS, *briefs, Troop):
        yield from _parts("", kind, seen)
    for kind in KINDS.values():
        yield from _parts("", kind.terms, seen)
        for form in kind.rules:
            yield from _shape(f"stored {kind.id} entry {form.kind}", _fields(form), seen)
    for rules, module in modules:
        for name, record in module.records.items():
            yield from _shape(f"stored {rules} record {name}", _fields(record), seen)
        for name, step in module.steps.items():
            hints = get_type_hints(step.run)
            _, *given = signature(step.run).parameters
            arguments = [(f"argument {n}", hints[key], True) for n, key in enumerate(given)]
            yield from _shape(f"stored {rules} step {name}", arguments, seen)
