"""Moving, running and crawling."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.core.asks import Party, Pick, Place
from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.marks import inches
from engine.core.modules import Module, Order, Permission
from engine.core.orders import able_units, commands_for, counted, give_order, menus_of, orders_for
from engine.core.records import Query
from engine.core.units import Placement, SideId, Unit, UnitId
from engine.rules.common.bars import first_bar
from engine.rules.common.phases import MOVES
from engine.rules.skirmish.forces import fighting_men
from engine.rules.skirmish.ground import is_within, opponents
from engine.rules.skirmish.groups import WalkTogether, plans_of
from engine.rules.skirmish.phases import RECOVERY
from engine.rules.skirmish.plans import Walk
from engine.rules.skirmish.queries import MayMove, MayRun, Pace
from engine.rules.skirmish.status import (
    Charged,
    Fleeing,
    Gait,
    Halted,
    KnockedDown,
    Moved,
    StoodUp,
    Stunned,
    Watched,
    has_fallen,
    is_a_threat,
)
from engine.rules.skirmish.walker import Plan, Walker
from engine.rules.skirmish.walking import Journey, set_out, spend
from engine.table.geometry import Inches
from engine.table.ways import length_of

moves = Module("moves")

RELENTLESS = moves.enforces("Relentless")
TOO_NEAR_TO_RUN: Inches = 8
CRAWL: Inches = 2


class Briefing(Query):
    """What a player is told while he makes his moves."""

    side: SideId
    prompt: str = "Move your models."
    busy: tuple[UnitId, ...] = ()
    """Those with something better to do, who are not counted as waiting to move."""


@moves.during(RECOVERY, order=10)
async def note_who_is_watched(game: Game) -> None:
    side = game.state.side
    threats = list(filter(is_a_threat, fighting_men(game, game.opponent(side))))
    for unit in game.units(side):
        if any(is_within(TOO_NEAR_TO_RUN, unit, enemy) for enemy in threats):
            game.mark(unit.id, Watched())


@moves.forbids(MayMove)
def who_moves(game: Game, query: Permission) -> str | None:
    """Ruling: a model is in a fight while it touches any enemy, even one who has fallen."""
    unit = query.unit
    bars = (Stunned, "It is stunned."), (Fleeing, "It is fleeing."), (Charged, "It has charged.")
    if reason := first_bar(unit, bars):
        return reason
    if (halted := unit.status(Halted)) is not None:
        return halted.reason
    holding = opponents(game, unit)
    if unit.has(KnockedDown):
        holding = [enemy for enemy in holding if not _is_busy_elsewhere(game, enemy, unit)]
    return "It is in close combat." if holding else None


def _is_busy_elsewhere(game: Game, enemy: Unit, unit: Unit) -> bool:
    return any(other.id != unit.id and not has_fallen(other) for other in opponents(game, enemy))


@moves.forbids(MayRun)
def who_runs(game: Game, query: Permission) -> str | None:
    """Ruling: a Relentless model may run however near the enemy is."""
    unit = query.unit
    if unit.has(KnockedDown, StoodUp):
        return "It can only crawl." if unit.has(KnockedDown) else "It has only just stood up."
    near = unit.has(Watched) and not game.has_rule(unit, RELENTLESS)
    return f"It cannot run: an enemy was within {inches(TOO_NEAR_TO_RUN)}." if near else None


@moves.adjusts(Pace)
def hobbled(game: Game, pace: Pace) -> Pace:
    if pace.unit.has(KnockedDown):
        return replace(pace, inches=CRAWL)
    return replace(pace, inches=pace.inches / 2) if pace.unit.has(StoodUp) else pace


def immobility(game: Game, unit: Unit) -> str | None:
    return Walker(game, unit).immobility


@moves.orders(MOVES)
def move_orders(game: Game, unit: Unit) -> Iterator[Order]:
    label, hint = "Crawl" if unit.has(KnockedDown) else "Move", "Drag it. It finds its own way."
    yield Order("move", label, Walk(game, unit), unit.id, immobility(game, unit), hint, step=move)


def _menu(game: Game, unit: Unit) -> list[Order]:
    """The likeliest first, without a barred move that another replaces."""
    orders = orders_for(game, MOVES, [unit])
    is_towed = any(isinstance(order.ask, Place) and order.step is not move for order in orders)
    kept = (order for order in orders if not (is_towed and order.step is move and order.refusal))
    return sorted(kept, key=lambda order: -order.weight)


def _buttons(game: Game) -> list[Order]:
    """The likeliest first, without an idle `Pick`."""
    everyone = Party(tuple(unit.id for unit in game.units(game.state.side)))
    orders = commands_for(game, MOVES)
    kept = (o for o in orders if not isinstance(o.ask, Pick) or o.ask.concerns(everyone))
    return sorted(kept, key=lambda order: -order.weight)


@moves.during(MOVES)
async def remaining_moves(game: Game) -> None:
    side = game.state.side
    menus, briefing = menus_of(game, game.units(side), _menu), game.adjusted(Briefing(side))
    buttons = _buttons(game)
    pressing = [order for order in buttons if order.weight > 1]
    group = Order("move-group", "Move together", WalkTogether(game), weight=12, step=move_group)

    def is_waiting(unit: Unit) -> bool:
        return unit.id not in briefing.busy and not unit.has(Moved)

    if await give_order(
        game,
        side,
        briefing.prompt,
        [Offer("done", "End moves"), *pressing, menus, *buttons[len(pressing) :], group],
        rule="skirmish.move",
        hint="Drag a model, or drag a box round several and then drag them together.",
        progress=lambda: f"{counted(able_units(menus.open(is_waiting)), 'model')} not yet moved",
    ):
        game.then(remaining_moves)


@moves.step
async def move(game: Game, unit_id: UnitId, placement: Placement) -> None:
    if (plan := Walk(game, game.unit(unit_id)).plan_for(placement)) is not None:
        follow(game, [plan])


@moves.step
async def move_group(game: Game, party: Party) -> None:
    follow(game, plans_of(game, party))


def follow(game: Game, plans: Sequence[Plan]) -> None:
    for plan in plans:
        spend(game, plan.unit, plan.cost, plan.runs)
    runners = sum(plan.runs for plan in plans)
    verb, rule = ("run", "skirmish.run") if runners == len(plans) else ("move", "skirmish.move")
    if all(plan.unit.has(KnockedDown) for plan in plans):
        verb, rule = "crawl", "skirmish.knocked-down"
    notes = []
    if 0 < runners < len(plans):
        notes.append(f"{runners} of them at a run")
    if any(plan.is_slowed for plan in plans):
        notes.append("slowed by difficult ground")
    journeys = [Journey(plan.unit.id, plan.way) for plan in plans]
    gait: Gait = "run" if runners else "walk"
    set_out(game, journeys, gait, rule, _sentence(plans, verb), ", ".join(notes))


def _sentence(plans: Sequence[Plan], verb: str) -> str:
    unit, distance = plans[0].unit, inches(max(length_of(plan.way) for plan in plans))
    if len(plans) > 1:
        return f"{len(plans)} models {verb} up to {distance}"
    if (before := unit.status(Moved)) is None:
        return f"{unit.does(verb)} {distance}"
    if plans[0].runs and not before.ran:
        return f"{unit.name} goes {distance} further, which makes the move a run"
    return f"{unit.name} goes {distance} further"
