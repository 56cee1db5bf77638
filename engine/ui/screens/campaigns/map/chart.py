"""Where the island lies on the screen, and where each banner stands on it."""

from collections.abc import Iterator, Sequence
from math import ceil, dist
from typing import NamedTuple

from pygame import FRect

from engine.campaigns.map.hexes import BOARD, HEIGHT, WIDTH, Hex, Point, hex_at
from engine.campaigns.map.picture import initials
from engine.campaigns.map.state import Banner, Team, War
from engine.ui.widgets.canvas import Spot

SEA_ROOM = 1.15, 0.6
"""Beside the island and above it, in sides of a hex."""
ANCHORAGES = {Team.ORDER: -0.72, Team.DISORDER: WIDTH + 0.72}
"""Where the armies that are off the map wait."""
BERTH = 1.4
BANNER_ROOM = 0.72, 0.84
"""What a banner of full size needs, across and down."""
CROWD_ROOM = 1.74, 1.4
GRIP = 0.5


class Chart(NamedTuple):
    rect: FRect
    scale: float
    """Pixels to a unit of the screen."""

    @property
    def side(self) -> float:
        """Of a hex, in units."""
        across, down = WIDTH + 2 * SEA_ROOM[0], HEIGHT + 2 * SEA_ROOM[1]
        return min(self.rect.width / across, self.rect.height / down)

    @property
    def zoom(self) -> float:
        return self.side * self.scale

    def spot(self, point: Point) -> Spot:
        (x, y), side = self.rect.center, self.side
        return x + (point[0] - WIDTH / 2) * side, y + (point[1] - HEIGHT / 2) * side

    def pixel(self, point: Point) -> Spot:
        x, y = self.spot(point)
        return x * self.scale, y * self.scale

    def point(self, pixel: Spot | None) -> Point | None:
        """None outside the chart."""
        if pixel is None:
            return None
        x, y, side = pixel[0] / self.scale, pixel[1] / self.scale, self.side
        if not self.rect.collidepoint(x, y):
            return None
        return (x - self.rect.centerx) / side + WIDTH / 2, (
            y - self.rect.centery
        ) / side + HEIGHT / 2


class Standing(NamedTuple):
    banner: Banner
    letters: str
    at: Point
    size: float


def standings_of(war: War) -> list[Standing]:
    """From the back to the front."""
    letters = initials(war)
    crowds = [(p, [b for team in Team for b in war.armies_at(p, team)]) for p in BOARD]
    placed = [each for place, crowd in crowds if crowd for each in _in_ranks(war, place, crowd)]
    placed += [each for team in Team for each in _at_anchor(war, team)]
    standings = (Standing(banner, letters[banner.name], at, size) for banner, at, size in placed)
    return sorted(standings, key=lambda each: each.at[1])


def _in_ranks(
    war: War, place: Hex, crowd: Sequence[Banner]
) -> Iterator[tuple[Banner, Point, float]]:
    """As large as will fit. A single rank stands forward, to leave a camp or a ruin in sight."""

    def size_in(ranks: int) -> float:
        across = CROWD_ROOM[0] / (ceil(len(crowd) / ranks) * BANNER_ROOM[0])
        return min(1, across, CROWD_ROOM[1] / (ranks * BANNER_ROOM[1]))

    ranks, (x, y) = max(range(1, len(crowd) + 1), key=size_in), place.centre
    size, files = size_in(ranks), ceil(len(crowd) / ranks)
    if ranks == 1 and place in (*war.camps, *war.burnt, *war.island.ruins):
        x, y = x + 0.3 * (len(crowd) == 1), y + 0.24
    for index, banner in enumerate(crowd):
        rank, file = divmod(index, files)
        abreast = min(files, len(crowd) - rank * files)
        across, down = file - (abreast - 1) / 2, rank - (ranks - 1) / 2
        yield banner, (x + across * size * BANNER_ROOM[0], y + down * size * BANNER_ROOM[1]), size


def _at_anchor(war: War, team: Team) -> Iterator[tuple[Banner, Point, float]]:
    """Each army keeps its own berth, so that none shifts when another lands."""
    fleet = war.armies_of(team)
    step = min(BERTH, HEIGHT / max(1, len(fleet)))
    for index, banner in enumerate(fleet):
        if banner.hex is None:
            at = ANCHORAGES[team], HEIGHT / 2 + (index - (len(fleet) - 1) / 2) * step
            yield banner, at, min(0.9, step / 1.2)


def standing_at(standings: Sequence[Standing], point: Point | None) -> Standing | None:
    if point is None:
        return None
    near = (each for each in standings if dist(each.at, point) <= GRIP * each.size)
    return min(near, key=lambda each: dist(each.at, point), default=None)


def hex_under(point: Point | None) -> Hex | None:
    return None if point is None else hex_at(point)
