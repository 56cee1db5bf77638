"""A description of what is on the table: all that a picture needs, and no rules."""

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
from engine.core.marks import Mark
from engine.core.props import Ambience, Prop, props_of
from engine.core.units import Model, ModelId, Platform, SideId, Unit, UnitId
from engine.reports.kinds import colour_of
from engine.reports.kits import Kit, kit_of
from engine.table.formations import Block
from engine.table.geometry import Inches, Point, Pose
from engine.table.shapes import Shape, rectangle
from engine.table.terrain import Feature

Posture = Literal["upright", "prone", "senseless", "fleeing"]
HANDHOLD: Inches = 0.1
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
    """One unit as it is drawn. It has no slots, so that it can remember its geometry."""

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
    props: tuple[Prop, ...] = ()
    marks: tuple[Mark, ...] = ()
    """They lie on the table, under the units."""
    is_night: bool = False
    terrain: tuple[Feature, ...] = ()
    """Laid during the game."""

    def piece(self, unit_id: UnitId | None) -> Piece | None:
        return next((piece for piece in self.pieces if piece.id == unit_id), None)

    def model_at(self, point: Point, slack: Inches = 0) -> UnitId | None:
        """The unit of the loose model nearest a point, if that is within `slack` of its base."""
        gaps = [(point.distance(c) - r, p.id) for p in self.pieces for c, r in p.bases]
        return min(gaps)[1] if gaps and min(gaps)[0] <= slack else None

    def units_within(self, corner: Point, opposite: Point) -> list[UnitId]:
        """Those of which an upright box holds any part."""
        box = Shape.around(
            (corner, Point(corner.x, opposite.y), opposite, Point(opposite.x, corner.y))
        )
        return [piece.id for piece in self.pieces if piece.outline.touches(box)]

    def units_by_prop(self, point: Point) -> list[UnitId]:
        """Those that touch the prop at a point."""
        shapes = (rectangle(prop.pose, prop.width, prop.depth) for prop in self.props)
        here = [shape for shape in shapes if shape.holds(point)]
        return [p.id for p in self.pieces if any(p.outline.is_within(HANDHOLD, s) for s in here)]

    def unit_at(self, point: Point) -> UnitId | None:
        """The topmost unit at a point. Loose models lie above ranks, and ranks above platforms."""
        if (loose := self.model_at(point)) is not None:
            return loose
        squads = (p for p in self.pieces if p.is_squad and _box_holds(p.bounds, point))
        for piece in sorted(squads, key=lambda piece: piece.centre.distance(point)):
            if any(Shape.polygon(edge).holds(point) for edge in piece.patches):
                return piece.id
        ranked = (piece for piece in self.pieces if not piece.discs)
        topmost = sorted(ranked, key=lambda piece: not piece.veiled)[::-1]
        for piece in topmost:
            if piece.block.outline.holds(point):
                return piece.id
        return next((piece.id for piece in topmost if piece.hull.holds(point)), None)


def _box_holds(bounds: tuple[Inches, Inches, Inches, Inches], point: Point) -> bool:
    west, south, east, north = bounds
    return west <= point.x <= east and south <= point.y <= north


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


def model_nearest(unit: Unit, point: Point) -> Model | None:
    """None unless its models each have their own place."""
    loose = unit.models if unit.is_loose else ()
    return min(loose, key=lambda m: m.disc.centre.distance(point) - m.disc.radius, default=None)


def account_of(model: Model) -> str:
    """Such as "Ada Voss · Sergeant · 1 wound"."""
    most = model.profile.wounds
    wounds = f"{model.wounds} of {most} wounds" if most > 1 else "1 wound"
    return " · ".join(dict.fromkeys((model.title, model.troop.name, wounds)))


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


def scene_of(game: Game) -> Scene:
    return replace(setting_of(game), pieces=tuple(piece_of(game, unit) for unit in game.units()))


def setting_of(game: Game) -> Scene:
    """All of the scene but its units."""
    ambience = game.adjusted(Ambience())
    props, terrain = props_of(game), game.state.terrain
    return Scene(props=props, marks=ambience.marks, is_night=ambience.is_night, terrain=terrain)
