"""What an army may include. A limit takes an army, and says in a player's words what is wrong."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple, TypeAlias

from engine.armies.lists import Army, Entry
from engine.armies.troops import SPECIAL_CHARACTER, Category, TroopType, counts_as_machine

Limit: TypeAlias = Callable[[Army], Iterable[str]]

LEAST_CORE_SHARE = 0.25
GREATEST_SHARES = {
    Category.LORD: 0.25,
    Category.HERO: 0.25,
    Category.SPECIAL: 0.5,
    Category.RARE: 0.25,
}
LEAST_UNITS = 3
MOST_ALIKE = {Category.SPECIAL: 3, Category.RARE: 2}
GRAND_ARMY = 3000
SIZE_STEP = 250
ITEM_ALLOWANCES = {Category.LORD: 100}
USUAL_ITEM_ALLOWANCE = 50
"""Points of magic items, for a Hero or for a regiment's standard."""


def broken_limits(army: Army, limits: Iterable[Limit]) -> list[str]:
    """Empty for a legal army."""
    return list(dict.fromkeys(fault for limit in limits for fault in limit(army)))


def size_of(army: Army) -> int:
    """The size of battle that an army was picked for, or evidently was."""
    return ceil(army.limit) if army.limit else ceil(army.points / SIZE_STEP) * SIZE_STEP


def _paid_from(army: Army, entry: Entry) -> Category:
    """A monster is paid for out of its rider's share."""
    riders = (other for other in army.units if entry.troop.is_steed and other.joins == entry.name)
    return next(riders, entry).troop.category


def _count(army: Army, category: Category) -> int:
    return sum(entry.troop.category is category for entry in army.units)


def lack_of_a_general(army: Army) -> Iterator[str]:
    if army.general is None:
        yield "The army needs a general: a character who does not carry the battle standard."


def doubles_of_special_characters(army: Army) -> Iterator[str]:
    names = Counter(e.troop.name for e in army.units if SPECIAL_CHARACTER in e.troop.rules)
    return (f"There is only one {name}." for name, count in names.items() if count > 1)


def too_few(what: str, taken: int, least: int) -> Iterator[str]:
    if taken < least:
        yield f"{what}: {taken}, and the least is {least}."


def too_many(what: str, taken: float, most: float) -> Iterator[str]:
    if taken > most:
        allowed = f"the most is {most:g}" if most else "none is allowed"
        yield f"{what}: {taken:g}, and {allowed}."


def magic_item_faults(army: Army) -> Iterator[str]:
    owners: dict[str, str] = {}
    for entry in army.units:
        name, items = entry.name, entry.troop.items
        for kind, count in Counter(item.kind for item in items).items():
            if count > 1:
                both = " and ".join(item.name for item in items if item.kind == kind)
                yield f"{name} may have one {kind}, and has {both}."
        spent = sum(item.points for item in items)
        if spent > (most := ITEM_ALLOWANCES.get(entry.troop.category, USUAL_ITEM_ALLOWANCE)):
            yield f"{name} may have {most} points of magic items, and has {spent:g}."
        for item in items:
            if (owner := owners.setdefault(item.name, name)) != name:
                yield f"An army has only one {item.name}, and both {owner} and {name} take it."


class Bill(NamedTuple):
    """What an army costs under some limits."""

    points: float
    most: float | None = None
    extras: str = ""
    """Such as " with 20 for tolls"."""


@dataclass(frozen=True, slots=True)
class Points:
    most: float
    extras: tuple[tuple[str, Callable[[Army], float]], ...] = ()
    """What else the army must pay for, and how much."""

    def bill(self, army: Army) -> Bill:
        costs = {what: cost for what, cost_of in self.extras if (cost := cost_of(army))}
        extras = "".join(f" with {cost:g} for {what}" for what, cost in costs.items())
        return Bill(army.points + sum(costs.values()), self.most, extras)

    def __call__(self, army: Army) -> Iterator[str]:
        points, _, extras = self.bill(army)
        if points > self.most:
            yield f"The army costs {points:g} points{extras}, and the limit is {self.most:g}."


def charging_for(
    what: str, cost_of: Callable[[Army], float], limits: Iterable[Limit]
) -> tuple[Limit, ...]:
    """The same limits, with something more to pay for out of the points."""
    return tuple(
        replace(limit, extras=(*limit.extras, (what, cost_of)))
        if isinstance(limit, Points)
        else limit
        for limit in limits
    )


