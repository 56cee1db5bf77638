"""The island as shapes, for the window and the exported page. Points are as in `hexes.py`."""

import re
from collections.abc import Iterator
from math import ceil, cos, dist, pi, sin
from typing import NamedTuple

from engine.campaigns.entries import Entry
from engine.campaigns.map.entries import Deploy, Move, Return
from engine.campaigns.map.hexes import BOARD, HEIGHT, HEX_HEIGHT, WIDTH, Hex, Point, hex_at
from engine.campaigns.map.island import CAMP_SITES, Ground, Island
from engine.campaigns.map.reach import Route, reach
from engine.campaigns.map.state import Banner, Stage, Team, War

TEAM_COLOURS = {Team.ORDER: "#3f74b5", Team.DISORDER: "#c8432b"}
GROUND_COLOURS = {Ground.OPEN: "#8fa562", Ground.RIVER: "#83a56f", Ground.MOUNTAIN: "#9a9480"}
SEA, WATER, SAND = "#1d3a4d", "#5d9fc4", "#d9c797"
BANNER_RADIUS = 0.36
CROWD_RING = 0.44
"""How far from the middle of a hex its banners stand, when there are several."""
RANK_WIDTH = 1.35
MOST_ABREAST = 4
SHIELD_FIT = 0.56
"""A banner's radius, for each unit of room in its rank."""
SHORE = 0.2
"""How far past the coast a river is drawn."""


class Tile(NamedTuple):
    hex: Hex
    """It knows its name, centre and corners."""
    ground: Ground
    has_ruin: bool
    is_camp_site: bool
    """A camp whose team is not yet known."""
    camp: Team | None
    burnt: Team | None


class Token(NamedTuple):
    banner: Banner
    centre: Point
    radius: float
    initials: str
    """No two armies share them."""


class Clash(NamedTuple):
    """One of the turn's battles."""

    battle: str
    hex: Hex
    is_fought: bool


class Picture(NamedTuple):
    tiles: tuple[Tile, ...]
    rivers: tuple[tuple[Point, ...], ...]
    """Each from the sea, through the middle of every hex on its way."""
    tokens: tuple[Token, ...]
    trails: tuple[tuple[Team, tuple[Point, ...]], ...]
    """The turn's marches."""
    clashes: tuple[Clash, ...]
    off_the_map: tuple[Banner, ...]


def picture_of(war: War) -> Picture:
    """For a past turn, give it `war.at_end_of(turn)`."""
    banners, letters = war.banners.values(), initials(war)
    return Picture(
        tiles=tuple(_tile(war, place) for place in BOARD),
        rivers=courses(war.island),
        tokens=tuple(token for place in BOARD for token in _tokens(war, place, letters)),
        trails=tuple((b.team, tuple(p.centre for p in b.trail)) for b in banners if b.trail[1:]),
        clashes=tuple(
            Clash(meeting.id, meeting.hex, war.battles[meeting.id].result is not None)
            for meeting in war.this_week
            if meeting.hex is not None
        ),
        off_the_map=tuple(banner for banner in banners if banner.hex is None),
    )


def courses(island: Island) -> tuple[tuple[Point, ...], ...]:
    return tuple((_mouth(r[0]), *(place.centre for place in r)) for r in island.rivers)


def reach_of(war: War, army: str) -> dict[Hex, Route]:
    """Where a banner may be dropped now, with the path to each hex and its cost."""
    return reach(war, war.banner(army))


def entry_for_drop(war: War, army: str, place: Hex) -> Entry:
    """What dropping a banner there means. Out of reach, it is refused with the rule."""
    banner = war.banner(army)
    if banner.hex is not None:
        return Move(army=banner.name, path=() if place == banner.hex else (str(place),))
    if war.turn:
        return Return(army=banner.name, camp=str(place))
    return Deploy(army=banner.name, hex=str(place))


def initials(war: War) -> dict[str, str]:
    given: dict[str, str] = {}
    for name in war.colours:
        words = re.findall(r"\w+", name) or ["?"]
        numbers = map(str, range(2, len(war.colours) + 2))
        later = [word[:2] if word.isdigit() else word[0] for word in words[1:]]
        letters = [*later, *(words[0][1:] or [""])] if name in war.players else []
        marks = (f"{words[0].upper()[0]}{second.lower()}" for second in (*letters, *numbers))
        given[name] = next(mark for mark in marks if mark not in given.values())
    return given


def _tile(war: War, place: Hex) -> Tile:
    is_site = place in CAMP_SITES and war.stage <= Stage.CAMPS
    ground, has_ruin = war.island.ground[place], place in war.island.ruins
    return Tile(place, ground, has_ruin, is_site, war.camps.get(place), war.burnt.get(place))


def _mouth(place: Hex) -> Point:
    """Just off the hex's most seaward side."""
    (x, y), out = place.centre, HEX_HEIGHT / 2 + SHORE
    angles = (pi / 6 + side * pi / 3 for side in range(6))
    offshore = [(x + out * cos(angle), y + out * sin(angle)) for angle in angles]
    inland = WIDTH / 2, HEIGHT / 2
    return max((p for p in offshore if hex_at(p) is None), key=lambda p: dist(p, inland))


def _tokens(war: War, place: Hex, letters: dict[str, str]) -> Iterator[Token]:
    """Order stands on the left. A camp or a ruin is left in sight."""
    crowd, (x, y) = [b for team in Team for b in war.armies_at(place, team)], place.centre
    has_a_landmark = place in war.camps or place in war.burnt or place in war.island.ruins
    spots = _in_ranks(len(crowd)) if has_a_landmark or len(crowd) == 1 else _in_a_ring(len(crowd))
    for banner, ((across, down), radius) in zip(crowd, spots, strict=True):
        yield Token(banner, (x + across, y + down), radius, letters[banner.name])


def _in_a_ring(crowd: int) -> Iterator[tuple[Point, float]]:
    for index in range(crowd):
        angle = pi / 2 + 2 * pi * (index + 0.5) / crowd
        radius = min(BANNER_RADIUS, 1.1 * CROWD_RING * sin(pi / crowd))
        yield (CROWD_RING * cos(angle), CROWD_RING * sin(angle)), max(radius, BANNER_RADIUS / 2)


def _in_ranks(crowd: int) -> Iterator[tuple[Point, float]]:
    """Across the lower half of a hex."""
    ranks = 1 if crowd <= MOST_ABREAST else 2
    files = ceil(crowd / ranks)
    for index in range(crowd):
        step = min(RANK_WIDTH / files, 2 * BANNER_RADIUS / ranks)
        file, rank = divmod(index, ranks)
        spot = step * (file - (files - 1) / 2), CROWD_RING + step * (rank - (ranks - 1) / 4)
        yield spot, min(BANNER_RADIUS, step * SHIELD_FIT)
