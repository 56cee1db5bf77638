"""Bringing a charger into contact: the side that it strikes, and where it lines up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.core.game import Game
from engine.core.units import Unit
from engine.rules.regiments.engagement import engage
from engine.rules.regiments.ground import lack_of_room, obstacles, stands_in, way_out
from engine.rules.regiments.hazards import defended_obstacle
from engine.rules.regiments.queries import MayBeCharged
from engine.rules.regiments.status import Charged, Fleeing
from engine.table.formations import Arc, Block, Slot
from engine.table.geometry import TOUCH, Inches, Pose, turn_between
from engine.table.paths import Barrier, first_stop
from engine.table.routes import lane
from engine.table.terrain import Terrain

FLUSH = 0.5
"""Degrees within which two faces lie flush."""


class LineUp(NamedTuple):
    pose: Pose
    side: Arc
    """Of the target."""


def closed_up(unit: Unit) -> Unit:
    return replace(unit, spacing=0.0) if unit.spacing else unit


def side_struck(charger: Unit, target: Unit) -> Arc:
    """The target's arc that holds most of the charger's front rank."""
    block = charger.block
    front = (block.pose_of(Slot(0, file)).position for file in range(block.files))
    arcs = Counter(target.block.arc_of(point) for point in front)
    middle = target.block.arc_of(charger.pose.position)
    return max(arcs, key=lambda arc: (arcs[arc], arc is middle))


def _touching(count: int, size: Inches, start: Inches, low: Inches, high: Inches) -> int:
    """How many of a row of bases lie against a span. Corners count."""
    return sum(
        start + i * size <= high + TOUCH and start + (i + 1) * size >= low - TOUCH
        for i in range(count)
    )


def _offsets(charger: Block, target: Block, side: Arc, natural: Inches) -> list[Inches]:
    """Places along the target's side: those with most models in contact first, then the nearest."""
    count, size = (
        (target.ranks, target.base_depth) if side.is_flank else (target.files, target.base_width)
    )
    theirs, ours = count * size / 2, charger.width / 2
    aligned = [-theirs + i * size + end for i in range(count + 1) for end in (-ours, ours)]
    aligned += [
        end + ours - i * charger.base_width
        for i in range(charger.files + 1)
        for end in (-theirs, theirs)
    ]

    def rank(offset: Inches) -> tuple[int, Inches]:
        attackers = _touching(charger.files, charger.base_width, offset - ours, -theirs, theirs)
        defenders = _touching(count, size, -theirs, offset - ours, offset + ours)
        return -attackers - defenders, abs(offset - natural)

    candidates = dict.fromkeys(round(offset, 6) for offset in (natural, 0.0, *aligned))
    return sorted(
        (offset for offset in candidates if abs(offset) <= theirs + ours + TOUCH / 2), key=rank
    )


def _has_clear_run(charger: Unit, end: Pose, barriers: Sequence[Barrier]) -> bool:
    """Straight ahead for a way, then one wheel and straight on to the target."""
    width, start = charger.block.width, charger.pose
    ahead = start.local(end.position).y
    for before in range(max(int(ahead), 0) + 1):
        turn = start.stepped(0, before)
        if before and first_stop(barriers, lane(start, turn, width)) is not None:
            return False
        if first_stop(barriers, lane(turn, end, width)) is None:
            return True
    return False


def line_up(game: Game, charger: Unit, target: Unit) -> LineUp | None:
    """Where a charge would end, or None if there is no way there or no room."""
    charger, target = closed_up(charger), closed_up(target)
    side = side_struck(charger, target)
    edge, _ = target.block.edge(side)
    facing = (edge.facing + 180) % 360
    around = obstacles(game, charger, "charge", target)
    on_the_way = way_out(around.on_the_way, charger.outline)
    for offset in _offsets(charger.block, target.block, side, edge.local(charger.pose.position).x):
        pose = Pose(*edge.point(offset, 0), facing)
        if lack_of_room(
            game, charger.at(pose).outline, around.at_the_end
        ) is None and _has_clear_run(charger, pose, on_the_way):
            return LineUp(pose, side)
    return None


def make_contact(game: Game, charger: Unit, target: Unit, end: LineUp) -> None:
    """Ruling: another enemy that the charger's front then lies flush against is drawn in too."""
    downhill = stands_in(game, charger, Terrain.HILL) and not stands_in(game, target, Terrain.HILL)
    over_obstacle = defended_obstacle(game, charger, target) is not None
    game.change(target.id, spacing=0.0)
    charger = game.change(charger.id, pose=end.pose, spacing=0.0)
    engage(game, charger.id, target.id, end.side)
    game.mark(charger.id, Charged(downhill, over_obstacle))
    front = lane(end.pose, end.pose, charger.block.width)
    for other in game.enemies(charger):
        if (
            other.id == target.id
            or other.spacing
            or other.has(Fleeing)
            or not front.touches(other.outline)
        ):
            continue
        for side in Arc:
            faces_us = (
                abs(turn_between(other.pose.facing + side.turn, end.pose.facing + 180)) < FLUSH
            )
            if faces_us and game.allows(MayBeCharged(other)):
                engage(game, charger.id, other.id, side)