@dataclass(frozen=True, slots=True)
class BySize:
    """Limits that depend on the size of battle that an army is picked for."""

    at: Callable[[float], tuple[Limit, ...]]
    fielded: Callable[[Army], Army] | None = None
    """Makes the list into what the rules play with, which is what they judge."""

    def applied_to(self, army: Army) -> tuple[Army, tuple[Limit, ...]]:
        army = army if self.fielded is None else self.fielded(army)
        return army, self.at(size_of(army))

    def __call__(self, army: Army) -> list[str]:
        return broken_limits(*self.applied_to(army))


@dataclass(frozen=True, slots=True)
class Percentages:
    """The share of the points limit that each category may take."""

    points: float

    def __call__(self, army: Army) -> Iterator[str]:
        def spent(category: Category) -> float:
            return sum(e.points for e in army.units if _paid_from(army, e) is category)

        for category, share in GREATEST_SHARES.items():
            if spent(category) > (most := share * self.points):
                yield f"{category} choices cost {spent(category):g} points; the most is {most:g}."
        if spent(Category.CORE) < (least := LEAST_CORE_SHARE * self.points):
            yield f"Core choices cost {spent(Category.CORE):g} points; the least is {least:g}."


@dataclass(frozen=True, slots=True)
class Variety:
    """A general, enough units, and not too many of one Special or Rare choice."""

    points: float

    def __call__(self, army: Army) -> Iterator[str]:
        yield from lack_of_a_general(army)
        yield from doubles_of_special_characters(army)
        troops = [e.troop for e in army.units if not (e.troop.is_character or e.troop.is_steed)]
        yield from too_few("Units besides characters", len(troops), LEAST_UNITS)
        doubling = 2 if self.points >= GRAND_ARMY else 1
        for (name, category), count in Counter((t.name, t.category) for t in troops).items():
            if category in MOST_ALIKE:
                yield from too_many(f"Units of {name}", count, MOST_ALIKE[category] * doubling)


def standard_limits(points: float) -> tuple[Limit, ...]:
    """Those of an ordinary 8th edition battle."""
    return Points(points), Percentages(points), Variety(points), magic_item_faults


@dataclass(frozen=True, slots=True)
class Allowance:
    """A list that is limited by counting, as in a league. `dataclasses.replace` loosens one."""

    points: float
    least_core: int
    characters: int
    special: int
    rare: int
    machines: int
    """Anything that shoots as artillery is one."""
    monsters: int
    skirmishers: int
    items: int
    item_points: float

    def __call__(self, army: Army) -> Iterator[str]:
        yield from Points(self.points)(army)
        yield from magic_item_faults(army)
        yield from too_few("Core units", _count(army, Category.CORE), self.least_core)
        troops = [entry.troop for entry in army.units]
        machines = list(filter(counts_as_machine, troops))
        monsters = [t for t in troops if t.type is TroopType.MONSTER and t not in machines]
        items = [item for troop in troops for item in troop.items]
        for what, taken, most in (
            ("Characters", sum(troop.is_character for troop in troops), self.characters),
            ("Special units", _count(army, Category.SPECIAL), self.special),
            ("Rare units", _count(army, Category.RARE), self.rare),
            ("War machines", len(machines), self.machines),
            ("Monsters", len(monsters), self.monsters),
            ("Skirmishing units", sum("Skirmishers" in t.rules for t in troops), self.skirmishers),
            ("Magic items", len(items), self.items),
            ("Points of magic items", sum(item.points for item in items), self.item_points),
        ):
            yield from too_many(what, taken, most)


def bill_for(army: Army, limits: Iterable[Limit]) -> Bill:
    """Under the first of the limits that counts points."""
    for limit in limits:
        match limit:
            case Points():
                return limit.bill(army)
            case Allowance():
                return Bill(army.points, limit.points)
            case BySize():
                return bill_for(*limit.applied_to(army))
    return Bill(army.points)


BASE_ARMY = Allowance(
    points=1500,
    least_core=2,
    characters=1,
    special=2,
    rare=1,
    machines=1,
    monsters=1,
    skirmishers=0,
    items=3,
    item_points=100,
)
"""What a player in the territory league may field before any bonus."""
