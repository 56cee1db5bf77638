"""Installing a scenario that someone has sent. It runs nothing, and trusts nothing."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple
from zipfile import BadZipFile, ZipFile

from engine.core.scenario import Scenario
from engine.errors import BadInput
from engine.storage.consent import note_as_received
from engine.storage.files import decode, is_file, parse_toml, read_bytes
from engine.storage.removed import remove_scenario, restore_scenario
from engine.storage.scenarios import SCENARIO_FILE, ScenarioFolder, installed_folders, read_folder
from engine.storage.sharing import folder_contents, leaving_out, missing_scripts
from engine.storage.shipped import is_shipped, scenarios_folder
from engine.storage.starter import new_scenario, place_for
from engine.storage.writing import cannot_write
from engine.storage.zips import MOST_BYTES, MOST_MEGABYTES, Contents, folder_name, unzipped

OnClash = Literal["replace", "keep-both"]
HEADROOM = 1_000_000
"""Bytes, for a zip's own records beyond its files."""


@dataclass(frozen=True)
class Delivery:
    """A zip or a folder that has been read and found sound, and is not yet installed."""

    source: Path
    name: str
    scenario: Scenario
    contents: Contents

    @property
    def clashes(self) -> list[Path]:
        """Folders that it would overwrite, or be mistaken for: both names and ids find one."""
        return _known_as(self.name, self.scenario.id)

    @property
    def can_replace(self) -> bool:
        return len(clashes := self.clashes) == 1 and not is_shipped(clashes[0])

    @property
    def clash_in_words(self) -> str:
        if shipped := [path for path in self.clashes if is_shipped(path)]:
            return f"It has the name of '{shipped[0].name}', which ships with the game."
        return f"You already have {' and '.join(repr(path.name) for path in self.clashes)}."


class Installed(NamedTuple):
    folder: ScenarioFolder
    notes: tuple[str, ...]


def is_delivery(path: Path) -> bool:
    """Whether a dropped thing is meant as a scenario. An army's roster may be a zip too."""
    if path.suffix.lower() != ".zip":
        return is_file(path / SCENARIO_FILE)
    with suppress(BadZipFile, OSError, ValueError, NotImplementedError), ZipFile(path) as archive:
        names = archive.namelist()
        is_roster = any(name.lower().endswith(".ros") for name in names)
        return not is_roster or any(name.endswith(SCENARIO_FILE) for name in names)
    return True


def read_delivery(source: Path) -> Delivery:
    raw = None if is_file(source / SCENARIO_FILE) else read_bytes(source, MOST_BYTES + HEADROOM)
    with _naming(source):
        if raw is not None and len(raw) == MOST_BYTES + HEADROOM:
            raise BadInput(f"it is larger than {MOST_MEGABYTES} MB")
        contents = folder_contents(source.resolve()) if raw is None else unzipped(raw)
        text = decode(contents.files.get(PurePosixPath(SCENARIO_FILE), b""))
        scenario = parse_toml(text, SCENARIO_FILE, Scenario)
        _refuse_outside_armies(scenario)
    return Delivery(source, folder_name(contents.name or scenario.id), scenario, contents)


def install(delivery: Delivery, on_clash: OnClash | None = None) -> Installed:
    """All or nothing. A scenario that it replaces is kept among the removed ones."""
    root, clashes = scenarios_folder(), delivery.clashes
    with _naming(delivery.source):
        if clashes and on_clash != "keep-both" and not (on_clash and delivery.can_replace):
            raise BadInput(delivery.clash_in_words)
        notes = list(leaving_out(delivery.contents.left_out))
        with _unpacked(delivery, root) as draft:
            note_as_received(draft.path)
            if not clashes:
                place = draft.path.rename(root / delivery.name)
            elif on_clash == "keep-both":
                place = _keep_beside(draft)
            else:
                notes.append(f"The one that it replaces is kept in {_swap(draft, clashes[0])}")
                place = clashes[0]
    folder = read_folder(place)
    if missing := missing_scripts(folder):
        notes.append(f"To be played it needs {', '.join(missing)}. Ask its author for the rest.")
    return Installed(folder, tuple(notes))


@contextmanager
def _naming(source: Path) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        cause = str(error).rstrip(".")
        raise BadInput(f"{source} cannot be installed: {cause}. Nothing was changed.") from error


@contextmanager
def _unpacked(delivery: Delivery, root: Path) -> Iterator[ScenarioFolder]:
    """On the same disk as its place, so that one rename installs it."""
    try:
        root.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".", dir=root, ignore_cleanup_errors=True) as spare:
            draft = Path(spare, delivery.name)
            for path, content in delivery.contents.files.items():
                file = draft.joinpath(*path.parts)
                file.parent.mkdir(parents=True, exist_ok=True)
                with file.open("xb") as written:
                    written.write(content)
            try:
                yield read_folder(draft)
            except BadInput as error:
                raise BadInput(str(error).replace(str(draft), delivery.name)) from error
    except OSError as error:
        raise cannot_write(root, error) from error


def _swap(draft: ScenarioFolder, place: Path) -> Path:
    kept = remove_scenario(place)
    try:
        draft.path.rename(place)
    except OSError:
        restore_scenario(kept)
        raise
    return kept


def _keep_beside(draft: ScenarioFolder) -> Path:
    places = ((number, place_for(f"{draft.path.name} {number}")) for number in count(2))
    number, place = next((n, p) for n, p in places if not _known_as(p.name))
    return new_scenario(place, draft, title=f"{draft.scenario.title} ({number})").path


def _known_as(*names: str) -> list[Path]:
    wanted, found = set(map(_plain, names)), []
    for path in dict.fromkeys((*installed_folders(), *sorted(scenarios_folder().glob("*")))):
        own = {_plain(path.name)}
        with suppress(BadInput):
            own.add(_plain(read_folder(path).scenario.id))
        found += [path] if own & wanted else []
    return found


def _plain(name: str) -> str:
    return name.casefold().replace("-", "_")


def _refuse_outside_armies(scenario: Scenario) -> None:
    names = [side.army for side in scenario.sides.values()]
    for option in scenario.options.values():
        names += [name for armies in option.armies.values() for name in armies.values()]
    for name in names:
        if (path := PureWindowsPath(name)).anchor or ".." in path.parts:
            raise BadInput(f"its army {name!r} is outside its folder. Ask for an exported copy")
