"""Who can see whom, and the cover that the table and other units give."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely

from engine.armies.datasheets import NO_VALUE
from engine.core.game import Game
from engine.core.units import Model, Unit
from engine.rules.squads.ground import crosses, ground_of
from engine.rules.squads.status import GoneToGround, Swooping
from engine.table.crowds import Crowd, Mask
from engine.table.geometry import Inches, Point
from engine.table.shapes import Shape

ORDINARY_COVER, HARD_COVER = 5, 4
BEHIND_A_WALL: Inches = 2
"""Ruling: a low wall covers those who stand this near behind it."""


def sees(game: Game, unit: Unit, target: Unit) -> Mask:
    """A row for each of the unit's models, and a column for each of the target's."""
    if unit.has(Swooping) or target.has(Swooping):
        return np.ones((len(unit.models), len(target.models)), dtype=bool)
    return _sight_lines(unit.crowd, target.crowd, ground_of(game).ruins)


@lru_cache(maxsize=1024)
def _sight_lines(eyes: Crowd, targets: Crowd, ruins: tuple[Shape, ...]) -> Mask:
    """From the middle of a base to the middle or either side of another."""
    field = Shape.around((*eyes.outline.corners, *targets.outline.corners))
    if not (between := [ruin for ruin in ruins if ruin.geometry.intersects(field.geometry)]):
        return np.ones((len(eyes), len(targets)), dtype=bool)
    legs = targets.centres[None] - eyes.centres[:, None]
    across = legs[..., ::-1] * (1, -1) / np.maximum(np.hypot(*legs.T).T, 1e-9)[..., None]
    starts = np.broadcast_to(eyes.centres[:, None], legs.shape)
    screens = [
        (ruin, ~_inside(ruin, eyes)[:, None] & ~_inside(ruin, targets)[None]) for ruin in between
    ]
    seen = np.zeros(legs.shape[:2], dtype=bool)
    for side in (0.0, 0.9, -0.9):
        ends = targets.centres[None] + across * (side * targets.radii)[None, :, None]
        lines = np.asarray(shapely.linestrings(np.stack((starts, ends), axis=2)[~seen]))
        hidden = np.zeros(len(lines), dtype=bool)
        for ruin, hides in screens:
            hidden |= hides[~seen] & shapely.intersects(ruin.geometry, lines)
        seen[~seen] = ~hidden
        if seen.all():
            break
    return seen


def _inside(area: Shape, crowd: Crowd) -> Mask:
    return np.asarray(shapely.intersects_xy(area.geometry, *crowd.centres.T))


def cover_of(game: Game, unit: Unit, model: Model, eye: Point, firer: Unit | None) -> int:
    """The save that its place gives a model against fire from a point, before any bonus."""
    if unit.has(Swooping):
        return NO_VALUE
    ground, (centre, radius) = ground_of(game), model.disc
    dug_in, bearing = int(unit.has(GoneToGround)), centre.bearing(eye)
    behind = centre.towards(bearing, min(BEHIND_A_WALL + radius, centre.distance(eye) / 2))
    if crosses(ground.defence_lines, centre, behind):
        return HARD_COVER - 2 * dug_in
    if crosses(ground.barriers, centre, behind) or _obscured(model, eye, ground.ruins):
        return HARD_COVER - dug_in
    is_screened = _obscured(model, eye, ground.thickets) or any(
        other.id not in (unit.id, firer and firer.id)
        and not other.has(Swooping)
        and crosses(other.outline, centre, eye)
        for other in game.units()
    )
    return (ORDINARY_COVER if is_screened else NO_VALUE) - dug_in


def _obscured(model: Model, eye: Point, areas: Sequence[Shape]) -> bool:
    """It stands in one, or one that the firer is not in hides a quarter of its base."""
    centre, radius = model.disc
    quarters = [centre.towards(centre.bearing(eye) + turn, radius / 2) for turn in (-90, 90)]
    return any(
        area.holds(centre) or (not area.holds(eye) and any(crosses(area, q, eye) for q in quarters))
        for area in areas
    )
