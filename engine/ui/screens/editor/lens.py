"""The table screen's camera and its controls, over a table whose size may change."""

from engine.core.setup import Setup
from engine.table.terrain import Table
from engine.ui.board.camera import Camera
from engine.ui.play.view import View


class Lens(View):
    def __init__(self, table: Table) -> None:
        # A draft may have no sound set-up yet, and a view that draws no game needs only the table.
        super().__init__(Setup.model_construct(table=Table(width=table.width, depth=table.depth)))

    def follow(self, table: Table) -> None:
        if (table.width, table.depth) != (self.camera.table.width, self.camera.table.depth):
            self.camera = Camera(table, self.camera.viewport)
        self.camera.table = table
