"""Draws the table and all that is on it."""

import pygame
from pygame import Color, Rect
from pygame.typing import Point as Pixel

from engine.core.marks import Mark, Ring
from engine.core.props import Prop
from engine.core.setup import Setup
from engine.core.units import UnitId
from engine.reports.scene import POINTER, Piece, Scene, Toll, pointing_clear
from engine.table.geometry import Inches, Point
from engine.table.shapes import rectangle
from engine.ui import theme
from engine.ui.board import lettering, light, surround
from engine.ui.board.art.paints import WHITE, uniform_of
from engine.ui.board.camera import Camera
from engine.ui.board.labels import Labels, Request, is_in_view
from engine.ui.board.landscape import Landscape
from engine.ui.board.markings import BOLD, THIN, Markings
from engine.ui.board.overlay import Overlay
from engine.ui.board.pills import captions_of, draw_leader, name_pill, prop_pill
from engine.ui.board.shelf import Sprite
from engine.ui.board.sprites import Sprites

RESTING_FRAMES = 5
"""The zoom has come to rest once it has stayed the same for this many frames."""
MOST_STRETCH = 2.5
"""Units are rebuilt in mid-zoom rather than stretched or shrunk by more than this."""
OVERHANG = 2
"""Inches that a unit's picture may reach beyond its hull."""
GHOST_OPACITY, GHOST_WASH = 0.68, 0.18
HIDDEN_OPACITY = 0.6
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
        self._labels = Labels()
        self._drawn: tuple[Camera, Scene] | None = None
        self._scale = 1.0
        self._still_frames = RESTING_FRAMES

    def _landscape_of(self, scene: Scene) -> Landscape:
        table = self._setup.table.with_features(scene.terrain)
        if self._landscape is None or self._landscape.table is not table:
            self._landscape = Landscape(table)
            self._place_names = surround.place_names(table)
        return self._landscape

    def draw(
        self, surface: pygame.Surface, camera: Camera, scene: Scene, overlay: Overlay, scale: float
    ) -> None:
        """The first frame is sharp. After a zoom, draw again for as long as it is `settling`."""
        at_rest = self._follow_zoom(camera.pixels_per_inch)
        self._drawn, self._scale = (camera, scene), scale
        outer = surface.get_clip()
        view = camera.viewport.clip(outer)
        on_table, markings = view.clip(camera.table_rect), Markings(surface, camera, scale)
        surface.set_clip(view)
        surround.draw_frame(surface, camera)
        surface.set_clip(on_table)
        is_sharp = self._landscape_of(scene).draw(surface, camera, at_rest)
        self.settling = not (is_sharp and at_rest)
        for prop in scene.props:
            _blit(surface, camera, prop.pose.position, self._sprites.prop(prop))
        _draw_setting(surface, camera, scene, markings, scale)
        _draw_patches(scene, overlay, markings)
        self._draw_pieces(surface, camera, scene, overlay)
        for ring in filter(_is_hazard, scene.marks):
            markings.mark(ring)
        covered = {piece.id: _covered(camera, piece) for piece in scene.pieces}
        pills, requests = self._requests(camera, scene, overlay, covered)
        crowd = [
            covered[piece.id]
            for piece in scene.pieces
            if piece.id not in pills and not piece.is_squad
        ]
        crowd += [
            area for piece in scene.pieces if piece.is_squad for area in _bases(camera, piece)
        ]
        placed = self._labels.arrange(requests, surround.table_in_view(camera), crowd)
        taken = [*placed.values(), *crowd, *(request.beside for request in requests)]
        taken += [_prop_box(camera, prop) for prop in scene.props]
        surround.draw_names(surface, camera, self._place_names, taken, scale)
        for mark in overlay.marks:
            markings.mark(mark)
        surface.set_clip(view)
        self._draw_overlay(surface, camera, scene, overlay, markings)
        surround.draw_rulers(surface, camera, scale)
        captions = captions_of(camera, (*overlay.marks, *scene.marks), scale)
        self.captions = [area for _, area in captions]
        # A name gives way by hiding: moving aside would make it dance during a drag.
        ghosts = (*overlay.followers, *(g for g in (overlay.ghost,) if g and g.piece.is_squad))
        above = [*self.captions, *(_covered(camera, ghost.piece) for ghost in ghosts)]
        self.names = {u: area for u, area in placed.items() if area.collidelist(above) < 0}
        named = [request.beside for request in requests if not request.is_shy]
        for request in requests:
            if request.unit in self.names:
                draw_leader(surface, self.names[request.unit], request.beside, named, scale)
        surface.blits([*((pills[unit], area) for unit, area in self.names.items()), *captions])
        for handle in overlay.handles:
            markings.grip(handle)
        if overlay.box is not None:
            markings.box(*overlay.box)
        for toll in scene.tolls:
            _draw_toll(surface, camera, toll, scale)
        surface.set_clip(outer)

    def unit_at(self, pos: Pixel) -> UnitId | None:
        """The unit or standing name label at a pixel, as last drawn."""
        if self._drawn is None or not self._drawn[0].viewport.collidepoint(pos):
            return None
        camera, scene = self._drawn
        point, slack = camera.to_table(pos), SLACK * self._scale / camera.pixels_per_inch
        labels = ((p.id, self.names.get(p.id)) for p in scene.pieces if not p.quiet)
        named = (unit for unit, area in labels if area is not None and area.collidepoint(pos))
        return scene.model_at(point, slack) or next(named, None) or scene.unit_at(point)

    @property
    def scene(self) -> Scene:
        """As last drawn."""
        return Scene() if self._drawn is None else self._drawn[1]

    def icon(self, piece: Piece, size: int) -> pygame.Surface:
        """A square picture of one of the unit's own models."""
        return self._sprites.icon(piece, size)

    def _follow_zoom(self, zoom: float) -> bool:
        sprites = self._sprites
        if self._drawn is not None:
            self._still_frames = self._still_frames + 1 if zoom == sprites.zoom else 0
        at_rest = self._still_frames >= RESTING_FRAMES
        sprites.zoom = zoom
        if at_rest or not 1 / MOST_STRETCH < zoom / sprites.detail < MOST_STRETCH:
            sprites.detail = zoom
        return at_rest

    def _draw_pieces(
        self, surface: pygame.Surface, camera: Camera, scene: Scene, overlay: Overlay
    ) -> None:
        reach = 2 * OVERHANG * camera.pixels_per_inch
        view, sprites = camera.viewport.inflate(reach, reach), self._sprites
        pieces = *scene.fading, *scene.pieces
        boxes = [_box(camera, piece.bounds) for piece in pieces]
        seen = [pieces[index] for index in view.collidelistall(boxes)]
        for piece in seen:
            if not piece.discs and (colour := _glow(piece.id, overlay)) is not None:
                _put(surface, camera, piece, sprites.halo(piece, colour))
        for piece in seen:
            if piece.platform is not None:
                _put(surface, camera, piece, sprites.platform(piece))
        for piece in sorted(seen, key=lambda piece: not piece.veiled):
            under = () if piece.discs else _tip(camera, piece).collidelistall(boxes)
            self._draw_models(surface, camera, pointing_clear(piece, (pieces[i] for i in under)))

    def _draw_models(
        self, surface: pygame.Surface, camera: Camera, piece: Piece, opacity: float = 1
    ) -> None:
        if not piece.discs:
            _put(surface, camera, piece, self._sprites.ranks(piece), opacity)
        opacity *= piece.opacity * (HIDDEN_OPACITY if piece.veiled else 1)
        for figure, (centre, radius) in zip(piece.figures, piece.bases, strict=False):
            _blit(surface, camera, centre, self._sprites.loose(piece, figure, radius), opacity)

    def _draw_overlay(
        self,
        surface: pygame.Surface,
        camera: Camera,
        scene: Scene,
        overlay: Overlay,
        markings: Markings,
    ) -> None:
        unpatched = (piece for piece in scene.pieces if len(piece.models) < 2)
        for piece in sorted(unpatched, key=lambda piece: overlay.selects(piece.id)):
            if (edge := _edge(piece.id, overlay)) is not None:
                markings.outline(piece, *edge)
            if piece.id in overlay.targets:
                markings.brackets(piece, theme.ILLEGAL)
        if overlay.model is not None:
            markings.rings([overlay.model], theme.GROUND, 2 * BOLD)
            markings.rings([overlay.model], theme.ACCENT, BOLD)
        for ghost in filter(None, (*overlay.followers, overlay.ghost)):
            piece = ghost.piece
            if len(piece.models) > 1:
                markings.patch(piece, theme.TONES[ghost.tone], BOLD)
                self._draw_models(surface, camera, piece, GHOST_OPACITY)
                continue
            if piece.platform is not None:
                _put(surface, camera, piece, self._sprites.platform(piece), GHOST_OPACITY)
            self._draw_models(surface, camera, piece, GHOST_OPACITY)
            markings.outline(piece, theme.TONES[ghost.tone], BOLD, wash=GHOST_WASH)

    def _requests(
        self, camera: Camera, scene: Scene, overlay: Overlay, covered: dict[UnitId, Rect]
    ) -> tuple[dict[str, pygame.Surface], list[Request]]:
        """Each unit in view asks for a label on the side nearer its own edge of the table."""
        sides, scale = self._setup.scenario.sides, self._scale
        pills: dict[str, pygame.Surface] = {}
        requests = []
        for index, prop in enumerate(scene.props):
            if prop.caption:
                pills[key := f"prop {index}"] = prop_pill(prop, scale)
                area = _prop_box(camera, prop)
                requests.append(Request(key, pills[key].size, area, above=prop.look != "die"))
        singled_out = overlay.hovered, None if overlay.group else overlay.selected
        for piece in scene.pieces:
            if piece.caption and (piece.id in singled_out or not piece.quiet):
                pill = pills[piece.id] = name_pill(piece, _glow(piece.id, overlay), scale)
                above = sides[piece.side].facing % 360 > 180
                if piece.is_squad:
                    above = piece.centre.y > self._setup.table.depth / 2
                is_shy = piece.is_squad and not overlay.selects(piece.id)
                requests.append(Request(piece.id, pill.size, covered[piece.id], above, is_shy))
        view = surround.table_in_view(camera)
        return pills, [request for request in requests if is_in_view(request.beside, view)]


