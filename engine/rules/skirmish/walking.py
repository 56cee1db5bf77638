"""Carrying out moves that have been planned, stopping at each trigger on the way."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from engine.core.game import Game
from engine.core.marks import inches
from engine.core.modules import Module
from engine.core.units import Unit, UnitId
from engine.rules.skirmish.ground import ground_for, pose_at
from engine.rules.skirmish.queries import Trigger
from engine.rules.skirmish.status import Gait, ModelsMoved, Moved
from engine.table.geometry import TOUCH, Inches, Pose
from engine.table.ways import Way, entry_into, length_of, split

walking = Module("walking")

PATH_POINTS = 16


class Journey(NamedTuple):
    unit: UnitId
    way: Way
    passed: tuple[str, ...] = ()
    """The triggers that have fired on it."""


def triggers_on(game: Game, unit: Unit, way: Way) -> list[tuple[Inches, Trigger]]:
    """Each trigger that a way meets, and how far along, nearest first."""
    met = ((entry_into(trigger.area, way), trigger) for trigger in ground_for(game, unit).triggers)
    return sorted(
        ((at, trigger) for at, trigger in met if at is not None), key=lambda pair: pair[0]
    )


def spend(game: Game, unit: Unit, cost: Inches, runs: bool) -> None:
    moved = unit.status(Moved) or Moved()
    game.mark(unit.id, replace(moved, spent=moved.spent + cost, ran=moved.ran or runs))


def pose_after(unit: Unit, way: Way) -> Pose:
    """At the end of a way, facing as it last went."""
    legs = [(start, end) for start, end in pairwise(way) if start.distance(end) > TOUCH]
    return pose_at(unit, way[-1], legs[-1][0].bearing(legs[-1][1]) if legs else None)


def _poses_along(unit: Unit, way: Way) -> list[Pose]:
    stride = length_of(way) / PATH_POINTS
    if len(way) == 2 and stride > TOUCH:
        (x, y, facing), (start, end) = pose_after(unit, way), way
        east, north = (end.x - start.x) / PATH_POINTS, (end.y - start.y) / PATH_POINTS
        to_go = reversed(range(PATH_POINTS))
        return [unit.pose, *(Pose(x - east * n, y - north * n, facing) for n in to_go)]
    on_the_way = (split(way, stride * step)[0] for step in range(1, PATH_POINTS))
    return [unit.pose, *(pose_after(unit, gone) for gone in (*on_the_way, way))]


def set_out(
    game: Game, journeys: Sequence[Journey], gait: Gait, rule: str, text: str, detail: str = ""
) -> None:
    """Move each model as far as its first trigger. The rest of the move follows as a new step."""
    paths, unfinished = {}, []
    for unit_id, way, passed in journeys:
        unit = game.unit(unit_id)
        ahead = (met for met in triggers_on(game, unit, way) if met[1].key not in passed)
        if (first := next(ahead, None)) is not None:
            way, rest = split(way, first[0])
            unfinished.append(Journey(unit_id, rest, (*passed, first[1].key)))
            game.then(first[1].step, unit_id)
        paths[unit_id] = _poses_along(unit, way)
        game.change(unit_id, pose=paths[unit_id][-1])
    event = ModelsMoved(tuple(paths), gait)
    game.record(rule, text, event, about=game.unit(journeys[0].unit), detail=detail, paths=paths)
    if unfinished:
        game.then(carry_on, tuple(unfinished), gait, rule)


@walking.step
async def carry_on(game: Game, journeys: tuple[Journey, ...], gait: Gait, rule: str) -> None:
    if going := [journey for journey in journeys if game.any_unit(journey.unit).is_on_table]:
        rest = "up to " * (len(going) > 1) + inches(max(length_of(j.way) for j in going))
        text = does(game, [journey.unit for journey in going], f"go on for {rest}")
        set_out(game, going, gait, rule, text)


def does(game: Game, units: Sequence[UnitId], verb: str) -> str:
    """A sentence's start for one model or several: "Gor 3 runs", "7 models run"."""
    return game.any_unit(units[0]).does(verb) if len(units) == 1 else f"{len(units)} models {verb}"
