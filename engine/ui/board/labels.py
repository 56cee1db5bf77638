"""Where labels go: never on each other, off the units if there is room, and steadily."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist
from typing import NamedTuple

from pygame import Rect

GAP = 2
"""Pixels between labels."""
RINGS = 4
"""How many rows of labels out from its unit a label may stand."""
COVER_COST = 90.0
"""For a label that lies wholly on units. One ring further out costs 4."""
RING_COST = 4.0
STRAY_COST = 5.0
"""For a label whose middle is nearer to another unit than to its own."""
STEADINESS = 3.5
"""How much better another place must be before a label moves to it."""
SHY_COST = 5.5
"""The most that a shy label will put up with."""
SHY_COVER = 4
"""How many times more it minds covering a model."""
CAPTION_TRIES = 12
SEEN = 0.4
"""How much of a unit's width and depth must be in view for it to be named."""


class Request(NamedTuple):
    unit: str
    """Its id, or any other key for a thing that is no unit."""
    size: tuple[int, int]
    beside: Rect
    """What the unit covers."""
    above: bool
    """Whether it would rather stand above the unit than below."""
    is_shy: bool = False
    """Whether it would rather be left out than cover a model or stand away from its unit."""


class Place(NamedTuple):
    """Where a label's middle is from its unit's, and how unwelcome that is."""

    cost: float
    x: int
    y: int


class Labels:
    """Remembers each label's place, so that it stays there while it can."""

    def __init__(self) -> None:
        self._chosen: dict[str, int] = {}
        self._asked: tuple[list[Request], Rect, list[Rect]] | None = None
        self._placed: dict[str, Rect] = {}

    def arrange(self, requests: list[Request], view: Rect, crowd: list[Rect]) -> dict[str, Rect]:
        """`crowd` is what loose models cover. A label with no room at all is left out."""
        if self._asked == (requests, view, crowd):
            return self._placed
        self._asked, self._placed = (requests, view.copy(), crowd), {}
        units = [request.beside for request in requests if not request.is_shy] + crowd
        held = {
            request.unit: _area(request, _places_for(request)[self._chosen[request.unit]], view)
            for request in requests
            if request.unit in self._chosen
        }
        for request in sorted(requests, key=lambda request: request.unit not in held):
            held.pop(request.unit, None)
            if (area := self._best(request, view, units, list(held.values()))) is not None:
                self._placed[request.unit] = area
        self._chosen = {unit: self._chosen[unit] for unit in self._placed}
        return self._placed

    def _best(
        self, request: Request, view: Rect, units: list[Rect], held: list[Rect]
    ) -> Rect | None:
        """A label may keep its place against those still to be placed, but not take theirs."""
        places, last = _places_for(request), self._chosen.get(request.unit)
        taken = list(self._placed.values())
        best, least = None, SHY_COST if request.is_shy else float("inf")
        cover = COVER_COST * (SHY_COVER if request.is_shy else 1)
        for index in (*([] if last is None else [last]), *range(len(places))):
            cost = places[index].cost - STEADINESS * (index == last)
            if cost >= least:
                continue
            area = _area(request, places[index], view)
            if (
                area.inflate(2 * GAP, 2 * GAP).collidelist(taken if index == last else taken + held)
                < 0
            ):
                overlaps = (area.clip(units[hit]) for hit in area.collidelistall(units))
                cost += cover * sum(o.w * o.h for o in overlaps) / (area.w * area.h)
                if cost < least and not request.is_shy:
                    cost += STRAY_COST * strays(area, request.beside, units)
                if cost < least and view.contains(area):
                    best, least = area, cost
                    self._chosen[request.unit] = index
        return best


def is_in_view(unit: Rect, view: Rect) -> bool:
    seen = unit.clip(view)
    is_enough = all(seen.size[i] >= SEEN * min(unit.size[i], view.size[i]) for i in (0, 1))
    return is_enough and view.colliderect(unit)


def strays(label: Rect, own: Rect, units: list[Rect]) -> bool:
    """Whether it would be taken for another unit's."""
    reach = _distance(label, own)
    if not label.left < own.centerx < label.right and own.top < label.centery < own.bottom:
        reach += label.height  # Between two units in a row, it must be plainly nearer its own.
    near = (units[index] for index in label.inflate(2 * reach, 2 * reach).collidelistall(units))
    return any(unit != own and _distance(label, unit) < reach - GAP for unit in near)


def _distance(label: Rect, unit: Rect) -> float:
    return dist(label.center, Rect(label.center, (0, 0)).clamp(unit).topleft)


def arrange_captions(wanted: Sequence[Rect], view: Rect) -> list[Rect | None]:
    """Each where it asks to be, or as little above or below as keeps it clear and in view."""
    placed: list[Rect | None] = []
    for area in wanted:
        taken = [other for other in placed if other is not None]
        rows = (row * sign for row in range(CAPTION_TRIES) for sign in (1, -1))
        tries = (area.clamp(view).move(0, row * (area.h + GAP)).clamp(view) for row in rows)
        placed.append(next((spot for spot in tries if spot.collidelist(taken) < 0), None))
    return placed


def _area(request: Request, place: Place, view: Rect) -> Rect:
    area = Rect((0, 0), request.size)
    area.center = request.beside.centerx + place.x, request.beside.centery + place.y
    return area.clamp(view)


def _places_for(request: Request) -> list[Place]:
    return _places(request.size, request.beside.size, request.above)


@lru_cache(maxsize=512)
def _places(label: tuple[int, int], unit: tuple[int, int], above: bool) -> list[Place]:
    """The same index always means the same side and ring, so a label stays put as units turn."""
    width, height = label
    across, down = (unit[0] + width) // 2 + GAP + 1, (unit[1] + height) // 2 + GAP + 1
    places = []
    for ring in range(RINGS):
        rise = down + ring * (height + GAP + 1)
        for y in (-rise, rise):
            cost = ring * RING_COST + (0 if (y < 0) == above else 2)
            places += [Place(cost + abs(step), step * width // 4, y) for step in (0, 1, -1, 2, -2)]
    return [*places, Place(3, across, 0), Place(3, -across, 0)]
