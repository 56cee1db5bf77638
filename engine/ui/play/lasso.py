"""A box dragged out over the table, to select the units in it."""

from engine.core.units import UnitId
from engine.table.geometry import Point
from engine.ui.play.selection import Selection
from engine.ui.play.view import View


class Lasso:
    def __init__(self, view: View, start: Point) -> None:
        self._view = view
        self._start = start

    @property
    def box(self) -> tuple[Point, Point]:
        """Opposite corners. It may reach beyond the view."""
        pointer = self._view.pointer
        return self._start, self._start if pointer is None else self._view.camera.to_table(pointer)

    def catch(self, selection: Selection) -> list[UnitId]:
        """What would be selected if it were let go."""
        inside, selectable = self._view.board.scene.units_within(*self.box), selection.selectable
        return [unit for unit in (*selection.units, *inside) if unit in selectable]
