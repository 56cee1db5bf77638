"""The ground of the island, and how it is laid."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from random import Random

from engine.campaigns.clerk import Clerk
from engine.campaigns.map.hexes import BOARD, COLUMNS, ROWS, Hex, neighbours

FIFTH = round(len(BOARD) / 5)
RUINS_IN_A_ROW = 2
MOUNTAIN_COST = 2
RIVER_LENGTH = 5


class Ground(StrEnum):
    OPEN = "open ground"
    RIVER = "river"
    MOUNTAIN = "mountain"

    @property
    def cost(self) -> int:
        return MOUNTAIN_COST if self is Ground.MOUNTAIN else 1


class Edge(StrEnum):
    TOP = "top"
    BOTTOM = "bottom"

    @property
    def opposite(self) -> "Edge":
        return Edge.BOTTOM if self is Edge.TOP else Edge.TOP

    @property
    def camps(self) -> tuple[Hex, ...]:
        row, first = (1, 1) if self is Edge.TOP else (ROWS, 2)
        return tuple(Hex(column, row) for column in range(first, COLUMNS + 1, 2))


CAMP_SITES = (*Edge.TOP.camps, *Edge.BOTTOM.camps)


@dataclass(frozen=True)
class Island:
    mountains: tuple[Hex, ...] = ()
    rivers: tuple[tuple[Hex, ...], ...] = ()
    """Each from its mouth to its source."""
    ruins: tuple[Hex, ...] = ()

    @cached_property
    def ground(self) -> Mapping[Hex, Ground]:
        wet = {place: Ground.RIVER for river in self.rivers for place in river}
        high = dict.fromkeys(self.mountains, Ground.MOUNTAIN)
        return dict.fromkeys(BOARD, Ground.OPEN) | wet | high


def is_on_the_coast(place: Hex) -> bool:
    return place.column in (1, COLUMNS) or place.row in (1, ROWS)


def lay_island(clerk: Clerk) -> Island:
    lots = clerk.lots("the island")
    rivers = _rivers(lots)
    dry = [p for p in BOARD if p not in CAMP_SITES and not any(p in river for river in rivers)]
    mountains = tuple(sorted(lots.sample(dry, FIFTH)))
    wet = sum(map(len, rivers))
    clerk.note("map.board", f"The island is laid, with {FIFTH} mountains and {wet} hexes of river")
    ruins = tuple(ruin for row in range(2, ROWS) for ruin in _ruins(row, clerk))
    return Island(mountains, rivers, ruins)


def _rivers(lots: Random) -> tuple[tuple[Hex, ...], ...]:
    """Each wanders inland from the coast, and never doubles back beside itself."""
    rivers: list[tuple[Hex, ...]] = []
    wet: list[Hex] = []
    while len(wet) < FIFTH:
        river: list[Hex] = []
        ways = [place for place in BOARD if is_on_the_coast(place) and place not in wet]
        while ways and len(river) < RIVER_LENGTH and len(wet) < FIFTH:
            river.append(step := lots.choice(ways))
            ways = [
                place
                for place in neighbours(step)
                if not is_on_the_coast(place) and all(place.distance(w) > 1 for w in wet)
            ]
            wet.append(step)
        rivers.append(tuple(river))
    return tuple(rivers)


def _ruins(row: int, clerk: Clerk) -> list[Hex]:
    ruins: list[Hex] = []
    while len(ruins) < RUINS_IN_A_ROW:
        if (place := Hex(clerk.roll(f"a ruin in row {row}", COLUMNS), row)) not in ruins:
            ruins.append(place)
    clerk.note("map.ruins", f"Ruins stand at {' and '.join(map(str, ruins))}")
    return ruins
