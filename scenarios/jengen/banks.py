"""The lie of the river on whatever table: which bank the craft make for, and which way that is."""

from collections.abc import Callable
from functools import lru_cache

from engine.api import Game, Point, Pose, Query, Shape, SideId, Terrain

from .river import attacker

A_SPECK = 0.1
"""Inches. Land that is thinner than this is only rounding."""


class Bound(Query):
    """Where the craft are going."""

    shore: Shape
    """The land at which a craft is beached. Any other is only in its way."""
    banks: tuple[Shape, ...]
    """Those on which its troops may then form up."""
    along_to: Shape | None = None
    """A place on the river itself, if they are not crossing it."""


def bound(game: Game) -> Bound:
    return game.worked_out(_bound, attacker(game))


def _bound(game: Game, side: SideId) -> Bound:
    far = _far_banks(game, side)
    near = tuple(bank for bank in banks(game) if bank not in far)
    return game.adjusted(Bound(_shore(game.table.land, far, near), far))


def banks(game: Game) -> tuple[Shape, ...]:
    """Each stretch of land that the water parts from the rest, without its jetties and fords."""
    waters = Shape.union(water.shape for water in game.table.of(Terrain.WATER))
    return _pieces(game.table.shape, waters)


def laid_over(land: Shape, banks: tuple[Shape, ...]) -> tuple[Shape, ...]:
    """Jetties, fords and bridges."""
    return _pieces(land, Shape.union(banks))


@lru_cache(maxsize=32)
def _pieces(whole: Shape, gone: Shape) -> tuple[Shape, ...]:
    return tuple(part for part in whole.without(gone).parts if not part.grown(-A_SPECK).is_empty)


@lru_cache(maxsize=16)
def _shore(land: Shape, far: tuple[Shape, ...], near: tuple[Shape, ...]) -> Shape:
    if not near:
        return land
    jetties = (part for part in laid_over(land, far + near) if not any(map(part.touches, near)))
    return Shape.union((*far, *jetties))


def _far_banks(game: Game, side: SideId) -> tuple[Shape, ...]:
    """Those on the objective's side of the river or, without one, across from the attacker."""
    every, scenario = banks(game), game.setup.scenario
    if len(every) < 2:
        return every
    if "objective" in scenario.roles:
        goal = Shape.spot(game.table.zone(game.role("objective")).centre)
        best = min(every, key=goal.gap)
    else:
        middle = Pose(*game.table.shape.centre, scenario.sides[side].facing)
        best = max(every, key=lambda bank: middle.local(bank.centre).y)
    if (stream := game.table.stream_at(best.centre)) is None:
        return (best,)
    is_right = _is_right_of(stream.offset, best)
    return tuple(bank for bank in every if _is_right_of(stream.offset, bank) == is_right)


def nearest_bank(among: tuple[Shape, ...], point: Point) -> Shape:
    return among[0] if len(among) == 1 else min(among, key=Shape.spot(point).gap)


def across_to(game: Game, bank: Shape, point: Point) -> float:
    """The way to a bank: square to the current, if there is one."""
    if (stream := game.table.stream_at(point)) is None:
        edge = bank.nearest(Shape.spot(point))[0]
        return point.bearing(bank.centre if bank.holds(point) else edge) % 360
    return (stream.direction(point) + (-90 if _is_right_of(stream.offset, bank) else 90)) % 360


@lru_cache(maxsize=32)
def _is_right_of(offset: Callable[[Point], float], bank: Shape) -> bool:
    return offset(bank.inside) > 0


def heading(game: Game, point: Point, inches: float) -> float:
    """The way for a craft to steer from here, with so many inches to go."""
    going = bound(game)
    if going.along_to is None and going.banks:
        return across_to(game, nearest_bank(going.banks, point), point)
    if going.along_to is None:
        return game.setup.scenario.sides[attacker(game)].facing
    goal = going.along_to.inside
    if (stream := game.table.stream_at(point)) is None:
        return point.bearing(goal)
    here, there = stream.along(point), stream.along(goal)
    if abs(there - here) <= inches:
        return point.bearing(goal)
    return point.bearing(stream.at(here + (inches if there > here else -inches)).position)


def way_down(game: Game, point: Point) -> float:
    """How far downstream a point is."""
    stream = game.table.stream_at(point)
    return 0.0 if stream is None else stream.along(point)


def breadth(shape: Shape, direction: float) -> float:
    """From end to end, measured that way."""
    aheads = [ahead for _, ahead in Pose(0, 0, direction).locals(shape.corners)]
    return max(aheads) - min(aheads)
