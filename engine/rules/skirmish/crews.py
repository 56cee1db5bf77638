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
    Pace,
)
from engine.rules.skirmish.status import Crews, Fleeing, has_fallen
from engine.table.geometry import Inches

crews = Module("crews")

AT_HIS_POST: Inches = 2
"""Ruling: a crewman serves his machine while within 2" of it, on his feet and not fighting."""
STRIKES_THE_MACHINE = 4


@crews.during(DEPLOYMENT, order=-20)
async def assign_crews(game: Game) -> None:
    waiting = game.units(where=Whereabouts.RESERVE)
    for unit in waiting:
        serves = game.setup.entries[unit.id][1].joins
        for machine in waiting:
            if (machine.side, machine.name) == (unit.side, serves):
                game.mark(unit.id, Crews(machine.id))


def _at_their_posts(game: Game, machine: Unit) -> list[Unit]:
    crew = (unit for unit in game.friends(machine) if unit.status(Crews) == Crews(machine.id))
    return [
        unit for unit in crew if gap(unit, machine) <= AT_HIS_POST and not is_engaged(game, unit)
    ]


def crew_of(game: Game, machine: Unit) -> list[Unit]:
    """Those who can work it now."""
    return [u for u in _at_their_posts(game, machine) if not has_fallen(u) and not u.has(Fleeing)]


def crew_lost(game: Game, machine: Unit) -> int:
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


@crews.forbids(MayBeTargeted)
def shoot_the_machine(game: Game, query: Permission) -> str | None:
    unit, crewing = query.unit, query.unit.status(Crews)
    if crewing is None or not (machine := game.any_unit(crewing.machine)).is_on_table:
        return None
    return (
        f"Shoot at {machine.name}: its crew may be hit."
        if gap(unit, machine) <= AT_HIS_POST
        else None
    )


@crews.forbids(MayRun, MayCharge, MayBeCharged)
def only_a_machine(game: Game, query: Permission) -> str | None:
    return f"{query.unit.name} is a machine." if is_machine(query.unit.troop) else None


@crews.forbids(MayMove)
def nobody_to_push(game: Game, query: Permission) -> str | None:
    return (
        "It has no crew at hand."
        if is_machine(query.unit.troop) and not crew_of(game, query.unit)
        else None
    )


@crews.adjusts(Pace)
def at_the_crews_pace(game: Game, pace: Pace) -> Pace:
    if not is_machine(pace.unit.troop):
        return pace
    return replace(
        pace, inches=min((movement_of(unit.troop) for unit in crew_of(game, pace.unit)), default=0)
    )
