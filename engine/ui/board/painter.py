"""Draws the table and all that is on it."""

from dataclasses import replace
from itertools import takewhile
from time import perf_counter

import pygame
from pygame import Rect
from pygame.typing import Point as Pixel

from engine.core.marks import Mark, RaisedArea, Ring
from engine.core.setup import Setup
from engine.core.units import UnitId
from engine.reports.scene import Piece, Scene, Toll
from engine.ui import theme
from engine.ui.board import boxes, lettering, light, surround
from engine.ui.board.art.paints import WHITE
from engine.ui.board.camera import Camera
from engine.ui.board.landscape import Landscape
from engine.ui.board.markings import BOLD, Markings
from engine.ui.board.naming import Naming
from engine.ui.board.overlay import Overlay
from engine.ui.board.pieces import Pieces
from engine.ui.board.pills import captions_of
from engine.ui.board.sprites import Sprites
from engine.ui.widgets.still import Still

RESTING_FRAMES = 5
"""The zoom has come to rest once it has stayed the same for this many frames."""
SHARPENING, SHARPENING_ON_THE_MOVE = 0.005, 0.001
"""Seconds in a frame after which no more is begun: with the camera still, and while it pans."""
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
        self._still = Still()
        self._steady: tuple[object, tuple[Mark, ...]] = None, ()
        """What the still shows, and the overlay's first marks, which have lasted as long."""
        self._drawn: tuple[Camera, Scene] | None = None
        self._hit: tuple[object, UnitId | None] | None = None
        self._scale = 1.0
        self._origin = pygame.Vector2()
        self._still_frames = RESTING_FRAMES

    def draw(
        self, surface: pygame.Surface, camera: Camera, scene: Scene, overlay: Overlay, scale: float
    ) -> None:
        """The first frame is sharp. After that, draw again for as long as it is `settling`."""
        is_moving = camera.origin != self._origin or scene is not self.scene
        seconds, gallery = self._follow(camera), self._sprites.gallery
        self._drawn, self._scale, self._hit = (camera, scene), scale, None
        outer = surface.get_clip()
        view = camera.viewport.clip(outer)
        surface.set_clip(view)
        gallery.begin_frame()
        is_sharp = True
        subject = scene, camera.pixels_per_inch, tuple(camera.origin), scale, overlay.singled_out
        steady = self._steady_marks(subject, overlay.marks)
        under = replace(overlay, marks=steady)
        if not self._still.show(surface, camera.viewport, (subject, steady)):
            # The models are sharpened first, and then the ground.
            is_sharp = self._draw_table(surface, camera, scene, under, seconds * gallery.is_idle)
            if is_sharp and gallery.is_sharp and not is_moving:
                self._still.keep(surface, camera.viewport)
        self._draw_overlay(surface, camera, scene, overlay)
        surface.set_clip(outer)
        self.settling = not (is_sharp and gallery.is_sharp and seconds)
        if seconds:
            gallery.work(perf_counter() + seconds)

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

    def _follow(self, camera: Camera) -> float:
        """Returns the seconds that this frame can spare for sharpening: none in mid-zoom."""
        zoom, has_panned = camera.pixels_per_inch, camera.origin != self._origin
        if self._drawn is not None:
            self._still_frames = self._still_frames + 1 if zoom == self._sprites.zoom else 0
        self._sprites.zoom, self._origin = zoom, camera.origin.copy()
        if self._still_frames < RESTING_FRAMES:
            return 0
        return SHARPENING_ON_THE_MOVE if has_panned else SHARPENING

    def _steady_marks(self, subject: object, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
        """Such as a unit's reach, which stays put while the marks of its drag come and go."""
        earlier, steady = self._steady
        if subject == earlier:
            pairs = takewhile(lambda pair: pair[0] == pair[1], zip(steady, marks, strict=False))
            marks = tuple(mark for mark, _ in pairs)
        self._steady = subject, marks
        return marks

    def _landscape_of(self, scene: Scene) -> Landscape:
        table = self._setup.table.with_features(scene.terrain)
        if self._landscape is None or self._landscape.table is not table:
            self._landscape = Landscape(table)
            self._place_names = surround.place_names(table)
        return self._landscape

    def _draw_table(
        self,
        surface: pygame.Surface,
        camera: Camera,
        scene: Scene,
        overlay: Overlay,
        seconds: float,
    ) -> bool:
        """All that stays the same during a drag. Returns whether the ground is sharp."""
        view, scale = surface.get_clip(), self._scale
        markings = Markings(surface, camera, scale)
        pieces = Pieces(surface, camera, self._sprites, markings)
        surround.draw_frame(surface, camera)
        surface.set_clip(view.clip(camera.table_rect))
        is_sharp = self._landscape_of(scene).draw(surface, camera, seconds > 0, seconds)
        for prop in scene.props:
            pieces.draw_prop(prop)
        _draw_setting(surface, camera, scene, markings, scale)
        pieces.draw(scene, overlay)
        for mark in filter(_lies_over_units, scene.marks):
            markings.mark(mark)
        taken = self._naming.arrange(camera, scene, overlay, scale)
        surround.draw_names(surface, camera, self._place_names, taken, scale)
        for mark in overlay.marks:
            markings.mark(mark)
        surface.set_clip(view)
        pieces.single_out(scene, overlay)
        return is_sharp

    def _draw_overlay(
        self, surface: pygame.Surface, camera: Camera, scene: Scene, overlay: Overlay
    ) -> None:
        view, scale = surface.get_clip(), self._scale
        markings = Markings(surface, camera, scale)
        pieces = Pieces(surface, camera, self._sprites, markings)
        surface.set_clip(view.clip(camera.table_rect))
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
