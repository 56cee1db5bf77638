"""Keeps built pictures. One that is wanted at a new zoom or facing is built over several frames,
while an older one is stretched and turned to stand in for it.
"""

from collections import deque
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from dataclasses import dataclass
from math import log
from typing import NamedTuple

import pygame

from engine.table.geometry import Degrees
from engine.ui.board.parts import Part
from engine.ui.board.shelf import Shelf, Sprite
from engine.ui.board.stamping import Stamps
from engine.ui.board.work import Deadline, Work, advance, finish

KEPT_PIXELS = 12_000_000
VERSIONS = 12
"""Of each look: how many of the latest pictures may stand in."""
CLOSE_ZOOM, SLIGHT_STRETCH = 35, 1.5
"""From so near, details are several pixels wide, and a slight stretch needs no smoothing."""
TURNING_BLUR = 0.4
"""Turning a picture spoils it as much as stretching it by e to this power."""


class Version(NamedTuple):
    look: Hashable
    facing: Degrees
    zoom: float
    is_soft: bool = False
    """Whether it has so little detail that a rough stretch does not show."""


@dataclass(slots=True)
class _Commission:
    stand_in: Sprite
    building: Work[Sprite]


class Gallery:
    def __init__(self) -> None:
        self.stamps = Stamps()
        self._built = Shelf(KEPT_PIXELS)
        self._versions: dict[Hashable, deque[Version]] = {}
        self._wanted: dict[Version, _Commission] = {}
        self._wanted_before: dict[Version, _Commission] = {}

    @property
    def is_sharp(self) -> bool:
        """Whether nothing has had to stand in, so far in this frame."""
        return not self._wanted

    def begin_frame(self, shown: Container[pygame.Surface]) -> None:
        """What stands in among the `shown` pictures is still wanted, though it is not redrawn."""
        self._wanted_before = before = self._wanted
        self._wanted = {key: job for key, job in before.items() if job.stand_in.picture in shown}

    def picture(
        self,
        version: Version,
        parts: Callable[[], Iterable[Part]],
        tint: pygame.Color | None = None,
    ) -> Sprite:
        """The first picture of a look is built at once, since nothing could stand in for it."""
        if (sprite := self._built.get(version)) is not None:
            return sprite
        commission = self._wanted.get(version) or self._wanted_before.get(version)
        if commission is None:
            building = self.stamps.building(parts(), version.facing, version.zoom, tint)
            if (stand_in := self._stand_in(version)) is None:
                return self._keep(version, finish(building))
            commission = _Commission(stand_in, building)
        self._wanted[version] = commission
        return commission.stand_in

    def work(self, deadline: Deadline) -> Iterator[pygame.Surface]:
        """Yields each stand-in that is no longer needed.

        It builds only what two frames running have wanted: a turning unit wants another each time.
        """
        for version in [version for version in self._wanted if version in self._wanted_before]:
            if (sprite := advance(self._wanted[version].building, deadline)) is not None:
                self._keep(version, sprite)
                yield self._wanted.pop(version).stand_in.picture
            if deadline.is_past:
                return

    def _keep(self, version: Version, sprite: Sprite) -> Sprite:
        self._versions.setdefault(version.look, deque(maxlen=VERSIONS)).append(version)
        return self._built.put(version, sprite)

    def _stand_in(self, wanted: Version) -> Sprite | None:
        def blur(old: Version) -> float:
            return abs(log(wanted.zoom / old.zoom)) + TURNING_BLUR * (old.facing != wanted.facing)

        for old in sorted(self._versions.get(wanted.look, ()), key=blur):
            if (sprite := self._built.get(old)) is not None:
                return _adapted(sprite, old, wanted)
        return None


def _adapted(sprite: Sprite, old: Version, wanted: Version) -> Sprite:
    turn, stretch = wanted.facing - old.facing, wanted.zoom / old.zoom
    if not turn:
        size = [max(1, round(side * stretch)) for side in sprite.picture.size]
        is_rough = wanted.is_soft or (wanted.zoom >= CLOSE_ZOOM and stretch < SLIGHT_STRETCH)
        scale = pygame.transform.scale if is_rough else pygame.transform.smoothscale
        return Sprite(scale(sprite.picture, size), sprite.offset * stretch)
    middle = (sprite.offset + pygame.Vector2(sprite.picture.size) / 2).rotate(-turn) * stretch
    turned = pygame.transform.rotozoom(sprite.picture, turn, stretch)
    return Sprite(turned, middle - pygame.Vector2(turned.size) / 2)
