"""Armies are limited by the number of choices, not by shares of the points."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.armies.limits import Percentages, Variety, lack_of_a_general, size_of, too_few, too_many
from engine.armies.lists import Army
from engine.armies.troops import Category
from engine.core.game import Game
from engine.core.modules import Module
from engine.rules.common.inspection import ArmyLimits, faults_in_army
from engine.rules.common.phases import DEPLOYMENT

slots = Module("seventh_slots")

RULE = "seventh.slots"
STEP = 1000

slots.supersedes("regiments.army-limits", by=RULE)


def _choices(army: Army) -> Counter[Category]:
    """Ruling: a ridden monster, being a Mount, takes no slot but its rider's."""
    return Counter(entry.troop.category for entry in army.units)


@dataclass(frozen=True, slots=True)
class Slots:
    characters: int
    lords: int
    least_core: int
    special: int
    rare: int

    @staticmethod
    def at(points: float) -> "Slots":
        if (further := int(points // STEP) - 2) < 0:
            return Slots(characters=3, lords=0, least_core=2, special=3, rare=1)
        return Slots(4 + 2 * further, 1 + further, 3 + further, 4 + further, 2 + further)

    def _capped(self, army: Army) -> tuple[tuple[str, int, int], ...]:
        taken = _choices(army)
        return (
            ("Characters", taken[Category.LORD] + taken[Category.HERO], self.characters),
            ("Lords", taken[Category.LORD], self.lords),
            ("Special units", taken[Category.SPECIAL], self.special),
            ("Rare units", taken[Category.RARE], self.rare),
        )

    def __call__(self, army: Army) -> Iterator[str]:
        yield from lack_of_a_general(army)
        yield from too_few("Core units", _choices(army)[Category.CORE], self.least_core)
        for what, taken, most in self._capped(army):
            yield from too_many(what, taken, most)

    def tally(self, army: Army) -> str:
        capped = (f"{what} {taken} of {most}" for what, taken, most in self._capped(army) if most)
        return ", ".join((*capped, f"Core units {_choices(army)[Category.CORE]}"))


@slots.adjusts(ArmyLimits)
def slots_for_percentages(game: Game, query: ArmyLimits) -> ArmyLimits:
    kept = (limit for limit in query.limits if not isinstance(limit, Percentages | Variety))
    return replace(query, limits=(*kept, Slots.at(query.points)))


@slots.during(DEPLOYMENT, order=-40)
async def count_the_slots(game: Game) -> None:
    for side, army in game.setup.armies.items():
        if not faults_in_army(game, side):
            text = f"The {game.side_name(side)} army fits its slots"
            game.record(RULE, text, about=side, detail=Slots.at(size_of(army)).tally(army))
