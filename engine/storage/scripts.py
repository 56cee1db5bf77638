"""Importing a scenario's scripts, from any folder."""

import sys
import traceback
from collections.abc import Sequence
from hashlib import sha256
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from engine.core.watchdog import Watched
from engine.errors import BadInput
from engine.storage.home import INSTALLED_AT

SHIPPED = INSTALLED_AT / "scenarios"


def import_script(file: Path) -> ModuleType:
    folder = file.parent
    try:
        with Watched():
            if folder.parent == SHIPPED and "." not in folder.name:
                return import_module(f"scenarios.{folder.name}.{file.stem}")
            return _import_from_elsewhere(file)
    except (Exception, SystemExit) as fault:
        raise BadInput(_describe(fault, file)) from fault


def siblings_of(scripts: Sequence[ModuleType]) -> list[ModuleType]:
    """Every script that has been imported from the same folders, by these or otherwise."""
    packages = tuple(f"{script.__package__}." for script in scripts)
    return [sys.modules[name] for name in sorted(sys.modules) if name.startswith(packages)]


def _import_from_elsewhere(file: Path) -> ModuleType:
    # Bytecode is dated to the second, so a cached copy could hide a quick edit.
    was, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        return import_module(f"{_package(file.parent)}.{file.stem}")
    finally:
        sys.dont_write_bytecode = was


def _package(folder: Path) -> str:
    """Named after its place and contents, so that copies stay apart and edits take effect."""
    sources = (path.read_bytes() for path in sorted(folder.glob("*.py")))
    name = f"scenario_{sha256(b'|'.join((bytes(folder), *sources))).hexdigest()[:16]}"
    if name not in sys.modules:
        invalidate_caches()
        opening = folder / "__init__.py"
        spec = spec_from_file_location(name, opening) if opening.is_file() else None
        spec = spec or ModuleSpec(name, None)
        spec.submodule_search_locations = [str(folder)]
        package = sys.modules[name] = module_from_spec(spec)
        try:
            if opening.is_file() and spec.loader is not None:
                spec.loader.exec_module(package)
        except BaseException:
            del sys.modules[name]
            raise
    return name


def _describe(fault: BaseException, file: Path) -> str:
    if isinstance(fault, SyntaxError) and fault.filename:
        return f"{fault.filename}, line {fault.lineno or 1}: {type(fault).__name__}: {fault.msg}"
    frames = traceback.extract_tb(fault.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(file.parent)]
    place = f"{own[-1].filename}, line {own[-1].lineno}" if own else file
    return f"{place}: {type(fault).__name__}: {fault}"
