"""Crossing by a log or a bridge that spans the river. Either side may."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from random import Random

from engine.api import (
    MOVES,
    Game,
    Lasts,
    Module,
    Order,
    Party,
    Pick,
    Point,
    Pose,
    Preview,
    Props,
    Status,
    Unit,
    UnitId,
    is_monstrous,
    spans_in,
)
from engine.api.skirmish import (
    Ground,
    Plan,
    Trigger,
    Walker,
    follow_plans,
    immobility,
    plan_together,
    preview_of,
    remove_model,
)

from .timber import KindId, Piece, builder, spans

crossing = Module("crossing")

RULE = "gap.log-footing"
SURE_FOOTED = 2
SLIPS = (SURE_FOOTED - 1) / 6
LARGEST_BASE_MM = 25
ON_EACH_BANK = 0.5
"""How much of a span rests on dry land."""
WORTH_A_DETOUR = 3
"""Inches that a model will go out of its way to use a safe bridge in place of a log."""
NEARBY = 6
"""A group with a model this near to a span has an order to cross it."""
BEYOND = 3
"""How far past a span a model makes for. A crowd goes further, to leave room."""
LANES = (0, 1.5, -1.5, 3, -3)
"""To either side of a span's end."""


class Balanced(Status, of=crossing):
    """Ruling: all that a model moves in one turn is one move, with one roll for logs."""

    lasts = Lasts.TURN


def is_too_big(unit: Unit, kind: str) -> bool:
    troop = unit.troop
    return kind == "log" and (
        max(troop.base_mm) > LARGEST_BASE_MM or troop.is_mounted or is_monstrous(troop)
    )


def too_big(unit: Unit, span: Piece) -> str | None:
    return f"{unit.name} is too big for a single log." if is_too_big(unit, span.kind) else None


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
            warning = "log: lost on a 1"
            risk = Trigger("log", slippery, keep_footing, warning, WORTH_A_DETOUR, risk=SLIPS)
            ground = replace(ground, triggers=(*ground.triggers, risk))
    return ground


@crossing.step
async def keep_footing(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if game.successes(1, SURE_FOOTED, "stays on with"):
        game.mark(unit_id, Balanced())
        game.record(RULE, f"{unit.name} keeps his footing on the log", about=unit)
    else:
        remove_model(game, unit, RULE, f"{unit.name} slips off the log, and is lost")


class Cross(Pick):
    """Those selected file over the nearest span of a kind, away from their own side's bank."""

    def __init__(self, game: Game, kind: KindId) -> None:
        self.game, self.kind = game, kind

    def plans_for(self, party: Party) -> list[Plan]:
        return self.game.worked_out(_plans_to_cross, self.kind, party)

    def _far_end(self, span: Piece) -> Pose:
        """Looking away from the water."""
        if self.game.state.side == builder(self.game):
            return span.pose
        return Pose(*span.pose.point(0, -span.length), (span.pose.facing + 180) % 360)

    def _not_over(self, span: Piece, party: Party) -> list[Unit]:
        own = (unit for unit in self.game.units(self.game.state.side) if unit.id in party.units)
        end = self._far_end(span)
        return [unit for unit in own if end.local(unit.centre).y < 0]

    def _span_for(self, party: Party) -> Piece | None:
        gaps = {
            span: min(unit.outline.gap(span.shape) for unit in waiting)
            for span in spans(self.game)
            if span.kind == self.kind and (waiting := self._not_over(span, party))
        }
        return min((s for s in gaps if gaps[s] <= NEARBY), key=gaps.__getitem__, default=None)

    def _excuse(self, unit: Unit, span: Piece) -> str | None:
        return too_big(unit, span) or immobility(self.game, unit)

    def _dry_ways(self, walker: Walker, end: Pose, goals: list[Point]) -> list[tuple[Point, ...]]:
        """The outer lanes are only for those who can get off the span."""
        to_the_end, ford = walker.start.distance(end.position), self.game.table.shallows
        lanes = goals if to_the_end < walker.inches_left else goals[:3]
        longest = to_the_end + end.position.distance(goals[-1]) + 2 * NEARBY
        ways = filter(None, (walker.way_to(walker.going.nearest(goal), longest) for goal in lanes))
        dry = (way for way in ways if not any(spans_in(ford, *leg) for leg in pairwise(way)))
        return [walker.going.cut(way, walker.inches_left) for way in dry]

    def plan(self, party: Party) -> list[Plan]:
        if (span := self._span_for(party)) is None:
            return []
        game, end = self.game, self._far_end(span)
        walkers = [
            Walker(game, u) for u in self._not_over(span, party) if not self._excuse(u, span)
        ]
        goals = [end.point(lane, BEYOND + len(walkers) // len(LANES)) for lane in LANES]

        def to_go(point: Point) -> float:
            past = end.local(point).y
            return round(-past if past > 0 else point.distance(end.position), 2)

        return plan_together(game, [(w, self._dry_ways(w, end, goals)) for w in walkers], to_go)

    def concerns(self, value: Party) -> bool:
        return any(
            unit.outline.is_near(span.shape, NEARBY) and unit.outline.gap(span.shape) <= NEARBY
            for span in spans(self.game)
            if span.kind == self.kind
            for unit in self._not_over(span, value)
        )

    def check(self, value: Party) -> str | None:
        if (span := self._span_for(value)) is None:
            return f"None of them has a {self.kind} to cross."
        if self.plans_for(value):
            return None
        excuses = [self._excuse(unit, span) for unit in self._not_over(span, value)]
        return excuses[0] if all(excuses) else "They can get no further that way."

    def suggestions(self, random: Random | None) -> Iterator[Party]:
        own = self.game.units(self.game.state.side)
        fresh = (unit.id for unit in own if not immobility(self.game, unit))
        if near := tuple(unit for unit in fresh if self.concerns(Party((unit,)))):
            yield Party(near)

    def preview(self, value: Party) -> Preview:
        if (span := self._span_for(value)) is None:
            return Preview()
        plans, end = self.plans_for(value), self._far_end(span)
        over = sum(end.local(plan.way[-1]).y > -ON_EACH_BANK for plan in plans)
        return preview_of(self.game, plans, f"{over} of {len(self._not_over(span, value))} over")


def _plans_to_cross(game: Game, kind: KindId, party: Party) -> list[Plan]:
    return Cross(game, kind).plan(party)


@crossing.commands(MOVES)
def cross_orders(game: Game) -> Iterator[Order]:
    hint = "They file over as far as they can, and keep out of the ford."
    for kind in dict.fromkeys(span.kind for span in spans(game)):
        label, ask = f"Cross the {kind}", Cross(game, kind)
        yield Order(f"cross-{kind}", label, ask, hint=hint, weight=35, step=cross, args=(kind,))


@crossing.step
async def cross(game: Game, kind: KindId, party: Party) -> None:
    if plans := Cross(game, kind).plans_for(party):
        follow_plans(game, plans)


@crossing.adjusts(Props)
def the_spans(game: Game, table: Props) -> Props:
    return replace(table, props=(*(span.prop() for span in spans(game)), *table.props))
