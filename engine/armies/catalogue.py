"""Short fantasy army files, and the armies that they make."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from engine.armies.armoury import Armoury
from engine.armies.listings import Cost, Listing, OwnTroop
from engine.armies.lists import MOST_MODELS, MOST_UNITS, Army, Entry, Member, ModelCount, Role
from engine.armies.magic import HIGHEST_LEVEL, Schooling
from engine.armies.outfitting import equipped, schooled, with_items
from engine.armies.pricing import priced
from engine.armies.troops import Category, Troop, TroopType
from engine.errors import BadInput, UnknownName
from engine.table.data import Data, Name

USUAL_FILES = 5
UNIT_COMMAND = (Role.CHAMPION, Role.STANDARD, Role.MUSICIAN)


class Models(Data):
    troop: str
    count: ModelCount = 1
    options: tuple[str, ...] = ()


class Pick(Data):
    troop: str
    name: Name | None = None
    models: ModelCount = 1
    others: tuple[Models, ...] = ()
    """Models of other kinds, beyond `models`. They stand in front, and hold any command."""
    files: ModelCount | None = None
    options: tuple[str, ...] = ()
    command: tuple[Role, ...] = ()
    joins: str | None = None
    mount: str | None = None
    level: int | None = None
    lore: str | None = None
    items: tuple[str, ...] = ()
    points: Cost | None = None
    """Of the whole unit, with its command, items and mount."""
    notes: tuple[Name, ...] = ()
    """Items and rules that are kept, but not enforced."""

    @property
    def title(self) -> str:
        return self.name or self.troop

    @property
    def size(self) -> int:
        return self.models + sum(other.count for other in self.others)


class ArmyFile(Data):
    format: Literal[1]
    rules: Literal["regiments", "skirmish"] = "regiments"
    """What it was picked for. Either kind plays under both."""
    name: Name
    limit: Cost | None = None
    notes: tuple[Name, ...] = ()
    unit: Annotated[tuple[Pick, ...], Field(min_length=1, max_length=MOST_UNITS)]
    troops: dict[Name, OwnTroop] = Field(default_factory=dict)

    def listings(self, catalogue: Mapping[str, Listing]) -> dict[str, Listing]:
        """The catalogue's troops, and its own, which win."""
        own = {name: troop.listing(name, catalogue) for name, troop in self.troops.items()}
        return {**catalogue, **own}

    @property
    def names(self) -> list[str]:
        """Of each unit on the table."""
        return numbered([pick.title for pick in self.unit])


def numbered(titles: list[str]) -> list[str]:
    """Namesakes after the first get a number."""
    names: list[str] = []
    for title in titles:
        name, number = title, 1
        while name in names or (number > 1 and name in titles):
            number += 1
            name = f"{title} ({number})"
        names.append(name)
    return names


def build_army(file: ArmyFile, catalogue: Mapping[str, Listing], armoury: Armoury) -> Army:
    entries = [entry for unit in build_units(file, catalogue, armoury) for entry in unit]
    listings = file.listings(catalogue)
    books = {listings[pick.troop].book for pick in file.unit} - {""}
    guns = [weapon.name for weapon in armoury.artillery]
    machines = any(
        listing.type is TroopType.WAR_MACHINE or any(item in guns for item in listing.equipment)
        for name, listing in listings.items()
        if listing.book in books or name in file.troops
    )
    return Army(
        name=file.name,
        units=tuple(entries),
        may_field_machines=machines,
        limit=file.limit,
        notes=file.notes,
    )


def build_units(
    file: ArmyFile, catalogue: Mapping[str, Listing], armoury: Armoury
) -> list[list[Entry]]:
    """For each of the file's units, any monster that it rides and then itself."""
    listings = file.listings(catalogue)
    mounts = [pick.mount for pick in file.unit if pick.mount is not None]
    steed_names = iter(numbered([*file.names, *mounts])[len(file.unit) :])
    units = []
    for name, pick in zip(file.names, file.unit, strict=True):
        entries = [_entry(name, pick, pick.troop in file.troops, listings, armoury)]
        if (steed := _steed_of(pick, file, listings, armoury)) is not None:
            beast = Entry(name=next(steed_names), troop=steed)
            entries = [beast, entries[0].model_copy(update={"joins": beast.name})]
        units.append(priced(entries, pick.points))
    hosts = [unit[-1].name for unit in units if not unit[-1].troop.is_character]
    for pick in file.unit:
        if pick.joins is not None and pick.joins not in hosts:
            raise UnknownName(f"unit for {pick.title} to join", pick.joins, hosts)
    return units


