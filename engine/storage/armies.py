"""Finding and reading army files."""

from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

from pydantic import BaseModel

from assets import ASSETS
from engine.armies.armoury import Armoury
from engine.armies.catalogue import ArmyFile, build_army
from engine.armies.listings import Catalogue, Listing
from engine.armies.lists import Army
from engine.armies.magic import Arcana
from engine.armies.spelling import respelled_army, respelled_squads
from engine.armies.squad_catalogue import SquadArmyFile, SquadCatalogue, build_squads
from engine.errors import UnknownName
from engine.storage.files import decode, is_file, parse_toml, read_bytes, read_toml
from engine.storage.home import home

ARMOURY = ASSETS / "troops" / "armoury.toml"
MAGIC = ASSETS / "magic"
SQUAD_TROOPS = ASSETS / "troops" / "squads"
AnyArmyFile: TypeAlias = ArmyFile | SquadArmyFile


class _Heading(BaseModel):
    """The keys of an army file that say how to read the rest."""

    rules: Literal["regiments", "skirmish", "squads"] | None = None
    unit: object = None
    pool: object = None

    @property
    def is_for_squads(self) -> bool:
        """A file that does not say is for squads if it has a pool, or lists a unit's models."""
        match self.rules, self.unit:
            case None, [{"models": [*_]}, *_]:
                return True
        return self.rules == "squads" or (self.rules is None and self.pool is not None)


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
        troops={
            name: troop.model_copy(update={"book": book.book})
            for book in books
            for name, troop in book.troops.items()
        },
    )


def army_path(name_or_file: str) -> Path:
    named = named_army_files()
    path = named.get(name_or_file, Path(name_or_file))
    if not (path.suffix or len(path.parts) > 1 or is_file(path)):
        raise UnknownName("army", name_or_file, [*named, "or the path of an army file"])
    return path


def load_army(name_or_file: str) -> Army:
    """An army file, or any list that can be imported, whose warnings go to standard error."""
    # The importer builds on this module.
    from engine.storage.rosters.importing import import_aloud

    return army_of(import_aloud(army_path(name_or_file)))


def read_army_file(path: Path) -> AnyArmyFile:
    return parse_army_file(decode(read_bytes(path)), path)


def parse_army_file(text: str, place: Path | str) -> AnyArmyFile:
    if parse_toml(text, place, _Heading).is_for_squads:
        return respelled_squads(parse_toml(text, place, SquadArmyFile), squad_catalogue())
    return respelled_army(parse_toml(text, place, ArmyFile), listings(), armoury())


def army_of(file: AnyArmyFile) -> Army:
    if isinstance(file, ArmyFile):
        return build_army(file, listings(), armoury())
    return build_squads(file, squad_catalogue().troops, squad_catalogue().weapons)


def armies_folder() -> Path:
    return home() / "armies"


def named_army_files() -> dict[str, Path]:
    """The shipped armies, then the user's own."""
    named: dict[str, Path] = {}
    for folder in (ASSETS / "armies", armies_folder()):
        for path in sorted(folder.glob("*.toml")):
            named.setdefault(path.stem, path)
    return named
