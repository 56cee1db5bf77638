"""Finding and reading army files."""

from functools import cache
from pathlib import Path

from assets import ASSETS
from engine.armies.catalogue import ArmyFile, Catalogue, Listing, build_army
from engine.armies.equipment import Armoury
from engine.armies.lists import Army
from engine.storage.files import read_toml

ARMOURY = ASSETS / "troops" / "armoury.toml"


@cache
def armoury() -> Armoury:
    return read_toml(ARMOURY, Armoury)


@cache
def listings() -> dict[str, Listing]:
    files = (path for path in sorted(ARMOURY.parent.glob("*.toml")) if path != ARMOURY)
    return {
        name: troop for path in files for name, troop in read_toml(path, Catalogue).troops.items()
    }


def load_army(name_or_file: str) -> Army:
    shipped = ASSETS / "armies" / f"{name_or_file}.toml"
    path = shipped if shipped.is_file() else Path(name_or_file)
    return build_army(read_toml(path, ArmyFile), listings(), armoury())
