"""Where a unit can stand and pass, and how fast it goes."""

from collections.abc import Iterable, Sequence
from math import inf

from engine.core.game import Game
from engine.core.marks import inches
from engine.core.units import Unit, UnitId
from engine.rules.common.equipment import movement_of
from engine.rules.regiments.buildings import house_name, is_in
from engine.rules.regiments.queries import Obstacles, Pace, Purpose
from engine.table.geometry import Inches
from engine.table.paths import Barrier, first_stop
from engine.table.shapes import Shape
from engine.table.terrain import Terrain

KEEP_APART: Inches = 1.0


def movement(unit: Unit) -> int:
    """The slowest model's, not counting a monster's rider."""
    troops = [model.troop for model in unit.troopers] if unit.is_ridden else unit.troops
    return min(map(movement_of, troops))


def pace_of(game: Game, unit: Unit) -> Pace:
    return game.adjusted_for(unit, _natural_pace)


def _natural_pace(unit: Unit) -> Pace:
    return Pace(unit, movement(unit), pivots=unit.block.models == 1)


def obstacles(
    game: Game,
    unit: Unit,
    purpose: Purpose,
    target: Unit | None = None,
    ignoring: Sequence[UnitId] = (),
    within: Inches = inf,
) -> Obstacles:
    """All that is in a unit's way. Only a charge may come within an inch of things.

    Units and buildings that could hinder nothing `within` so far of it may be left out.
    """
    apart = 0.0 if purpose == "charge" else KEEP_APART
    ignored = (unit.id, *ignoring, None if target is None else target.id)
    here = Shape.around((*unit.outline.corners, *unit.hull.corners)) if unit.platform else unit.hull
    near = game.units_near(here, within + apart)
    barriers = [Barrier(o.hull, o.name, apart, o.id) for o in near if o.id not in ignored]
    lodgers = [o for o in (unit, *near) if o.is_indoors and (o is unit or o.id != unit.id)]
    for house in game.table.near(here, within + apart, Terrain.BUILDING):
        if not any(is_in(lodger, house) for lodger in lodgers):  # A garrison stands for its walls.
            barriers.append(Barrier(house.shape, house_name(house), apart, house.kind))
    if not game.table.water.is_empty:
        barriers.append(Barrier(game.table.water, "deep water", 0, Terrain.WATER))
    everything = tuple(barriers)
    return game.adjusted(Obstacles(unit, purpose, everything, everything, target))


def longest_span(unit: Unit) -> Inches:
    """More than it could measure from corner to corner, in any formation."""
    block = unit.block
    return (block.models + 1) * (max(block.base_width, block.base_depth) + block.spacing)


def way_out(barriers: Iterable[Barrier], start: Shape) -> tuple[Barrier, ...]:
    """A unit that starts partly in a barrier may leave it, but go no deeper."""
    trimmed = (
        b._replace(shape=b.shape.without(start), clearance=0) if start.overlaps(b.shape) else b
        for b in barriers
    )
    return tuple(barrier for barrier in trimmed if not barrier.shape.is_empty)


def lack_of_room(
    game: Game, shape: Shape, barriers: Iterable[Barrier], start: Shape | None = None
) -> str | None:
    """Why a shape cannot stand here. Given a `start`, it may stay as close to things as it was."""
    if not game.table.holds(shape):
        return "That is off the table."
    if (barrier := first_stop(barriers, shape, start)) is None:
        return None
    if barrier.clearance:
        return f"Keep {inches(barrier.clearance)} from {barrier.name}."
    return f"There is no room: it would run into {barrier.name}."


def nearest_enemy(game: Game, unit: Unit) -> Unit | None:
    return min(game.enemies(unit), key=unit.gap, default=None)


def nearest_first(unit: Unit, others: Iterable[Unit]) -> list[UnitId]:
    return [other.id for other in sorted(others, key=unit.gap)]


def stands_in(game: Game, unit: Unit, kind: Terrain) -> bool:
    """Whether most of a unit is in a feature of this kind."""
    near = game.table.near(unit.outline, 0, kind)
    return any(unit.outline.is_mostly_in(feature.shape) for feature in near)
