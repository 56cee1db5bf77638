"""Draws the table and all that is on it."""

from dataclasses import replace
from itertools import takewhile

import pygame
from pygame import Rect
from pygame.typing import Point as Pixel

from engine.core.marks import Mark, RaisedArea, Ring
from engine.core.setup import Setup
from engine.core.units import UnitId
from engine.reports.pieces import Piece
from engine.reports.scene import Scene, Toll
from engine.ui import theme
from engine.ui.board import boxes, lettering, light, surround
from engine.ui.board.art.paints import WHITE
from engine.ui.board.backdrop import Backdrop
from engine.ui.board.camera import Camera
from engine.ui.board.groundwork import TILE
from engine.ui.board.landscape import Landscape
from engine.ui.board.markings import BOLD, Markings
from engine.ui.board.naming import Naming
from engine.ui.board.overlay import Overlay
from engine.ui.board.pace import Pace
from engine.ui.board.pieces import Pieces, reach_of
from engine.ui.board.pills import captions_of
from engine.ui.board.sprites import Sprites

CALM_FRAMES = 8
"""After so many with no pan and nothing to sharpen, the table is drawn again without seams."""
SLACK = 4
"""Pixels, at an interface scale of 1, by which a click may miss a loose model."""
TOLL_TYPE = 28
TOLL_RISE = 36


