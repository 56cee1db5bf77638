"""Short army files, and the catalogue of troops that they pick from."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field, PositiveFloat

from engine.armies.armoury import Armoury
from engine.armies.lists import Army, Entry, ModelCount, Role
from engine.armies.magic import Schooling
from engine.armies.outfitting import check_items_are_unique, schooled, with_items
from engine.armies.troops import Category, Part, ProfileText, Troop, TroopType
from engine.errors import BadInput, UnknownName
from engine.table.data import Data, Name

USUAL_FILES = 5
UNIT_COMMAND = (Role.CHAMPION, Role.STANDARD, Role.MUSICIAN)


class Listing(Data):
    """A troop as the catalogue offers it."""

    category: Category
    type: TroopType
    base_mm: tuple[PositiveFloat, PositiveFloat]
    profile: ProfileText
    points: float
    equipment: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()
    options: dict[str, float] = Field(default_factory=dict)
    """Equipment on offer, and its cost for each model."""
    mounts: tuple[str, ...] = ()
    """The monsters that he may ride."""
    wizard: Schooling | None = None
    book: str = ""
    """The army list that it belongs to. Troops that any army may hire have none."""


class Catalogue(Data):
    format: Literal[1]
    book: str = ""
    troops: dict[str, Listing]

    @property
    def listings(self) -> dict[str, Listing]:
        return {name: t.model_copy(update={"book": self.book}) for name, t in self.troops.items()}


class Pick(Data):
    troop: str
    name: str | None = None
    models: ModelCount = 1
    files: ModelCount | None = None
    options: tuple[str, ...] = ()
    command: tuple[Role, ...] = ()
    joins: str | None = None
    mount: str | None = None
    level: int | None = None
    lore: str | None = None
    items: tuple[str, ...] = ()


class ArmyFile(Data):
    format: Literal[1]
    name: Name
    unit: Annotated[tuple[Pick, ...], Field(min_length=1)]


def build_army(file: ArmyFile, listings: Mapping[str, Listing], armoury: Armoury) -> Army:
    seen: Counter[str] = Counter()

    def numbered(name: str) -> str:
        seen[name] += 1
        return name if seen[name] == 1 else f"{name} ({seen[name]})"

    entries = []
    for pick in file.unit:
        if pick.troop not in listings:
            raise UnknownName("troop", pick.troop, listings)
        troop = _equip(pick, listings[pick.troop], armoury)
        _check_command(pick, troop)
        troop = _enchant(pick, troop, listings[pick.troop], armoury)
        if pick.joins is not None and not troop.is_character:
            raise BadInput(f"{pick.troop}: only a character can join another unit.")
        joins = pick.joins
        if (steed := _steed_of(pick, listings, armoury)) is not None:
            entries.append(Entry(name=(joins := numbered(steed.name)), troop=steed))
        entries.append(
            Entry(
                name=numbered(pick.name or pick.troop),
                troop=troop,
                models=pick.models,
                files=min(pick.files or USUAL_FILES, pick.models),
                command=pick.command,
                joins=joins,
            )
        )
    check_items_are_unique(entries)
    hosts = [e.name for e in entries if not (e.troop.is_character or e.troop.is_steed)]
    for pick in file.unit:
        if pick.joins is not None and pick.joins not in hosts:
            raise UnknownName(f"unit for {pick.name or pick.troop} to join", pick.joins, hosts)
    books = [listings[pick.troop].book for pick in file.unit]
    guns = [weapon.name for weapon in armoury.artillery]
    machines = any(
        listing.type is TroopType.WAR_MACHINE or any(item in guns for item in listing.equipment)
        for listing in listings.values()
        if listing.book and listing.book in books
    )
    return Army(name=file.name, units=tuple(entries), may_field_machines=machines)


def _steed_of(pick: Pick, listings: Mapping[str, Listing], armoury: Armoury) -> Troop | None:
    listing = listings[pick.troop]
    if listing.category is Category.MOUNT:
        raise BadInput(f'{pick.troop} needs a rider: give a character mount = "{pick.troop}".')
    if pick.mount is None:
        return None
    if pick.mount not in listing.mounts:
        raise UnknownName(f"mount for {pick.troop}", pick.mount, listing.mounts or ["(none)"])
    if pick.joins is not None:
        raise BadInput(f"{pick.troop}: a character on a monster cannot join a unit.")
    return _equip(Pick(troop=pick.mount), listings[pick.mount], armoury)


def _check_command(pick: Pick, troop: Troop) -> None:
    allowed = (Role.BATTLE_STANDARD,) if troop.is_character else UNIT_COMMAND
    for role in pick.command:
        if role not in allowed:
            raise UnknownName(f"command for {pick.troop}", role, allowed)
    if len(set(pick.command)) < len(pick.command) or len(pick.command) > pick.models:
        raise BadInput(f"{pick.troop}: each command role needs a model of its own, once.")
    if troop.is_character and pick.models > 1:
        raise BadInput(f"{pick.troop} is a character, and so a single model.")


def _enchant(pick: Pick, troop: Troop, listing: Listing, armoury: Armoury) -> Troop:
    wears_armour = any(a.name in (*listing.equipment, *listing.options) for a in armoury.armour)
    troop = schooled(troop, listing.wizard, pick.level, pick.lore, armoury.arcana)
    return with_items(troop, pick.items, pick.command, wears_armour, armoury.arcana)


def _equip(pick: Pick, listing: Listing, armoury: Armoury) -> Troop:
    for option in pick.options:
        if option not in listing.options:
            raise UnknownName(f"option for {pick.troop}", option, listing.options or ["(none)"])
    carried = (*listing.equipment, *pick.options)
    for item in carried:
        if item not in armoury.names:
            raise UnknownName("equipment", item, armoury.names)
    by_bonus = sorted(armoury.armour, key=lambda piece: piece.bonus)
    return Troop(
        name=pick.troop,
        category=listing.category,
        type=listing.type,
        base_mm=listing.base_mm,
        profile=listing.profile,
        points=listing.points + sum(listing.options[option] for option in pick.options),
        rules=(*listing.rules, *(gift for gift in armoury.gifts if gift in carried)),
        parts=listing.parts,
        melee=next((weapon for weapon in armoury.melee if weapon.name in carried), None),
        missile=next((weapon for weapon in armoury.missile if weapon.name in carried), None),
        artillery=next((weapon for weapon in armoury.artillery if weapon.name in carried), None),
        armour=tuple({piece.worn: piece for piece in by_bonus if piece.name in carried}.values()),
    )
