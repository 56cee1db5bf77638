"""A handful of moves that a unit might make."""

from collections.abc import Iterator
from math import copysign, degrees, radians
from typing import NamedTuple

from engine.bots.regiments.boxes import Box
from engine.core.units import Placement, Unit
from engine.rules.regiments.queries import Pace
from engine.table.geometry import Degrees, Inches, Point, turn_between
from engine.table.routes import Route

SLIGHT: Degrees = 4
"""A turn that is not worth making."""
SWERVE: Degrees = 30
ASIDE: tuple[Degrees, ...] = 60, -60, 90, -90, 180
WORTH_A_REFORM: Degrees = 40
BEHIND: Degrees = 115
"""Past this an about-turn helps, and there is always room for one."""
LEAST_STEP: Inches = 0.2
"""Even a unit that only turns goes this far, which tells that it has had its move."""
SPARE: Inches = 0.01
LAST_WHEEL = 0.5
"""The most of a move that goes on a wheel at its end."""


class Step(NamedTuple):
    order: str
    placement: Placement
    box: Box
    """Where it ends."""
    lane: Box
    """The ground that it crosses."""
    is_march: bool = False
    shuffles: bool = False


def _lengths(pace: Inches, may_march: bool, wanted: Inches) -> list[Inches]:
    """Flat out, and shorter ways that may suit rough ground or keep it out of trouble."""
    shares = (2, 1.5, 1, 0.5) if may_march else (1, 0.5)
    most = max(wanted, pace / 2)
    return list(dict.fromkeys(min(pace * share - SPARE, most) for share in shares))


def _wheeling_last(unit: Unit, pace: Pace, lengths: list[Inches], wish: Degrees) -> Iterator[Step]:
    """Straight on, to clear whatever stands beside it, and only then round."""
    start, width, depth = unit.pose, unit.block.width, unit.block.depth
    for length in lengths if abs(wish) > SWERVE / 2 else ():
        cost = min(width * radians(abs(wish)), length * LAST_WHEEL)
        wheel, run = copysign(degrees(cost / width), wish), length - cost
        end = Route(start, width, run, wheel).end
        box, lane = Box.behind(end, width, depth), Box.behind(start.stepped(0, run), width, run)
        yield Step("move", Placement(end, unit.files), box, lane, length > pace.inches)


def steps_in_ranks(
    unit: Unit, pace: Pace, may_march: bool, towards: Point, wanted: Inches, facing: Degrees
) -> Iterator[Step]:
    start, width, depth = unit.pose, unit.block.width, unit.block.depth
    to_face = turn_between(start.facing, facing)
    to_go = turn_between(start.facing, unit.centre.bearing(towards)) if wanted > 0 else to_face
    lengths = _lengths(pace.inches, may_march, wanted + width * radians(abs(to_go)))
    most = degrees(lengths[0] / width)
    wheels = [0.0]
    for wish in (to_go, to_face, to_go / 2, to_go + SWERVE, to_go - SWERVE):
        wheel = copysign(min(abs(wish), most, 90), wish)
        if all(abs(wheel - other) > SLIGHT for other in wheels):
            wheels.append(wheel)
    for wheel in wheels:
        turned, cost = Route(start, width, wheel=wheel).end, width * radians(abs(wheel))
        for length in (*lengths, *(cost,) * bool(wheel)):
            if length >= cost - SPARE / 2:
                end = turned.stepped(0, max(length - cost, 0))
                box, is_march = Box.behind(end, width, depth), length > pace.inches
                yield Step(
                    "move", Placement(end, unit.files), box, box.trailing(length - cost), is_march
                )
    for wish in (to_face, to_go) if abs(to_face - to_go) > SLIGHT else (to_go,):
        yield from _wheeling_last(unit, pace, lengths[::2], wish)
    yield from shuffles(unit, pace)
    turns = [turn for turn in dict.fromkeys((to_face, to_go)) if abs(turn) > WORTH_A_REFORM]
    for turn in (*turns, *(180,) * (abs(to_go) > BEHIND)):
        placement = unit.centred(unit.centre, start.facing + turn)
        box = Box.behind(placement.pose, width, depth)
        yield Step("reform", placement, box, box)


def shuffles(unit: Unit, pace: Pace) -> Iterator[Step]:
    half = pace.inches / 2 - SPARE
    for right, ahead in ((half, 0), (-half, 0), (0, -half)):
        box = Box.behind(end := unit.pose.stepped(right, ahead), unit.block.width, unit.block.depth)
        yield Step("move", Placement(end, unit.files), box, box, shuffles=True)


def steps_at_will(
    unit: Unit, pace: Pace, may_march: bool, towards: Point, wanted: Inches, watch: Point | None
) -> Iterator[Step]:
    """For a unit that goes any way, and ends facing what it has to watch."""
    here, width, depth = unit.centre, unit.block.width, unit.block.depth
    way, lengths = here.bearing(towards), _lengths(pace.inches, may_march, wanted)
    moves = [(way + turn, length) for turn in (0, SWERVE, -SWERVE) for length in lengths]
    moves += [(way + turn, pace.inches - SPARE) for turn in ASIDE]
    moves += [(unit.pose.facing, length) for length in lengths[::2]]
    for direction, length in (*moves, (way, LEAST_STEP), (way + 180, LEAST_STEP)):
        there = here.towards(direction, length)
        placement = unit.centred(there, direction if watch is None else there.bearing(watch))
        lane = Box.behind(
            placement.pose._replace(x=there.x, y=there.y, facing=direction),
            min(width, depth),
            length,
        )
        box = Box.behind(placement.pose, width, depth)
        yield Step("move", placement, box, lane, length > pace.inches)
