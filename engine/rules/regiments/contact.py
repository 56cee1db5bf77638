"""Bringing a charger into contact: the side that it strikes, and where it lines up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.core.game import Game
from engine.core.units import Unit, UnitId
from engine.rules.regiments.engagement import contacts, engage
from engine.rules.regiments.ground import lack_of_room, obstacles, stands_in, way_out
from engine.rules.regiments.hazards import defended_obstacle
from engine.rules.regiments.queries import MayBeCharged, Obstacles
from engine.rules.regiments.status import Charged, Declared, Fleeing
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
    comrade: Unit | None = None
    """An earlier charger, as it stands once it has made room."""


def closed_up(unit: Unit) -> Unit:
    return replace(unit, spacing=0.0) if unit.spacing else unit


def side_struck(charger: Unit, target: Unit) -> Arc:
    """The target's arc that holds most of the charger's front rank."""
    return _side_struck(charger.block, target.block)


@lru_cache(maxsize=1024)
def _side_struck(charger: Block, target: Block) -> Arc:
    front = (charger.pose_of(Slot(0, file)).position for file in range(charger.files))
    arcs = Counter(target.arc_of(point) for point in front)
    middle = target.arc_of(charger.pose.position)
    return max(arcs, key=lambda arc: (arcs[arc], arc is middle))


@lru_cache(maxsize=4096)
def _touching(count: int, size: Inches, start: Inches, low: Inches, high: Inches) -> int:
    """How many of a row of bases lie against a span. Corners count."""
    return sum(
        start + i * size <= high + TOUCH and start + (i + 1) * size >= low - TOUCH
        for i in range(count)
    )


def _row(target: Block, side: Arc) -> tuple[int, Inches]:
    """How many bases make up one side of a block, and the length of each."""
    return (target.ranks, target.base_depth) if side.is_flank else (target.files, target.base_width)


def _in_contact(charger: Block, target: Block, side: Arc, offset: Inches) -> int:
    """The models of both units that touch when the charger stands this far along a side."""
    count, size = _row(target, side)
    theirs, ours = count * size / 2, charger.width / 2
    attackers = _touching(charger.files, charger.base_width, offset - ours, -theirs, theirs)
    return attackers + _touching(count, size, -theirs, offset - ours, offset + ours)


def _seams(target: Block, side: Arc) -> list[Inches]:
    """The middle of a side and the corners of its bases, from the middle outwards."""
    count, size = _row(target, side)
    return sorted((0.0, *((i - count / 2) * size for i in range(count + 1))), key=abs)


@lru_cache(maxsize=512)
def _offsets(charger: Block, target: Block, side: Arc, natural: Inches) -> tuple[Inches, ...]:
    """Places along the target's side: those with most models in contact first, then the nearest."""
    seams, ours = _seams(target, side), charger.width / 2
    aligned = [seam + end for seam in seams for end in (-ours, ours)]
    aligned += [end + seam for seam in _seams(charger, Arc.FRONT) for end in seams[-2:]]
    candidates = dict.fromkeys(round(offset, 6) for offset in (natural, 0.0, *aligned))
    fighters = {offset: _in_contact(charger, target, side, offset) for offset in candidates}
    touching = filter(fighters.get, candidates)
    return tuple(sorted(touching, key=lambda offset: (-fighters[offset], abs(offset - natural))))


def _comrade(game: Game, target: Unit, side: Arc) -> Unit | None:
    """The unit that has just charged this side, if it is alone there and free to slide along."""
    there = [game.unit(contact.enemy) for contact in contacts(target) if contact.side is side]
    if len(there) != 1 or not there[0].has(Declared) or there[0].platform is not None:
        return None
    return there[0] if len(contacts(there[0])) == 1 else None


