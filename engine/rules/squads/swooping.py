"""Flying monsters: swooping, gliding and being brought down."""

from collections.abc import Iterator
from random import Random

import numpy as np

from engine.core.asks import Place, Preview
from engine.core.dice import TWO_D6
from engine.core.game import Game
from engine.core.marks import Area, Mark, inches
from engine.core.modules import Module, Order, Permission
from engine.core.records import Lasts, Status
from engine.core.units import Placement, Unit, UnitId
from engine.rules.common.phases import SHOOTING
from engine.rules.squads.casualties import Toll
from engine.rules.squads.footwork import Footwork, Plan, carry_out
from engine.rules.squads.phases import LAST, MOVEMENT, TURN
from engine.rules.squads.queries import MayCharge, MayMove, MayRun, Snares
from engine.rules.squads.status import Advanced, Bloodied, Gait, Moved, Ran, Swooping, Underway
from engine.rules.squads.traits import FLYING, has
from engine.rules.squads.vehicles import hit_unit
from engine.rules.squads.wounds import Exposure, Wound
from engine.table.crowds import point_of
from engine.table.geometry import TOUCH, Degrees, Inches, Point, turn_between

swooping = Module("swooping")

SHORTEST, LONGEST = 12, 24
WIDEST_TURN: Degrees = 90
STEP: Inches = 0.25
SWOOP = Gait("swoop", "Swoop", "squads.swoop", leaps=True)
CRASH = Wound("falling from the sky", strength=9, ap=1)


class ChangedMode(Status, of=swooping):
    lasts = Lasts.TURN


def _flight(game: Game, unit: Unit, bearing: Degrees, least: Inches, most: Inches) -> Plan | None:
    """As far as it can go in a straight line, between two distances, and find room."""
    model, feet = unit.models[0], Footwork(game, unit, leaps=True)
    start, radius = model.disc
    line = [start.towards(bearing, float(far)) for far in np.arange(most, least - TOUCH, -STEP)]
    for spot in map(point_of, feet.room(np.array(line).reshape(-1, 2), radius, ())[:1]):
        return feet.plan({model.id: spot}, {model.id: start.distance(spot)})
    return None


def _snared(game: Game, plan: Plan) -> Plan:
    """It comes down at the first free spot in any snare on its way."""
    unit, model = plan.before, plan.before.models[0]
    start, radius = model.disc
    bearing, feet = start.bearing(plan.after.centre), Footwork(game, unit, leaps=True)
    circles = game.adjusted(Snares(unit)).circles
    line = (start.towards(bearing, float(far)) for far in np.arange(STEP, plan.furthest, STEP))
    caught = [p for p in line if any(p.distance(at) < reach + radius for at, reach in circles)]
    for spot in map(point_of, feet.room(np.array(caught).reshape(-1, 2), radius, ())[:1]):
        return feet.plan({model.id: spot}, {model.id: start.distance(spot)})
    return plan


class Swoop(Place):
    def __init__(self, game: Game, unit: Unit) -> None:
        self.game, self.unit = game, unit

    @property
    def turns(self) -> bool:
        return False

    def plan_for(self, value: Placement) -> Plan | None:
        unit, goal = self.unit, self.unit.placed(value).centre
        turn = turn_between(unit.pose.facing, unit.centre.bearing(goal))
        bearing = unit.pose.facing + max(-WIDEST_TURN, min(turn, WIDEST_TURN))
        far = max(SHORTEST, min(unit.centre.distance(goal), LONGEST))
        plan = _flight(self.game, unit, bearing, SHORTEST, far)
        return plan and _snared(self.game, plan)

    def result(self, value: Placement) -> Unit:
        plan = self.plan_for(value)
        return self.unit.placed(value) if plan is None else plan.after

    def check(self, value: Placement) -> str | None:
        no_room = f"It must swoop at least {inches(SHORTEST)}, and there is no room that way."
        return None if self.plan_for(value) else no_room

    def nearest(self, wish: Placement) -> Placement | None:
        return None

    def suggestions(self, random: Random | None) -> Iterator[Placement]:
        turn, far = (0.0, 12.0) if random is None else (random.uniform(-90, 90), 18.0)
        yield Placement(self.unit.pose.slid(self.unit.pose.facing + turn, far), 1)

    def preview(self, value: Placement) -> Preview:
        plan = self.plan_for(value)
        return Preview(f"Swoops {inches(plan.furthest)}" if plan else "")

    def marks(self) -> tuple[Mark, ...]:
        centre, facing = self.unit.centre, self.unit.pose.facing
        turns = range(-90, 91, 10)
        outer: list[Point] = [centre.towards(facing + turn, LONGEST) for turn in turns]
        inner = [centre.towards(facing + turn, SHORTEST) for turn in reversed(turns)]
        return (Area((*outer, *inner), "legal", filled=False),)


