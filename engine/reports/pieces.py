"""One unit as it is drawn: all that a picture needs, and no rules."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from engine.armies.lists import Role
from engine.core.cards import Appearance, caption_of
from engine.core.game import Game
from engine.core.units import ModelId, Platform, SideId, Unit, UnitId
from engine.reports.kinds import colour_of
from engine.reports.kits import Kit, kit_of
from engine.table.formations import Block
from engine.table.geometry import Inches, Point, Pose
from engine.table.shapes import Shape, rectangle

Posture = Literal["upright", "prone", "senseless", "fleeing"]
POINTER: Inches = 0.6
"""How far the arrow that shows a facing stands out in front."""
ROOF = 0.75
"""The most of a building's width or depth that its garrison is drawn over."""
PLACES = 3
"""Decimals kept of a disc's place, so that a unit that has only moved looks the same."""
HUDDLE: Inches = 1.6
"""Half the widest gap between two models that their patch of ground still spans."""
VERGE: Inches = 0.22
"""How far that patch reaches beyond their bases."""


class Livery(NamedTuple):
    colour: str
    shade: Literal["light", "dark"]


class Figure(NamedTuple):
    kit: Kit
    role: Role
    wounds: int
    """At full health."""
    wounds_lost: int


class Disc(NamedTuple):
    """A round base."""

    centre: Point
    radius: Inches


@dataclass(frozen=True)
class Piece:
    """It has no slots, so that it can remember its geometry."""

    id: UnitId
    side: SideId
    livery: Livery
    block: Block
    figures: tuple[Figure, ...]
    """In the order of the block's slots, or of the discs."""
    caption: str
    """Its name label. Empty for none."""
    platform: Platform | None = None
    in_water: bool = False
    veiled: bool = False
    opacity: float = 1.0
    discs: tuple[Disc, ...] = ()
    """The bases of loose models, to the right and ahead of the pose. Ranks have none."""
    posture: Posture = "upright"
    quiet: bool = False
    """It is labelled only while it is pointed at or is alone in the selection."""
    models: tuple[ModelId, ...] = ()
    """Whose each disc is, in a unit whose models each have their own place."""
    is_badged: bool = False
    """Its caption tells of a state, which its bases show too."""
    has_pointer: bool = True
    """Whether ranks show their facing by an arrow in front."""

    @property
    def is_squad(self) -> bool:
        return bool(self.models)

    @property
    def patches(self) -> list[list[Point]]:
        """The edge of the ground that a squad holds, in one piece while it keeps together."""
        return [[self.pose.point(*spot) for spot in edge.tolist()] for edge in self.own_patches]

    @cached_property
    def own_patches(self) -> list[NDArray[np.float64]]:
        """The same, as rows of how far to the right and ahead of its pose."""
        return _patches(self.discs)

    @property
    def pose(self) -> Pose:
        return self.block.pose

    @cached_property
    def centre(self) -> Point:
        if not self.discs:
            return self.block.outline.centre
        xs, ys = zip(*(disc.centre for disc in self.discs), strict=True)
        return self.pose.point(sum(xs) / len(xs), sum(ys) / len(ys))

    @cached_property
    def bases(self) -> list[Disc]:
        """Its discs, where they lie on the table."""
        return [Disc(self.pose.point(*centre), radius) for centre, radius in self.discs]

    @property
    def outline(self) -> Shape:
        """The ground that its models cover."""
        if not self.discs:
            return self.block.outline
        return Shape.union(Shape.disc(*base) for base in self.bases)

    @cached_property
    def bounds(self) -> tuple[Inches, Inches, Inches, Inches]:
        """West, south, east and north."""
        if not self.discs:
            return self.hull.bounds
        boxes = ((x - r, y - r, x + r, y + r) for (x, y), r in self.bases)
        west, south, east, north = zip(*boxes, strict=True)
        return min(west), min(south), max(east), max(north)

    @cached_property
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
        return self.outline if self.discs else rectangle(*self.footprint)

    def at(self, pose: Pose) -> "Piece":
        return replace(self, block=self.block._replace(pose=pose))

    def only(self, kept: Collection[ModelId]) -> "Piece":
        """A squad with just some of its models."""
        places = [index for index, model in enumerate(self.models) if model in kept]
        return replace(
            self,
            figures=tuple(self.figures[index] for index in places),
            discs=tuple(self.discs[index] for index in places),
            models=tuple(self.models[index] for index in places),
        )


