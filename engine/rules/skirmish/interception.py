"""Who steps into a charger's path, and where."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from engine.core.game import Game
from engine.core.units import Unit
from engine.rules.skirmish.forces import fighting_men
from engine.rules.skirmish.ground import crowding, disc_of, ground_for
from engine.rules.skirmish.queries import MayMove
from engine.rules.skirmish.status import is_a_threat
from engine.rules.skirmish.walker import LEEWAY, Walker
from engine.rules.skirmish.walking import triggers_on
from engine.table.geometry import TOUCH, Inches, Point
from engine.table.ways import Way, length_of, nearest_on, split

INTERCEPTS: Inches = 2


class Interception(NamedTuple):
    by: Unit
    at: Point
    way: Way
    """The charger's, now cut short."""


def interception_of(game: Game, unit: Unit, target: Unit, way: Way) -> Interception | None:
    """The first enemy on the way who can step into it.

    Ruling: he must be abreast of the route, on his feet and free to move, and able to step
    straight onto safe ground. He has no choice, and neither model tests for Fear to do it.
    """
    found = (
        interception
        for enemy in fighting_men(game, target.side)
        if enemy.id != target.id and is_a_threat(enemy)
        for interception in _chances(unit, enemy, way)
        if _can_step_in(game, unit, interception)
    )
    return min(found, key=lambda interception: length_of(interception.way), default=None)


def _chances(unit: Unit, enemy: Unit, way: Way) -> Iterator[Interception]:
    here, radius = disc_of(enemy)
    apart, gone = radius + disc_of(unit).radius, 0.0
    for start, end in pairwise(way):
        nearest, leg = nearest_on(start, end, here), start.distance(end)
        is_abreast = LEEWAY < gone + start.distance(nearest) < length_of(way) - LEEWAY
        # He leaves room for the charger's base on the same straight leg.
        ahead = max(start.distance(nearest), apart)
        if is_abreast and ahead <= leg and nearest.distance(here) - radius <= INTERCEPTS + TOUCH:
            yield Interception(
                enemy, start.between(end, ahead / leg), split(way, gone + ahead - apart)[0]
            )
        gone += leg


def _can_step_in(game: Game, unit: Unit, interception: Interception) -> bool:
    enemy, spot, way = interception
    others = [other for other in game.units() if other.id not in (unit.id, enemy.id)]
    step = disc_of(enemy).centre, spot
    return (
        game.allows(MayMove(enemy))
        and Walker(game, enemy).going.is_clear(*step)
        and not triggers_on(game, enemy, step)
        and not any(trigger.area.holds(spot) for trigger in ground_for(game, unit).triggers)
        and crowding(game, enemy, spot, others) is None
        and crowding(game, unit, way[-1], others, apart=0) is None
    )
