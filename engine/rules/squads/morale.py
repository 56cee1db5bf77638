"""Morale checks, Pinning and Fear; falling back, and regrouping."""

from dataclasses import replace

import numpy as np

from engine.core.game import Game
from engine.core.marks import inches
from engine.core.modules import Module, Permission
from engine.core.records import Lasts, Query, Status
from engine.core.units import Model, Unit, UnitId
from engine.rules.common.phases import SHOOTING
from engine.rules.squads.casualties import destroy
from engine.rules.squads.clock import end_of_phase, grant
from engine.rules.squads.contact import KEEP_OFF, in_contact, is_locked, is_within
from engine.rules.squads.footwork import Footwork, carry_out
from engine.rules.squads.gaits import at_risk, fall_back_dice, risk_terrain
from engine.rules.squads.nerve import NO_FEAR, nerve_of, passes, roll_leadership
from engine.rules.squads.phases import LAST, MOVEMENT, PSYCHIC
from engine.rules.squads.queries import Characteristics, MayCharge, MayRun, Refuge
from engine.rules.squads.status import (
    Bloodied,
    FallingBack,
    FightBegins,
    Gait,
    GoneToGround,
    Moved,
    Regrouped,
    Suffered,
    Underway,
)
from engine.rules.squads.traits import FEAR, INDEPENDENT, granted, has
from engine.rules.squads.volleys import go_to_ground, may_go_to_ground
from engine.table.crowds import rings
from engine.table.geometry import Degrees, Inches, Point

morale = Module("morale")

PINNING, AFRAID = "Pinning", "Afraid"
REGROUP = Gait("move", "Move", "squads.regroup", 3)
AT_THE_EDGE: Inches = 0.1
WAY_OUT = (0.5, 0.75, 1.0)
"""Shares of a fall back move, at which a unit looks for open ground."""


class MayShrugOffLosses(Query):
    unit: Unit
    does: bool = False


class PinningChecked(Status, of=morale):
    lasts = Lasts.PHASE


@morale.step
async def check_losses(game: Game) -> None:
    for unit in game.units():
        if (bloodied := unit.status(Bloodied)) is None or unit.has(FallingBack):
            continue
        lost = len(bloodied.before) - len(unit.models)
        if 4 * lost >= len(bloodied.before) and not game.adjusted(MayShrugOffLosses(unit)).does:
            game.then(check_morale, unit.id)


morale.runs_in((MOVEMENT, PSYCHIC, SHOOTING), check_losses, order=LAST)


