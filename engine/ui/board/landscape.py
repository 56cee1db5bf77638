"""The terrain on the screen: square tiles, painted as they come into view and then kept."""

import pygame

from engine.table.terrain import Table
from engine.ui.board.camera import Camera
from engine.ui.board.groundwork import groundwork_for, scaled, tiles_over
from engine.ui.board.shelf import Shelf, Sprite
from engine.ui.board.work import NEVER, Deadline, Work, advance

PAINTING = 0.006
"""Seconds in a frame after which painting pauses, for a plain `draw`."""
KEPT_PIXELS = 24_000_000
"""Three screens at 4K."""


class Landscape:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._groundwork = groundwork_for(table)
        self._tiles = Shelf(KEPT_PIXELS)
        self._last_sharp: float | None = None
        self._begun: tuple[float, pygame.Rect, Work[pygame.Surface]] | None = None

    def inherit(self, earlier: "Landscape", camera: Camera) -> None:
        """Take over its tiles in view, but for those round the terrain that has changed."""
        zoom = camera.pixels_per_inch
        if (changes := self._groundwork.changes_since(earlier._groundwork, zoom)) is None:
            return
        for area in tiles_over(_on_table(camera, camera.viewport)):
            tile = earlier._tiles.get(key := (zoom, *area.topleft))
            if tile is not None and area.collidelist(changes) < 0:
                self._tiles.put(key, tile)
        self._last_sharp = zoom

    def draw(self, surface: pygame.Surface, camera: Camera, at_rest: bool) -> bool:
        """Sharpen a little if at rest, lay what is in view, and say whether all of it is sharp."""
        view = surface.get_clip()
        if at_rest:
            self.sharpen(camera, view, Deadline(PAINTING))
        self.lay(surface, camera)
        return self.is_sharp(camera, view)

    def lay(self, surface: pygame.Surface, camera: Camera) -> None:
        """The first time is sharp. After that, older pictures are stretched for missing tiles."""
        if self._last_sharp is None:
            self.sharpen(camera, surface.get_clip(), NEVER)
        zoom, corner = camera.pixels_per_inch, camera.table_rect.topleft
        view = _on_table(camera, surface.get_clip())
        if missing := self._missing(zoom, view):
            self._stand_in(surface, camera, [gap.clip(view) for gap in missing])
        for area in tiles_over(view):
            if (tile := self._tiles.get((zoom, *area.topleft))) is not None:
                surface.blit(tile.picture, tile.offset + corner)

    def is_sharp(self, camera: Camera, view: pygame.Rect) -> bool:
        return not self._missing(camera.pixels_per_inch, _on_table(camera, view))

    def sharpen(
        self, camera: Camera, view: pygame.Rect, deadline: Deadline, ahead: int = 0
    ) -> list[pygame.Rect]:
        """Paint the tiles in a part of the screen, and then those so many pixels beyond it.

        Returns where on the screen the new ones are.
        """
        zoom, seen, done = camera.pixels_per_inch, _on_table(camera, view), []
        missing = self._missing(zoom, _on_table(camera, view.inflate(2 * ahead, 2 * ahead)))
        missing.sort(key=lambda area: self._urgency(area, seen))
        for area in missing:
            if self._begun is None or self._begun[:2] != (zoom, area):
                self._begun = zoom, area, self._groundwork.painting(area, zoom)
            if (picture := advance(self._begun[2], deadline)) is not None:
                self._begun, corner = None, pygame.Vector2(area.topleft)
                self._tiles.put((zoom, *area.topleft), Sprite(picture, corner))
                done.append(area.move(camera.table_rect.topleft))
            if deadline.is_past:
                break
        if seen.collidelist(missing[len(done) :]) < 0:
            self._last_sharp = zoom
        return done

    def _urgency(self, tile: pygame.Rect, view: pygame.Rect) -> tuple[bool, float, int, int]:
        """Least first. Rows spread from the middle, so that a frame's tiles lie together."""
        is_begun = self._begun is not None and self._begun[1] == tile
        away = pygame.Vector2(tile.clamp(view).topleft).distance_to(tile.topleft)
        rows = abs(tile.centery - view.centery)
        return not is_begun, 0 if view.colliderect(tile) else away, rows, tile.y

    def _missing(self, zoom: float, view: pygame.Rect) -> list[pygame.Rect]:
        areas = tiles_over(view)
        return [area for area in areas if self._tiles.get((zoom, *area.topleft)) is None]

    def _stand_in(self, surface: pygame.Surface, camera: Camera, gaps: list[pygame.Rect]) -> None:
        """The last sharp zoom's tiles where there are any, and the overview elsewhere."""
        zoom, corner = camera.pixels_per_inch, camera.table_rect.topleft
        old = self._last_sharp or zoom
        whole = gaps[0].unionall(gaps[1:])
        tiles, bare = [], []
        for area in tiles_over(scaled(whole, old / zoom)):
            if (place := scaled(area, zoom / old)).collidelist(gaps) >= 0:
                tile = self._tiles.get((old, *area.topleft))
                bare.append(place.clip(whole)) if tile is None else tiles.append((tile, place))
        overview, stretch = self._groundwork.overview, zoom / self._groundwork.zoom
        for gap in _rows(bare):
            part = scaled(gap, 1 / stretch).inflate(2, 2).clip(overview.get_rect())
            _stretch(surface, overview.subsurface(part), scaled(part, stretch).move(corner))
        for tile, place in tiles:
            _stretch(surface, tile.picture, place.move(corner))


def _on_table(camera: Camera, view: pygame.Rect) -> pygame.Rect:
    """Part of the screen, in pixels from the table's north-west corner."""
    table = camera.table_rect
    return view.clip(table).move(-table.x, -table.y)


def _rows(areas: list[pygame.Rect]) -> list[pygame.Rect]:
    """Neighbours, from west to east, joined."""
    rows = areas[:1]
    for area in areas[1:]:
        if area.topleft == rows[-1].topright:
            rows[-1] = rows[-1].union(area)
        else:
            rows.append(area)
    return rows


def _stretch(surface: pygame.Surface, picture: pygame.Surface, area: pygame.Rect) -> None:
    is_alike = (surface.get_bitsize(), surface.get_masks()) == (32, picture.get_masks())
    if is_alike and area and surface.get_clip().contains(area):
        pygame.transform.scale(picture, area.size, surface.subsurface(area))
    else:
        surface.blit(pygame.transform.scale(picture, area.size), area)
