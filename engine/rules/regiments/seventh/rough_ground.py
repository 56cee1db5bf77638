"""Measuring a straight move against difficult ground and obstacles."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.core.game import Game
from engine.core.units import Unit
from engine.rules.regiments.hazards import OBSTACLES
from engine.rules.regiments.queries import Hazard
from engine.table.geometry import Degrees, Inches, Pose
from engine.table.paths import furthest
from engine.table.shapes import Shape
from engine.table.terrain import Terrain

DIFFICULT = (Terrain.WOOD, Terrain.MARSH)


class Hindrance(NamedTuple):
    name: str
    shape: Shape
    is_obstacle: bool = False


class Stretch(NamedTuple):
    """The part of a move during which some of the unit is in a hindrance."""

    start: Inches
    end: Inches
    hindrance: Hindrance


def hindrances(game: Game, unit: Unit) -> list[Hindrance]:
    """Ruling: woods, marshes and rivers are difficult, but not to flyers."""
    if game.adjusted(Hazard(unit, False)).only_at_the_ends:
        return []
    found = [
        Hindrance(f"the {feature.kind}", feature.shape, feature.kind in OBSTACLES)
        for feature in game.table.of(*DIFFICULT, *OBSTACLES)
    ]
    river = game.table.shallows
    return found if river.is_empty else [*found, Hindrance("the river", river)]


def stretches(
    outline: Shape, direction: Degrees, distance: Inches, among: list[Hindrance]
) -> Iterator[Stretch]:
    """Where a sliding shape meets each hindrance. An obstacle that it is astride is free."""
    if not (near := [h for h in among if outline.is_near(h.shape, distance)]):
        return
    ground, origin = outline.swept(direction, distance), Pose(*outline.centre, direction)
    own = [origin.local(corner).y for corner in outline.corners]
    for hindrance in (h for h in near if ground.overlaps(h.shape)):
        if not (hindrance.is_obstacle and outline.overlaps(hindrance.shape)):
            met = [origin.local(corner).y for corner in ground.shared(hindrance.shape).corners]
            start, end = min(met) - max(own), max(met) - min(own)
            yield Stretch(max(start, 0.0), min(end, distance), hindrance)


def slow_inches(met: list[Stretch], distance: Inches) -> Inches:
    """How much of the first `distance` is at half speed. Overlapping features count once."""
    slow = reached = 0.0
    for stretch in sorted((s for s in met if not s.hindrance.is_obstacle), key=lambda s: s.start):
        end = min(stretch.end, distance)
        slow += max(end - max(stretch.start, reached), 0.0)
        reached = max(reached, end)
    return slow


def reach_through(met: list[Stretch], allowance: Inches) -> Inches:
    """How far an allowance goes. Each obstacle takes half of it."""

    def cost(distance: Inches) -> Inches:
        climbed = sum(s.hindrance.is_obstacle and s.start < distance for s in met)
        return distance + slow_inches(met, distance) + climbed * allowance / 2

    return furthest(allowance, lambda distance: cost(distance) <= allowance)
