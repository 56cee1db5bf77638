"""A tight army list, and the bonuses that loosen it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Annotated

from pydantic import Field

from engine.armies.limits import BASE_ARMY, Limit, Points, lack_of_a_general, too_many
from engine.armies.limits import magic_item_faults as item_faults
from engine.armies.lists import Army, Entry, Role
from engine.armies.troops import Category, counts_as_machine
from engine.core.orders import counted
from engine.rules.regiments.seventh.slots import Slots
from engine.table.data import Data

MOST_POINTS = 1999
NO_ITEM = "pure of heart"
"""Paid for like a magic item, but not counted as one."""
_PRICED = re.compile(r"(.+?)\s*[(\[](\d+) ?(?:pts?|points?)\.?[)\]]", re.IGNORECASE)
More = Annotated[int, Field(ge=0)]


class Bonus(Data):
    """What may be taken beyond the base army."""

    points: More = 0
    heroes: More = 0
    """Characters who are not Lords."""
    hero_wizards: More = 0
    wizards: More = 0
    """Of any rank."""
    battle_standards: More = 0
    special: More = 0
    rare: More = 0
    machines: More = 0
    monsters: More = 0
    skirmishers: More = 0
    machines_or_skirmishers: More = 0
    items: tuple[More, ...] = ()
    """One more magic item for each, worth up to that many points."""

    def __add__(self, other: "Bonus") -> "Bonus":
        sums = {name: mine + getattr(other, name) for name, mine in self}
        return self.model_copy(update=sums | {"battle_standards": min(sums["battle_standards"], 1)})

    @property
    def gifts(self) -> list[str]:
        """In a player's words."""
        kinds = (
            (self.heroes, "a character, not a Lord", "characters, not Lords"),
            (self.hero_wizards, "a wizard, not a Lord", "wizards, not Lords"),
            (self.wizards, "a wizard of any rank", "wizards of any rank"),
            (self.battle_standards, "a battle standard bearer", "battle standard bearers"),
            (self.special, "a Special unit", "Special units"),
            (self.rare, "a Rare unit", "Rare units"),
            (self.machines, "a war machine", "war machines"),
            (self.monsters, "a monster", "monsters"),
            (self.skirmishers, "a unit of skirmishers", "units of skirmishers"),
            (
                self.machines_or_skirmishers,
                "a war machine or a unit of skirmishers",
                "war machines or units of skirmishers",
            ),
        )
        return [
            *([f"+{self.points} points"] if self.points else []),
            *(one if count == 1 else f"{count} {many}" for count, one, many in kinds if count),
            *(f"a magic item of up to {worth} points" for worth in self.items),
        ]


def no_special_characters(army: Army) -> Iterator[str]:
    for entry in army.units:
        if entry.troop.is_named:
            yield f"{entry.name} is a special character, and none is allowed."


def _item_prices(army: Army) -> Iterator[float]:
    """A character's note with a price, such as "Flying Horror (60 points)", is an item too."""
    for troop in (entry.troop for entry in army.units):
        notes = filter(None, map(_PRICED.fullmatch, troop.notes if troop.is_character else ()))
        bought = [(item.name, item.points) for item in troop.items]
        bought += [(note[1], float(note[2])) for note in notes]
        yield from (points for name, points in bought if name.casefold() != NO_ITEM)


def _bears_the_standard(entry: Entry) -> bool:
    return Role.BATTLE_STANDARD in entry.command


def _is_hero(entry: Entry) -> bool:
    return entry.troop.category is not Category.LORD


def _is_wizard(entry: Entry) -> bool:
    return entry.troop.wizard is not None


def _can_seat(characters: Sequence[Entry], places: Sequence[Callable[[Entry], bool]]) -> bool:
    """Whether each character can have a place of his own."""
    seated: dict[int, Entry] = {}

    def seat(character: Entry, tried: list[int]) -> bool:
        for index, suits in enumerate(places):
            if index not in tried and suits(character):
                tried.append(index)
                if index not in seated or seat(seated[index], tried):
                    seated[index] = character
                    return True
        return False

    return all(seat(character, []) for character in characters)


