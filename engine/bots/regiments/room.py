"""Where there seems to be room, now that others have moved. The rules have the last word."""

from collections.abc import Iterator

from engine.bots.regiments.boxes import Box
from engine.bots.regiments.steps import Step
from engine.bots.regiments.survey import CORNERS, Piece
from engine.core.game import Game
from engine.rules.regiments.ground import KEEP_APART
from engine.rules.regiments.special.mobility import FLY, all_have
from engine.table.geometry import TOUCH, Inches
from engine.table.terrain import Terrain

WISHES = 3
"""How many of its best steps a unit that is jammed tries to make room for."""
SHUFFLES_IN_A_ROW = 1, 2, 3
ROOM_TO_SHUFFLE: Inches = 6


class Room:
    def __init__(self, game: Game, piece: Piece, steps: list[Step]) -> None:
        unit, here = piece.unit, piece.box
        reach = max(step.box.centre.distance(here.centre) for step in steps) + here.half_width
        near = game.units_near(unit.outline, reach + CORNERS)
        boxes = [Box.of(other) for other in near if other.id != unit.id]
        boxes += piece.survey.boxes_near(unit.outline, reach, Terrain.BUILDING)
        gaps = sorted((here.gap(box), box) for box in boxes)
        close = ((gap, box) for gap, box in gaps if gap < reach + ROOM_TO_SHUFFLE)
        self._others = [(box, min(gap, KEEP_APART) - TOUCH / 2) for gap, box in close]
        self._table, self._here, self._steps = game.table, here, steps
        self._flies = all_have(game, unit, FLY)

    def _holds(self, box: Box, lane: Box) -> bool:
        table = self._table
        for other, least in self._others:
            if box.gap(other) < least or (not self._flies and lane.gap(other) < least):
                return False
        is_dry = table.water.is_empty or table.water.holds(box.centre)
        return all(
            0 <= corner.x <= table.width
            and 0 <= corner.y <= table.depth
            and (is_dry or not table.water.holds(corner))
            for corner in box.corners()
        )

    def open_steps(self) -> Iterator[Step]:
        return (step for step in self._steps if self._holds(step.box, step.lane))

    def ways_out(self, shuffles: list[Step]) -> Iterator[Step]:
        """The shuffles that would make room for a step that has none."""
        wishes = [step for step in self._steps[:WISHES] if not self._holds(step.box, step.lane)]
        for shuffle in shuffles:
            east, north = shuffle.box.x - self._here.x, shuffle.box.y - self._here.y
            for times in SHUFFLES_IN_A_ROW:
                by = times * east, times * north
                frees = any(self._holds(w.box.shifted(*by), w.lane.shifted(*by)) for w in wishes)
                if frees and self._holds(shuffle.box, self._here.shifted(*by)):
                    yield shuffle
                    break
