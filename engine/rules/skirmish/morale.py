"""Recovery, leadership, routing and flight."""

from engine.core.dice import TWO_D6
from engine.core.game import Game
from engine.core.marks import inches
from engine.core.modules import Module
from engine.core.state import Verdict
from engine.core.turns import finish
from engine.core.units import SideId, Unit, UnitId, Whereabouts
from engine.rules.common.equipment import armed_strength
from engine.rules.common.phases import COMBAT, COMPULSORY_MOVES
from engine.rules.skirmish.forces import fighting_men, is_machine, leader_of
from engine.rules.skirmish.ground import (
    disc_of,
    gap,
    going_for,
    ground_for,
    nearest_first,
    opponents,
)
from engine.rules.skirmish.phases import RECOVERY
from engine.rules.skirmish.plans import Walker
from engine.rules.skirmish.queries import Hit, MayLoseNerve, RoutTest
from engine.rules.skirmish.status import (
    Fleeing,
    Halted,
    Hidden,
    KnockedDown,
    ModelsMoved,
    StoodUp,
    Stunned,
    has_fallen,
    is_a_threat,
)
from engine.rules.skirmish.walking import does, poses_along
from engine.rules.skirmish.wounds import Attack, remove
from engine.table.geometry import TOUCH, Degrees, Inches, Point
from engine.table.paths import furthest, run_to_edge

morale = Module("morale")

LEADERS_REACH: Inches = 6
FRIENDS_REACH: Inches = 6
ROUT_AT = 0.25
OUTNUMBERED = 2


def leadership_of(game: Game, unit: Unit) -> int:
    leader, own = game.any_unit(leader_of(game, unit.side)), unit.troop.profile.leadership
    leads = leader.is_on_table and not has_fallen(leader) and not leader.has(Fleeing)
    return (
        max(own, leader.troop.profile.leadership)
        if leads and gap(unit, leader) <= LEADERS_REACH
        else own
    )


def keeps_nerve(game: Game, unit: Unit, rule: str, passed: str, failed: str) -> bool:
    """Take a Leadership test, and log it."""
    needed = leadership_of(game, unit)
    holds = game.roll(TWO_D6, "Leadership") <= needed
    game.record(
        rule,
        f"{unit.name} {passed if holds else failed}",
        about=unit,
        detail=f"Leadership, {needed} or less",
    )
    return holds


@morale.during(RECOVERY, order=-10)
async def rout_test(game: Game) -> None:
    side = game.state.side
    lost = [unit for unit in game.units(side, Whereabouts.GONE) if not is_machine(unit.troop)]
    left = fighting_men(game, side)
    if len(lost) < ROUT_AT * (len(lost) + len(left)) or not game.adjusted(RoutTest(side)).applies:
        return
    needed, name = _rout_leadership(game, side), game.side_name(side)
    routs = game.roll(TWO_D6, "Leadership") > needed
    text = f"The {name} force {'routs' if routs else 'fights on'}"
    game.record("skirmish.rout", text, about=side, detail=f"Leadership, {needed} or less")
    if routs:
        finish(game, Verdict(game.opponent(side), f"the {name} force routed", "skirmish.rout"))


def _rout_leadership(game: Game, side: SideId) -> int:
    awake = [unit for unit in fighting_men(game, side) if not unit.has(Stunned)]
    leaders = [unit for unit in awake if unit.id == leader_of(game, side)] or awake
    return max((unit.troop.profile.leadership for unit in leaders), default=0)


@morale.during(RECOVERY)
async def recover(game: Game) -> None:
    side = game.state.side
    down, stunned = (
        [u.id for u in game.units(side) if u.has(state)] for state in (KnockedDown, Stunned)
    )
    for units, was, now, rule, verb in (
        (down, KnockedDown, StoodUp(), "skirmish.stand-up", "stand up"),
        (stunned, Stunned, KnockedDown(), "skirmish.recovery", "come round"),
    ):
        for unit_id in units:
            game.unmark(unit_id, was)
            game.mark(unit_id, now)
        if units:
            game.record(rule, does(game, units, verb), about=side)


