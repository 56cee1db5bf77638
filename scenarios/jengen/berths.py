"""Where craft start, when a scenario gives their side a deployment zone of its own."""

from functools import lru_cache
from itertools import product

from engine.api import Game, Point, Shape, Unit

from .banks import bound, way_down

ROOM_TO_FLOAT = 1.5
"""A zone with no water this far from all land counts as dry."""
LAUNCH = 9.0
"""How far out from the nearest water's edge the craft of a dry zone may start."""
STEP = 1.0
MOST_SPOTS = 500
HANG_BACK = 0.7
"""The inches from its berth that a crossing craft will go, to start one further from the shore."""


@lru_cache(maxsize=64)
def starting_area(zone: Shape, water: Shape, beam: float) -> Shape:
    """The zone or, if that is dry, the water nearest to it, if it is wider than this beam."""
    if water.is_empty or not zone.shared(water).grown(-ROOM_TO_FLOAT).is_empty:
        return zone
    nearest = water.shared(zone.grown(zone.gap(water) + LAUNCH)).parts[0]
    return zone if nearest.grown(-beam / 2).is_empty else nearest


@lru_cache(maxsize=16)
def _spots(area: Shape, water: Shape) -> list[Point]:
    if (open_water := area.shared(water).grown(-STEP)).is_empty:
        return []
    west, south, east, north = open_water.bounds
    columns, rows = (range(int(span / STEP) + 1) for span in (east - west, north - south))
    grid = (Point(west + STEP * x, south + STEP * y) for x, y in product(columns, rows))
    spots = list(filter(open_water.holds, grid))
    return spots[:: len(spots) // MOST_SPOTS + 1]


def berths(game: Game, unit: Unit, area: Shape) -> tuple[Point, ...]:
    """Places afloat, best first, for spreading the army evenly along the river."""
    fleet = [other.id for other in game.setup.mustered(unit.side) if not other.is_character]
    share = (fleet.index(unit.id) + 0.5) / (len(fleet) + 0.5) if unit.id in fleet else 0.5
    rated = game.worked_out(_rated, area)
    if not rated:
        return ()
    first, last = min(rated)[0], max(rated)[0]
    post = first + share * (last - first)
    return tuple(spot for *_, spot in sorted(rated, key=lambda r: abs(r[0] - post) + r[1]))


def _rated(game: Game, area: Shape) -> list[tuple[float, float, Point]]:
    """How far down the river each spot is, and what is wrong with it."""
    going, table = bound(game), game.table

    def fault(spot: Shape) -> float:
        if going.along_to is None and not going.shore.is_empty:
            return -HANG_BACK * spot.gap(going.shore)
        return 0.0 if table.land.is_empty else -spot.gap(table.land)

    def along(spot: Point) -> float:
        """On still water, the army spreads along the longer side of its area."""
        if table.stream_at(spot) is not None:
            return way_down(game, spot)
        west, south, east, north = area.bounds
        return spot.x if east - west > north - south else spot.y

    spots = _spots(area, table.water)
    return [(along(spot), fault(Shape.spot(spot)), spot) for spot in spots]
