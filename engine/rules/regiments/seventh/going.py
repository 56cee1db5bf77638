"""Ground that slows a move, and what forbids a march."""

from dataclasses import replace
from itertools import pairwise

from engine.armies.troops import TroopType
from engine.core.game import Game
from engine.core.marks import inches
from engine.core.modules import Module
from engine.rules.regiments.ground import pace_of
from engine.rules.regiments.hazards import dangerous_ground
from engine.rules.regiments.manoeuvres import MARCH_BLOCK, is_watched
from engine.rules.regiments.queries import Going, MayMarch
from engine.rules.regiments.seventh.rough_ground import (
    Hindrance,
    hindrances,
    slow_inches,
    stretches,
)
from engine.rules.regiments.status import Moved, UnitMoved
from engine.table.geometry import TOUCH, turn_between
from engine.table.routes import SAME_FACING
from engine.table.shapes import Shape

going = Module("seventh_going")

going.supersedes("regiments.march", by="seventh.march")
going.withdraws(dangerous_ground)


@going.adjusts(Going)
def slow_going(game: Game, leg: Going) -> Going:
    """Ruling: a unit goes at half speed while any part of it is in difficult ground."""
    unit = leg.unit
    room = leg.inches + unit.block.width + unit.block.depth
    if not (near := [h for h in hindrances(game, unit) if unit.outline.is_near(h.shape, room)]):
        return leg
    is_straight = abs(turn_between(unit.pose.facing, leg.end.facing)) < SAME_FACING
    steps = list(
        pairwise(unit.at(p) for p in ((unit.pose, leg.end) if is_straight else leg.path()))
    )
    toll = 0.0
    met: dict[Hindrance, None] = {}
    for here, there in steps:
        if (length := here.centre.distance(there.centre)) < TOUCH / len(steps):
            continue
        found = list(stretches(here.outline, here.centre.bearing(there.centre), length, near))
        toll += leg.inches / len(steps) * slow_inches(found, length) / length
        met.update((stretch.hindrance, None) for stretch in found)
    toll += sum(hindrance.is_obstacle for hindrance in met) * pace_of(game, unit).inches / 2
    if toll <= TOUCH:
        return leg
    cause = " and ".join(dict.fromkeys(hindrance.name for hindrance in met))
    return replace(leg, toll=leg.toll + toll, cause=cause, rule="seventh.terrain")


@going.on(UnitMoved, when=lambda game, e: game.any_unit(e.unit).troop.type is TroopType.CHARIOT)
async def jolted(game: Game, event: UnitMoved) -> None:
    """Ruling: terrain is dangerous only to chariots."""
    if event.gait != "stumble":
        game.then(dangerous_ground, event)


@going.forbids(MayMarch)
def no_marching_near_the_enemy(game: Game, query: MayMarch) -> str | None:
    is_blocked = is_watched(game, query.unit)
    return f"It cannot march with an enemy within {inches(MARCH_BLOCK)}." if is_blocked else None


@going.forbids(MayMarch)
def no_marching_over_rough_ground(game: Game, query: MayMarch) -> str | None:
    """Ruling: nor over an obstacle."""
    unit = query.unit
    if not (rough := hindrances(game, unit)):
        return None
    start = unit.placed((unit.status(Moved) or Moved(unit.placement)).start)
    ground = Shape.around((*start.outline.corners, *unit.outline.corners))
    crossed = next((h for h in rough if ground.overlaps(h.shape)), None)
    return None if crossed is None else f"It cannot march across {crossed.name}."
