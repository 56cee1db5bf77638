"""War machines and the models who serve them."""

from collections import Counter
from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module, Permission
from engine.core.units import Unit, UnitId, Whereabouts
from engine.rules.common.equipment import movement_of
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.skirmish.forces import is_machine
from engine.rules.skirmish.ground import gap, is_engaged
from engine.rules.skirmish.queries import (
    MayBeCharged,
    MayBeTargeted,
    MayCharge,
    MayMove,
    MayRun,
    MayShoot,
    Pace,
)
from engine.rules.skirmish.status import Charged, Crews, Fleeing, Halted, Moved, has_fallen
from engine.table.geometry import Inches

crews = Module("crews")

AT_HIS_POST: Inches = 2
"""Ruling: a crewman serves his machine while within 2" of it, on his feet and not fighting."""
STRIKES_THE_MACHINE = 4


@crews.during(DEPLOYMENT, order=-20)
async def assign_crews(game: Game) -> None:
    waiting = game.units(where=Whereabouts.RESERVE)
    for unit in waiting:
        serves = game.setup.joins(unit.id)
        for machine in waiting:
            if (machine.side, machine.name) == (unit.side, serves):
                game.mark(unit.id, Crews(machine.id))


def _crew_on_the_table(game: Game, machine: UnitId) -> list[Unit]:
    return [u for u in game.units() if (crews := u.status(Crews)) and crews.machine == machine]


def _at_their_posts(game: Game, machine: Unit) -> list[Unit]:
    if not is_machine(machine.troop):
        return []
    crew = game.worked_out(_crew_on_the_table, machine.id)
    return [
        unit for unit in crew if gap(unit, machine) <= AT_HIS_POST and not is_engaged(game, unit)
    ]


def crew_of(game: Game, machine: Unit) -> list[Unit]:
    """Those who can work it now. Ruling: not one who has run, charged or rallied this turn."""
    return [unit for unit in _at_their_posts(game, machine) if _is_ready(unit)]


def _is_ready(unit: Unit) -> bool:
    ran, halted = (unit.status(Moved) or Moved()).ran, unit.status(Halted)
    is_shaken = halted is not None and not halted.may_shoot
    return not (ran or is_shaken or has_fallen(unit) or unit.has(Fleeing, Charged))


def crew_lost(game: Game, machine: Unit) -> int:
    """Ruling: any crewman who cannot work it now counts as lost."""
    mustered = sum(unit.status(Crews) == Crews(machine.id) for unit in game.state.units.values())
    return mustered - len(crew_of(game, machine))


def struck_at_a_machine(game: Game, target: Unit, hits: int) -> Counter[UnitId]:
    """Who takes the hits on a target. Those on a machine may strike its crew, each in turn."""
    crew = _at_their_posts(game, target) if is_machine(target.troop) else []
    faces = game.throw(hits if crew else 0, "crew on 5+", lambda face: face > STRIKES_THE_MACHINE)
    on_crew = sum(face > STRIKES_THE_MACHINE for face in faces)
    return Counter(
        [target.id] * (hits - on_crew) + [crew[i % len(crew)].id for i in range(on_crew)]
    )


def _machine_beside(game: Game, unit: Unit) -> Unit | None:
    if (crewing := unit.status(Crews)) is None:
        return None
    machine = game.any_unit(crewing.machine)
    return machine if machine.is_on_table and gap(unit, machine) <= AT_HIS_POST else None


@crews.forbids(MayBeTargeted)
def shoot_the_machine(game: Game, query: Permission) -> str | None:
    machine = _machine_beside(game, query.unit)
    return None if machine is None else f"Shoot at {machine.name}: its crew may be hit."


@crews.forbids(MayShoot)
def hands_full(game: Game, query: Permission) -> str | None:
    """Ruling: a crewman at his post does not shoot a weapon of his own."""
    machine = _machine_beside(game, query.unit)
    return None if machine is None else f"It is busy working {machine.name}."


@crews.forbids(MayRun, MayCharge)
def too_heavy_to_hurry(game: Game, query: Permission) -> str | None:
    return "A war machine neither runs nor charges." if is_machine(query.unit.troop) else None


@crews.forbids(MayBeCharged)
def charge_the_crew(game: Game, query: Permission) -> str | None:
    machine = is_machine(query.unit.troop)
    return "A war machine cannot be charged. Its crew can." if machine else None


@crews.forbids(MayMove)
def nobody_to_push(game: Game, query: Permission) -> str | None:
    return (
        "It has no crew at hand."
        if is_machine(query.unit.troop) and not crew_of(game, query.unit)
        else None
    )


@crews.adjusts(Pace)
def at_the_crews_pace(game: Game, pace: Pace) -> Pace:
    """Ruling: a machine moves at its slowest crewman's walk, and cannot then fire."""
    if not is_machine(pace.unit.troop):
        return pace
    return replace(
        pace, inches=min((movement_of(unit.troop) for unit in crew_of(game, pace.unit)), default=0)
    )
