"""Small pictures of tables, painted on a thread of their own so that no frame waits for one."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from hashlib import sha256

import pygame
from pygame import FRect

from engine.core.scenario import Scenario
from engine.table.terrain import Table
from engine.ui import theme
from engine.ui.board.camera import Camera
from engine.ui.board.landscape import Landscape
from engine.ui.screens.workshop.listing import Listed
from engine.ui.widgets.canvas import Canvas

LARGEST = (900, 600)
MOST_KEPT = 60
ZONE_WASH, ZONE_EDGE = 60, 3

_painter = ThreadPoolExecutor(1)
_painted: dict[str, pygame.Surface] = {}
"""By what they show, so that they outlast the screen and follow any edit."""


class Map:
    def __init__(self, listed: Listed) -> None:
        self._listed = listed
        parts = (listed.table, listed.folder.scenario if listed.folder else None)
        shown = "".join(part.model_dump_json() for part in parts if part is not None)
        self._key = sha256(shown.encode()).hexdigest()
        self._picture = _painted.get(self._key)
        self._painting: Future[pygame.Surface] | None = None
        self.is_due = self._picture is None and listed.table is not None

    def paint(self) -> bool:
        """Begin, or look in on the work. Returns whether the picture has just come."""
        table, folder = self._listed.table, self._listed.folder
        if self._painting is None and table is not None and folder is not None:
            self._painting = _painter.submit(_picture_of, table, folder.scenario)
        if self._painting is None or not self._painting.done():
            return False
        self.is_due = False
        self._picture = _painted[self._key] = self._painting.result()
        if len(_painted) > MOST_KEPT:
            del _painted[next(iter(_painted))]
        return True

    def draw(self, canvas: Canvas, room: FRect) -> None:
        canvas.box(room, theme.GROUND, 4)
        if self._picture is not None:
            across, down = self._picture.get_rect().fit(canvas.pixels(room)).size
            canvas.picture(_scaled(self._picture, (max(1, across), max(1, down))), room.center)


@lru_cache(maxsize=24)
def _scaled(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(picture, size)


def _picture_of(table: Table, scenario: Scenario) -> pygame.Surface:
    whole = pygame.Surface(LARGEST, depth=32)
    camera = Camera(table, whole.get_rect())
    Landscape(table).draw(whole, camera, at_rest=True)
    sides = {side.deploys or side_id: side.colour for side_id, side in scenario.sides.items()}
    for name, zone in table.zones.items():
        outline = [camera.to_screen(corner) for corner in zone.shape.corners]
        if name in sides:
            wash, colour = pygame.Surface(LARGEST, pygame.SRCALPHA), pygame.Color(sides[name])
            pygame.draw.polygon(wash, (colour.r, colour.g, colour.b, ZONE_WASH), outline)
            pygame.draw.polygon(wash, colour, outline, ZONE_EDGE)
            whole.blit(wash)
        elif any(objective.zone == name for objective in scenario.objectives.values()):
            pygame.draw.polygon(whole, theme.ACCENT, outline, ZONE_EDGE)
    return whole.subsurface(camera.table_rect.clip(whole.get_rect())).copy()
