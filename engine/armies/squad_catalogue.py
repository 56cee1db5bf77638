"""Army files for squad rules, and the catalogue of troops that they pick from."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, PositiveFloat

from engine.armies.catalogue import Models
from engine.armies.datasheets import NO_VALUE, Datasheet, DieScore, Weapon
from engine.armies.listings import BaseSide, Cost
from engine.armies.lists import MOST_UNITS, Army, Entry, Member
from engine.armies.pricing import priced
from engine.armies.rule_values import check_rule_values
from engine.armies.troops import Category, Profile, ProfileText, Troop, TroopType
from engine.errors import BadInput, UnknownName
from engine.table.data import Data, Name

LARGEST_SQUAD = 50
FILES_IN_RESERVE = 5
SQUAD_CATEGORIES = (
    *(Category.HQ, Category.TROOPS, Category.ELITES, Category.FAST_ATTACK),
    *(Category.HEAVY_SUPPORT, Category.TRANSPORT),
)
USUAL_BASES_MM = {
    TroopType.INFANTRY: 25,
    TroopType.CAVALRY: 50,
    TroopType.WAR_BEAST: 40,
    TroopType.JETBIKE: 45,
    TroopType.MONSTER: 60,
    TroopType.VEHICLE: 90,
}
LIGHTEST_HULL = (10, 10, 10)
STAND_IN = Profile(0, 3, 3, 3, 3, 1, 3, 1, 7)
LARGE_STAND_INS = {
    TroopType.MONSTER: Profile(0, 4, 3, 6, 6, 4, 3, 3, 8),
    TroopType.VEHICLE: Profile(0, 0, 3, 0, 0, 3, 0, 0, 0),
}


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
    book: str = ""
    is_stand_in: bool = False


class OwnSquadTroop(Data):
    """A troop that an army file defines. What it leaves out comes from `like`, or is usual."""

    like: str | None = None
    category: Category | None = None
    type: TroopType | None = None
    base_mm: BaseSide | None = None
    profile: ProfileText | None = None
    save: DieScore | None = None
    invulnerable: DieScore | None = None
    armour: tuple[int, int, int] | None = None
    points: Cost | None = None
    weapons: tuple[str, ...] | None = None
    rules: tuple[str, ...] | None = None
    options: dict[str, Cost] | None = None
    swaps: dict[str, Cost] | None = None

    @property
    def needs_profile(self) -> bool:
        return self.profile is None and self.like is None

    def listing(self, name: str, catalogue: Mapping[str, SquadListing]) -> SquadListing:
        if self.category not in (None, *SQUAD_CATEGORIES):
            raise UnknownName(f"category for {name}", str(self.category), SQUAD_CATEGORIES)
        if self.like is not None and self.like not in catalogue:
            raise UnknownName(f"troop for {name} to be like", self.like, catalogue)
        usual = self._usual() if self.like is None else catalogue[self.like]
        given = {key: value for key, value in self if value is not None and key != "like"}
        listing = usual.model_copy(update=given)
        if listing.type is TroopType.VEHICLE and listing.armour is None:
            return listing.model_copy(update={"armour": LIGHTEST_HULL})
        return listing

    def _usual(self) -> SquadListing:
        kind = self.type or (TroopType.VEHICLE if self.armour else TroopType.INFANTRY)
        return SquadListing(
            category=Category.TROOPS,
            type=kind,
            base_mm=USUAL_BASES_MM.get(kind, USUAL_BASES_MM[TroopType.WAR_BEAST]),
            profile=LARGE_STAND_INS.get(kind, STAND_IN),
            points=0,
            is_stand_in=self.needs_profile,
        )


class SquadCatalogue(Data):
    format: Literal[1]
    book: str = ""
    weapons: tuple[Weapon, ...]
    troops: dict[str, SquadListing]


class Squad(Data):
    name: Name
    models: Annotated[tuple[Models, ...], Field(min_length=1)]
    joins: str | None = None
    points: Cost | None = None
    """Of the whole unit."""
    notes: tuple[Name, ...] = ()
    """Wargear and rules that are kept, but not enforced."""

    @property
    def title(self) -> str:
        return self.name

    @property
    def size(self) -> int:
        return sum(models.count for models in self.models)


class SquadArmyFile(Data):
    format: Literal[1]
    rules: Literal["squads"] = "squads"
    name: Name
    limit: Cost | None = None
    notes: tuple[Name, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    unit: Annotated[tuple[Squad, ...], Field(max_length=MOST_UNITS)] = ()
    pool: Annotated[tuple[Squad, ...], Field(max_length=MOST_UNITS)] = ()
    troops: dict[Name, OwnSquadTroop] = Field(default_factory=dict)

    def listings(self, catalogue: Mapping[str, SquadListing]) -> dict[str, SquadListing]:
        """The catalogue's troops, and its own, which win."""
        own = {name: troop.listing(name, catalogue) for name, troop in self.troops.items()}
        return {**catalogue, **own}

    def arsenal(self, catalogue: Sequence[Weapon]) -> tuple[Weapon, ...]:
        own = {weapon.item for weapon in self.weapons}
        return (*(weapon for weapon in catalogue if weapon.item not in own), *self.weapons)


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
    listings, weapons = file.listings(listings), file.arsenal(weapons)
    units, pool = (
        tuple(_entry(squad, listings, weapons) for squad in squads)
        for squads in (file.unit, file.pool)
    )
    return Army(
        name=file.name,
        units=units,
        pool=pool,
        may_field_machines=False,
        limit=file.limit,
        notes=file.notes,
    )


def _entry(squad: Squad, listings: Mapping[str, SquadListing], weapons: Sequence[Weapon]) -> Entry:
    members = [Member(troop=_equip(m, listings, weapons), models=m.count) for m in squad.models]
    size = sum(member.models for member in members)
    if size > LARGEST_SQUAD:
        raise BadInput(f"{squad.name} has {size} models, and a unit may have {LARGEST_SQUAD}.")
    if size > 1 and any(member.troop.type is TroopType.VEHICLE for member in members):
        raise BadInput(f"{squad.name}: each vehicle is a unit of its own.")
    rank_and_file = max(reversed(members), key=lambda member: member.models)
    entry = Entry(
        name=squad.name,
        troop=replace(rank_and_file.troop, notes=squad.notes),
        models=rank_and_file.models,
        files=min(size, FILES_IN_RESERVE),
        joins=squad.joins,
        others=tuple(member for member in members if member is not rank_and_file),
    )
    return priced([entry], squad.points)[0]


def _equip(pick: Models, listings: Mapping[str, SquadListing], weapons: Sequence[Weapon]) -> Troop:
    if pick.troop not in listings:
        raise UnknownName("troop", pick.troop, listings)
    listing = listings[pick.troop]
    prices = listing.options | listing.swaps
    for option in pick.options:
        if option not in prices:
            raise UnknownName(f"option for {pick.troop}", option, prices or ["(none)"])
    items = dict.fromkeys(weapon.item for weapon in weapons)
    for item in listing.weapons:
        if item not in items:
            raise UnknownName(f"weapon for {pick.troop}", item, items)
    check_rule_values(pick.troop, (*listing.rules, *pick.options))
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
        is_stand_in=listing.is_stand_in,
        datasheet=Datasheet(
            save=listing.save,
            invulnerable=listing.invulnerable,
            armour=listing.armour,
            weapons=arms,
        ),
    )
