"""Throwing a log or a bridge over the river, and crossing by it."""

from collections.abc import Iterator
from dataclasses import replace

from engine.api import (
    MOVES,
    Game,
    Lasts,
    Memory,
    Module,
    Order,
    Permission,
    Placement,
    Pose,
    Props,
    Status,
    Terrain,
    Unit,
    UnitId,
    inches,
    is_monstrous,
    spans_in,
)
from engine.api.skirmish import (
    Ground,
    Halted,
    MayMove,
    MayRun,
    Moved,
    Pace,
    Trigger,
    Walk,
    move,
    pose_at,
    remove,
)

from .carrying import carry_left
from .lifting import bearers_of, load_of, release
from .timber import Piece, river_of, set_load, unfit

spans = Module("spans")

WATERS_EDGE = 1.0
"""Ruling: the bearers are at the water's edge when one of them is within 1" of it."""
ON_EACH_BANK = 0.5
GOOD_THROW = 2
SURE_FOOTED = 2
LARGEST_BASE_MM = 25
WORTH_A_DETOUR = 3
"""Inches that a model will go out of its way to use a safe bridge in place of a log."""
NEARBY = 6


class Spans(Memory, of=spans):
    pieces: tuple[Piece, ...] = ()


class Unburdened(Status, of=spans):
    """It has thrown its load, and can move this far in all."""

    lasts = Lasts.TURN
    inches: float


class Balanced(Status, of=spans):
    """Ruling: all that a model moves in one turn is one move, with one roll for logs."""

    lasts = Lasts.TURN


def _spans(game: Game) -> tuple[Piece, ...]:
    return (game.recall(Spans) or Spans()).pieces


def _thrown(game: Game, load: Piece) -> Piece | str:
    """Where a load would lie if it were thrown, or why it cannot be."""
    river, start = river_of(game), load.shape.centre
    crossing = spans_in(
        river, start, start.towards(load.pose.facing, game.table.width + game.table.depth)
    )
    if not crossing or not any(
        unit.outline.is_within(WATERS_EDGE, river) for unit in bearers_of(game, load)
    ):
        return "Carry it to the water's edge first."
    near, far = crossing[0][0], crossing[-1][1]
    end = Pose(*start, load.pose.facing).stepped(0, far + ON_EACH_BANK)
    span = load._replace(pose=end, length=far - near + 2 * ON_EACH_BANK)
    taken = [
        *(ford.shape for ford in game.table.of(Terrain.RIVER)),
        *(other.shape for other in _spans(game)),
    ]
    if any(span.shape.overlaps(shape) for shape in taken) or not game.table.holds(span.shape):
        return (
            "It would lie on the ford, on another bridge or off the table. Carry it along the bank."
        )
    return span


@spans.orders(MOVES)
def span_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if (load := load_of(game, unit)) is not None:
        thrown = _thrown(game, load)
        refusal = unfit(game, unit) or (thrown if isinstance(thrown, str) else None)
        hint = "It spans the river on 2+. On a 1 it is ruined."
        yield Order(
            "throw",
            "Throw it across",
            unit=unit.id,
            refusal=refusal,
            hint=hint,
            weight=12,
            step=throw,
        )
    elif (span := _nearest_span(game, unit)) is not None:
        refusal = _too_big(unit, span) or game.refusal(MayMove(unit))
        refusal = refusal or (
            None if _way_over(game, unit, span) else "It can get no further this turn."
        )
        hint = (
            "A model on a single log is lost on a 1."
            if span.kind == "log"
            else "A lashed bridge is safe."
        )
        yield Order(
            "cross", f"Cross the {span.kind}", unit=unit.id, refusal=refusal, hint=hint, step=cross
        )


