"""A description of what is on the table, and of what lies at a point of it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.core.game import Game
from engine.core.marks import Mark
from engine.core.props import Ambience, Prop, props_of
from engine.core.units import Model, Unit, UnitId
from engine.reports.pieces import Piece, piece_of
from engine.table.geometry import Inches, Point
from engine.table.shapes import Shape, rectangle
from engine.table.terrain import Feature

HANDHOLD: Inches = 0.1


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


def model_nearest(unit: Unit, point: Point) -> Model | None:
    """None unless its models each have their own place."""
    loose = unit.models if unit.is_loose else ()
    return min(loose, key=lambda m: m.disc.centre.distance(point) - m.disc.radius, default=None)


def account_of(model: Model) -> str:
    """Such as "Ada Voss · Sergeant · 1 wound"."""
    most = model.profile.wounds
    wounds = f"{model.wounds} of {most} wounds" if most > 1 else "1 wound"
    return " · ".join(dict.fromkeys((model.title, model.troop.name, wounds)))


def scene_of(game: Game) -> Scene:
    return replace(setting_of(game), pieces=tuple(piece_of(game, unit) for unit in game.units()))


def setting_of(game: Game) -> Scene:
    """All of the scene but its units."""
    ambience = game.adjusted(Ambience())
    props, terrain = props_of(game), game.state.terrain
    return Scene(props=props, marks=ambience.marks, is_night=ambience.is_night, terrain=terrain)
