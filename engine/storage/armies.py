"""Finding and reading army files."""

from functools import cache, partial
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from assets import ASSETS
from engine.armies.armoury import Armoury
from engine.armies.catalogue import ArmyFile, Catalogue, Listing, build_army
from engine.armies.lists import Army
from engine.armies.magic import Arcana
from engine.armies.squad_catalogue import SquadArmyFile, SquadCatalogue, build_squads
from engine.errors import BadInput, UnknownName
from engine.storage.files import is_file, read_toml
from engine.storage.home import home

ARMOURY = ASSETS / "troops" / "armoury.toml"
MAGIC = ASSETS / "magic"
SQUAD_TROOPS = ASSETS / "troops" / "squads"


class _Heading(BaseModel):
    """The one key of an army file that says how to read the rest."""

    rules: Literal["squads"] | None = None


@cache
def armoury() -> Armoury:
    lores, items = (read_toml(MAGIC / name, Arcana) for name in ("lores.toml", "items.toml"))
    arcana = Arcana(format=1, lores=lores.lores, items=items.items)
    return read_toml(ARMOURY, Armoury).model_copy(update={"arcana": arcana})


@cache
def listings() -> dict[str, Listing]:
    files = (path for path in sorted(ARMOURY.parent.glob("*.toml")) if path != ARMOURY)
    return {
        name: troop for path in files for name, troop in read_toml(path, Catalogue).listings.items()
    }


@cache
def squad_catalogue() -> SquadCatalogue:
    books = [read_toml(path, SquadCatalogue) for path in sorted(SQUAD_TROOPS.glob("*.toml"))]
    return SquadCatalogue(
        format=1,
        weapons=tuple(weapon for book in books for weapon in book.weapons),
        troops={name: troop for book in books for name, troop in book.troops.items()},
    )


def army_names() -> list[str]:
    """The shipped armies, then the user's own."""
    return list(_named_files())


def load_army(name_or_file: str) -> Army:
    named = _named_files()
    path = named.get(name_or_file, Path(name_or_file))
    if not (path.suffix or len(path.parts) > 1 or is_file(path)):
        raise UnknownName("army", name_or_file, [*named, "or the path of an army file"])
    if read_toml(path, _Heading).rules is None:
        build = partial(build_army, read_toml(path, ArmyFile), listings(), armoury())
    else:
        file, catalogue = read_toml(path, SquadArmyFile), squad_catalogue()
        build = partial(build_squads, file, catalogue.troops, catalogue.weapons)
    try:
        return build()
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error


def _named_files() -> dict[str, Path]:
    named: dict[str, Path] = {}
    for folder in (ASSETS / "armies", home() / "armies"):
        for path in sorted(folder.glob("*.toml")):
            named.setdefault(path.stem, path)
    return named
