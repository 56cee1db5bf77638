"""A description of the units on the table: all that a picture needs, and no rules."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from engine.armies.lists import Role
from engine.core.cards import Appearance, caption_of
from engine.core.game import Game
from engine.core.units import Platform, SideId, Unit, UnitId
from engine.reports.kits import Kit, kit_of
from engine.table.formations import Block
from engine.table.geometry import Inches, Point, Pose
from engine.table.shapes import Shape, rectangle


class Livery(NamedTuple):
    colour: str
    shade: Literal["light", "dark"]


class Figure(NamedTuple):
    kit: Kit
    role: Role
    wounds: int
    """At full health."""
    wounds_lost: int


@dataclass(frozen=True, slots=True)
class Piece:
    """One unit as it is drawn."""

    id: UnitId
    side: SideId
    livery: Livery
    block: Block
    figures: tuple[Figure, ...]
    """In the order of the block's slots."""
    caption: str
    """Its name label. Empty for none."""
    platform: Platform | None = None
    in_water: bool = False
    veiled: bool = False
    opacity: float = 1.0

    @property
    def pose(self) -> Pose:
        return self.block.pose

    @property
    def centre(self) -> Point:
        return self.block.outline.centre

    @property
    def footprint(self) -> tuple[Pose, Inches, Inches]:
        """The front, width and depth of its platform, or else of its ranks."""
        block = self.block
        if self.platform is None:
            return block.pose, block.width, block.depth
        margin = self.platform.margin
        width, depth = self.platform.size or (block.width, block.depth)
        return block.pose.stepped(0, margin), width + 2 * margin, depth + 2 * margin

    @property
    def hull(self) -> Shape:
        return rectangle(*self.footprint)

    def at(self, pose: Pose) -> "Piece":
        return replace(self, block=self.block._replace(pose=pose))


class Toll(NamedTuple):
    """A loss that floats up from a unit: "−3"."""

    at: Point
    text: str
    age: float
    """From 0 as it appears to 1 as it vanishes."""


@dataclass(frozen=True, slots=True)
class Scene:
    pieces: tuple[Piece, ...] = ()
    fading: tuple[Piece, ...] = ()
    """What has just been removed. It lies beneath the pieces, and has no labels."""
    tolls: tuple[Toll, ...] = ()

    def piece(self, unit_id: UnitId | None) -> Piece | None:
        return next((piece for piece in self.pieces if piece.id == unit_id), None)

    def unit_at(self, point: Point) -> UnitId | None:
        """The topmost unit at a point. Ranks lie above every platform."""
        topmost = sorted(self.pieces, key=lambda piece: not piece.veiled)[::-1]
        for piece in topmost:
            if piece.block.outline.holds(point):
                return piece.id
        return next((piece.id for piece in topmost if piece.hull.holds(point)), None)


def piece_of(game: Game, unit: Unit) -> Piece:
    """A unit wherever it is: on the table, in reserve, or where it might be moved to."""
    side = game.setup.scenario.sides[unit.side]
    appearance = game.adjusted(Appearance(unit))
    return Piece(
        unit.id,
        unit.side,
        Livery(side.colour, side.shade),
        unit.block,
        tuple(
            Figure(kit_of(model.troop), model.role, model.profile.wounds, model.wounds_lost)
            for model in unit.models
        ),
        caption_of(unit),
        unit.platform,
        appearance.in_water,
        appearance.veiled,
    )


def scene_of(game: Game) -> Scene:
    return Scene(tuple(piece_of(game, unit) for unit in game.units()))
