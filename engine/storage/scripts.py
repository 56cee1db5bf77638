"""Importing a scenario's scripts, from any folder, as they now stand."""

import sys
from collections.abc import Sequence
from hashlib import sha256
from importlib import import_module
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from engine.core.watchdog import Watched
from engine.errors import BadInput
from engine.storage.blame import blame, explain
from engine.storage.home import INSTALLED_AT
from engine.storage.problems import Flaw

SHIPPED = INSTALLED_AT / "scenarios"
_PREFIX = "scenario_"

_first_seen: dict[Path, str] = {}
"""What each shipped folder held when it was imported under its own name."""


class ScriptError(BadInput):
    """A script that cannot be imported."""

    def __init__(self, flaw: Flaw) -> None:
        super().__init__(flaw)
        self.flaw = flaw


class _SourceOnly(SourceFileLoader):
    """Bytecode is dated to the second, so a cached copy could hide a quick edit."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


class _ScriptFinder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, _: object = None) -> ModuleSpec | None:
        if not (name.startswith(_PREFIX) and path):
            return None
        return FileFinder(next(iter(path)), (_SourceOnly, [".py"])).find_spec(name)


def import_script(file: Path) -> ModuleType:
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
    files = sorted((*folder.glob("*.py"), *folder.glob("*/*.py")))
    sources = (bytes(file) + file.read_bytes() for file in files if file.is_file())
    name = f"{_PREFIX}{sha256(b'|'.join((bytes(folder), *sources))).hexdigest()[:16]}"
    # In a checkout the user's own are here too. Those that `new` makes have no __init__.py.
    is_ours = (
        folder.parent == SHIPPED and "." not in folder.name and folder / "__init__.py" in files
    )
    if is_ours and _first_seen.setdefault(folder, name) == name:
        return f"scenarios.{folder.name}"
    if name not in sys.modules:
        _open_package(name, folder)
    return name


def _open_package(name: str, folder: Path) -> None:
    if _ScriptFinder not in sys.meta_path:
        sys.meta_path.insert(0, _ScriptFinder)
    opening = folder / "__init__.py"
    loader = _SourceOnly(name, str(opening))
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