@dataclass(frozen=True, slots=True)
class LeagueArmy:
    """The base army with a bonus."""

    bonus: Bonus

    @property
    def points(self) -> float:
        return min(BASE_ARMY.points + self.bonus.points, MOST_POINTS)

    @property
    def summary(self) -> str:
        extras = self.bonus.model_copy(update={"points": 0}).gifts
        plus = f" The base army, plus {'; '.join(extras)}." if extras else " The base army."
        return f"{self.points:,.0f} points.{plus}"

    def __call__(self, army: Army) -> Iterator[str]:
        bonus, either = self.bonus, self.bonus.machines_or_skirmishers
        yield from lack_of_a_general(army)
        yield from replace(
            BASE_ARMY,
            points=self.points,
            characters=len(self._places) + bonus.battle_standards,
            special=BASE_ARMY.special + bonus.special,
            rare=BASE_ARMY.rare + bonus.rare,
            machines=BASE_ARMY.machines + bonus.machines + either,
            monsters=BASE_ARMY.monsters + bonus.monsters,
            skirmishers=BASE_ARMY.skirmishers + bonus.skirmishers + either,
            items=sum(len(entry.troop.items) for entry in army.units),
            item_points=inf,
        )(army)
        yield from self._shared_choices(army)
        yield from self._characters(army)
        yield from self._items(_item_prices(army))

    @property
    def _places(self) -> list[Callable[[Entry], bool]]:
        bonus = self.bonus
        return [
            *[lambda _: True] * BASE_ARMY.characters,
            *[_is_hero] * bonus.heroes,
            *[_is_wizard] * bonus.wizards,
            *[lambda entry: _is_hero(entry) and _is_wizard(entry)] * bonus.hero_wizards,
        ]

    def _characters(self, army: Army) -> Iterator[str]:
        characters = [entry for entry in army.units if entry.troop.is_character]
        others = [entry for entry in characters if not _bears_the_standard(entry)]
        bearers, places = len(characters) - len(others), self._places
        yield from too_many("Battle standard bearers", bearers, self.bonus.battle_standards)
        if not _can_seat(others, places):
            more = self.bonus.model_dump(include={"heroes", "hero_wizards", "wizards"})
            extras = "".join(f"; {gift}" for gift in Bonus(**more).gifts)
            yield f"The characters do not fit their places: one of any kind{extras}."

    def _shared_choices(self, army: Army) -> Iterator[str]:
        troops, either = [e.troop for e in army.units], self.bonus.machines_or_skirmishers
        machines = sum(map(counts_as_machine, troops))
        machines -= BASE_ARMY.machines + self.bonus.machines
        loose = sum("Skirmishers" in troop.rules for troop in troops) - self.bonus.skirmishers
        if machines > 0 and loose > 0:
            yield from too_many("Extra war machines and skirmishers", machines + loose, either)

    def _items(self, prices: Iterable[float]) -> Iterator[str]:
        """The dearest items take the bonuses, and the rest come out of the base army's share."""
        places, rest = sorted(self.bonus.items), []
        for price in sorted(prices, reverse=True):
            if (place := next((most for most in places if price <= most), None)) is None:
                rest.append(price)
            else:
                places.remove(place)
        taken = len(self.bonus.items) - len(places)
        beyond = f" beyond the {counted(taken, 'extra one')}" if taken else ""
        yield from too_many(f"Magic items{beyond}", len(rest), BASE_ARMY.items)
        yield from too_many(f"Points of magic items{beyond}", sum(rest), BASE_ARMY.item_points)


def league_limits(bonus: Bonus) -> tuple[Limit, ...]:
    army = LeagueArmy(bonus)
    return Points(army.points), army, no_special_characters


def war_limits(points: float) -> tuple[Limit, ...]:
    return Points(points), Slots.at(points), item_faults, no_special_characters