def _draw_setting(
    surface: pygame.Surface, camera: Camera, scene: Scene, markings: Markings, scale: float
) -> None:
    if scene.is_night:
        light.darken(surface)
    for mark in scene.marks:
        if isinstance(mark, Ring) and mark.filled:
            light.draw_glow(surface, camera, mark, scale)
        else:
            markings.mark(mark)


def _is_hazard(mark: Mark) -> bool:
    """It is drawn over the units that it threatens, as well as glowing beneath them."""
    return isinstance(mark, Ring) and mark.filled and mark.tone == "illegal"


def _draw_patches(scene: Scene, overlay: Overlay, markings: Markings) -> None:
    for piece in scene.pieces:
        if len(piece.models) > 1 and piece.opacity == 1:
            colour, width = _edge(piece.id, overlay) or (uniform_of(piece.livery).cloth, 0)
            is_target = piece.id in overlay.targets
            if is_target and not overlay.selects(piece.id):
                colour, width = theme.ILLEGAL, BOLD
            markings.patch(piece, colour, width, is_target and piece.id != overlay.hovered)


def _edge(unit: UnitId, overlay: Overlay) -> tuple[Color, float] | None:
    if overlay.selects(unit):
        return theme.ACCENT, BOLD
    if unit == overlay.hovered:
        return theme.INK, BOLD
    return (theme.LEGAL, THIN) if unit in overlay.able else None


