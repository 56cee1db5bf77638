"""Who can see whom, and through what."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from engine.core.game import Game
from engine.core.marks import Area, Mark
from engine.core.modules import Module
from engine.core.units import Unit
from engine.rules.regiments.buildings import is_in
from engine.rules.regiments.ground import stands_in
from engine.rules.regiments.queries import Concealment, Cover, MayBeSeen, MaySee, SightInWoods
from engine.table.formations import Block, Slot, reaches_into_arc
from engine.table.geometry import TOUCH, Inches, Point
from engine.table.shapes import Shape
from engine.table.sight import clear_lines, depths_crossed, mostly_hide, sight_points
from engine.table.terrain import Terrain

sight = Module("sight")

LARGE_TARGET = sight.enforces("Large Target")
DEFENDED: Inches = 1.0
"""Ruling: a unit within 1" of a wall or fence defends it, and shoots over it freely."""


def _towers(game: Game, unit: Unit) -> bool:
    return game.has_rule(unit, LARGE_TARGET) or stands_in(game, unit, Terrain.HILL)


def _screens(game: Game, unit: Unit, looked_at: Shape, target: Unit | None) -> list[Shape]:
    field = Shape.around((*unit.outline.corners, *looked_at.corners))
    houses = game.table.near(field, 0, Terrain.BUILDING)
    screens = [
        house.shape
        for house in houses
        if not house.shape.holds(unit.centre) and not (target is not None and is_in(target, house))
    ]
    hills = (hill.shape for hill in game.table.near(field, 0, Terrain.HILL))
    screens += [h for h in hills if not unit.outline.overlaps(h) and not looked_at.overlaps(h)]
    if not _towers(game, unit) and not (target is not None and _towers(game, target)):
        others = (other for other in game.units_near(field) if field.is_near(other.outline, 0))
        screens += [
            other.outline
            for other in others
            if other.id != unit.id
            and not (unit.outline.overlaps(other.outline) or looked_at.overlaps(other.outline))
            and game.adjusted_for(other, MayBeSeen).refusal is None
        ]
    return screens


class _View(NamedTuple):
    """All that could hide one thing from another."""

    screens: tuple[Shape, ...]
    woods: tuple[Shape, ...]
    most_wood: Inches | None

    def lines(self, eyes: Sequence[Point], points: Sequence[Point]) -> list[list[bool]]:
        """For each eye, which of the points neither a screen nor too much wood hides."""
        lines = clear_lines(eyes, points, self.screens)
        if (most := self.most_wood) is None:
            return lines
        return [
            [is_clear and depth <= most + TOUCH for is_clear, depth in zip(*row, strict=True)]
            for row in zip(lines, depths_crossed(eyes, points, self.woods), strict=True)
        ]


def _view(game: Game, unit: Unit, looked_at: Shape, target: Unit | None) -> _View:
    most = game.adjusted(SightInWoods()).most
    woods = () if most is None else tuple(wood.shape for wood in game.table.of(Terrain.WOOD))
    return _View(tuple(_screens(game, unit, looked_at, target)), woods, most)


def blindness(game: Game, unit: Unit, target: Unit, to_charge: bool = False) -> str | None:
    """Why a unit cannot see a target wherever the two may stand."""
    return game.refusal(MaySee(unit, to_charge)) or game.adjusted_for(target, MayBeSeen).refusal


def in_front_arc(unit: Unit, target: Unit) -> bool:
    far = unit.centre.distance(target.centre) + target.block.width + target.block.depth
    return unit.is_indoors or reaches_into_arc(target.outline, unit.pose, unit.block.width, far)


def files_that_see(game: Game, unit: Unit, target: Unit, own_arcs: bool = True) -> list[bool]:
    """For each file, whether its front model sees the target: in his own arc, or the unit's."""
    view = _view(game, unit, target.outline, target)
    if unit.is_indoors:
        lines = view.lines(sight_points(unit.outline), sight_points(target.outline))
        return [any(map(any, lines))] * unit.block.files
    return list(_files_that_see(unit.block, target.outline, view, own_arcs))


@lru_cache(maxsize=1024)
def _files_that_see(block: Block, target: Shape, view: _View, own_arcs: bool) -> tuple[bool, ...]:
    """Geometry alone, so the answer holds for as long as nothing in the view moves."""
    eyes = [block.pose_of(Slot(0, file)) for file in range(block.files)]
    places = [eye.position for eye in eyes]
    points = tuple(dict.fromkeys((*sight_points(target), *target.nearest_to(places))))
    seeing = []
    for eye, clear in zip(eyes, view.lines(places, points), strict=True):
        front, width = (eye, block.base_width) if own_arcs else (block.pose, block.width)
        seen = front.locals(compress(points, clear))
        seeing.append(
            any(ahead > -TOUCH and abs(right) <= ahead + width / 2 for right, ahead in seen)
        )
    return tuple(seeing)


def sees_spot(game: Game, unit: Unit, spot: Point) -> bool:
    """For a machine, which pivots to look."""
    mark = Shape.spot(spot)
    there = next((o for o in game.units_near(mark) if o.outline.holds(spot)), None)
    return _view(game, unit, mark, there).lines([unit.centre], [spot])[0][0]


def cover_of(game: Game, target: Unit, shooter: Unit) -> Concealment:
    """Ruling: cover is judged once for the whole unit, from the middle of its front rank.

    Ruling: a unit that is mostly in a wood shoots out of it freely.
    """

    def beyond_reach(kind: Terrain) -> list[Shape]:
        shapes = (feature.shape for feature in game.table.of(kind))
        return [shape for shape in shapes if not shooter.outline.is_within(DEFENDED, shape)]

    def hidden_by(*screens: Shape) -> bool:
        return bool(screens) and mostly_hide(screens, shooter.pose.position, target.outline)

    woods = (
        wood.shape
        for wood in game.table.of(Terrain.WOOD)
        if not shooter.outline.is_mostly_in(wood.shape)
    )
    cover = Concealment.NONE
    if hidden_by(*beyond_reach(Terrain.WALL), *_screens(game, shooter, target.outline, target)):
        cover = Concealment.HARD
    elif hidden_by(*beyond_reach(Terrain.FENCE), *woods) or stands_in(game, target, Terrain.WOOD):
        cover = Concealment.SOFT
    return game.adjusted(Cover(target, shooter, cover)).cover


def arc_marks(unit: Unit, reach: Inches) -> tuple[Mark, ...]:
    """The front arc, as far out as a unit can reach."""
    if unit.is_indoors:
        return (Area(unit.outline.grown(reach).corners, "plain", filled=False),)
    half = unit.block.width / 2
    left, right = unit.pose.point(-half, 0), unit.pose.point(half, 0)
    facing, sweep = unit.pose.facing, range(0, 46, 5)
    rim = [right.towards(facing - 45 + a, reach) for a in sweep] + [
        left.towards(facing + a, reach) for a in sweep
    ]
    return (Area((left, right, *rim), "plain", filled=False),)