def _berths(game: Game, charger: Unit, target: Unit, side: Arc) -> Iterator[LineUp]:
    """Every way to line up, best first.

    Ruling: when two units charge the same side in one turn, the first slides along to share it.
    """
    edge, _ = target.block.edge(side)

    def pose_at(offset: Inches) -> Pose:
        return Pose(*edge.point(offset, 0), (edge.facing + 180) % 360)

    def along(unit: Unit) -> Inches:
        return edge.local(unit.pose.position).x

    offsets = _offsets(charger.block, target.block, side, along(charger))
    alone = (LineUp(pose_at(offset), side) for offset in offsets)
    if (first := _comrade(game, target, side)) is None:
        yield from alone
        return

    def fighters(berth: LineUp) -> tuple[int, int]:
        pair = (charger.at(berth.pose), berth.comrade or first)
        counts = [_in_contact(unit.block, target.block, side, along(unit)) for unit in pair]
        return sum(counts), min(counts)

    berths = list(alone)
    way = 1 if along(charger) > along(first) else -1
    for seam in _seams(target.block, side):
        aside = first.at(pose_at(seam - way * first.block.width / 2))
        berths.append(LineUp(pose_at(seam + way * charger.block.width / 2), side, aside))
    yield from sorted(berths, key=fighters, reverse=True)


@lru_cache(maxsize=2048)
def _has_clear_run(charger: Block, end: Pose, barriers: tuple[Barrier, ...]) -> bool:
    """Straight ahead for a way, then one wheel and straight on to the target."""
    width, start = charger.width, charger.pose
    ahead = start.local(end.position).y
    for before in range(max(int(ahead), 0) + 1):
        turn = start.stepped(0, before)
        if before and first_stop(barriers, lane(start, turn, width)) is not None:
            return False
        if first_stop(barriers, lane(turn, end, width)) is None:
            return True
    return False


def _in_the_way(game: Game, charger: Unit, target: Unit, ignoring: Sequence[UnitId]) -> Obstacles:
    sizes = sum(unit.block.width + unit.block.depth for unit in (charger, target))
    beyond_any_berth = charger.gap(target) + 2 * sizes
    return obstacles(game, charger, "charge", target, ignoring, within=beyond_any_berth)


def line_up(
    game: Game, charger: Unit, target: Unit, ignoring: Sequence[UnitId] = ()
) -> LineUp | None:
    """Where a charge would end, or None if there is no way there or no room."""
    charger, target = closed_up(charger), closed_up(target)
    everything = _in_the_way(game, charger, target, ignoring)
    for berth in _berths(game, charger, target, side_struck(charger, target)):
        around = everything
        if (comrade := berth.comrade) is not None:
            around = everything.without(comrade.id)
            room = obstacles(game, comrade, "charge", target, [charger.id], within=0).at_the_end
            if lack_of_room(game, comrade.outline, room):
                continue
        if lack_of_room(game, charger.block._replace(pose=berth.pose).outline, around.at_the_end):
            continue
        if _has_clear_run(charger.block, berth.pose, way_out(around.on_the_way, charger.outline)):
            return berth
    return None


def has_way_to(game: Game, charger: Unit, target: Unit, ignoring: Sequence[UnitId] = ()) -> bool:
    """Whether a charge can get there. Fugitives need only be touched, but must still be ahead."""
    if target.has(Fleeing):
        if all(charger.pose.local(corner).y < 0 for corner in target.outline.corners):
            return False
        _, there = charger.outline.nearest(target.outline)
        end = Pose(*there, charger.centre.bearing(there))
        barriers = _in_the_way(game, charger, target, ignoring).on_the_way
        if _has_clear_run(closed_up(charger).block, end, way_out(barriers, charger.outline)):
            return True
    return line_up(game, charger, target, ignoring) is not None


def make_contact(game: Game, charger: Unit, target: Unit, end: LineUp) -> None:
    """Ruling: another enemy that the charger's front then lies flush against is drawn in too.

    The charger leaves any platform behind.
    """
    downhill = stands_in(game, charger, Terrain.HILL) and not stands_in(game, target, Terrain.HILL)
    over_obstacle = defended_obstacle(game, charger, target) is not None
    if end.comrade is not None:
        game.change(end.comrade.id, pose=end.comrade.pose)
    game.change(target.id, spacing=0.0)
    charger = game.change(charger.id, pose=end.pose, spacing=0.0, platform=None)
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