@morale.each(RECOVERY, of=lambda _, unit: unit.has(Fleeing), order=1)
async def rally(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    others = (
        o for o in game.units() if o.id != unit_id and is_a_threat(o) and not is_machine(o.troop)
    )
    nearest = next(iter(nearest_first(unit, others)), None)
    if nearest is not None and nearest.side != unit.side:
        game.record(
            "skirmish.rally", f"{unit.name} cannot rally with {nearest.name} so near", about=unit
        )
    elif keeps_nerve(game, unit, "skirmish.rally", "rallies", "does not rally"):
        game.unmark(unit_id, Fleeing)
        game.mark(unit_id, Halted("It rallied this turn.", may_shoot=False))


@morale.each(COMPULSORY_MOVES, of=lambda _, unit: unit.has(Fleeing))
async def keep_running(game: Game, unit_id: UnitId) -> None:
    """Ruling: a fugitive who has been caught suffers parting blows again."""
    unit = game.unit(unit_id)
    edges = {way: run_to_edge(unit.outline, way, game.table) for way in (0.0, 90.0, 180.0, 270.0)}
    _break_away(game, unit, min(edges, key=edges.__getitem__))


def _is_all_alone(game: Game, unit: Unit) -> bool:
    if (
        not is_a_threat(unit)
        or sum(is_a_threat(enemy) for enemy in opponents(game, unit)) < OUTNUMBERED
    ):
        return False
    friends = (f for f in fighting_men(game, unit.side) if f.id != unit.id and not has_fallen(f))
    near = any(not friend.has(Fleeing) and gap(unit, friend) <= FRIENDS_REACH for friend in friends)
    return not near and game.allows(MayLoseNerve(unit))


@morale.each(COMBAT, of=_is_all_alone, order=10)
async def all_alone(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if not keeps_nerve(
        game, unit, "skirmish.all-alone", "fights on alone", "is all alone, and breaks"
    ):
        enemies = [enemy.centre for enemy in opponents(game, unit)]
        threat = Point._make(sum(axis) / len(enemies) for axis in zip(*enemies, strict=True))
        _break_away(game, game.mark(unit_id, Fleeing()), threat.bearing(unit.centre))


def _break_away(game: Game, unit: Unit, direction: Degrees) -> None:
    for enemy in filter(is_a_threat, opponents(game, unit)):
        game.then(parting_blow, enemy.id, unit.id)
    game.then(run_away, unit.id, direction)


@morale.step
async def parting_blow(game: Game, enemy_id: UnitId, unit_id: UnitId) -> None:
    enemy, unit = game.unit(enemy_id), game.unit(unit_id)
    strength = armed_strength(enemy.troop, enemy.troop.profile.strength, False, False)
    attack = Attack(game, unit, Hit(strength, in_melee=True), enemy)
    attack.wound(1)
    attack.report("skirmish.parting-blow", f"{enemy.name} strikes {unit.name} as he runs")


@morale.step
async def run_away(game: Game, unit_id: UnitId, direction: Degrees) -> None:
    """Ruling: a fugitive runs straight, past any model, and stops at water or a building."""
    if not (unit := game.unit(unit_id)).has(Fleeing):
        return
    unit = game.unmark(unit_id, Hidden)
    start, ground = disc_of(unit).centre, ground_for(game, unit)
    going = going_for(game, ground, wades=False)
    going = going if going.holds(start) else going_for(game, ground)
    rolled = game.roll(TWO_D6, "flee")
    edge = run_to_edge(unit.outline, direction, game.table)
    clear = furthest(
        max(0, min(rolled, edge)), lambda run: going.is_clear(start, start.towards(direction, run))
    )
    way = going.cut((start, start.towards(direction, clear)), rolled)
    if start.distance(way[-1]) >= edge - 2 * TOUCH:
        paths = {unit_id: poses_along(unit, way)}
        remove(game, unit, "skirmish.flee", f"{unit.name} flees off the table", paths=paths)
        return
    way = Walker(game, unit).short_of_crowds(way, game.units()) or (start, start)
    path = poses_along(unit, way)
    game.change(unit_id, pose=path[-1])
    text = f"{unit.name} flees {inches(start.distance(way[-1]))}"
    game.record(
        "skirmish.flee", text, ModelsMoved((unit_id,), "flee"), about=unit, paths={unit_id: path}
    )
