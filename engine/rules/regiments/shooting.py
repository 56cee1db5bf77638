"""The shooting phase, and shooting with hand-held missiles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from engine.armies.troops import TroopType
from engine.core.asks import Nearest, Preview, Target
from engine.core.forecasts import Forecast
from engine.core.game import Game
from engine.core.marks import Line, inches
from engine.core.modules import Module, Order
from engine.core.orders import counted
from engine.core.units import Unit, UnitId
from engine.rules.common.bars import first_bar
from engine.rules.common.equipment import MOVE_OR_FIRE
from engine.rules.common.phases import SHOOTING
from engine.rules.common.rolls import shots_that_hit
from engine.rules.regiments.casualties import Harm
from engine.rules.regiments.characters import look_out_nearby, share_hits
from engine.rules.regiments.ground import pace_of
from engine.rules.regiments.queries import MayShoot
from engine.rules.regiments.shooting_odds import volley_odds
from engine.rules.regiments.sight import arc_marks, blindness, in_front_arc
from engine.rules.regiments.status import (
    Declared,
    Engaged,
    Fleeing,
    HasShot,
    Jammed,
    Moved,
    Rallied,
    Reformed,
    VolleyFired,
)
from engine.rules.regiments.volleys import Salvo, has_moved, volley_at, with_a_shot

shooting = Module("shooting")

_BARS = (
    (HasShot, "It has shot this turn."),
    (Engaged, "It is in combat."),
    (Fleeing, "It is fleeing."),
    (Rallied, "It rallied this turn."),
    (Declared, "It declared a charge this turn."),
    (Jammed, "It misses this shot."),
)


def has_missiles(unit: Unit) -> bool:
    """Hand-held ones. A machine has orders of its own."""
    armed = any(troop.missile is not None for troop in unit.troops)
    return armed and unit.troop.type is not TroopType.WAR_MACHINE


@shooting.forbids(MayShoot)
def who_shoots(game: Game, query: MayShoot) -> str | None:
    unit, troop = query.unit, query.unit.troop
    if reason := first_bar(unit, _BARS):
        return reason
    moved, reformed = unit.status(Moved), unit.status(Reformed)
    if moved is not None and moved.marched and not pace_of(game, unit).shoots_on_the_march:
        return "It marched this turn."
    if reformed is not None and not reformed.swiftly:
        return "It reformed this turn."
    cumbersome = troop.artillery is not None or (
        troop.missile is not None and MOVE_OR_FIRE in troop.missile.rules
    )
    return "It cannot both move and fire." if cumbersome and has_moved(unit) else None


@shooting.each(SHOOTING, of=lambda _, unit: unit.has(Jammed), order=10)
async def clear_the_jam(game: Game, unit_id: UnitId) -> None:
    jammed = game.unit(unit_id).status(Jammed)
    if jammed is not None and jammed.phases > 1:
        game.mark(unit_id, replace(jammed, phases=jammed.phases - 1))
    else:
        game.unmark(unit_id, Jammed)


def miss_next_shot(game: Game, unit: Unit) -> None:
    game.mark(unit.id, Jammed(2 if unit.has(HasShot) and game.state.phase == SHOOTING.id else 1))


def untargetable(game: Game, unit: Unit, target: Unit, reach: float) -> str | None:
    """Why no weapon of this reach can be shot at a target."""
    if target.has(Engaged):
        return "Nobody may shoot into a combat."
    if (gap := unit.gap(target)) > reach:
        return f"Out of range: {inches(gap)} away, and it reaches {inches(reach)}."
    return blindness(game, unit, target)


def summary_of(volley: Sequence[Salvo]) -> str:
    scores = " and ".join(dict.fromkeys(f"{salvo.needed}+" for salvo in volley))
    reasons = ", ".join(dict.fromkeys(why for salvo in volley for why in salvo.reasons))
    return (
        f"{counted(sum(s.shots for s in volley), 'shot')}, hit {scores}"
        + f" ({reasons})" * bool(reasons)
    )


@shooting.orders(SHOOTING)
def shoot_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if not has_missiles(unit):
        return
    reach = max(troop.missile.range for troop in unit.troops if troop.missile is not None)

    def refuse(target_id: UnitId) -> str | None:
        target = game.unit(target_id)
        if reason := untargetable(game, unit, target, reach):
            return reason
        if not in_front_arc(unit, target):
            return "That is outside its front arc."
        return None if any(with_a_shot(game, unit, target)) else f"It cannot see {target.name}."

    def describe(target_id: UnitId) -> Preview:
        target = game.unit(target_id)
        line = Line((unit.pose.position, target.centre), "accent", dashed=True)
        volley, order = volley_at(game, unit, target), shoot.call(unit.id, target_id)
        odds = Forecast.of(volley_odds, unit.id, target_id, order)
        return Preview(summary_of(volley), (line,), "accent", odds=odds)

    targets = Target(
        Nearest(unit, game.enemies(unit), lambda: reach),
        refuse,
        describe,
        lambda: arc_marks(unit, reach),
    )
    refusal = game.refusal(MayShoot(unit)) or (
        "No enemy is in range and sight." if targets.best is None else None
    )
    yield Order("shoot", "Shoot", targets, unit.id, refusal, "Click an enemy.", step=shoot)


@shooting.step
async def shoot(game: Game, unit_id: UnitId, target_id: UnitId) -> None:
    loose_volley(game, game.unit(unit_id), game.unit(target_id))


def loose_volley(game: Game, unit: Unit, target: Unit, reacting: bool = False) -> None:
    game.mark(unit.id, HasShot())
    rule, verb = (
        ("regiments.stand-and-shoot", "stand") if reacting else ("regiments.shoot-to-hit", "shoot")
    )
    text = unit.does(verb) + f" and {unit.verb('shoot')}" * reacting
    resolve_volley(
        game,
        unit,
        target,
        volley_at(game, unit, target, reacting),
        rule,
        f"{text} at {target.name}",
    )


def resolve_volley(
    game: Game, unit: Unit, target: Unit, volley: Sequence[Salvo], rule: str, text: str
) -> None:
    game.announce(VolleyFired(unit.id, target.id))
    harm = Harm(game, target, unit)
    for shot, salvoes in groupby(volley, key=lambda salvo: salvo.shot):
        rolled = [shots_that_hit(game, salvo.shots, salvo.needed) for salvo in salvoes]
        hits = look_out_nearby(game, target, sum(hits for hits, _ in rolled), shot.hit, unit)
        poisoned = min(hits, sum(sixes for _, sixes in rolled)) if shot.poisoned else 0
        share_hits(harm, target, hits - poisoned, shot.hit, poisoned)
    tracer = Line((unit.pose.position, target.centre), "accent")
    harm.report(rule, f"{text}: {harm.toll}", [summary_of(volley)], [tracer])
