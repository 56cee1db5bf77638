"""Adding troops to an army file: a unit of one, and a troop of the player's own."""

from collections.abc import Iterable
from contextlib import suppress

from engine.armies.catalogue import ArmyFile, Models, Pick
from engine.armies.listings import Listing, OwnTroop
from engine.armies.squad_catalogue import OwnSquadTroop, Squad, SquadArmyFile
from engine.armies.troops import Category, Troop, TroopType
from engine.errors import BadInput
from engine.storage.armies import AnyArmyFile, army_of
from engine.storage.army_draft import (
    AnyListing,
    AnyOwnTroop,
    AnyUnit,
    catalogue_for,
    changed,
    listings_of,
)

USUAL_SIZES = {
    TroopType.INFANTRY: 10,
    TroopType.CAVALRY: 5,
    TroopType.WAR_BEAST: 5,
    TroopType.MONSTROUS_INFANTRY: 3,
    TroopType.MONSTROUS_CAVALRY: 3,
}
SMALL_UNIT = 5


def kinds_in(unit: AnyUnit) -> list[str]:
    if isinstance(unit, Squad):
        return [models.troop for models in unit.models]
    return [unit.troop, *(models.troop for models in unit.others)]


def going_rate(file: AnyArmyFile, troop: str) -> float:
    """What a model costs in the first unit that has one and states its points, or else 0."""
    units = (unit for unit in file.unit if unit.points and troop in kinds_in(unit))
    return next((round((unit.points or 0) / unit.size, 1) for unit in units), 0)


def unit_of(file: AnyArmyFile, troop: str) -> AnyUnit:
    """An imported troop may have no price of its own, and then costs the going rate."""
    unit = _usual_unit(file, troop)
    rate = 0 if listings_of(file)[troop].points else going_rate(file, troop)
    return changed(unit, points=round(rate * unit.size) or None)


def _usual_unit(file: AnyArmyFile, troop: str) -> AnyUnit:
    listing = listings_of(file)[troop]
    size = USUAL_SIZES.get(listing.type, 1)
    if file.rules != "regiments":
        size = min(size, SMALL_UNIT)
    if isinstance(listing, Listing):
        return Pick(troop=troop, models=1 if listing.is_character else size)
    is_single = listing.category is Category.HQ or any("Character" in r for r in listing.rules)
    return Squad(name=troop, models=(Models(troop=troop, count=1 if is_single else size),))


def own_troop(file: AnyArmyFile, name: str | None) -> AnyOwnTroop:
    """The file's own of that name, one like the catalogue's, or a blank one."""
    if name is not None and name in file.troops:
        return file.troops[name]
    return OwnTroop(like=name) if isinstance(file, ArmyFile) else OwnSquadTroop(like=name)


def troop_of(file: AnyArmyFile, name: str) -> Troop:
    """One model, with no options."""
    alone: AnyArmyFile
    if isinstance(file, SquadArmyFile):
        alone = file.model_copy(update={"unit": (_usual_unit(file, name),), "pool": ()})
    elif listings_of(file)[name].category is Category.MOUNT:
        rider = f"Rider of {name}"
        troops = {**file.troops, rider: OwnTroop(category=Category.LORD)}
        alone = file.model_copy(update={"unit": (Pick(troop=rider, mount=name),), "troops": troops})
    else:
        alone = file.model_copy(update={"unit": (Pick(troop=name),)})
    return army_of(alone).units[0].troop


def with_troop(file: AnyArmyFile, old: str | None, name: str, troop: AnyOwnTroop) -> AnyArmyFile:
    """The troop takes the place of the `old` one, in every unit."""
    if not name.strip():
        raise BadInput("The troop needs a name.")
    if name != old and name in listings_of(file):
        raise BadInput(f"There is already a troop called {name}. Give this one another name.")
    troops = {name if key == old else key: each for key, each in file.troops.items()}
    update: dict[str, object] = {"troops": troops | {name: troop}}
    if old not in (None, name):
        update["unit"] = _renamed(file.unit, str(old), name)
        if isinstance(file, SquadArmyFile):
            update["pool"] = _renamed(file.pool, str(old), name)
    file = file.model_copy(update=update)
    troop_of(file, name)
    return file


def _renamed(units: Iterable[AnyUnit], old: str, new: str) -> tuple[AnyUnit, ...]:
    """A unit that a character joins keeps its name."""
    units = tuple(units)
    joined = {unit.joins.partition(" (")[0] for unit in units if unit.joins}

    def models(kinds: Iterable[Models]) -> tuple[Models, ...]:
        return tuple(changed(kind, troop=new) if kind.troop == old else kind for kind in kinds)

    def unit(each: AnyUnit) -> AnyUnit:
        if isinstance(each, Squad):
            return changed(each, models=models(each.models))
        if each.troop == old:
            is_joined = old.partition(" (")[0] in joined
            each = changed(each, troop=new, name=each.title if is_joined else each.name)
        mount = new if each.mount == old else each.mount
        return changed(each, mount=mount, others=models(each.others))

    return tuple(map(unit, units))


def with_profile_of(file: AnyArmyFile, name: str, model: str) -> AnyArmyFile:
    """One of the file's own troops takes a catalogue troop's profile, and keeps its own kit."""
    own, like = own_troop(file, name), catalogue_for(file)[model]
    cleared = dict.fromkeys(("profile", "type", "base_mm"))
    troop = changed(own, like=model, **cleared, **_kit_of_both(own, like))
    with suppress(BadInput):
        army_of(taken := with_troop(file, name, name, troop))
        return taken
    # The catalogue's category does not suit its units: a hero's profile for a regiment, perhaps.
    return with_troop(file, name, name, changed(troop, category=listings_of(file)[name].category))


def _kit_of_both(own: AnyOwnTroop, like: AnyListing) -> dict[str, object]:
    lists = ("equipment" if isinstance(like, Listing) else "weapons", "rules")
    return {
        key: tuple(dict.fromkeys((*getattr(own, key), *getattr(like, key))))
        for key in lists
        if getattr(own, key) is not None
    }
