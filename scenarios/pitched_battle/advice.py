"""What computer players should know: how points are scored, and which ground suits an army."""

from engine.api import (
    Advice,
    Answer,
    Decision,
    Game,
    Module,
    Point,
    Pose,
    SideId,
    Terrain,
    Worth,
    turn_order,
)

from .lining_up import RULE as LINING_UP
from .tournament import RULE as PLACING
from .tournament import PutDown
from .victory_points import GENERAL

advice = Module("pitched_advice")

AT_FIRST, AT_LAST = 0.3, 0.9
"""How much of the points of a unit's dead still ride on its living, as the game goes on."""
FOR_GUNNERS = {"hill": ((0, 0), (-18, 0), (18, 0)), "wall": ((0, 8), (-14, 8), (14, 8))}
"""Inches to the right and ahead of the middle of a side's zone."""
OUT_OF_THE_WAY = (-29, 20), (29, 20), (-29, 33), (29, 33)
SCREENS = (-14, 22), (14, 22), (-24, 22), (24, 22)
VANTAGE = {Terrain.HILL: 2, Terrain.WALL: 1, Terrain.BUILDING: -1, Terrain.MARSH: -1}
OWN_GROUND = 16
"""Inches from a table edge."""


@advice.adjusts(Worth)
def only_the_destroyed_score(game: Game, worth: Worth) -> Worth:
    """A unit gives up all its points with its last model, so a remnant is worth finishing."""
    unit = worth.unit
    bounty: float = GENERAL * any(model.role == "general" for model in unit.characters)
    if (dead := unit.size - len(unit.troopers)) > 0:
        lateness = min(game.state.turn / (turn_order(game).turns or game.state.turn + 1), 1)
        bounty += unit.points * dead / unit.size * (AT_FIRST + (AT_LAST - AT_FIRST) * lateness)
    return Worth(unit, worth.points + bounty) if bounty else worth


def _firepower(game: Game, side: SideId) -> float:
    army = game.setup.armies[side].units
    return sum(entry.points for entry in army if entry.troop.missile or entry.troop.artillery)


def _home(game: Game, side: SideId) -> Pose:
    return Pose(*game.table.zone(side).centre, game.setup.scenario.sides[side].facing)


@advice.advises(PLACING)
def lay_terrain_to_suit(game: Game, decision: Decision) -> Advice:
    """The side with more guns wants a hill and a clear field. The other wants things in the way."""
    side = decision.side
    has_the_guns = _firepower(game, side) >= _firepower(game, game.opponent(side))
    asks = [(offer, offer.ask) for offer in decision.menu() if isinstance(offer.ask, PutDown)]
    for offer, ask in sorted(asks, key=lambda pair: pair[1].piece.kind != "hill"):
        kind = ask.piece.kind
        spots = OUT_OF_THE_WAY if kind == "hill" or has_the_guns else SCREENS
        for right, ahead in (*FOR_GUNNERS.get(kind, ()) * has_the_guns, *spots):
            yield offer.answer(_home(game, side).point(right, ahead))


def _vantage(game: Game, side: SideId) -> int:
    edge = _home(game, side)
    zone_depth = min(edge.y, game.table.depth - edge.y)

    def is_ours(spot: Point) -> bool:
        return edge.local(spot).y < OWN_GROUND - zone_depth

    return sum(VANTAGE.get(f.kind, 0) for f in game.table.features if is_ours(f.shape.centre))


@advice.advises(LINING_UP)
def take_the_better_ground(game: Game, decision: Decision) -> Advice:
    if decision.offer("swap") is not None:
        is_worse = _vantage(game, decision.side) < _vantage(game, game.opponent(decision.side))
        yield from map(Answer, ("swap", "keep") if is_worse else ("keep", "swap"))
