"""Finding and reading army files."""

from functools import cache
from pathlib import Path

from assets import ASSETS
from engine.armies.catalogue import ArmyFile, Catalogue, Listing, build_army
from engine.armies.equipment import Armoury
from engine.armies.lists import Army
from engine.errors import BadInput, UnknownName
from engine.storage.files import is_file, read_toml
from engine.storage.home import home

ARMOURY = ASSETS / "troops" / "armoury.toml"


@cache
def armoury() -> Armoury:
    return read_toml(ARMOURY, Armoury)


@cache
def listings() -> dict[str, Listing]:
    files = (path for path in sorted(ARMOURY.parent.glob("*.toml")) if path != ARMOURY)
    return {
        name: troop for path in files for name, troop in read_toml(path, Catalogue).listings.items()
    }


def army_names() -> list[str]:
    """The shipped armies, then the user's own."""
    return list(_named_files())


def load_army(name_or_file: str) -> Army:
    named = _named_files()
    path = named.get(name_or_file, Path(name_or_file))
    if not (path.suffix or len(path.parts) > 1 or is_file(path)):
        raise UnknownName("army", name_or_file, [*named, "or the path of an army file"])
    file = read_toml(path, ArmyFile)
    troops, equipment = listings(), armoury()
    try:
        return build_army(file, troops, equipment)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error


def _named_files() -> dict[str, Path]:
    named: dict[str, Path] = {}
    for folder in (ASSETS / "armies", home() / "armies"):
        for path in sorted(folder.glob("*.toml")):
            named.setdefault(path.stem, path)
    return named
