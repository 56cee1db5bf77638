"""The tool for terrain, and for whatever else a scenario has put on the table."""

from functools import partial

from engine.core.umpire.scenery import MoveTerrain, MoveThing, terrain_name, things_of
from engine.table.geometry import Degrees, Point
from engine.table.shapes import Shape
from engine.ui.board.overlay import Overlay
from engine.ui.umpire.held import HeldScenery
from engine.ui.umpire.tool import Rows, Tool

SLACK = 5
"""Layout units by which a click may miss something thin."""


class SceneryTool(Tool):
    name = "Terrain"
    hint = "Drag a piece of terrain, a wreck or a load. The wheel or Q and E turn it."

    def press(self, point: Point, singly: bool) -> None:
        if (held := self._under_pointer()) is not None:
            self.hand.grab(held, point)

    def overlay(self) -> Overlay:
        held = self._under_pointer()
        return Overlay() if held is None else held.overlay(self.hand.game, held.home)

    def turn(self, angle: Degrees) -> None:
        if (held := self._under_pointer()) is not None:
            held.turn = angle
            self.hand.rule(held.ruling(held.home))

    def draw(self, rows: Rows) -> None:
        rows.words(
            "Point at a piece of terrain, or at something that the scenario has left on the "
            "table, and drag it. Units stay where they are."
        )

    def _under_pointer(self) -> HeldScenery | None:
        game, view = self.hand.game, self.hand.view
        if view.point is None:
            return None
        pieces = [
            HeldScenery(terrain_name(feature), feature.shape, partial(MoveTerrain, feature=index))
            for index, feature in enumerate(game.table.features)
        ] + [
            HeldScenery(thing.name, thing.shape, partial(MoveThing, thing=index))
            for index, thing in enumerate(game.worked_out(things_of))
        ]
        spot, slack = Shape.spot(view.point), view.inches(SLACK)
        return next((p for p in reversed(pieces) if p.shape.is_within(slack, spot)), None)
