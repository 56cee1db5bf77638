"""Exporting a scenario as one zip, with all of the user's own that it needs."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import tomlkit

from assets import ASSETS
from engine.errors import BadInput
from engine.storage.armies import army_path, load_army
from engine.storage.files import decode, is_file, read_bytes
from engine.storage.scenarios import SCENARIO_FILE, ScenarioFolder, module_names, script_files
from engine.storage.shipped import is_shipped
from engine.storage.zips import SHARED, Contents, check_files, is_litter, zipped

PLAYTEST_FILE = "batch.json"
MOST_NAMED = 6

Files = dict[PurePosixPath, bytes]


class Export(NamedTuple):
    content: bytes
    notes: tuple[str, ...]
    """What the sender should know."""


def export_scenario(folder: ScenarioFolder) -> Export:
    """Runs no script."""
    try:
        name, own, left_out = folder_contents(folder.path)
        files = dict(own)
        notes = (*_carry_armies(folder, files), *_loans(folder), *leaving_out(left_out))
        check_files([(path, len(content)) for path, content in files.items()])
    except BadInput as error:
        raise BadInput(f"{folder.path} cannot be exported: {str(error).rstrip('.')}.") from error
    return Export(zipped(Contents(name, files)), notes)


def folder_contents(folder: Path) -> Contents:
    """Without hidden files, the results of playtests, or whatever a link leads to."""
    found, left_out = {}, []
    for place, inner, names in os.walk(folder):
        here = PurePosixPath(Path(place).relative_to(folder).as_posix())
        left_out += [str(here / name) for name in inner if Path(place, name).is_symlink()]
        inner[:] = [
            name
            for name in inner
            if not (is_litter(here / name) or is_file(Path(place, name, PLAYTEST_FILE)))
        ]
        for file in (Path(place, name) for name in names if not is_litter(here / name)):
            if file.suffix.lower() in SHARED and is_file(file) and not file.is_symlink():
                found[here / file.name] = file
            else:
                left_out.append(str(here / file.name))
    check_files([(path, file.stat().st_size) for path, file in found.items()])
    files = {path: read_bytes(file) for path, file in found.items()}
    return Contents(folder.name, files, tuple(sorted(left_out)))


def leaving_out(names: Sequence[str]) -> Iterator[str]:
    if names:
        more = f" and {len(names) - MOST_NAMED} more" * (len(names) > MOST_NAMED)
        yield f"Left out, as no part of a scenario: {', '.join(names[:MOST_NAMED])}{more}."


def _carry_armies(folder: ScenarioFolder, files: Files) -> list[str]:
    """Put the user's armies among the files, and have the zip's scenario.toml name them there."""
    document: Any = tomlkit.parse(decode(read_bytes(folder.file)))
    seats = [(side, "army") for side in document["sides"].values()]
    for option in document.get("options", {}).values():
        seats += [(sides, key) for sides in option.get("armies", {}).values() for key in sides]
    carried: dict[Path, PurePosixPath] = {}
    for table, key in seats:
        if (source := _army_elsewhere(folder, str(table[key]), files)) is not None:
            if source not in carried:
                load_army(str(source))  # Nothing but an army is ever taken from elsewhere.
                carried[source] = _free_place(source, files)
                files[carried[source]] = read_bytes(source)
            table[key] = str(carried[source])
    if carried:
        files[PurePosixPath(SCENARIO_FILE)] = tomlkit.dumps(document).encode()
    return [f"It includes your army {source.name}." for source in carried]


def _army_elsewhere(folder: ScenarioFolder, name: str, files: Files) -> Path | None:
    if PurePosixPath(name) in files:
        return None
    path = folder.path / name if is_file(folder.path / name) else army_path(name)
    return None if path.parent == ASSETS / "armies" and path.stem == name else path


def _free_place(source: Path, files: Files) -> PurePosixPath:
    place = PurePosixPath("armies", source.name)
    while place in files:
        place = place.with_stem(f"{place.stem}-2")
    return place


def _loans(folder: ScenarioFolder) -> Iterator[str]:
    lenders: dict[Path, list[str]] = {}
    for name in module_names(folder):
        for file in script_files(folder, [name]):
            if file.parent != folder.path and not is_shipped(file.parent):
                lenders.setdefault(file.parent, []).append(name)
    for lender, names in lenders.items():
        yield (
            f"It borrows {', '.join(names)} from '{lender.name}', which does not ship with the "
            "game and is not in this zip. Export that scenario too, and send both."
        )


def missing_scripts(folder: ScenarioFolder) -> list[str]:
    found = set()
    for name in (names := module_names(folder)):
        with suppress(BadInput):
            script_files(folder, [name])
            found.add(name)
    return [name for name in names if name not in found]
