"""A tech-priest walks to a damaged vehicle, which waits for him."""

from collections.abc import Iterator

import numpy as np

from engine.bots.squads.errands import pace_of
from engine.core.decisions import Answer
from engine.core.game import Game
from engine.core.units import Model, Unit
from engine.rules.squads.contact import COHERENCY, is_locked, is_within, nearest_first
from engine.rules.squads.footwork import Footwork
from engine.rules.squads.repairs import ARMS_LENGTH, REPAIR, mended
from engine.rules.squads.traits import has, is_vehicle
from engine.table.crowds import Crowd, Mask, Spots, distances, point_of, rings
from engine.table.geometry import TOUCH, Point

PLACES_ROUND_A_HULL = 16
REPAIR_CREW = 3
"""The most models that will give up their own fight for a repair."""


def is_repair_crew(game: Game, unit: Unit) -> bool:
    return len(unit.models) <= REPAIR_CREW and has(game, unit, REPAIR)


def _needs_mending(game: Game, unit: Unit) -> bool:
    return is_vehicle(unit) and bool(mended(unit.models[0])) and not is_locked(game, unit)


def patient_of(game: Game, unit: Unit) -> Unit | None:
    """The nearest vehicle that somebody in the unit could repair."""
    if not has(game, unit, REPAIR):
        return None
    damaged = [friend for friend in game.friends(unit) if _needs_mending(game, friend)]
    return next(iter(nearest_first(unit, damaged)), None)


def _berths(game: Game, unit: Unit, mender: Model, vehicle: Unit) -> tuple[Spots, Mask]:
    """Free places against the hull, the nearest first, and those where he would join no squad."""
    hull, (start, radius) = vehicle.models[0].disc, mender.disc
    spots = rings(hull.centre, [hull.radius + radius + ARMS_LENGTH / 2], PLACES_ROUND_A_HULL)
    mates = [model.disc for model in unit.models if model is not mender]
    spots = Footwork(game, unit).room(spots, radius, mates)
    spots = spots[np.argsort(distances(spots, start), kind="stable")]
    squads = [u.crowd for u in game.friends(unit) if len(u.models) > 1]
    company = Crowd.joined([*squads, Crowd.of(mates)])
    return spots, company.clearance(spots, radius) > COHERENCY + TOUCH


def way_to_work(game: Game, unit: Unit, vehicle: Unit) -> list[Point]:
    """Where the middle of a repair crew should go. Nowhere, if its mender is against the hull."""
    mender = max(unit.models, key=lambda model: game.has_rule(model, REPAIR))
    if mender.disc.gap(vehicle.models[0].disc) <= ARMS_LENGTH:
        return []
    spots, is_clear = _berths(game, unit, mender, vehicle)
    is_handy = is_clear & (distances(spots, mender.disc.centre) <= pace_of(game, unit))
    offset = np.subtract(unit.centre, mender.disc.centre)
    return [point_of(spot + offset) for spot in (*spots[is_handy], *spots[~is_handy])]


def awaits_repair(game: Game, unit: Unit) -> bool:
    return _needs_mending(game, unit) and any(
        is_repair_crew(game, friend)
        and is_within(friend, pace_of(game, friend), unit)
        and not is_locked(game, friend)
        for friend in game.friends(unit)
    )


def partings(game: Game, unit: Unit) -> Iterator[Answer]:
    """He leaves a squad if he can get to work in one move, and without silencing its guns."""
    if (vehicle := patient_of(game, unit)) is None or is_repair_crew(game, unit):
        return
    for mender in (m for m in unit.models if m.home != unit.id and game.has_rule(m, REPAIR)):
        spots, is_clear = _berths(game, unit, mender, vehicle)
        ways = Footwork(game, unit).ways(mender, spots[is_clear], pace_of(game, unit))
        if np.isfinite(ways).any():
            yield Answer(f"leave {mender.home}", unit.id)
