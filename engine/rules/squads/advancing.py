"""Any move that a player drags: the whole squad at once, or one model, until it is used up."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from engine.core.asks import Place, Preview
from engine.core.game import Game
from engine.core.marks import Mark, Ring, inches
from engine.core.modules import Module, Order
from engine.core.orders import counted
from engine.core.units import ModelId, Placement, Unit, UnitId
from engine.rules.squads.contact import is_coherent, nearest_first
from engine.rules.squads.footwork import Footwork, Plan, carry_out
from engine.rules.squads.gaits import at_risk, is_slowed, risk_terrain, slowing_dice
from engine.rules.squads.gathering import gather, strain, together
from engine.rules.squads.phases import MOVEMENT
from engine.rules.squads.status import Gait, Moved, Ran, Underway
from engine.rules.squads.traits import FLEET, all_have
from engine.table.geometry import TOUCH, Inches

advancing = Module("advancing")

WORTH_MOVING: Inches = 0.25
LOW_FACE = 3
"""Ruling: Fleet rerolls a run that shows this or less."""


def allowances(unit: Unit, gait: Gait) -> dict[ModelId, Inches]:
    """What each model has left. Before the dice are rolled, the most that they could give."""
    if (underway := unit.status(Underway)) is None:
        most = gait.inches + (0 if gait.dice is None else gait.dice.most)
        return dict.fromkeys((model.id for model in unit.models), most)
    return {m.id: underway.inches - underway.walked.get(m.id, 0.0) for m in unit.models}


class Advance(Place):
    singly = True

    def __init__(self, game: Game, unit: Unit, gait: Gait) -> None:
        self.game, self.unit, self.gait = game, unit, gait
        self.allowed = allowances(unit, gait)
        self._plans: dict[Placement, Plan | None] = {}

    @property
    def turns(self) -> bool:
        return False

    def plan_for(self, value: Placement) -> Plan | None:
        if value not in self._plans:
            feet = Footwork(self.game, self.unit, leaps=self.gait.leaps)
            wished = self.unit.placed(value)
            if value.model is None:
                self._plans[value] = together(feet, wished.centre, self.allowed)
            else:
                wishes = {m.id: m.disc.centre for m in wished.models if m.id == value.model}
                self._plans[value] = feet.towards(wishes, self.allowed)
        return self._plans[value]

    def result(self, value: Placement) -> Unit:
        plan = self.plan_for(value)
        return self.unit.placed(value) if plan is None else plan.after

    def check(self, value: Placement) -> str | None:
        plan = self.plan_for(value)
        if plan is None or not plan.walked:
            if value.model is not None and self.allowed[value.model] < WORTH_MOVING:
                return "That model has no movement left."
            return 'There is no way there that keeps it together and 1" from the enemy.'
        if _loosens(plan):
            return 'Every model must stay within 2" of a comrade.'
        return None

    def nearest(self, wish: Placement) -> Placement | None:
        for share in (0.75, 0.5, 0.25):
            placement = replace(wish, pose=self.unit.pose.between(wish.pose, share))
            if self.check(placement) is None:
                return placement
        return None

    def suggestions(self, random: Random | None) -> Iterator[Placement]:
        unit, reach = self.unit, max(self.allowed.values())
        enemy = next(iter(nearest_first(unit, self.game.enemies(unit))), None)
        bearing = unit.pose.facing if enemy is None else unit.centre.bearing(enemy.centre)
        if random is None:
            yield Placement(unit.pose.slid(bearing, reach), unit.files)
            return
        for spread in (30, 180):
            pose = unit.pose.slid(bearing + random.uniform(-spread, spread), reach)
            model = random.choice(unit.models).id if random.random() < 0.1 else None
            yield Placement(unit.pose.between(pose, 0.2 if model else 1), unit.files, model)

    def preview(self, value: Placement) -> Preview:
        if (plan := self.plan_for(value)) is None:
            return Preview()
        game, gait, underway = self.game, self.gait, self.unit.status(Underway)
        left = min((self.allowed[m] - far for m, far in plan.walked.items()), default=0.0)
        notes = [f"{inches(plan.furthest)}, {inches(max(left, 0))} left"]
        if not is_coherent(plan.after):
            notes.append("still out of coherency")
        if underway is None and gait.dice is not None:
            notes = [f"{gait.label}: {gait.dice} inches this way"]
        elif _must_roll(game, gait, underway, plan):
            notes.append(f"difficult terrain: {slowing_dice(game, self.unit)} inches")
        if risks := _untested(self.unit, at_risk(game, plan, gait.footing)):
            notes.append(f"{counted(len(risks), 'model')} hurt on a 1")
        return Preview(" · ".join(notes), tone="legal" if len(notes) == 1 else "accent")

    def marks(self) -> tuple[Mark, ...]:
        return (Ring(self.unit.centre, max(self.allowed.values()), "legal"),)


def _loosens(plan: Plan) -> bool:
    """It would break the squad, or leave a broken one further apart."""
    before = strain(plan.before)
    return strain(plan.after) > (before + TOUCH if before else 0)


def _must_roll(game: Game, gait: Gait, underway: Underway | None, plan: Plan) -> bool:
    has_rolled = underway is not None and underway.is_slowed
    return gait.footing == "slowed" and not has_rolled and is_slowed(game, plan)


def _untested(unit: Unit, models: list[ModelId]) -> list[ModelId]:
    underway = unit.status(Underway)
    return [model for model in models if underway is None or model not in underway.tested]


def move_order(game: Game, unit: Unit, gait: Gait, refusal: str | None, weight: float = 1) -> Order:
    underway, hint = unit.status(Underway), "Drag the squad, or Ctrl-drag one model."
    if underway is not None and underway.gait.key != gait.key:
        refusal = refusal or "It has begun to move in another way."
    elif underway is not None:
        gait, weight = underway.gait, weight / 8
        if max(allowances(unit, gait).values()) < WORTH_MOVING:
            refusal = refusal or "It has no movement left."
    ask = Advance(game, unit, gait)
    return Order(
        gait.key, gait.label, ask, unit.id, refusal, hint, weight, step=advance, args=(gait,)
    )


def set_off(game: Game, unit: Unit, gait: Gait) -> Unit:
    """Begin a move, rolling for its distance if it has dice."""
    if unit.has(Underway):
        return unit
    distance = gait.inches
    if gait.dice is not None:
        rolled = game.roll(gait.dice, gait.label.lower())
        is_poor_run = gait.key == "run" and rolled - gait.dice.bonus <= LOW_FACE
        if is_poor_run and all_have(game, unit, FLEET):
            rolled = game.roll(gait.dice, "Fleet")
        distance += rolled
    if gait.key == "run":
        game.mark(unit.id, Ran())
    return game.mark(unit.id, Underway(gait, distance, {}))


def _over_terrain(
    game: Game, unit: Unit, gait: Gait, planner: Callable[[Unit], Plan | None]
) -> tuple[Plan, str]:
    """Set off and plan a move. If it meets difficult terrain, roll for that and plan it again.

    Returns the plan, and what the terrain did to it for the log.
    """
    unit = set_off(game, unit, gait)
    plan, underway, detail = planner(unit), unit.status(Underway), ""
    if plan and underway and _must_roll(game, gait, underway, plan):
        rolled = game.roll(slowing_dice(game, unit), "difficult terrain")
        slowed = replace(underway, inches=min(underway.inches, rolled), is_slowed=True)
        unit, detail = game.mark(unit.id, slowed), f"difficult terrain allows {inches(rolled)}"
        plan = planner(unit)
    return Plan(unit, unit, {}) if plan is None or _loosens(plan) else plan, detail


@advancing.step
async def advance(game: Game, unit_id: UnitId, gait: Gait, placement: Placement) -> None:
    unit = game.unit(unit_id)
    plan, detail = _over_terrain(
        game, unit, gait, lambda unit: Advance(game, unit, gait).plan_for(placement)
    )
    who = unit.does(gait.label.lower())
    if placement.model and len(unit.models) > 1 and (mover := unit.model(placement.model)):
        who = f"{mover.title} of {unit.name} shifts"
    text = f"{who} {inches(plan.furthest)}" if plan.walked else f"{unit.does('get')} nowhere"
    follow(game, plan, "squads.difficult-terrain" if detail else gait.rule, text, detail)


def follow(game: Game, plan: Plan, rule: str, text: str, detail: str = "") -> None:
    """Make part of a move that is under way, and count it against each model's allowance."""
    unit = carry_out(game, plan)
    if (underway := unit.status(Underway)) is None:
        raise ValueError(f"{unit.name} has not set off")
    gait, walked = underway.gait, dict(underway.walked)
    for model, far in plan.walked.items():
        walked[model] = round(walked.get(model, 0.0) + far, 6)
    risks = _untested(unit, at_risk(game, plan, gait.footing))
    unit = game.mark(unit.id, replace(underway, walked=walked, tested=(*underway.tested, *risks)))
    if game.state.phase == MOVEMENT.id:
        # A squad that has tested for terrain counts as moving, however short its roll.
        movers = tuple(m.id for m in unit.models if m.id in walked or underway.is_slowed)
        unit = game.mark(unit.id, Moved(movers, max(walked.values(), default=0.0), gait.key))
    game.record(rule, text, about=unit, detail=detail)
    game.announce(plan.event(gait.key))
    risk_terrain(game, unit, risks)


def close_ranks(game: Game, unit: Unit, gait: Gait) -> None:
    """Bring a broken squad together, with what is left of any move that it has begun."""
    if (underway := unit.status(Underway)) is not None:
        gait = underway.gait
        if max(allowances(unit, gait).values()) < WORTH_MOVING:
            return

    def planner(unit: Unit) -> Plan:
        return gather(Footwork(game, unit, leaps=gait.leaps), allowances(unit, gait))

    plan, detail = _over_terrain(game, unit, gait, planner)
    text = f"{unit.does(gait.label.lower())} {inches(plan.furthest)} to close ranks"
    if not plan.walked:
        text = f"{unit.does('find')} no way to close ranks"
    elif not is_coherent(plan.after):
        text += f", and {unit.verb('are')} still scattered"
    follow(game, plan, "squads.coherency", text, detail)
