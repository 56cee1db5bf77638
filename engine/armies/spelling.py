"""Names in an army file, typed in any letter case and number, as the catalogues spell them."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from engine.armies.armoury import Armoury
from engine.armies.catalogue import ArmyFile, Models
from engine.armies.listings import Listing
from engine.armies.squad_catalogue import SquadArmyFile, SquadCatalogue
from engine.table.data import Data

D = TypeVar("D", bound=Data)
F = TypeVar("F", ArmyFile, SquadArmyFile)
Known = Mapping[str, Sequence[str]]
"""For each key of the file, the names that it may hold."""


def _spelled(name: str, names: Sequence[str]) -> str:
    """The closest likeness wins, so a Gor of the file's own is not taken for the Gors."""
    likenesses = (str, _caseless, loosely)
    alike = (known for plain in likenesses for known in names if plain(known) == plain(name))
    return next(alike, name)


def _caseless(name: str) -> str:
    return name.strip().casefold()


def loosely(name: str) -> str:
    return _caseless(name).replace("armor", "armour").removesuffix("s")


def _respelled(data: D, known: Known) -> D:
    def value(key: str, given: object) -> object:
        match given:
            case str(name):
                return _spelled(name, known.get(key, ()))
            case Models():
                return _respelled(given, known)
            case tuple(items):
                return tuple(value(key, item) for item in items)
            case dict(prices):
                return {value(key, name): price for name, price in prices.items()}
        return given

    keys = (*known, "models", "others")
    return data.model_copy(update={key: value(key, given) for key, given in data if key in keys})


def respelled_army(file: ArmyFile, catalogue: Mapping[str, Listing], armoury: Armoury) -> ArmyFile:
    known = {
        **dict.fromkeys(("troop", "mount", "mounts"), (*file.troops, *catalogue)),
        **dict.fromkeys(("equipment", "options"), tuple(armoury.names)),
        "like": tuple(catalogue),
        "items": tuple(item.name for item in armoury.arcana.items),
        "lore": tuple(lore.id for lore in armoury.arcana.lores),
    }
    file = _with_each_respelled(file, ("unit",), known)
    return _with_each_respelled(file, ("unit",), {"joins": file.names})


def respelled_squads(file: SquadArmyFile, catalogue: SquadCatalogue) -> SquadArmyFile:
    weapons = tuple(weapon.item for weapon in (*file.weapons, *catalogue.weapons))
    offers = [troop.options for troop in catalogue.troops.values()]
    offers += [troop.options or {} for troop in file.troops.values()]
    known = {
        **dict.fromkeys(("weapons", "swaps"), weapons),
        "troop": (*file.troops, *catalogue.troops),
        "like": tuple(catalogue.troops),
        "options": (*weapons, *(option for offer in offers for option in offer)),
        "joins": tuple(squad.name for squad in file.unit),
    }
    return _with_each_respelled(file, ("unit", "pool"), known)


def _with_each_respelled(file: F, lists: Sequence[str], known: Known) -> F:
    units = {key: tuple(_respelled(unit, known) for unit in getattr(file, key)) for key in lists}
    troops = {name: _respelled(troop, known) for name, troop in file.troops.items()}
    return file.model_copy(update={**units, "troops": troops})
