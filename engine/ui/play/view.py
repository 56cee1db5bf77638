"""The table as the player sees it: the game through a lens, and what is under the pointer."""

from engine.core.setup import Setup
from engine.core.units import UnitId
from engine.reports.scene import Scene
from engine.ui import theme
from engine.ui.board.overlay import Overlay
from engine.ui.board.painter import Board
from engine.ui.dyeing import Dyer
from engine.ui.play.lens import Lens
from engine.ui.widgets.canvas import Canvas


class View(Lens):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup.table)
        self._setup = setup
        self.board, self.dyer = Board(setup), Dyer(setup.scenario)
        self._unit: UnitId | None = None

    @property
    def unit(self) -> UnitId | None:
        """The one under the pointer. It stays the same while the table is being slid about."""
        if not self._is_grabbed:
            pointer = None if self.point is None else self.pointer
            self._unit = None if pointer is None else self.board.unit_at(pointer)
        return self._unit

    @property
    def is_moving(self) -> bool:
        return super().is_moving or self.board.settling

    def draw(self, canvas: Canvas, scene: Scene, overlay: Overlay) -> None:
        if self.dyer.palette is not theme.palette():
            self.board, self.dyer = Board(self._setup), Dyer(self._setup.scenario)
        scene, overlay = self.dyer.scene(scene), self.dyer.overlay(overlay)
        self.board.draw(canvas.surface, self.camera, scene, overlay, canvas.scale)
