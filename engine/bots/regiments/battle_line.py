"""A place for each unit of an army: in one line from the centre outwards, or at its goals."""

from collections.abc import Sequence
from math import ceil

from engine.armies.catalogue import USUAL_FILES
from engine.armies.lists import Role
from engine.armies.troops import TroopType
from engine.bots.regiments.boxes import Box
from engine.bots.regiments.fire import range_of
from engine.bots.regiments.objectives import FAST
from engine.bots.regiments.survey import outline_box
from engine.bots.regiments.ways import bad_going
from engine.core.advice import Goal
from engine.core.game import Game
from engine.core.units import Unit, UnitId
from engine.rules.common.equipment import movement_of
from engine.rules.regiments.volleys import SHOOTING_RANKS
from engine.table.geometry import Degrees, Inches, Point, Pose
from engine.table.shapes import Shape
from engine.table.terrain import Terrain

WIDEST_GAP: Inches = 2.0
NARROWEST_GAP: Inches = 1.1
SET_BACK: Inches = 0.05
SECOND_LINE: Inches = 6.5
CLEAR_AHEAD: Inches = 12
MOST_SIDESTEP: Inches = 8
DEEPEST, WIDEST = 6, 10
"""In ranks and files."""


def drawn_up(unit: Unit) -> Unit:
    """Wider, if the usual frontage would leave many of its models with nothing to do."""
    if unit.is_on_table or unit.files != USUAL_FILES:
        return unit
    ranks = SHOOTING_RANKS if unit.troop.missile else DEEPEST
    return unit.changed(files=min(max(ceil(len(unit.models) / ranks), unit.files), WIDEST))


def _led_by(game: Game, unit: Unit) -> list[Role]:
    """The roles of the characters who belong with it."""
    army = game.setup.armies[unit.side]
    return [
        role
        for entry in army.units
        if entry.joins == unit.name
        for role in (*entry.command, *(Role.GENERAL,) * (entry is army.general))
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
    kinds = [Terrain.BUILDING, *bad_going(game, unit), *[Terrain.WOOD] * (range_of(game, unit) > 0)]
    lane = Box.behind(front.stepped(0, CLEAR_AHEAD), unit.block.width, CLEAR_AHEAD + 1)
    return any(lane.gap(outline_box(f.shape)) < NARROWEST_GAP for f in game.table.of(*kinds))


def _frontage(area: Shape, facing: Degrees) -> tuple[Pose, Inches]:
    """The middle of an area's forward edge, and the area's width."""
    middle = Pose(*area.centre, facing)
    across, ahead = zip(*map(middle.local, area.corners), strict=True)
    front = middle.stepped((min(across) + max(across)) / 2, max(ahead) - SET_BACK)
    return front, max(across) - min(across)


def _abreast(game: Game, row: Sequence[Unit], front: Pose, width: Inches) -> dict[UnitId, Pose]:
    """Room to spare goes on stepping past bad ground."""
    spare = width - sum(unit.block.width for unit in row)
    gap = min(max(spare / max(len(row), 1) / 2, NARROWEST_GAP), WIDEST_GAP)
    spare -= gap * len(row)
    along: dict[UnitId, Inches] = {}
    wings = {-1: gap / 2, 1: gap / 2}
    for unit in sorted(row, key=lambda unit: _outwards(game, unit)):
        way, span = min(wings, key=wings.__getitem__), unit.block.width
        sidesteps = range(int(min(max(spare, 0), MOST_SIDESTEP)) + 1)
        spots = ((n, front.stepped(way * (wings[way] + span / 2 + n), 0)) for n in sidesteps)
        step = next((n for n, spot in spots if not _is_hemmed_in(game, unit, spot)), 0)
        along[unit.id] = way * (wings[way] + span / 2 + step)
        wings[way] += span + gap + step
        spare -= step
    overhang = sum(way * max(reach - width / 2, 0) for way, reach in wings.items())
    return {unit: front.stepped(right - overhang, 0) for unit, right in along.items()}


def _dispensability(game: Game, unit: Unit) -> tuple[bool, bool, float]:
    """Machines that lob their shots need no place in front, and next the meanest of the foot."""
    gun = unit.troop.artillery
    is_plain_foot = _outwards(game, unit)[0] == 0
    return gun is not None and gun.fires == "stone", is_plain_foot, -unit.points


def in_line(game: Game, army: Sequence[Unit], area: Shape, facing: Degrees) -> dict[UnitId, Pose]:
    """Those that there is no room for form a second line."""
    front, width = _frontage(area, facing)
    first, second = list(army), []
    while len(first) > 1 and sum(unit.block.width + NARROWEST_GAP for unit in first) > width:
        second.append(max(first, key=lambda unit: _dispensability(game, unit)))
        first = [unit for unit in first if unit is not second[-1]]
    behind = _abreast(game, second, front.stepped(0, -SECOND_LINE), width)
    return _abreast(game, first, front, width) | behind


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