@swooping.orders(MOVEMENT)
def swoop_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if has(game, unit, FLYING):
        refusal = game.refusal(MayMove(unit)) or ("It has moved." if unit.has(Underway) else None)
        hint = 'Turn up to 90°, then fly 12" to 24" straight.'
        yield Order("swoop", "Swoop", Swoop(game, unit), unit.id, refusal, hint, 3, step=swoop)


@swooping.step
async def swoop(game: Game, unit_id: UnitId, placement: Placement) -> None:
    unit = game.unit(unit_id)
    if (plan := Swoop(game, unit).plan_for(placement)) is None:
        return
    carry_out(game, plan)
    moved = Moved((unit.models[0].id,), plan.furthest, SWOOP.key)
    took_off = [ChangedMode()] * (not unit.has(Swooping))
    for status in (Swooping(), Underway(SWOOP, 0, {}), moved, *took_off):
        game.mark(unit_id, status)
    game.record("squads.swoop", f"{unit.does('swoop')} {inches(plan.furthest)}", about=unit)
    game.announce(plan.event(SWOOP.key))


def _has_not_swooped(game: Game, unit: Unit) -> bool:
    underway = unit.status(Underway)
    return unit.has(Swooping) and (underway is None or underway.gait != SWOOP)


def _begin_to_glide(game: Game, unit: Unit) -> None:
    if _has_not_swooped(game, unit):
        game.unmark(unit.id, Swooping)
        game.mark(unit.id, ChangedMode())
        game.record("squads.flight-modes", unit.does("come down to glide"), about=unit)


@swooping.on(Advanced, when=lambda game, event: event.gait in ("move", "jump"))
async def glide(game: Game, event: Advanced) -> None:
    _begin_to_glide(game, game.unit(event.unit))


@swooping.each(MOVEMENT, of=_has_not_swooped, order=5)
async def lose_height(game: Game, unit_id: UnitId) -> None:
    """Ruling: a monster that does not swoop has chosen to glide, unless it has just arrived."""
    unit = game.unit(unit_id)
    if game.allows(MayMove(unit)):
        _begin_to_glide(game, unit)


@swooping.orders(SHOOTING)
def fly_on_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if unit.has(Swooping):
        refusal = "It has run." if unit.has(Ran) else game.refusal(MayRun(unit))
        hint = "2D6 inches straight ahead, in place of shooting."
        yield Order("fly-on", "Run", unit=unit.id, refusal=refusal, hint=hint, step=fly_on)


@swooping.step
async def fly_on(game: Game, unit_id: UnitId) -> None:
    unit = game.mark(unit_id, Ran())
    plan = _flight(game, unit, unit.pose.facing, STEP, game.roll(TWO_D6, "run"))
    plan = Plan(unit, unit, {}) if plan is None else _snared(game, plan)
    carry_out(game, plan)
    game.record("squads.swoop", f"{unit.does('fly')} {inches(plan.furthest)} further", about=unit)
    game.announce(plan.event(SWOOP.key))


@swooping.forbids(MayCharge)
def in_the_air(game: Game, query: Permission) -> str | None:
    if query.unit.has(Swooping):
        return "It is swooping."
    return "It has changed its way of flying." if query.unit.has(ChangedMode) else None


def crash(game: Game, unit: Unit, rule: str, text: str) -> None:
    """What happens on a failed grounding test."""
    unit, toll = game.unmark(unit.id, Swooping), Toll(game)
    hit_unit(toll, unit, 1, CRASH, Exposure([model.id for model in unit.models]))
    toll.tell(rule, f"{text}: {toll.outcome}", unit)


@swooping.step
async def grounding_tests(game: Game) -> None:
    for unit in game.units():
        if not (unit.has(Swooping) and unit.has(Bloodied)):
            continue
        if game.successes(1, 3, "grounding"):
            game.record("squads.grounding", unit.does("stay in the air"), about=unit)
        else:
            crash(game, unit, "squads.grounding", unit.does("crash to the ground"))


swooping.runs_in(TURN, grounding_tests, order=LAST)
