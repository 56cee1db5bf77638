"""The tape measure: edge to edge between units, or from point to point."""

from engine.core.marks import Caption, Line, Mark, inches
from engine.reports.scene import Scene
from engine.table.geometry import Point
from engine.table.shapes import Shape
from engine.ui.play.hand import SHORTEST_DRAG
from engine.ui.play.view import View


class Ruler:
    """Drag from one end to the other, or click one end and then the other."""

    def __init__(self, view: View, start: Shape | None) -> None:
        self._view = view
        self._start = start
        self._end: Shape | None = None
        self._pressed: tuple[Shape, Point] | None = None

    def press(self, scene: Scene) -> None:
        if (shape := self._under_pointer(scene)) is not None and self._view.point is not None:
            self._pressed = shape, self._view.point

    def move(self) -> None:
        """A drag starts a new measurement, wherever the last one had got to."""
        if self._pressed is not None and (point := self._view.point) is not None:
            shape, pressed_at = self._pressed
            if point.distance(pressed_at) >= self._view.inches(SHORTEST_DRAG):
                self._start, self._end = shape, None

    def release(self, scene: Scene) -> None:
        if self._pressed is None:
            return
        if self._start is None or self._end is not None:
            self._start, self._end = self._pressed[0], None
        else:
            self._end = self._under_pointer(scene)
        self._pressed = None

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
            return piece.outline
        return None if self._view.point is None else Shape.spot(self._view.point)