class Board:
    def __init__(self, setup: Setup) -> None:
        self.settling = False
        """Whether it wants another frame, though nothing has changed."""
        self.names: dict[str, Rect] = {}
        """Where each name label was last drawn."""
        self.captions: list[Rect] = []
        """Where the marks' captions were last drawn."""
        self._setup = setup
        self._place_names: list[surround.PlaceName] = []
        self._landscape: Landscape | None = None
        self._sprites = Sprites()
        self._naming = Naming(setup)
        self._backdrop = Backdrop()
        self._steady: tuple[object, tuple[Mark, ...]] = None, ()
        """What the backdrop shows, and the overlay's first marks, which have lasted as long."""
        self._drawn: tuple[Camera, Scene] | None = None
        self._hit: tuple[object, UnitId | None] | None = None
        self._scale = 1.0
        self._hovered: UnitId | None = None
        self._arranged: object = None
        self._taken: list[Rect] = []
        self._pace = Pace()
        self._calm_frames = 0

    def draw(
        self, surface: pygame.Surface, camera: Camera, scene: Scene, overlay: Overlay, scale: float
    ) -> None:
        """The first frame is sharp. After that, draw again for as long as it is `settling`."""
        self._pace.begin_frame(camera, is_dragging=overlay.ghost is not None)
        is_passing = self._pace.is_zooming or scene is not self.scene
        self._sprites.zoom = camera.pixels_per_inch
        self._drawn, self._scale, self._hit = (camera, scene), scale, None
        camera, outer = camera.snapped(), surface.get_clip()
        surface.set_clip(view := camera.viewport.clip(outer))
        self._draw_backdrop(surface, camera, scene, overlay, is_passing)
        self._draw_overlay(surface, camera, scene, overlay)
        surface.set_clip(outer)
        self._sharpen(self._landscape_of(camera, scene), camera, view)

    def unit_at(self, pos: Pixel) -> UnitId | None:
        """The unit or standing name label at a pixel, as last drawn."""
        if self._drawn is None or not self._drawn[0].viewport.collidepoint(pos):
            return None
        camera, scene = self._drawn
        point, slack = camera.to_table(pos), SLACK * self._scale / camera.pixels_per_inch
        asked = pos[0], pos[1], point, slack
        if self._hit is None or self._hit[0] != asked:
            labels = ((p.id, self.names.get(p.id)) for p in scene.pieces if not p.quiet)
            named = (unit for unit, area in labels if area is not None and area.collidepoint(pos))
            hit = scene.model_at(point, slack) or next(named, None) or scene.unit_at(point)
            self._hit = asked, hit
        return self._hit[1]

    @property
    def scene(self) -> Scene:
        """As last drawn."""
        return Scene() if self._drawn is None else self._drawn[1]

    def icon(self, piece: Piece, size: int) -> pygame.Surface:
        """A square picture of one of the unit's own models."""
        return self._sprites.icon(piece, size)

    def _sharpen(self, landscape: Landscape, camera: Camera, view: Rect) -> None:
        """For later frames: the models, then the ground, and in a pan the ground just beyond."""
        pace, gallery, backdrop = self._pace, self._sprites.gallery, self._backdrop
        is_sharp = gallery.is_sharp and landscape.is_sharp(camera, view)
        self.settling = not (is_sharp and pace.is_resting) or backdrop.is_mended
        self._calm_frames = self._calm_frames + 1 if is_sharp and not pace.is_panning else 0
        if backdrop.is_mended and self._calm_frames >= CALM_FRAMES:
            backdrop.forget()
        if self._calm_frames or not pace.is_resting:
            return
        for stand_in in gallery.work(deadline := pace.rest_of_frame()):
            backdrop.spoil_under(stand_in)
        if not deadline.is_past:
            for tile in landscape.sharpen(camera, view, deadline, TILE * pace.is_panning):
                backdrop.spoil(tile)

    def _draw_backdrop(
        self,
        surface: pygame.Surface,
        camera: Camera,
        scene: Scene,
        overlay: Overlay,
        is_passing: bool,
    ) -> None:
        """All that stays the same during a drag or a pan. A passing picture is not kept."""
        backdrop, view = self._backdrop, surface.get_clip()
        subject = scene, camera.pixels_per_inch, self._scale, overlay.singled_out
        steady = self._steady_marks((subject, overlay.hovered), overlay.marks)
        areas = backdrop.show(surface, camera.origin, (subject, steady, camera.border))
        if overlay.hovered != self._hovered and areas != [view]:
            changed = filter(None, map(scene.piece, (self._hovered, overlay.hovered)))
            areas += [reach_of(camera, piece).clip(view) for piece in changed]
            backdrop.is_mended, self._calm_frames = True, 0
        self._hovered = overlay.hovered
        self._sprites.gallery.begin_frame(backdrop.sprites)
        for area in filter(None, areas):
            surface.set_clip(area)
            self._draw_table(surface, camera, scene, replace(overlay, marks=steady))
        surface.set_clip(view)
        backdrop.forget() if is_passing else backdrop.keep(surface, areas)
        arranged = subject, overlay.hovered, tuple(camera.origin), tuple(view), theme.palette()
        if arranged != self._arranged:
            self._arranged = arranged
            self._taken = self._naming.arrange(camera, scene, overlay, self._scale)

    def _steady_marks(self, subject: object, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
        """Such as a unit's reach, which stays put while the marks of its drag come and go."""
        earlier, steady = self._steady
        if subject == earlier:
            pairs = takewhile(lambda pair: pair[0] == pair[1], zip(steady, marks, strict=False))
            marks = tuple(mark for mark, _ in pairs)
        self._steady = subject, marks
        return marks

    def _landscape_of(self, camera: Camera, scene: Scene) -> Landscape:
        table = self._setup.table.with_features(scene.terrain)
        if self._landscape is None or self._landscape.table is not table:
            earlier, self._landscape = self._landscape, Landscape(table)
            if earlier is not None:
                self._landscape.inherit(earlier, camera)
            self._place_names = surround.place_names(table)
        return self._landscape

    def _draw_table(
        self, surface: pygame.Surface, camera: Camera, scene: Scene, overlay: Overlay
    ) -> None:
        view, scale = surface.get_clip(), self._scale
        markings = Markings(surface, camera, scale)
        pieces = Pieces(surface, camera, self._sprites, markings, self._backdrop.note)
        surround.draw_frame(surface, camera)
        surface.set_clip(view.clip(camera.table_rect))
        self._landscape_of(camera, scene).lay(surface, camera)
        for prop in scene.props:
            pieces.draw_prop(prop)
        _draw_setting(surface, camera, scene, markings, scale)
        pieces.draw(scene, overlay)
        for mark in filter(_lies_over_units, scene.marks):
            markings.mark(mark)
        for mark in overlay.marks:
            markings.mark(mark)
        surface.set_clip(view)
        pieces.single_out(scene, overlay)

    def _draw_overlay(
        self, surface: pygame.Surface, camera: Camera, scene: Scene, overlay: Overlay
    ) -> None:
        view, scale = surface.get_clip(), self._scale
        markings = Markings(surface, camera, scale)
        pieces = Pieces(surface, camera, self._sprites, markings)
        surface.set_clip(view.clip(camera.table_rect))
        surround.draw_names(surface, camera, self._place_names, self._taken, scale)
        for mark in overlay.marks[len(self._steady[1]) :]:
            markings.mark(mark)
        surface.set_clip(view)
        if overlay.model is not None:
            markings.rings([overlay.model], theme.GROUND, 2 * BOLD)
            markings.rings([overlay.model], theme.ACCENT, BOLD)
        for ghost in filter(None, (*overlay.followers, overlay.ghost)):
            pieces.draw_ghost(ghost)
        surround.draw_rulers(surface, camera, scale)
        self._draw_words(surface, camera, scene, overlay)
        for handle in overlay.handles:
            markings.grip(handle)
        if overlay.box is not None:
            markings.box(*overlay.box)
        for toll in scene.tolls:
            _draw_toll(surface, camera, toll, scale)

    def _draw_words(
        self, surface: pygame.Surface, camera: Camera, scene: Scene, overlay: Overlay
    ) -> None:
        captions = captions_of(camera, (*overlay.marks, *scene.marks), self._scale)
        self.captions = [area for _, area in captions]
        ghosts = (*overlay.followers, *(g for g in (overlay.ghost,) if g and g.piece.is_squad))
        above = [*self.captions, *(boxes.covered(camera, ghost.piece) for ghost in ghosts)]
        self.names = self._naming.draw(surface, above, self._scale)
        surface.blits(captions)


def _draw_setting(
    surface: pygame.Surface, camera: Camera, scene: Scene, markings: Markings, scale: float
) -> None:
    if scene.is_night:
        light.darken(surface)
    for mark in scene.marks:
        if isinstance(mark, Ring) and mark.filled:
            light.draw_glow(surface, camera, mark, scale)
        elif not isinstance(mark, RaisedArea):
            markings.mark(mark)


def _lies_over_units(mark: Mark) -> bool:
    """A hazard is drawn over the units that it threatens, as well as glowing beneath them."""
    is_hazard = isinstance(mark, Ring) and mark.filled and mark.tone == "illegal"
    return is_hazard or isinstance(mark, RaisedArea)


def _draw_toll(surface: pygame.Surface, camera: Camera, toll: Toll, scale: float) -> None:
    size = lettering.type_size(TOLL_TYPE, scale)
    picture = lettering.outlined(toll.text, size, tuple(WHITE))
    picture.set_alpha(round(255 * (1 - toll.age**3)))
    centre = camera.to_screen(toll.at) - (0, TOLL_RISE * scale * toll.age)
    surface.blit(picture, picture.get_rect(center=centre))
