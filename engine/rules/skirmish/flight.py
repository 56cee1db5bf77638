"""Breaking from a fight, running away and rallying."""

from engine.core.dice import TWO_D6
from engine.core.game import Game
from engine.core.marks import inches
from engine.core.modules import Module
from engine.core.units import Unit, UnitId
from engine.rules.common.phases import COMBAT, COMPULSORY_MOVES
from engine.rules.skirmish.combat import blow_of, roll_wounds
from engine.rules.skirmish.forces import fighting_men, is_machine
from engine.rules.skirmish.ground import (
    disc_of,
    going_for,
    ground_for,
    is_within,
    nearest_first,
    opponents,
)
from engine.rules.skirmish.morale import keeps_nerve
from engine.rules.skirmish.phases import RECOVERY
from engine.rules.skirmish.queries import MayLoseNerve
from engine.rules.skirmish.status import Fleeing, Halted, has_fallen, is_a_threat
from engine.rules.skirmish.walker import LEEWAY, Walker
from engine.rules.skirmish.walking import Journey, set_out
from engine.rules.skirmish.wounds import remove
from engine.table.geometry import TOUCH, Degrees, Inches, Point
from engine.table.paths import furthest, run_to_edge

flight = Module("flight")

FRIENDS_REACH: Inches = 6
OUTNUMBERED = 2
RULE = "skirmish.flee"


@flight.each(RECOVERY, of=lambda _, unit: unit.has(Fleeing), order=1)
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


@flight.each(COMPULSORY_MOVES, of=lambda _, unit: unit.has(Fleeing))
async def keep_running(game: Game, unit_id: UnitId) -> None:
    """Ruling: a fugitive who has been caught suffers parting blows again."""
    unit = game.unit(unit_id)
    edges = {way: run_to_edge(unit.outline, way, game.table) for way in (0.0, 90.0, 180.0, 270.0)}
    _break_away(game, unit, min(edges, key=edges.__getitem__))


def _is_all_alone(game: Game, unit: Unit) -> bool:
    """Ruling: only a model on its feet tests, and only enemies on their feet outnumber it."""
    if (
        not is_a_threat(unit)
        or sum(is_a_threat(enemy) for enemy in opponents(game, unit)) < OUTNUMBERED
    ):
        return False
    friends = (f for f in fighting_men(game, unit.side) if f.id != unit.id and not has_fallen(f))
    near = any(not f.has(Fleeing) and is_within(FRIENDS_REACH, unit, f) for f in friends)
    return not near and game.allows(MayLoseNerve(unit))


@flight.each(COMBAT, of=_is_all_alone, order=10)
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


@flight.step
async def parting_blow(game: Game, enemy_id: UnitId, unit_id: UnitId) -> None:
    """Ruling: the blows land together, so none of them finishes off a model that another felled."""
    enemy, unit = game.unit(enemy_id), game.unit(unit_id)
    hit, text = blow_of(game, enemy, None, unit).hit, f"{enemy.name} hits {unit.name} from behind"
    roll_wounds(game, enemy, unit, 1, hit, "skirmish.parting-blow", text)


@flight.step
async def run_away(game: Game, unit_id: UnitId, direction: Degrees) -> None:
    """Ruling: a fugitive runs straight, past any model, and stops at water or a building."""
    if not (unit := game.unit(unit_id)).has(Fleeing):
        return
    start, ground = disc_of(unit).centre, ground_for(game, unit)
    going = going_for(game, ground, wades=False)
    going = going if going.holds(start) else going_for(game, ground)
    rolled = game.roll(TWO_D6, "flee")
    edge = run_to_edge(unit.outline, direction, game.table)
    clear = furthest(
        max(0, min(rolled, edge)), lambda run: going.is_clear(start, start.towards(direction, run))
    )
    way = going.cut((start, start.towards(direction, clear)), rolled)
    leaves = start.distance(way[-1]) >= edge - 2 * TOUCH
    if not leaves:
        way = Walker(game, unit).short_of_crowds(way, game.units()) or (start, start)
    distance = start.distance(way[-1])
    where = "to the edge" if leaves else inches(distance)
    text = f"flees {where}" if leaves or distance > LEEWAY else "has nowhere to run"
    set_out(game, [Journey(unit_id, way)], "flee", RULE, f"{unit.name} {text}")
    if leaves:
        game.then(leave_the_table, unit_id)


@flight.step
async def leave_the_table(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    remove(game, unit, RULE, f"{unit.name} leaves the table")
