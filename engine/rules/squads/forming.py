"""Setting a squad down on the table round a point."""

from collections.abc import Callable
from functools import cache
from math import ceil

import numpy as np

from engine.core.game import Game
from engine.core.units import ModelId, Unit
from engine.rules.squads.contact import COHERENCY
from engine.rules.squads.footwork import ASTRIDE, Footwork, standing_at
from engine.rules.squads.ground import cut_off, lies_on
from engine.table.crowds import SLACK, Crowd, Mask, Spots, distances, point_of
from engine.table.discs import Disc
from engine.table.geometry import Degrees, Inches, Point

GRID: Inches = 0.25
ELBOW_ROOM: Inches = 0.2
SPREAD = 2.2
"""About how much wider a squad stands than one base of the same area would."""

Allowed = Callable[[Spots, Inches], Mask]
"""Which of some spots a base of a radius may stand on."""


@cache
def _grid(reach: Inches, within: Inches) -> Spots:
    steps = np.arange(-reach, reach + GRID / 2, GRID)
    spots = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    return np.asarray(spots[np.hypot(*spots.T) <= min(reach, within)])


def form_up(
    game: Game,
    unit: Unit,
    centre: Point,
    facing: Degrees,
    allowed: Allowed | None = None,
    reach: Inches = 6,
) -> Unit | None:
    """Each model takes the free spot nearest to the point, in coherency. None if one cannot."""
    feet = Footwork(game, unit)
    snug = GRID * ceil(SPREAD * sum(model.disc.radius**2 for model in unit.models) ** 0.5 / GRID)
    for within in (*(near for near in (snug, 2 * snug) if near < reach - 1), np.inf):
        if (spots := _spots(feet, centre, allowed, reach, within)) is not None:
            return standing_at(unit, spots, facing)
    return None


def _spots(
    feet: Footwork, centre: Point, allowed: Allowed | None, reach: Inches, within: Inches
) -> dict[ModelId, Point] | None:
    """Looking only so far from the point. None unless nothing further off could be better."""
    unit, grid = feet.unit, _grid(reach, within) + np.array(centre)
    open_spots: dict[Inches, tuple[Spots, Spots]] = {}
    mates: list[Disc] = []
    spots = {}
    for model in sorted(unit.models, key=lambda model: -model.disc.radius):
        radius = model.disc.radius
        if radius not in open_spots:
            free = feet.room(grid, radius, ())
            free = free if allowed is None else free[allowed(free, radius)]
            astride = lies_on(feet.ground.barriers, free, radius - SLACK)
            awkward = astride | cut_off(feet.ground.barriers, centre, free)
            open_spots[radius] = free, distances(free, centre) + 3 * ASTRIDE * awkward
        free, scores = open_spots[radius]
        if mates:
            gaps = Crowd.of(mates).clearance(free, radius)
            scores = np.where((gaps >= ELBOW_ROOM) & (gaps <= COHERENCY), scores, np.inf)
        if scores.min(initial=np.inf) >= within - SLACK:
            return None
        spots[model.id] = point_of(free[scores.argmin()])
        mates.append(Disc(spots[model.id], radius))
    return spots


def ring_round(unit: Unit, centre: Point) -> Unit:
    """One model on the point, and the rest packed round it in base contact."""
    first, *rest = unit.models
    mates, spots = [Disc(centre, first.disc.radius)], {first.id: centre}
    for model in rest:
        radius = model.disc.radius
        around = [
            mate.centre.towards(turn, mate.radius + radius)
            for mate in mates
            for turn in range(0, 360, 60)
        ]
        free = np.array(around)[Crowd.of(mates).clearance(np.array(around), radius) >= -SLACK]
        spots[model.id] = point_of(free[distances(free, centre).round(3).argmin()])
        mates.append(Disc(spots[model.id], radius))
    return standing_at(unit, spots)
