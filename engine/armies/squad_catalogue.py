"""Army files for squad rules, and the catalogue of troops that they pick from."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field, PositiveFloat

from engine.armies.datasheets import NO_VALUE, Datasheet, DieScore, Weapon
from engine.armies.lists import Army, Entry, Member, ModelCount
from engine.armies.troops import Category, ProfileText, Troop, TroopType
from engine.errors import BadInput, UnknownName
from engine.table.data import Data, Name

LARGEST_SQUAD = 50
FILES_IN_RESERVE = 5


class SquadListing(Data):
    category: Category
    type: TroopType = TroopType.INFANTRY
    base_mm: PositiveFloat = 25
    profile: ProfileText
    save: DieScore = NO_VALUE
    invulnerable: DieScore = NO_VALUE
    armour: tuple[int, int, int] | None = None
    points: float
    weapons: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    options: dict[str, float] = Field(default_factory=dict)
    """Weapons and special rules that it may add, and their cost."""
    swaps: dict[str, float] = Field(default_factory=dict)
    """Weapons that it may take in place of its first."""


class SquadCatalogue(Data):
    format: Literal[1]
    weapons: tuple[Weapon, ...]
    troops: dict[str, SquadListing]


class Models(Data):
    troop: str
    count: ModelCount = 1
    options: tuple[str, ...] = ()


class Squad(Data):
    name: Name
    models: Annotated[tuple[Models, ...], Field(min_length=1)]
    joins: str | None = None


class SquadArmyFile(Data):
    format: Literal[1]
    rules: Literal["squads"]
    name: Name
    unit: tuple[Squad, ...] = ()
    pool: tuple[Squad, ...] = ()


def build_squads(
    file: SquadArmyFile, listings: Mapping[str, SquadListing], weapons: Sequence[Weapon]
) -> Army:
    if not file.unit and not file.pool:
        raise BadInput("An army needs at least one [[unit]] or [[pool]].")
    for squads in (file.unit, file.pool):
        for name, times in Counter(squad.name for squad in squads).items():
            if times > 1:
                raise BadInput(f"Two units are called '{name}'. Give each its own name.")
    for squad in file.unit:
        hosts = [other.name for other in file.unit if other is not squad]
        if squad.joins is not None and squad.joins not in hosts:
            raise UnknownName(f"unit for {squad.name} to join", squad.joins, hosts)
    units, pool = (
        tuple(_entry(squad, listings, weapons) for squad in squads)
        for squads in (file.unit, file.pool)
    )
    return Army(name=file.name, units=units, pool=pool, may_field_machines=False)


def _entry(squad: Squad, listings: Mapping[str, SquadListing], weapons: Sequence[Weapon]) -> Entry:
    members = [Member(troop=_equip(m, listings, weapons), models=m.count) for m in squad.models]
    size = sum(member.models for member in members)
    if size > LARGEST_SQUAD:
        raise BadInput(f"{squad.name} has {size} models, and a unit may have {LARGEST_SQUAD}.")
    if size > 1 and any(member.troop.type is TroopType.VEHICLE for member in members):
        raise BadInput(f"{squad.name}: each vehicle is a unit of its own.")
    rank_and_file = max(reversed(members), key=lambda member: member.models)
    return Entry(
        name=squad.name,
        troop=rank_and_file.troop,
        models=rank_and_file.models,
        files=min(size, FILES_IN_RESERVE),
        joins=squad.joins,
        others=tuple(member for member in members if member is not rank_and_file),
    )


def _equip(pick: Models, listings: Mapping[str, SquadListing], weapons: Sequence[Weapon]) -> Troop:
    if pick.troop not in listings:
        raise UnknownName("troop", pick.troop, listings)
    listing = listings[pick.troop]
    prices = listing.options | listing.swaps
    for option in pick.options:
        if option not in prices:
            raise UnknownName(f"option for {pick.troop}", option, prices or ["(none)"])
    swaps = [option for option in pick.options if option in listing.swaps]
    if len(swaps) > 1:
        raise BadInput(f"{pick.troop} can take only one of {' and '.join(swaps)}.")
    options = tuple(dict.fromkeys(pick.options))
    carried = (*options, *listing.weapons[len(swaps) :])
    arms = tuple(weapon for item in carried for weapon in weapons if weapon.item == item)
    added = tuple(option for option in options if all(arm.item != option for arm in arms))
    outdone = [rule.partition(" (")[0] for rule in added]
    return Troop(
        name=pick.troop,
        category=listing.category,
        type=listing.type,
        base_mm=(listing.base_mm, listing.base_mm),
        profile=listing.profile,
        points=listing.points + sum(prices[option] for option in options),
        rules=(*added, *(r for r in listing.rules if r.partition(" (")[0] not in outdone)),
        round_base=True,
        datasheet=Datasheet(
            save=listing.save,
            invulnerable=listing.invulnerable,
            armour=listing.armour,
            weapons=arms,
        ),
    )
