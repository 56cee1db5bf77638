"""Whom a unit can charge, and what it must roll to get there."""

from math import ceil

from engine.core.asks import Nearest, Preview, Target
from engine.core.forecasts import Forecast
from engine.core.game import Game
from engine.core.marks import Area, Line, Mark, inches
from engine.core.units import Unit, UnitId
from engine.rules.common.odds.wording import percent
from engine.rules.regiments.combat_odds import charge_odds
from engine.rules.regiments.contact import closed_up, has_way_to, line_up
from engine.rules.regiments.ground import movement
from engine.rules.regiments.queries import ChargeRange, MayBeCharged, MayCharge, MayMove
from engine.rules.regiments.sight import arc_marks, blindness, files_that_see, in_front_arc
from engine.rules.regiments.status import (
    Declared,
    Fleeing,
    SteppedOut,
)
from engine.table.geometry import TOUCH, Inches

LEEWAY: Inches = 12
"""The most that adjusters can add to a unit's usual reach on account of its target."""


def charge_range(game: Game, unit: Unit, target: Unit) -> ChargeRange:
    stepped = unit.status(SteppedOut)
    gap = unit.gap(target) + (0 if stepped is None else stepped.inches)
    return game.adjusted(ChargeRange(unit, target, gap, movement(unit)))


def _with_no_target(unit: Unit) -> ChargeRange:
    return ChargeRange(unit, unit, 0, movement(unit))


def usual_reach(game: Game, unit: Unit) -> Inches:
    """On the best roll, against no enemy in particular."""
    charge = game.adjusted_for(unit, _with_no_target)
    return charge.movement + charge.dice.most


def roll_to_cover(gap: Inches, movement: Inches) -> int:
    return ceil(gap - movement - TOUCH)


def roll_needed(charge: ChargeRange) -> int:
    return roll_to_cover(charge.gap, charge.movement)


def charge_chance(game: Game, unit: Unit, target: Unit) -> float:
    charge = charge_range(game, unit, target)
    return float(charge.dice.chance(roll_needed(charge)))


def charge_refusal(game: Game, unit: Unit, target: Unit) -> str | None:
    """Why a unit that may charge cannot charge this target."""
    out_of_bounds = game.adjusted_for(target, MayBeCharged).refusal
    if reason := out_of_bounds or blindness(game, unit, target, to_charge=True):
        return reason
    charge = charge_range(game, unit, target)
    limit = usual_reach(game, unit) + LEEWAY
    if roll_needed(charge) > charge.dice.most or unit.gap(target) > limit:
        most = min(charge.movement + charge.dice.most, limit)
        return f"Too far: {inches(charge.gap)} away, and it reaches {inches(most)}."
    if not in_front_arc(unit, target):
        return "That is outside its front arc."
    if not any(files_that_see(game, unit, target, own_arcs=False)):
        return f"It cannot see {target.name}."
    if not has_way_to(game, unit, target, _setting_off(game)):
        return "There is no way through, or no room to line up."
    return None


def _refusal_as_it_stands(game: Game, unit_id: UnitId, target_id: UnitId) -> str | None:
    return charge_refusal(game, game.any_unit(unit_id), game.unit(target_id))


def charge_targets(game: Game, unit: Unit, except_for: UnitId | None = None) -> Target:
    def describe(target_id: UnitId) -> Preview:
        target = game.unit(target_id)
        charge = charge_range(game, unit, target)
        end = None if target.has(Fleeing) else line_up(game, unit, target, _setting_off(game))
        needed = roll_needed(charge)
        chance = charge.dice.chance(needed)
        odds = (
            "cannot fail"
            if chance == 1
            else f"needs {needed}+ on {charge.dice} · {percent(chance)}"
        )
        if charge.proviso:
            odds = f"{'is in reach' if chance == 1 else odds}, {charge.proviso}"
        marks: list[Mark] = [Line(unit.outline.nearest(target.outline), "accent")]
        if end is not None:
            marks.append(Area(closed_up(unit).at(end.pose).outline.corners, "legal"))
        text = f"Charge {odds}" + ("" if end is None else f" · {end.side}")
        fight = None if end is None else Forecast.of(charge_odds, unit.id, unit.pose, target_id)
        return Preview(text, tuple(marks), "accent", odds=fight)

    def refuse(target_id: UnitId) -> str | None:
        if unit is game.any_unit(unit.id):
            return game.worked_out(_refusal_as_it_stands, unit.id, target_id)
        return charge_refusal(game, unit, game.unit(target_id))

    enemies = game.enemies(unit)
    if except_for is not None:
        enemies = [enemy for enemy in enemies if enemy.id != except_for]
    return Target(
        Nearest(unit, enemies, lambda: usual_reach(game, unit) + LEEWAY),
        refuse,
        describe,
        lambda: arc_marks(unit, usual_reach(game, unit)),
    )


def charge_bar(game: Game, unit: Unit) -> str | None:
    """Why a unit cannot declare a charge at all."""
    if unit.has(Declared):
        return "It has declared a charge."
    return game.refusal(MayCharge(unit)) or game.refusal(MayMove(unit))


def unrolled(game: Game) -> list[tuple[Unit, Unit]]:
    """Each charger that has still to roll, and its target. The nearest come first."""
    return game.worked_out(_unrolled).copy()


def _unrolled(game: Game) -> list[tuple[Unit, Unit]]:
    pairs = (
        (unit, game.any_unit(declared.target))
        for unit in game.units(game.state.side)
        if (declared := unit.status(Declared)) and not declared.rolled and not unit.has(Fleeing)
    )
    return sorted(pairs, key=lambda pair: pair[0].gap(pair[1]))


def _setting_off(game: Game) -> list[UnitId]:
    """Ruling: a charge may be declared through the place of a friend who has declared one too."""
    return [unit.id for unit, _ in unrolled(game)]
