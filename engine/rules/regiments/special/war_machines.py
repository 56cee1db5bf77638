"""War machines: tough at a distance, and no more than their crew in a fight."""

from dataclasses import replace

from engine.armies.troops import TroopType
from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.modules import Module, Permission
from engine.core.units import Unit, UnitId
from engine.rules.common.equipment import MACHINE_TOUGHNESS
from engine.rules.regiments.casualties import destroy
from engine.rules.regiments.queries import (
    Blow,
    Defence,
    Flight,
    MayCharge,
    MayChooseToFlee,
    MayMarch,
    MayPursue,
    MayShoot,
    Support,
)
from engine.rules.regiments.shooting import miss_next_shot

war_machines = Module("war_machines")

war_machines.enforces(MACHINE_TOUGHNESS)
MOST_ATTACKERS = 6
RULE = "regiments.war-machine"


def _is_machine(unit: Unit) -> bool:
    return unit.troop.type is TroopType.WAR_MACHINE


@war_machines.forbids(MayMarch, MayCharge, MayChooseToFlee, MayPursue)
def crews_stay_by_the_machine(game: Game, query: Permission) -> str | None:
    """Ruling: a war machine's crew neither flee from a charge nor pursue."""
    return "The crew stay with their machine." if _is_machine(query.unit) else None


@war_machines.forbids(MayShoot)
def too_slow_to_react(game: Game, query: MayShoot) -> str | None:
    return (
        "A war machine cannot stand and shoot."
        if query.reacting and _is_machine(query.unit)
        else None
    )


@war_machines.adjusts(Defence)
def shots_strike_the_machine(game: Game, defence: Defence) -> Defence:
    from_afar = defence.hit is not None and defence.hit.kind not in ("blow", "crush", "terrain")
    toughness = game.trait(defence.model, MACHINE_TOUGHNESS)
    return replace(defence, toughness=int(toughness)) if toughness and from_afar else defence


def hands_behind(blow: Blow) -> int:
    """How many fighters the striking model stands for."""
    return blow.model.wounds if _is_machine(blow.unit) else 1


@war_machines.adjusts(Blow)
def each_crewman_fights(game: Game, blow: Blow) -> Blow:
    if _is_machine(blow.unit):
        return replace(blow, attacks=Dice(0, blow.attacks.bonus * hands_behind(blow)))
    return blow


@war_machines.adjusts(Support)
def few_can_reach_the_crew(game: Game, support: Support) -> Support:
    """Ruling: the limit is for each attacking unit."""
    return replace(support, most_models=MOST_ATTACKERS) if _is_machine(support.enemy) else support


@war_machines.adjusts(Flight)
def crews_do_not_run(game: Game, flight: Flight) -> Flight:
    if not _is_machine(flight.unit):
        return flight
    return replace(flight, instead=overwhelmed if flight.cause == "break" else take_cover)


@war_machines.step
async def overwhelmed(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    destroy(game, unit, RULE, f"{unit.name} is overwhelmed")


@war_machines.step
async def take_cover(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    miss_next_shot(game, unit)
    game.record(RULE, f"{unit.possessive} crew take cover, and will miss a shot", about=unit)
