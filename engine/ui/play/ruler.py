"""The tape measure: edge to edge between units, or from point to point."""

from engine.core.marks import Caption, Line, Mark, inches
from engine.reports.scene import Scene
from engine.table.shapes import Shape
from engine.ui.play.view import View


class Ruler:
    """Drag from one end to the other, or click one end and then the other."""

    def __init__(self, view: View, start: Shape | None) -> None:
        self._view = view
        self._start = start
        self._end: Shape | None = None
        self._is_new = False

    def press(self, scene: Scene) -> None:
        self._is_new = self._start is None or self._end is not None
        if self._is_new:
            self._start, self._end = self._under_pointer(scene), None
        else:
            self._end = self._under_pointer(scene)

    def release(self, scene: Scene) -> None:
        end = self._under_pointer(scene)
        if self._is_new and self._start is not None and end is not None:
            self._end = None if end.is_within(self._view.inches(6), self._start) else end
        self._is_new = False

    def marks(self, scene: Scene) -> tuple[Mark, ...]:
        end = self._under_pointer(scene) if self._end is None else self._end
        if self._start is None or end is None:
            return ()
        near, far = self._start.nearest(end)
        return (
            Line((near, far), "accent"),
            Caption(near.between(far), inches(near.distance(far)), "accent"),
        )

    def _under_pointer(self, scene: Scene) -> Shape | None:
        if (piece := scene.piece(self._view.unit)) is not None:
            return piece.block.outline
        return None if self._view.point is None else Shape.spot(self._view.point)
