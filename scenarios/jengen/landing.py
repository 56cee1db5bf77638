"""Finding room for a unit to form up on a bank."""

from dataclasses import replace
from functools import lru_cache
from math import ceil

from engine.api import Barrier, Game, Placement, Pose, Shape, Unit, either_side, rectangle, spans_in
from engine.api.regiments import Halted, Moved, lack_of_room, obstacles

from .banks import across_to, banks, bound, breadth, nearest_bank
from .river import Beached, OnRaft, Overboard, Swims, Unnerved, Wading, is_afloat, is_craft

ALONG_THE_SHORE = 3.0
INLAND = 6.0
"""Further than any jetty reaches out."""
SEARCH_STEP = 0.5


def landing_place(game: Game, unit: Unit, anywhere: bool = False) -> Placement | None:
    """The nearest room for a unit to stand in ranks with its back to the water.

    Ruling: a unit may form up as much as 3" to either side of where its craft came in, or further
    if part of its ranks is still opposite the craft. With no room for its own frontage it takes
    the nearest that fits, from half as wide to twice as wide.
    """
    ashore = replace(unit, spacing=0.0, platform=None, statuses=())
    afloat = [other.id for other in game.units() if is_afloat(other)]
    room = [
        barrier._replace(clearance=0) if barrier.key in afloat else barrier
        for barrier in obstacles(game, ashore, "move").at_the_end
    ]
    here = unit.hull.centre
    bank = nearest_bank(
        (bound(game).banks if is_craft(unit) else banks(game)) or (game.table.land,), here
    )
    inland, ahead = across_to(game, bank, here), max(INLAND, unit.hull.gap(bank) + 1)
    for files in _frontages(unit):
        ranks = ashore.placed(ashore.centred(here, inland, files))
        still_opposite = (breadth(unit.hull, inland + 90) + ranks.block.width) / 2
        reach = game.table.width if anywhere else max(ALONG_THE_SHORE, still_opposite)
        for along in either_side(reach, SEARCH_STEP):
            pose = ranks.pose.stepped(along, 0)
            if (landed := _back_to_the_water(game, ranks, pose, ahead, room)) is not None:
                return Placement(landed, ranks.files)
    return None


def _frontages(unit: Unit) -> list[int]:
    """Its own first, then those most like it."""
    files = unit.block.files
    narrowest = max(ceil(files / 2), len(unit.characters))
    others = range(narrowest, min(2 * files, len(unit.models)) + 1)
    return [unit.files, *sorted((n for n in others if n != files), key=lambda n: abs(n - files))]


def _outline(unit: Unit, pose: Pose) -> Shape:
    return unit.block._replace(pose=pose).outline


def _back_to_the_water(
    game: Game, unit: Unit, pose: Pose, ahead: float, room: list[Barrier]
) -> Pose | None:
    """None if there is no water behind it, or no room."""
    inland, water = unit.block.depth + ahead, game.table.water
    dry = pose.stepped(0, inland)
    if (ranks := _outline(unit, dry)).overlaps(water):  # The river's next loop is close behind.
        dry = pose.stepped(0, inland - INLAND + 1)
        ranks = _outline(unit, dry)
    needed = _least_ground(water, unit, dry, 2 * inland)
    if needed is not None and lack_of_room(game, needed, room):
        return None
    if (gap := _gap_to(water, ranks, pose.facing + 180, 2 * inland)) is None:
        return None
    landed = dry.stepped(0, -gap)
    return None if lack_of_room(game, _outline(unit, landed), room) else landed


def _least_ground(water: Shape, unit: Unit, dry: Pose, most: float) -> Shape | None:
    """Ground that it is sure to cover once it has backed up, which is far quicker to find.

    It goes at least as far as the nearest water, and no further than that behind its middle.
    """
    block = unit.block
    wet = spans_in(water, dry.point(0, -block.depth), dry.point(0, -block.depth - most))
    if not wet or block.round_bases:
        return None
    furthest = wet[0][0]
    depth = block.depth - (furthest - _outline(unit, dry).gap(water))
    return rectangle(dry.stepped(0, -furthest), block.width, depth) if depth > 0 else None


@lru_cache(maxsize=512)
def _gap_to(water: Shape, ranks: Shape, direction: float, most: float) -> float | None:
    """Geometry alone, which each landing asks for twice: to offer it, and to make it."""
    behind = ranks.swept(direction, most).shared(water)
    return None if behind.is_empty else ranks.gap(behind)


def step_ashore(game: Game, unit: Unit, place: Placement) -> None:
    """The unit stands on land, moves no more this turn, and its empty raft is removed."""
    game.change(unit.id, pose=place.pose, files=place.files, spacing=0.0, platform=None)
    game.unmark(unit.id, OnRaft, Swims, Wading, Overboard, Beached, Unnerved)
    game.mark(unit.id, Moved(unit.placement))
    game.mark(unit.id, Halted("It landed this turn."))
