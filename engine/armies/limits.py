"""What an army may include. A limit takes an army, and says in a player's words what is wrong."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import ceil
from typing import TypeAlias

from engine.armies.lists import Army, Entry
from engine.armies.troops import Category, TroopType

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


def broken_limits(army: Army, limits: Iterable[Limit]) -> list[str]:
    """Empty for a legal army."""
    return [fault for limit in limits for fault in limit(army)]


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


def too_few(what: str, taken: int, least: int) -> Iterator[str]:
    if taken < least:
        yield f"{what}: {taken}, and the least is {least}."


def too_many(what: str, taken: float, most: float) -> Iterator[str]:
    if taken > most:
        allowed = f"the most is {most:g}" if most else "none is allowed"
        yield f"{what}: {taken:g}, and {allowed}."


@dataclass(frozen=True, slots=True)
class Points:
    most: float

    def __call__(self, army: Army) -> Iterator[str]:
        if army.points > self.most:
            yield f"The army costs {army.points:g} points, and the limit is {self.most:g}."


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
        troops = [e.troop for e in army.units if not (e.troop.is_character or e.troop.is_steed)]
        yield from too_few("Units besides characters", len(troops), LEAST_UNITS)
        doubling = 2 if self.points >= GRAND_ARMY else 1
        for (name, category), count in Counter((t.name, t.category) for t in troops).items():
            if category in MOST_ALIKE:
                yield from too_many(f"Units of {name}", count, MOST_ALIKE[category] * doubling)


def standard_limits(points: float) -> tuple[Limit, ...]:
    """Those of an ordinary 8th edition battle."""
    return Points(points), Percentages(points), Variety(points)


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
        yield from too_few("Core units", _count(army, Category.CORE), self.least_core)
        troops = [entry.troop for entry in army.units]
        machines = [t for t in troops if t.type is TroopType.WAR_MACHINE or t.artillery is not None]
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
