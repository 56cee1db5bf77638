"""Setting a force out: fighters together near their goal, and shooters on high ground."""

from collections.abc import Iterator
from functools import lru_cache

from engine.bots.skirmish.expectations import is_a_shooter
from engine.core.advice import Advice, goals_of
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Placement, Unit, Whereabouts
from engine.rules.skirmish.deployment import Deploy, in_placing_order
from engine.rules.skirmish.ground import disc_of, pose_at
from engine.rules.skirmish.status import Crews
from engine.table.geometry import TOUCH, Inches, Point, Pose
from engine.table.shapes import Shape
from engine.table.terrain import Terrain

deploying = Module("deploying")

ELBOW_ROOM: Inches = 0.15
WIDEST_SPACING: Inches = 1.15
ALONG_THE_CREST: Inches = 0.5
"""How far from the edge of a hill a shooter stands."""
FILES, RANKS = 12, 4
"""How far each way from its post a model looks for room."""
RANK_COSTS = 1.5
"""A place in a further rank is as bad as this many along the line, so that most can see."""


@deploying.advises()
def set_out(game: Game, decision: Decision) -> Advice:
    if game.state.turn and decision.offer("deploy-all") is None:
        return
    for unit in in_placing_order(game.units(decision.side, Whereabouts.RESERVE))[:1]:
        offer = decision.offer("place", unit.id)
        if offer is not None and isinstance(offer.ask, Deploy) and not offer.ask.room.is_empty:
            for spot in _free_spots(game, unit, offer.ask.room):
                yield Answer("place", unit.id, Placement(pose_at(unit, spot), 1))


def _aim(game: Game, unit: Unit) -> Point:
    """Its goal or, without any, the middle of the table."""
    goals = goals_of(game, unit.side)
    own = [goal for goal in goals if unit.id in goal.units]
    if goals_for_it := own or [goal for goal in goals if not goal.units]:
        return goals_for_it[len(game.units(unit.side)) % len(goals_for_it)].at
    return game.table.shape.centre


@lru_cache(maxsize=32)
def _crests(room: Shape, hills: tuple[Shape, ...]) -> list[Shape]:
    crests = (room.shared(hill.grown(-ALONG_THE_CREST)) for hill in hills)
    return [crest for crest in crests if not crest.is_empty]


@lru_cache(maxsize=32)
def _well_inside(room: Shape) -> Shape:
    inside = room.grown(-TOUCH)
    return room if inside.is_empty else inside


def _post(game: Game, unit: Unit, room: Shape) -> tuple[Point, Shape]:
    """Where it would best stand, and the ground to keep to. Shooters take the hills by turns."""
    if (crews := unit.status(Crews)) and (gun := game.any_unit(crews.machine)).is_on_table:
        centre, radius = disc_of(gun)
        return centre.towards(gun.pose.facing + 180, radius), room
    crests = _crests(room, tuple(hill.shape for hill in game.table.of(Terrain.HILL)))
    if crests and is_a_shooter(unit):
        room = crests[sum(map(is_a_shooter, game.units(unit.side))) % len(crests)]
    return _well_inside(room).nearest(Shape.spot(_aim(game, unit)))[0], room


_PLACES = sorted(
    ((file, rank) for file in range(-FILES, FILES + 1) for rank in range(-RANKS, RANKS + 1)),
    key=lambda place: place[0] ** 2 + (RANK_COSTS * place[1]) ** 2,
)


def _free_spots(game: Game, unit: Unit, room: Shape) -> Iterator[Point]:
    post, ground = _post(game, unit, room)
    radius, facing = disc_of(unit).radius, unit.pose.facing
    origin = Pose(*post, facing)
    spacing = min(2 * radius + ELBOW_ROOM, WIDEST_SPACING)
    taken = [disc_of(other) for other in game.units(unit.side)]
    for area in dict.fromkeys((ground, room)):
        for file, rank in _PLACES:
            spot = origin.point(file * spacing, rank * spacing)
            if all(spot.distance(at) > size + radius for at, size in taken) and area.holds(spot):
                yield spot
