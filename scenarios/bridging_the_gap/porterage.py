"""Advice for bearers: pick the load up, carry it to a clear stretch of bank, and throw it."""

from collections.abc import Iterator

from engine.api import (
    Advice,
    Answer,
    Decision,
    Party,
    Point,
    Pose,
    Terrain,
    Unit,
    either_side,
    movement_of,
)
from engine.api.skirmish import Crews, Moved, disc_of, is_machine

from .bearers import HasBorne, bearers_of, carry_left, carrying_speed
from .carrying import SHORTEST_CARRY, Carry
from .crossing import is_too_big
from .lifting import WITHIN_REACH
from .reckoning import Reckoning
from .throwing import WATERS_EDGE, can_throw
from .timber import Bearing, Piece, Working, spans

ALONG_THE_BANK = 10
"""How far to either side the bearers look for a place to throw."""
A_GUARD_COSTS = 3.0
"""Inches of carrying that it is worth to be rid of each enemy at the far end."""
AT_THE_END = 2.0
NEXT_TURN = 12.0
"""The same, to throw in this turn and not the next."""
MARGIN = 0.1
CLEARLY_BETTER = 1.15
SWERVES = (0, 25, -25, 60, -60)
"""Degrees, for getting round whatever is in the way."""


def can_carry(unit: Unit) -> bool:
    """One with no Movement would hold all the bearers still."""
    return movement_of(unit.troop) > 0 and not is_machine(unit.troop)


def bring_up(reckoning: Reckoning, load: Piece, decision: Decision) -> Advice:
    game = reckoning.game
    team = bearers_of(game, load)
    yield from _lend_a_hand(reckoning, load, team)
    if not team:
        return
    throw, is_ready = Answer("throw", team[0].id), can_throw(game, load)
    if not is_ready and not team[0].has(HasBorne) and _is_a_burden(reckoning, load, team):
        yield Answer("put-down", team[0].id)
    if carry_left(game, load, team) >= SHORTEST_CARRY:
        yield from _carry(reckoning, load, team, is_ready)
    if is_ready:
        yield throw


def _lend_a_hand(reckoning: Reckoning, load: Piece, team: list[Unit]) -> Advice:
    """Those who mean to cross by it take hold, if it then goes faster."""
    game, holds = reckoning.game, [load.shape, *(bearer.outline for bearer in team)]
    if any(bearer.has(Moved, HasBorne) for bearer in team) or (team and can_throw(game, load)):
        return
    near = [
        unit
        for unit in reckoning.waiting
        if not unit.has(Bearing, Working, HasBorne, Crews) and not (team and unit.has(Moved))
        if can_carry(unit)
        if any(unit.outline.is_within(WITHIN_REACH, hold) for hold in holds)
        if (choice := reckoning.choice(unit)) and choice.number == load.number
    ]
    if near and carrying_speed(game, load.kind, team + near) > carrying_speed(
        game, load.kind, team
    ):
        yield Answer("pick-up", None, Party(tuple(unit.id for unit in near)))


def _is_a_burden(reckoning: Reckoning, load: Piece, team: list[Unit]) -> bool:
    others = [crossing for crossing in reckoning.rivals(team) if crossing.number != load.number]
    own = [crossing for crossing in reckoning.crossings if crossing.number == load.number]
    users = [unit for unit in team if not is_too_big(unit, load.kind)] or team
    return reckoning.yield_of(users, others) > CLEARLY_BETTER * reckoning.yield_of(users, own)


def _sites(reckoning: Reckoning, load: Piece, team: list[Unit]) -> Iterator[tuple[float, Point]]:
    """Each shift to the right and ahead that brings a load to a clear bank, after what it costs."""
    game, middle = reckoning.game, load.pose.point(0, -load.length / 2)
    left = carry_left(game, load, team)
    lead = max(load.pose.local(disc_of(u).centre).y for u in team) + load.length / 2
    taken = [ford.shape for ford in game.table.of(Terrain.RIVER)] + [s.shape for s in spans(game)]
    for aside in either_side(ALONG_THE_BANK, 1):
        start = Pose(*middle, load.pose.facing).point(aside, 0)
        if (banks := reckoning.banks(start)) is None:
            continue
        lane = load._replace(pose=Pose(*banks[1], load.pose.facing)).shape
        if not game.table.holds(lane) or any(lane.is_within(MARGIN, area) for area in taken):
            continue
        shift = Point(aside, max(0, start.distance(banks[0]) - lead - WATERS_EDGE / 2))
        if (distance := shift.distance(Point(0, 0))) > left:
            yield distance + NEXT_TURN, shift
        else:
            yield distance + A_GUARD_COSTS * len(reckoning.guards(banks[1], AT_THE_END)), shift


def _carry(reckoning: Reckoning, load: Piece, team: list[Unit], is_ready: bool) -> Advice:
    site = min(_sites(reckoning, load, team), default=None)
    if site is None or (is_ready and not site[1].x):
        return
    bearer, shift = team[0], Pose(0, 0, load.pose.facing).point(*site[1])
    direction, distance = Point(0, 0).bearing(shift), Point(0, 0).distance(shift)
    ask = Carry(reckoning.game, bearer, load)
    for swerve in SWERVES[:1] if is_ready or load.carried else SWERVES:
        place = ask.as_far_as(direction + swerve, distance)
        if place and ask.course_to(place)[1] >= min(distance, ask.left) / 3:
            yield Answer("carry", bearer.id, place)
        yield None