@lru_cache(maxsize=256)
def _patches(discs: tuple[Disc, ...]) -> list[NDArray[np.float64]]:
    reaches = [radius + HUDDLE for _, radius in discs]
    swollen = shapely.buffer(shapely.points([centre for centre, _ in discs]), reaches, quad_segs=6)
    ground = shapely.union_all(swollen).buffer(VERGE - HUDDLE, quad_segs=6).simplify(0.015)
    return [shapely.get_coordinates(part.exterior) for part in shapely.get_parts(ground)]


def pointing_clear(piece: Piece, others: Iterable[Piece]) -> Piece:
    """Without its arrow, if that would lie on another unit's ranks."""
    if piece.discs:
        return piece
    tip = piece.pose.point(0, POINTER)
    for block in (other.block for other in others if not other.discs):
        right, ahead = block.pose.local(tip)
        if abs(right) <= block.width / 2 and -block.depth <= ahead <= 0:
            return replace(piece, has_pointer=False)
    return piece


def piece_of(game: Game, unit: Unit) -> Piece:
    """A unit wherever it is: on the table, in reserve, or where it might be moved to."""
    side = game.setup.scenario.sides[unit.side]
    appearance = game.adjusted(Appearance(unit))
    return Piece(
        unit.id,
        unit.side,
        Livery(colour_of(game.setup, unit), side.shade),
        _on_the_roof(unit) if unit.is_indoors else unit.block,
        _figures(unit),
        caption_of(unit),
        None if unit.is_indoors else unit.platform,
        appearance.in_water,
        appearance.veiled,
        discs=_discs(unit),
        posture=appearance.posture,
        quiet=appearance.quiet,
        models=tuple(model.id for model in unit.models if unit.is_loose),
        is_badged=unit.is_loose and any(status.badge for status in unit.statuses),
    )


def _figures(unit: Unit) -> tuple[Figure, ...]:
    """A ridden monster is one figure, which takes its rider's role."""
    figures = [
        Figure(kit_of(m.troop), m.role, m.profile.wounds, m.wounds_lost) for m in unit.models
    ]
    return (figures[-1]._replace(role=figures[0].role),) if unit.is_ridden else tuple(figures)


def _on_the_roof(garrison: Unit) -> Block:
    """Its ranks in the middle of its building, drawn small enough for the roof to show."""
    walls, count = garrison.block, len(garrison.models)
    ranks = replace(garrison, platform=None, spacing=0.0).block

    def scale(block: Block) -> float:
        return min(1.0, ROOF * walls.width / block.width, ROOF * walls.depth / block.depth)

    shapes = (ranks._replace(files=files) for files in range(1, count + 1))
    best = max(shapes, key=lambda block: (scale(block), -abs(block.files - ranks.files)))
    size = scale(best)
    return best._replace(
        pose=walls.pose.stepped(0, (best.depth * size - walls.depth) / 2),
        base_width=best.base_width * size,
        base_depth=best.base_depth * size,
    )


def _discs(unit: Unit) -> tuple[Disc, ...]:
    bases: list[tuple[Point, Inches]] = []
    if unit.is_loose:
        bases = [model.disc for model in unit.models]
    elif unit.troop.round_base:
        bases = [(s.base.centre, s.base.centre.distance(s.base.corners[0])) for s in unit.stands]
    discs = []
    for centre, radius in bases:
        right, ahead = unit.pose.local(centre)
        discs.append(Disc(Point(round(right, PLACES), round(ahead, PLACES)), round(radius, PLACES)))
    return tuple(discs)
