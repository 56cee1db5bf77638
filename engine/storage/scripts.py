"""Importing a scenario's scripts, from any folder, as they now stand."""

import ast
import sys
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec, resolve_name, spec_from_file_location
from pathlib import Path
from types import ModuleType

from engine.core.watchdog import AUTHORS_PACKAGE, Watched
from engine.errors import BadInput
from engine.storage.blame import blame, explain
from engine.storage.consent import require_consent, scripts_in
from engine.storage.files import decode, read_bytes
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
    return import_scripts([file])[0]


def import_scripts(files: Sequence[Path]) -> list[ModuleType]:
    """Each folder is read once, however many of its scripts are wanted."""
    require_consent(file.parent for file in files)
    package_of = cache(_package)
    return [_import(file, package_of) for file in files]


def _import(file: Path, package_of: Callable[[Path], str]) -> ModuleType:
    try:
        with Watched():
            return import_module(f"{package_of(file.parent)}.{file.stem}")
    except Exception as fault:
        raise ScriptError(blame(fault) or Flaw(file, None, explain(fault))) from fault


def siblings_of(scripts: Sequence[ModuleType]) -> list[ModuleType]:
    """These scripts and all that they import from their folders, whatever else has been loaded."""
    packages = tuple(f"{script.__package__}." for script in scripts)
    found, waiting = set(), [script.__name__ for script in scripts]
    while waiting:
        if (name := waiting.pop()) not in found and name in sys.modules:
            found.add(name)
            waiting += (other for other in _imports_of(name) if other.startswith(packages))
    return [sys.modules[name] for name in sorted(found)]


@cache
def _imports_of(name: str) -> tuple[str, ...]:
    """Names that may be modules. Those brought in by `from . import name` are among them."""
    script, names = sys.modules[name], []
    text = decode(read_bytes(Path(script.__file__))) if script.__file__ else ""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), script.__package__)
            names += [source, *(f"{source}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
    return tuple(names)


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