@spans.step
async def throw(game: Game, unit_id: UnitId) -> None:
    """Ruling: bearers who have not moved keep their whole move; after a ruined throw, none do."""
    load = load_of(game, game.unit(unit_id))
    if load is None or isinstance(span := _thrown(game, load), str):
        return
    bearers, left = bearers_of(game, load), carry_left(game, load)
    release(game, load)
    set_load(game, load.number, None)
    if not game.successes(1, GOOD_THROW, "spans it on"):
        for unit in bearers:
            game.mark(unit.id, Halted("The throw was ruined."))
        game.record("gap.throw", f"The {load.kind} falls short, and is ruined", about=bearers[0])
        return
    game.remember(Spans((*_spans(game), span)))
    game.record("gap.throw", f"The {load.kind} spans the river", about=bearers[0])
    for unit in bearers:
        if (moved := unit.status(Moved)) is not None:
            game.mark(unit.id, Unburdened(moved.spent + left))
    if left:
        rest = inches(left) if any(unit.has(Moved) for unit in bearers) else "their whole move"
        game.record(
            "gap.cross-at-once", f"The bearers have {rest} left to cross with", about=bearers[0]
        )


@spans.adjusts(Pace)
def what_is_left(game: Game, pace: Pace) -> Pace:
    unburdened = pace.unit.status(Unburdened)
    return pace if unburdened is None else replace(pace, inches=unburdened.inches)


@spans.forbids(MayRun)
def only_what_is_left(game: Game, query: Permission) -> str | None:
    return "It has only what was left of the carry." if query.unit.has(Unburdened) else None


def _too_big(unit: Unit, span: Piece) -> str | None:
    troop = unit.troop
    heavy = is_monstrous(troop) or troop.is_mounted or max(troop.base_mm) > LARGEST_BASE_MM
    return f"{unit.name} is too big for a single log." if heavy and span.kind == "log" else None


@spans.adjusts(Ground)
def ways_over(game: Game, ground: Ground) -> Ground:
    unit = ground.unit
    for span in _spans(game):
        if (reason := _too_big(unit, span)) is not None:
            ground = replace(ground, barred=(*ground.barred, (span.shape, reason)))
            continue
        ground = replace(ground, crossings=(*ground.crossings, span.shape))
        if span.kind == "log" and not unit.has(Balanced):
            # The ends that rest on the banks are firm ground.
            wet = span._replace(
                pose=span.pose.stepped(0, -ON_EACH_BANK), length=span.length - 2 * ON_EACH_BANK
            )
            risk = Trigger("log", wet.shape, keep_footing, "log: lost on a 1", WORTH_A_DETOUR)
            ground = replace(ground, triggers=(*ground.triggers, risk))
    return ground


@spans.step
async def keep_footing(game: Game, unit_id: UnitId) -> None:
    unit = game.mark(game.unit(unit_id).id, Balanced())
    if game.successes(1, SURE_FOOTED, "stays on with"):
        game.record("gap.log-footing", f"{unit.name} keeps his footing on the log", about=unit)
    else:
        remove(game, unit, "gap.log-footing", f"{unit.name} slips off the log, and is lost")


def _nearest_span(game: Game, unit: Unit) -> Piece | None:
    near = [span for span in _spans(game) if unit.outline.is_within(NEARBY, span.shape)]
    return min(
        near,
        key=lambda span: (bool(_too_big(unit, span)), unit.outline.gap(span.shape)),
        default=None,
    )


def _way_over(game: Game, unit: Unit, span: Piece) -> Placement | None:
    """As far as it gets towards the bank that it is not on. From the span itself, onwards."""
    is_over = span.pose.local(unit.centre).y > -ON_EACH_BANK
    goal = span.pose.point(0, -span.length - NEARBY / 2 if is_over else NEARBY / 2)
    return Walk(game, unit).nearest(Placement(pose_at(unit, goal), 1))


@spans.step
async def cross(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if (span := _nearest_span(game, unit)) and (placement := _way_over(game, unit, span)):
        game.then(move, unit_id, placement)


@spans.adjusts(Props)
def the_bridges(game: Game, table: Props) -> Props:
    return replace(table, props=(*(span.prop() for span in _spans(game)), *table.props))
