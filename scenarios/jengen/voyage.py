"""For other tables: the craft follow the river to a place on it, instead of crossing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from engine.api import (
    COMPULSORY_MOVES,
    Advice,
    Answer,
    BadInput,
    Barrier,
    Decision,
    Game,
    Module,
    Shape,
    Unit,
    UnitId,
    either_side,
)
from engine.api.regiments import Engaged, Fleeing, lack_of_room

from .banks import Bound, banks, bound, laid_over, way_down
from .river import Anchored, Beached, OnRaft
from .steering import Steer

voyage = Module("voyage")

SWING_STEP = 5
FAN = 80, 10
"""The degrees either side of the river's way that a pilot tries, and how far apart."""
BOARDERS = 12.0
"""Enemies further off than this cannot catch a craft at the bank."""
ELBOW_ROOM = 1.5

# Each is in the inches of headway that a pilot would give up to avoid it.
COST_OF_THE_BANK = 1.5
COST_OF_BOARDERS = 4.0
COST_OF_MISSING_HARBOUR = 20.0


@voyage.adjusts(Bound)
def down_the_river(game: Game, _: Bound) -> Bound:
    zone, table, every = game.role("destination"), game.table, banks(game)
    if not table.zone(zone).overlaps(table.water):
        raise BadInput(
            f"jengen.voyage needs its destination, the zone '{zone}', to be on the water."
        )
    harbour, shore = _harbour(table.zone(zone), table.water, table.land, every)
    return Bound(shore, every, harbour)


@lru_cache(maxsize=16)
def _harbour(
    zone: Shape, water: Shape, land: Shape, every: tuple[Shape, ...]
) -> tuple[Shape, Shape]:
    """Its water, and where craft land: there, and at whatever bars the river from bank to bank."""
    bars = (part for part in laid_over(land, every) if sum(map(part.touches, every)) > 1)
    return zone.shared(water), Shape.union((*zone.shared(land).parts, *bars))


def _is_under_way(_: Game, unit: Unit) -> bool:
    return unit.has(OnRaft) and not unit.has(Anchored, Beached, Engaged)


@voyage.each(COMPULSORY_MOVES, of=_is_under_way, order=-8)
async def swing_with_the_river(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    centre, harbour = unit.hull.centre, bound(game).along_to
    if (stream := game.table.stream_at(centre)) is None or harbour is None:
        return
    is_upstream = stream.along(harbour.inside) < stream.along(centre)
    if unit.outline.overlaps(harbour):
        return
    turn = (stream.direction(centre) + 180 * is_upstream - unit.pose.facing + 180) % 360 - 180
    room = [Barrier(other.hull, other.name) for other in game.units() if other.id != unit_id]
    room.append(Barrier(game.table.land, "the bank"))
    pose, steps = unit.pose, int(abs(turn) / SWING_STEP)
    for step in range(1, steps + 1):
        swung = unit.at(unit.pose.turned(turn * step / steps, centre))
        if lack_of_room(game, swung.hull, room):
            break
        pose = swung.pose
    if pose != unit.pose:
        game.change(unit_id, pose=pose)
        game.record("jengen.voyage", f"{unit.does('swing')} round with the river", about=unit)


def _still_to_go(game: Game, unit: Unit, harbour: Shape) -> float:
    if unit.outline.overlaps(harbour):
        return 0.0
    if game.table.stream_at(unit.centre) is None:
        return COST_OF_MISSING_HARBOUR + unit.outline.gap(harbour)
    by_river = abs(way_down(game, harbour.inside) - way_down(game, unit.centre))
    return COST_OF_MISSING_HARBOUR + by_river


def _dangers(game: Game, unit: Unit) -> Iterator[float]:
    if not (land := game.table.land).is_empty:
        yield COST_OF_THE_BANK * max(1 - unit.hull.gap(land) / ELBOW_ROOM, 0)
    near = game.units_near(unit.hull, BOARDERS) if unit.hull.touches(land) else ()
    if any(other.side != unit.side and not other.has(Fleeing, Engaged) for other in near):
        yield COST_OF_BOARDERS


@voyage.advises("jengen.steer")
def keep_to_the_channel(game: Game, decision: Decision) -> Advice:
    offer, harbour = decision.offer("steer", decision.subject), bound(game).along_to
    if offer is None or not isinstance(ask := offer.ask, Steer) or harbour is None:
        return
    unit = ask.unit
    courses: list[tuple[float, Answer]] = []
    for turn in either_side(*FAN):
        wish = replace(unit.placement, pose=unit.pose.slid(ask.heading + turn, ask.distance))
        moved = unit.placed(course := ask.propose(wish))
        cost = _still_to_go(game, moved, harbour) + sum(_dangers(game, moved))
        courses.append((cost, offer.answer(course)))
        yield None
    yield from (answer for _, answer in sorted(courses, key=lambda course: course[0]))
