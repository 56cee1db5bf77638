"""Which piece, or which handle of the selected one, is under the pointer."""

import pygame

from engine.storage.scenario_draft import pieces, shaping
from engine.storage.scenario_draft.draft import Place, ScenarioDraft
from engine.storage.scenario_draft.shaping import Handle
from engine.table.geometry import Point
from engine.table.regions import Region
from engine.table.shapes import Shape
from engine.ui.play.lens import Lens

REACH, SLACK = 17, 5
"""Layout units: the room for a handle, and by how much a click may miss."""


class Picker:
    def __init__(self, draft: ScenarioDraft, lens: Lens) -> None:
        self.draft, self.lens = draft, lens
        self.labels: dict[str, pygame.Rect] = {}
        """Where each zone's name was last drawn."""

    @property
    def piece(self) -> Region | None:
        return None if self.draft.selected is None else self.draft.pieces[self.draft.selected]

    @property
    def handles(self) -> list[Handle]:
        if self.piece is None or self.draft.selected is None:
            return []
        size = pieces.written(self.draft, self.draft.selected).get("size", ())
        fixed = [axis for axis, value in enumerate(size) if pieces.is_option(value)]
        handles = shaping.handles_of(self.piece, self.lens.inches(REACH))
        return [handle for handle in handles if not any(handle.sides[axis] for axis in fixed)]

    def handle_at(self, point: Point) -> Handle | None:
        near = [h for h in self.handles if h.at.distance(point) <= self.lens.inches(REACH) * 0.6]
        return min(near, key=lambda handle: handle.at.distance(point), default=None)

    def places_at(self, point: Point) -> list[Place]:
        """The smallest first, since that is the hardest to pick in any other way."""
        spot, slack, known = Shape.spot(point), self.lens.inches(SLACK), self.draft.pieces
        here = [place for place in reversed(known) if known[place].shape.is_within(slack, spot)]
        here.sort(key=lambda p: (round(known[p].shape.geometry.area), isinstance(p, str)))
        pixel = self.lens.camera.to_screen(point)
        named = [key for key, area in self.labels.items() if area.collidepoint(pixel)]
        return [place for place in dict.fromkeys([*named, *here]) if place in known]

    def _lies_beneath(self, other: Place) -> bool:
        """Whether the selection is mere background to another piece, as a zone is to a house."""
        shape = self.draft.pieces[other].shape
        return self.piece is not None and self.piece.shape.geometry.area > 4 * shape.geometry.area