@morale.step
async def check_morale(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if is_locked(game, unit) or nerve_of(game, unit, "morale").passes:
        return
    held = passes(game, unit, "morale")
    outcome = unit.verb("hold" if held else "break")
    text = f"{unit.does('have')} taken heavy losses, and {outcome}"
    game.record("squads.morale", text, about=unit, detail="a quarter or more fell in this phase")
    if not held:
        game.then(fall_back, unit_id)


def _stopping_at_the_edge(game: Game, model: Model, bearing: Degrees, far: Inches) -> Point:
    (x, y), radius = model.disc.centre.towards(bearing, far), model.disc.radius
    east, north = game.table.width - radius, game.table.depth - radius
    return Point(min(max(x, radius), east), min(max(y, radius), north))


def _has_a_way_out(feet: Footwork, rolled: Inches) -> bool:
    for model in feet.unit.models:
        centre, radius = model.disc
        spots = feet.room(rings(centre, [rolled * share for share in WAY_OUT], 24), radius, ())
        if np.isfinite(feet.ways(model, spots, rolled)).any():
            return True
    return False


@morale.step
async def fall_back(game: Game, unit_id: UnitId) -> None:
    """Ruling: it is trapped if a model cannot get clear, or none can go half the roll any way."""
    game.unmark(game.unit(unit_id).id, GoneToGround)
    unit, table = game.mark(unit_id, FallingBack()), game.table
    home = game.setup.scenario.sides[unit.side].facing + 180
    refuge = game.adjusted(Refuge(unit, unit.centre.towards(home, table.width + table.depth)))
    rolled = game.roll(fall_back_dice(game, unit), "fall back")
    far, bearing = min(rolled, unit.centre.distance(refuge.goal)), unit.centre.bearing(refuge.goal)
    wishes = {model.id: _stopping_at_the_edge(game, model, bearing, far) for model in unit.models}
    near = [enemy.id for enemy in game.enemies(unit) if is_within(unit, KEEP_OFF, enemy)]
    feet = Footwork(game, unit, slips_past=near)
    plan = feet.towards(wishes, dict.fromkeys(wishes, rolled))
    if plan is None or (plan.furthest < far / 2 and not _has_a_way_out(feet, rolled)):
        destroy(game, unit, "squads.fall-back", unit.does("are trapped, and cut down"), "trapped")
        return
    unit = carry_out(game, plan)
    game.mark(unit_id, Moved(tuple(wishes), plan.furthest, "fall back"))
    if refuge.leaves_table and not table.holds(unit.outline.swept(bearing, AT_THE_EDGE)):
        destroy(game, unit, "squads.fall-back", unit.does("flee the field"), "fled")
        return
    deed = f"fall back {inches(plan.furthest)}" if plan.walked else "have nowhere to fall back to"
    game.record("squads.fall-back", unit.does(deed), about=unit)
    game.announce(plan.event("fall back"))
    risk_terrain(game, unit, at_risk(game, plan, "free"))


@morale.each(MOVEMENT, of=lambda game, unit: unit.has(FallingBack), order=-20)
async def try_to_regroup(game: Game, unit_id: UnitId) -> None:
    if not regroups(game, game.unit(unit_id)):
        game.then(fall_back, unit_id)


def regroups(game: Game, unit: Unit) -> bool:
    query = nerve_of(game, unit, "regroup")
    is_spent = 4 * len(unit.troopers) < unit.size and not has(game, unit, INDEPENDENT)
    passed = query.passes or roll_leadership(game, 2 if is_spent else query.leadership)[0]
    if passed:
        game.unmark(unit.id, FallingBack)
    if passed and not has(game, unit, NO_FEAR) and game.state.phase == MOVEMENT.id:
        game.mark(unit.id, Regrouped())
        game.mark(unit.id, Underway(REGROUP, REGROUP.inches, {}))
    rule = "squads.know-no-fear" if has(game, unit, NO_FEAR) else "squads.regroup"
    game.record(rule, unit.does("regroup" if passed else "fail to regroup"), about=unit)
    return passed


@morale.forbids(MayRun, MayCharge)
def catching_breath(game: Game, query: Permission) -> str | None:
    return "It has only just regrouped." if query.unit.has(Regrouped) else None


@morale.on(Suffered, when=lambda game, event: PINNING in event.kinds)
async def check_pinning(game: Game, event: Suffered) -> None:
    unit = game.unit(event.unit)
    if unit.has(PinningChecked) or not may_go_to_ground(game, unit):
        return
    if nerve_of(game, game.mark(unit.id, PinningChecked()), "Pinning").passes:
        return
    if not (held := passes(game, unit, "Pinning")):
        go_to_ground(game, unit)
    game.record("squads.fear", unit.does("are not pinned" if held else "are pinned"), about=unit)


@morale.on(FightBegins)
async def check_fear(game: Game, event: FightBegins) -> None:
    for unit in (unit for unit in map(game.any_unit, event.units) if unit.is_on_table):
        dreaded = [enemy for enemy in in_contact(game, unit) if has(game, enemy, FEAR)]
        if not dreaded or nerve_of(game, unit, "Fear").passes:
            continue
        if not (held := passes(game, unit, "Fear")):
            grant(game, unit.id, end_of_phase(game), AFRAID)
        text = f"{unit.does('face' if held else 'quail before')} {dreaded[0].name}"
        game.record("squads.fear", text, about=unit, detail="" if held else "Weapon Skill 1")


@morale.adjusts(Characteristics)
def afraid(game: Game, query: Characteristics) -> Characteristics:
    if AFRAID not in granted(game, query.unit):
        return query
    return replace(query, profile=query.profile._replace(weapon_skill=1))
