"""Decides which units and props are named on the table, and draws their labels."""

import pygame
from pygame import Rect

from engine.core.setup import Setup
from engine.core.units import UnitId
from engine.reports.scene import Scene
from engine.ui.board import boxes, surround
from engine.ui.board.camera import Camera
from engine.ui.board.labels import Labels, Request, is_in_view
from engine.ui.board.markings import GRIP
from engine.ui.board.overlay import Overlay
from engine.ui.board.pieces import glow
from engine.ui.board.pills import draw_leader, name_pill, prop_pill


class Naming:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._labels = Labels()
        self._pills: dict[str, pygame.Surface] = {}
        self._asked: list[Request] = []
        self._placed: dict[str, Rect] = {}

    def arrange(self, camera: Camera, scene: Scene, overlay: Overlay, scale: float) -> list[Rect]:
        """Returns all the room that units, props and their labels take."""
        covered = {piece.id: boxes.covered(camera, piece) for piece in scene.pieces}
        if (held := scene.piece(overlay.selected)) is not None and not held.discs:
            covered[held.id].inflate_ip(2 * GRIP * scale, 2 * GRIP * scale)  # Its corner grips.
        self._pills, self._asked = self._requests(camera, scene, overlay, covered, scale)
        crowd = [covered[p.id] for p in scene.pieces if p.id not in self._pills and not p.is_squad]
        crowd += [area for p in scene.pieces if p.is_squad for area in boxes.bases(camera, p)]
        self._placed = self._labels.arrange(self._asked, surround.table_in_view(camera), crowd)
        taken = [*self._placed.values(), *crowd, *(request.beside for request in self._asked)]
        return taken + [boxes.prop_box(camera, prop) for prop in scene.props]

    def draw(self, surface: pygame.Surface, above: list[Rect], scale: float) -> dict[str, Rect]:
        """A name gives way by hiding: moving aside would make it dance during a drag."""
        shown = {key: area for key, area in self._placed.items() if area.collidelist(above) < 0}
        named = [request.beside for request in self._asked if not request.is_shy]
        for request in self._asked:
            if request.unit in shown:
                draw_leader(surface, shown[request.unit], request.beside, named, scale)
        surface.blits([(self._pills[key], area) for key, area in shown.items()])
        return shown

    def _requests(
        self,
        camera: Camera,
        scene: Scene,
        overlay: Overlay,
        covered: dict[UnitId, Rect],
        scale: float,
    ) -> tuple[dict[str, pygame.Surface], list[Request]]:
        """Each unit in view asks for a label on the side nearer its own edge of the table."""
        sides = self._setup.scenario.sides
        pills: dict[str, pygame.Surface] = {}
        requests = []
        for index, prop in enumerate(scene.props):
            if prop.caption:
                pills[key := f"prop {index}"] = prop_pill(prop, scale)
                area = boxes.prop_box(camera, prop)
                requests.append(Request(key, pills[key].size, area, above=prop.look != "die"))
        singled_out = overlay.hovered, None if overlay.group else overlay.selected
        for piece in scene.pieces:
            if piece.caption and (piece.id in singled_out or not piece.quiet):
                pill = pills[piece.id] = name_pill(piece, glow(piece.id, overlay), scale)
                above = sides[piece.side].facing % 360 > 180
                if piece.is_squad:
                    above = piece.centre.y > self._setup.table.depth / 2
                is_shy = piece.is_squad and not overlay.selects(piece.id)
                requests.append(Request(piece.id, pill.size, covered[piece.id], above, is_shy))
        view = surround.table_in_view(camera)
        return pills, [request for request in requests if is_in_view(request.beside, view)]
