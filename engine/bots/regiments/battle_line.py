"""A place for each unit of an army: in one line from the centre outwards, or at its goals."""

from collections.abc import Sequence

from engine.armies.lists import Role
from engine.armies.troops import TroopType
from engine.bots.regiments.boxes import Box
from engine.bots.regiments.fire import range_of
from engine.bots.regiments.objectives import FAST
from engine.bots.regiments.survey import outline_box
from engine.core.advice import Goal
from engine.core.game import Game
from engine.core.units import Unit, UnitId
from engine.rules.common.equipment import movement_of
from engine.table.geometry import Degrees, Inches, Point, Pose
from engine.table.shapes import Shape
from engine.table.terrain import Terrain

WIDEST_GAP: Inches = 2.0
NARROWEST_GAP: Inches = 1.1
SET_BACK: Inches = 0.05
SECOND_LINE: Inches = 6.5
CLEAR_AHEAD: Inches = 12
SIDESTEP: Inches = 1.0
MOST_SIDESTEPS: Inches = 7


def _led_by(game: Game, unit: Unit) -> list[Role]:
    """The roles of the characters who belong with it."""
    entries = (entry for side, entry in game.setup.entries.values() if side == unit.side)
    general = game.setup.armies[unit.side].general
    return [
        role
        for entry in entries
        if entry.joins == unit.name
        for role in (*entry.command, *(Role.GENERAL,) * (entry is general))
    ]


def _outwards(game: Game, unit: Unit) -> tuple[int, bool, bool, float]:
    """The foot hold the centre round their leaders. Then come shooters, machines and the swift."""
    roles = _led_by(game, unit)
    if unit.troop.type is TroopType.WAR_MACHINE:
        wing = 2
    elif Role.GENERAL in roles:
        wing = 0
    else:
        wing = 3 if movement_of(unit.troop) >= FAST else int(range_of(game, unit) > 0)
    return wing, Role.GENERAL not in roles, Role.BATTLE_STANDARD not in roles, -unit.points


def _is_hemmed_in(game: Game, unit: Unit, front: Pose) -> bool:
    """By a building, or by ground that spoils its ride or its view."""
    kinds = [Terrain.BUILDING, Terrain.MARSH]
    kinds += [Terrain.WOOD] * (unit.troop.is_mounted or range_of(game, unit) > 0)
    lane = Box.behind(front.stepped(0, CLEAR_AHEAD), unit.block.width, CLEAR_AHEAD + 1)
    return any(lane.gap(outline_box(f.shape)) < NARROWEST_GAP for f in game.table.of(*kinds))


def _frontage(area: Shape, facing: Degrees) -> tuple[Pose, Inches]:
    """The middle of an area's forward edge, and the area's width."""
    middle = Pose(*area.centre, facing)
    across, ahead = zip(*map(middle.local, area.corners), strict=True)
    front = middle.stepped((min(across) + max(across)) / 2, max(ahead) - SET_BACK)
    return front, max(across) - min(across)


def in_line(game: Game, army: Sequence[Unit], area: Shape, facing: Degrees) -> dict[UnitId, Pose]:
    """Room to spare goes on stepping past bad ground. Those left over form a second line."""
    front, width = _frontage(area, facing)
    spare = width - sum(unit.block.width for unit in army)
    gap = min(max(spare / len(army) / 2, NARROWEST_GAP), WIDEST_GAP)
    spare -= gap * len(army)
    places: dict[UnitId, Pose] = {}
    wings = {-1: gap / 2, 1: gap / 2}
    for unit in sorted(army, key=lambda unit: _outwards(game, unit)):
        way, span = min(wings, key=wings.__getitem__), unit.block.width
        if wings[way] + span > width / 2:
            front, wings = front.stepped(0, -SECOND_LINE), {-1: gap / 2, 1: gap / 2}
        steps = range(
            int(max(min(spare, MOST_SIDESTEPS, width / 2 - wings[way] - span), 0) / SIDESTEP) + 1
        )
        spots = [front.stepped(way * (wings[way] + span / 2 + n * SIDESTEP), 0) for n in steps]
        step = next((n for n in steps if not _is_hemmed_in(game, unit, spots[n])), 0)
        places[unit.id] = spots[step]
        wings[way] += span + gap + step * SIDESTEP
        spare -= step * SIDESTEP
    return places


def at_goals(army: Sequence[Unit], goals: Sequence[Goal]) -> dict[UnitId, Point]:
    """Each unit goes where it is named, or else where the need is greatest."""
    places = {unit: goal.at for goal in reversed(goals) for unit in goal.units}
    wanted = {goal: goal.worth for goal in goals if not goal.units}
    for unit in sorted(army, key=lambda unit: -unit.points):
        if wanted and unit.id not in places:
            goal = max(wanted, key=wanted.__getitem__)
            places[unit.id] = goal.at
            wanted[goal] -= unit.points
    return places