def _entry(
    name: str, pick: Pick, is_own: bool, listings: Mapping[str, Listing], armoury: Armoury
) -> Entry:
    def trooper(kind: str, options: tuple[str, ...]) -> Troop:
        if kind not in listings:
            raise UnknownName("troop", kind, listings)
        if listings[kind].category is Category.MOUNT:
            raise BadInput(f'{kind} needs a rider: give a character mount = "{kind}".')
        return equipped(kind, listings[kind], options, armoury)

    troop = trooper(pick.troop, pick.options)
    others = tuple(Member(troop=trooper(m.troop, m.options), models=m.count) for m in pick.others)
    _check_command(pick, troop)
    if any(other.troop.is_character for other in others):
        raise BadInput(f"{name}: a character is a unit of his own, and joins another.")
    listing = listings[pick.troop]
    schooling = schooling_of(listing, is_own, armoury)
    if listing.wizard is not None or pick.level is not None or pick.lore is not None:
        troop = schooled(troop, schooling, pick.level, pick.lore, armoury.arcana)
    armoured = is_own or wears_armour(listing, armoury)
    troop = with_items(troop, pick.items, pick.command, armoured, armoury.arcana)
    if pick.joins is not None and not troop.is_character:
        raise BadInput(f"{pick.troop}: only a character can join another unit.")
    return Entry(
        name=name,
        troop=replace(troop, notes=pick.notes),
        models=pick.models,
        files=min(pick.files or USUAL_FILES, pick.size),
        command=pick.command,
        joins=pick.joins,
        others=others,
    )


def wears_armour(listing: Listing, armoury: Armoury) -> bool:
    return any(piece.name in (*listing.equipment, *listing.options) for piece in armoury.armour)


def schooling_of(listing: Listing, is_own: bool, armoury: Armoury) -> Schooling | None:
    """A character of the file's own may be a wizard of any level and lore."""
    if not (is_own and listing.is_character):
        return listing.wizard
    usual = listing.wizard or Schooling(levels=(1,), level_points=0, lores=_lores(armoury))
    levels = dict.fromkeys((*usual.levels, *range(1, HIGHEST_LEVEL + 1)))
    lores = dict.fromkeys((*usual.lores, *_lores(armoury)))
    return usual.model_copy(update={"levels": tuple(levels), "lores": tuple(lores)})


def _lores(armoury: Armoury) -> tuple[str, ...]:
    return tuple(lore.id for lore in armoury.arcana.lores)


def mounts_for(troop: str, file: ArmyFile, listings: Mapping[str, Listing]) -> list[str]:
    """Any monster goes with a rider of the file's own, and its own monsters with any rider."""
    if not listings[troop].is_character:
        return []
    return [
        name
        for name, listing in listings.items()
        if listing.category is Category.MOUNT
        and (name in listings[troop].mounts or troop in file.troops or name in file.troops)
    ]


def _steed_of(
    pick: Pick, file: ArmyFile, listings: Mapping[str, Listing], armoury: Armoury
) -> Troop | None:
    if pick.mount is None:
        return None
    if pick.mount not in (mounts := mounts_for(pick.troop, file, listings)):
        raise UnknownName(f"mount for {pick.troop}", pick.mount, mounts or ["(none)"])
    if pick.joins is not None:
        raise BadInput(f"{pick.troop}: a character on a monster cannot join a unit.")
    return equipped(pick.mount, listings[pick.mount], (), armoury)


def _check_command(pick: Pick, troop: Troop) -> None:
    allowed = (Role.BATTLE_STANDARD,) if troop.is_character else UNIT_COMMAND
    for role in pick.command:
        if role not in allowed:
            raise UnknownName(f"command for {pick.troop}", role, allowed)
    if len(set(pick.command)) < len(pick.command) or len(pick.command) > pick.size:
        raise BadInput(f"{pick.troop}: each command role needs a model of its own, once.")
    if troop.is_character and pick.size > 1:
        raise BadInput(f"{pick.troop} is a character, and so a single model.")
    if pick.size > MOST_MODELS:
        raise BadInput(f"{pick.title} has {pick.size} models, and a unit may have {MOST_MODELS}.")
