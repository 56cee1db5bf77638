"""Moving a squad as one, and bringing a broken one back together."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from engine.core.units import ModelId, Unit
from engine.rules.squads.contact import COHERENCY, is_coherent
from engine.rules.squads.footwork import Footwork, Plan
from engine.table.crowds import point_of
from engine.table.discs import Disc
from engine.table.geometry import TOUCH, Inches, Point

Wishes = dict[ModelId, Point]

SHARES_OF_A_DRAG = (1.0, 0.7, 0.4, 0.15)
"""Tried in turn, when the squad cannot keep together over all of it."""
SHARES_OF_A_MOVE = (0.35, 0.7, 1.0)
"""Tried in turn, when the stragglers cannot close the gap by themselves."""
SIDESTEPS = (2, -2, 4, -4)
"""Inches to one side of a gap, for when something stands in it."""
SNUG: Inches = 0.8 * COHERENCY


def strain(unit: Unit) -> Inches:
    """How far its models are from forming one chain, in all. 0 for a squad in coherency."""
    if is_coherent(unit):
        return 0
    return sum(gap - COHERENCY for _, _, gap in unit.crowd.links() if gap > COHERENCY + TOUCH)


@dataclass(frozen=True)
class _Drag:
    """Compared by all that decides its outcome, so that a checked drag is not planned again."""

    feet: Footwork = field(compare=False)
    layout: Hashable
    bases: tuple[tuple[ModelId, Disc], ...]
    goal: Point
    allowed: tuple[tuple[ModelId, Inches], ...]


@lru_cache(maxsize=16)
def _planned(drag: _Drag) -> Plan | None:
    return _together(drag.feet, drag.goal, dict(drag.allowed))


def together(feet: Footwork, goal: Point, allowed: Mapping[ModelId, Inches]) -> Plan | None:
    bases = tuple((model.id, model.disc) for model in feet.unit.models)
    plan = _planned(_Drag(feet, feet.layout, bases, goal, tuple(allowed.items())))
    if plan is None or plan.before is feet.unit:
        return plan
    if plan.after is plan.before:
        return Plan(feet.unit, feet.unit, {})
    return feet.plan({model: end for model, (_, end) in plan.trails.items()}, plan.walked)


def _together(feet: Footwork, goal: Point, allowed: Mapping[ModelId, Inches]) -> Plan | None:
    """The squad keeps its shape as well as it can while its middle makes for a point.

    A broken one goes only as far as lets it mend.
    """
    unit = feet.unit
    bearing = unit.centre.bearing(goal)
    length = min(unit.centre.distance(goal), max(allowed.values()))
    shape = _closed_up(unit)
    for share in SHARES_OF_A_DRAG:
        wishes = {model: spot.towards(bearing, length * share) for model, spot in shape.items()}
        if (plan := feet.towards(wishes, allowed)) is not None and not strain(plan.after):
            return plan
    return gather(feet, allowed) if strain(unit) else None


def gather(feet: Footwork, allowed: Mapping[ModelId, Inches]) -> Plan:
    """The least move that mends a broken squad, or else the one that comes nearest to it."""
    unit = feet.unit
    best = Plan(unit, unit, {})
    for wishes in _ways_to_gather(unit, max(allowed.values())):
        plan = feet.towards(wishes, allowed)
        if plan is not None and strain(plan.after) < strain(best.after):
            best = plan
        if not strain(best.after):
            break
    return best


def _ways_to_gather(unit: Unit, reach: Inches) -> Iterator[Wishes]:
    """First only the stragglers move. Then everyone makes for the gaps, or a place beside them."""
    here = {model.id: model.disc.centre for model in unit.models}
    yield {model: spot for model, spot in _closed_up(unit).items() if spot != here[model]}
    gaps = [[a, b] for a, b, gap in unit.crowd.links() if gap > COHERENCY + TOUCH]
    meeting = point_of(unit.crowd.centres[np.ravel(gaps)].mean(axis=0))
    for share in SHARES_OF_A_MOVE:
        yield _drawn_in(here.items(), meeting, reach * share)
    near, far = (unit.models[index].disc.centre for index in gaps[0])
    for aside in SIDESTEPS:
        yield _drawn_in(here.items(), meeting.towards(near.bearing(far) + 90, aside), reach)


def _drawn_in(spots: Iterable[tuple[ModelId, Point]], point: Point, inches: Inches) -> Wishes:
    return {m: at.towards(at.bearing(point), min(inches, at.distance(point))) for m, at in spots}


def _closed_up(unit: Unit) -> Wishes:
    """Where each model would stand if the stragglers came back to the largest group."""
    if is_coherent(unit):
        return {model.id: model.disc.centre for model in unit.models}
    centres, (main, *_) = unit.crowd.centres, unit.crowd.groups(COHERENCY)
    shifts = np.zeros_like(centres)
    for near, far, gap in unit.crowd.links(main[0]):
        shifts[far] = shifts[near]
        if gap > COHERENCY + TOUCH:
            back = centres[near] - centres[far]
            shifts[far] += back / np.hypot(*back) * (gap - SNUG)
    return {
        model.id: point_of(centre + shift) if shift.any() else model.disc.centre
        for model, centre, shift in zip(unit.models, centres, shifts, strict=True)
    }