def _glow(unit: UnitId, overlay: Overlay) -> Color | None:
    if overlay.selects(unit):
        return theme.ACCENT
    if unit in overlay.targets:
        return theme.ILLEGAL
    return theme.LEGAL if unit in overlay.able else None


def _put(
    surface: pygame.Surface, camera: Camera, piece: Piece, sprite: Sprite, opacity: float = 1
) -> None:
    _blit(surface, camera, piece.pose.position, sprite, opacity * piece.opacity)


def _blit(
    surface: pygame.Surface, camera: Camera, at: Point, sprite: Sprite, opacity: float = 1
) -> None:
    sprite.picture.set_alpha(round(255 * opacity))
    surface.blit(sprite.picture, round(camera.to_screen(at) + sprite.offset))


def _box(camera: Camera, bounds: tuple[Inches, Inches, Inches, Inches]) -> Rect:
    west, south, east, north = bounds
    zoom = camera.pixels_per_inch
    corner = round(camera.to_screen(Point(west, north)))
    return Rect(corner, (round((east - west) * zoom), round((north - south) * zoom)))


def _bases(camera: Camera, piece: Piece) -> list[Rect]:
    return [_box(camera, (x - r, y - r, x + r, y + r)) for (x, y), r in piece.bases]


def _prop_box(camera: Camera, prop: Prop) -> Rect:
    return _box(camera, rectangle(prop.pose, prop.width, prop.depth).bounds)


def _covered(camera: Camera, piece: Piece) -> Rect:
    """Its hull, and the pointer that ranks have."""
    if piece.discs:
        return _box(camera, piece.bounds)
    return _box(camera, piece.bounds).union(_tip(camera, piece))


def _tip(camera: Camera, piece: Piece) -> Rect:
    return Rect(round(camera.to_screen(piece.pose.point(0, POINTER))), (1, 1))


def _draw_toll(surface: pygame.Surface, camera: Camera, toll: Toll, scale: float) -> None:
    size = lettering.type_size(TOLL_TYPE, scale)
    picture = lettering.outlined(toll.text, size, tuple(WHITE))
    picture.set_alpha(round(255 * (1 - toll.age**3)))
    centre = camera.to_screen(toll.at) - (0, TOLL_RISE * scale * toll.age)
    surface.blit(picture, picture.get_rect(center=centre))
