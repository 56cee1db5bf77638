"""Crossing by a log or a bridge that spans the river. Either side may."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from engine.api import (
    MOVES,
    Game,
    Lasts,
    Module,
    Order,
    Placement,
    Props,
    Status,
    Unit,
    UnitId,
    is_monstrous,
    spans_in,
)
from engine.api.skirmish import Ground, MayMove, Trigger, Walk, move, pose_at, remove

from .timber import Piece, spans

crossing = Module("crossing")

RULE = "gap.log-footing"
SURE_FOOTED = 2
LARGEST_BASE_MM = 25
ON_EACH_BANK = 0.5
"""How much of a span rests on dry land."""
WORTH_A_DETOUR = 3
"""Inches that a model will go out of its way to use a safe bridge in place of a log."""
NEARBY = 6
"""A model this near to a span has an order to cross it."""


class Balanced(Status, of=crossing):
    """Ruling: all that a model moves in one turn is one move, with one roll for logs."""

    lasts = Lasts.TURN


def too_big(unit: Unit, span: Piece) -> str | None:
    troop = unit.troop
    heavy = is_monstrous(troop) or troop.is_mounted or max(troop.base_mm) > LARGEST_BASE_MM
    return f"{unit.name} is too big for a single log." if heavy and span.kind == "log" else None


def _over_the_water(span: Piece) -> Piece:
    """Ruling: the ends that rest on the banks are firm ground."""
    length = span.length - 2 * ON_EACH_BANK
    return span._replace(pose=span.pose.stepped(0, -ON_EACH_BANK), length=length)


@crossing.adjusts(Ground)
def ways_over(game: Game, ground: Ground) -> Ground:
    for span in spans(game):
        if (reason := too_big(ground.unit, span)) is not None:
            ground = replace(ground, barred=(*ground.barred, (span.shape, reason)))
            continue
        ground = replace(ground, crossings=(*ground.crossings, span.shape))
        if span.kind == "log" and not ground.unit.has(Balanced):
            slippery = _over_the_water(span).shape
            risk = Trigger("log", slippery, keep_footing, "log: lost on a 1", WORTH_A_DETOUR)
            ground = replace(ground, triggers=(*ground.triggers, risk))
    return ground


@crossing.step
async def keep_footing(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if game.successes(1, SURE_FOOTED, "stays on with"):
        game.mark(unit_id, Balanced())
        game.record(RULE, f"{unit.name} keeps his footing on the log", about=unit)
    else:
        remove(game, unit, RULE, f"{unit.name} slips off the log, and is lost")


def _nearest_span(game: Game, unit: Unit) -> Piece | None:
    """One that it may use comes before any that it may not."""
    near = [span for span in spans(game) if unit.outline.is_within(NEARBY, span.shape)]
    return min(
        near,
        key=lambda span: (bool(too_big(unit, span)), unit.outline.gap(span.shape)),
        default=None,
    )


def _is_outward_bound(unit: Unit, span: Piece) -> bool:
    """Whether it crosses the way that the span was thrown. Half way over, it keeps going."""
    if _over_the_water(span).shape.holds(unit.centre):
        return abs((unit.pose.facing - span.pose.facing + 180) % 360 - 180) < 90
    return span.pose.local(unit.centre).y < -span.length / 2


def _way_over(game: Game, unit: Unit, span: Piece) -> Placement | None:
    """As far as it gets towards the other bank, so long as that does not mean wading."""
    beyond = NEARBY / 2 if _is_outward_bound(unit, span) else -span.length - NEARBY / 2
    walk = Walk(game, unit)
    placement = walk.nearest(Placement(pose_at(unit, span.pose.point(0, beyond)), 1))
    if placement is None or (plan := walk.plan_for(placement)) is None:
        return None
    wades = any(spans_in(game.table.shallows, *leg) for leg in pairwise(plan.way))
    return None if wades else placement


@crossing.orders(MOVES)
def cross_order(game: Game, unit: Unit) -> Iterator[Order]:
    if (span := _nearest_span(game, unit)) is None:
        return
    refusal, hint = too_big(unit, span) or game.refusal(MayMove(unit)), ""
    if refusal is None and (placement := _way_over(game, unit, span)) is not None:
        hint = Walk(game, unit).preview(placement).text
    else:
        refusal = refusal or "It can get no further that way."
    label, weight = f"Cross the {span.kind}", 4 if _is_outward_bound(unit, span) else 0.1
    yield Order("cross", label, unit=unit.id, refusal=refusal, hint=hint, weight=weight, step=cross)


@crossing.step
async def cross(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if (span := _nearest_span(game, unit)) and (placement := _way_over(game, unit, span)):
        game.then(move, unit_id, placement)


@crossing.adjusts(Props)
def the_spans(game: Game, table: Props) -> Props:
    return replace(table, props=(*(span.prop() for span in spans(game)), *table.props))
