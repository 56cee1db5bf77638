"""Importing a scenario's scripts, from any folder, as they now stand."""

import sys
from collections.abc import Sequence
from hashlib import sha256
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from engine.core.watchdog import AUTHORS_PACKAGE, Watched
from engine.errors import BadInput
from engine.storage.blame import blame, explain
from engine.storage.consent import require_consent, scripts_in
from engine.storage.problems import Flaw
from engine.storage.shipped import is_shipped
from engine.storage.sources import TextLoader

_first_seen: dict[Path, str] = {}
"""What each shipped folder held when it was imported under its own name."""


class ScriptError(BadInput):
    """A script that cannot be imported."""

    def __init__(self, flaw: Flaw) -> None:
        super().__init__(flaw)
        self.flaw = flaw


def import_script(file: Path) -> ModuleType:
    require_consent([file.parent])
    try:
        with Watched():
            return import_module(f"{_package(file.parent)}.{file.stem}")
    except Exception as fault:
        raise ScriptError(blame(fault) or Flaw(file, None, explain(fault))) from fault


def siblings_of(scripts: Sequence[ModuleType]) -> list[ModuleType]:
    """Every script that has been imported from the same folders, by these or otherwise."""
    packages = tuple(f"{script.__package__}." for script in scripts)
    return [sys.modules[name] for name in sorted(sys.modules) if name.startswith(packages)]


def _package(folder: Path) -> str:
    """Named after its place and contents, so that copies stay apart and edits take effect."""
    sources = (bytes(script.file) + script.digest.encode() for script in scripts_in(folder))
    name = f"{AUTHORS_PACKAGE}{sha256(b'|'.join(sources)).hexdigest()[:16]}"
    if is_shipped(folder) and _first_seen.setdefault(folder, name) == name:
        return f"scenarios.{folder.name}"
    if name not in sys.modules:
        _open_package(name, folder)
    return name


def _open_package(name: str, folder: Path) -> None:
    opening = folder / "__init__.py"
    loader = TextLoader(name, str(opening))
    spec = spec_from_file_location(name, opening, loader=loader) if opening.is_file() else None
    spec = spec or ModuleSpec(name, None)
    spec.submodule_search_locations = [str(folder)]
    package = sys.modules[name] = module_from_spec(spec)
    try:
        if opening.is_file():
            loader.exec_module(package)
    except BaseException:
        del sys.modules[name]
        raise
