"""Pieces of terrain: their types and outlines, and how they lie on the table."""

from collections.abc import Iterator
from math import copysign, cos, sin, tau
from typing import Literal, NamedTuple

from engine.api import Feature, Game, Point, Pose, Prop, Shape, Terrain

Kind = Literal["hill", "wood", "marsh", "building", "wall", "fence"]
LINEAR: tuple[Kind, ...] = ("wall", "fence")
NATURAL: tuple[Kind, ...] = ("hill", "wood", "marsh")
THICKNESS = 0.5
"""Of a wall or a fence."""
ROUNDNESS = 0.7
"""1 would make a natural piece an ellipse, and 0 a rectangle."""
CORNERS = 24


class Piece(NamedTuple):
    """Every outline is convex, and looks the same after a half turn."""

    kind: Kind
    length: float
    width: float = THICKNESS

    @property
    def size(self) -> str:
        return f'{self.length:g}"' + f' × {self.width:g}"' * (self.kind not in LINEAR)

    def _corners(self, middle: Pose) -> tuple[Point, ...]:
        """It lies lengthwise across the facing."""
        outline: list[tuple[float, float]] = [(-1, 1), (1, 1), (1, -1), (-1, -1)]
        if self.kind in NATURAL:
            angles = (tau * corner / CORNERS for corner in range(CORNERS))
            outline = [(_bulged(cos(angle)), _bulged(sin(angle))) for angle in angles]
        return tuple(middle.point(x * self.length / 2, y * self.width / 2) for x, y in outline)

    def shape(self, middle: Pose) -> Shape:
        return Shape.polygon(self._corners(middle))

    def feature(self, middle: Pose) -> Feature:
        return Feature(kind=Terrain(self.kind), corners=self._corners(middle))

    def prop(self, middle: Pose) -> Prop:
        front, feature = middle.stepped(0, self.width / 2), self.feature(square_on(Point(0, 0)))
        return Prop("terrain", front, self.length, self.width, feature=feature)


def _bulged(share: float) -> float:
    return copysign(abs(round(share, 9)) ** ROUNDNESS, share)


def square_on(spot: Point) -> Pose:
    """Lengthwise from west to east."""
    return Pose(float(spot.x), float(spot.y), 90.0)


def lay(game: Game, piece: Piece, middle: Pose) -> None:
    game.lay_terrain((*game.state.terrain, piece.feature(middle)))


def neighbour(game: Game, shape: Shape, gap: float) -> Feature | None:
    """A piece on the table that is this near."""
    return next((f for f in game.table.features if shape.is_within(gap, f.shape)), None)


def grid(game: Game, step: int) -> Iterator[Point]:
    for x in range(step, int(game.table.width), step):
        for y in range(step, int(game.table.depth), step):
            yield Point(float(x), float(y))


def turn_the_table(game: Game) -> None:
    """Give all that has been laid a half turn about the table's centre."""
    width, depth = game.table.width, game.table.depth
    game.lay_terrain(
        [
            Feature(
                kind=f.kind, corners=tuple(Point(width - x, depth - y) for x, y in f.shape.corners)
            )
            for f in game.state.terrain
        ]
    )
