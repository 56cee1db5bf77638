"""Which goal each model makes for."""

from engine.bots.skirmish.expectations import is_a_shooter
from engine.core.advice import Goal, goals_of
from engine.core.game import Game
from engine.core.units import SideId, Unit, UnitId
from engine.rules.skirmish.crews import AT_HIS_POST
from engine.rules.skirmish.forces import fighting_men, is_machine
from engine.rules.skirmish.ground import disc_of, gap
from engine.rules.skirmish.status import Crews
from engine.table.geometry import Inches

AT_HIS_THROAT: Inches = 2


def serves_a_machine(game: Game, unit: Unit) -> bool:
    crews = unit.status(Crews)
    return crews is not None and game.any_unit(crews.machine).is_on_table


def distance_to(unit: Unit, goal: Goal) -> Inches:
    return disc_of(unit).centre.distance(goal.at)


def is_there(unit: Unit, goal: Goal) -> bool:
    return distance_to(unit, goal) <= goal.within


def errands_of(game: Game, side: SideId) -> dict[UnitId, Goal]:
    """A goal that names a model comes first. With no goal at all, he seeks the nearest enemy.

    A machine that is not named stays where it is, and a crew keeps with its machine.
    """
    goals = goals_of(game, side)
    errands = {unit: goal for goal in reversed(goals) for unit in goal.units}
    for unit in game.units(side):
        if (crews := unit.status(Crews)) and serves_a_machine(game, unit):
            centre, radius = disc_of(game.unit(crews.machine))
            errands.setdefault(unit.id, Goal(centre, radius + AT_HIS_POST, 0, (unit.id,)))
    free = [
        unit for unit in game.units(side) if unit.id not in errands and not is_machine(unit.troop)
    ]
    if common := [goal for goal in goals if not goal.units]:
        return errands | _shared_out(free, common)
    if enemies := fighting_men(game, game.opponent(side)):
        for unit in free:
            quarry = min(enemies, key=lambda enemy: gap(unit, enemy))
            errands[unit.id] = Goal(disc_of(quarry).centre, AT_HIS_THROAT, 0)
    return errands


def _shared_out(units: list[Unit], goals: list[Goal]) -> dict[UnitId, Goal]:
    """Fighters go to the nearest goal that is short of its share. Shooters go to the nearest."""
    points = sum(unit.points for unit in units if not is_a_shooter(unit))
    wanted = sum(goal.worth for goal in goals) or 1
    short = [points * goal.worth / wanted for goal in goals]
    pairs = [(distance_to(u, goal), u, n) for u in units for n, goal in enumerate(goals)]
    pairs.sort(key=lambda pair: pair[0])
    errands: dict[UnitId, Goal] = {}
    for _, unit, n in pairs:
        if unit.id not in errands and not is_a_shooter(unit) and short[n] >= unit.points / 2:
            errands[unit.id] = goals[n]
            short[n] -= unit.points
    for _, unit, n in pairs:
        errands.setdefault(unit.id, goals[n])
    return errands
