"""Storming a building."""

from collections.abc import Iterator
from dataclasses import replace

from engine.armies.troops import TroopType
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Lasts, Status
from engine.core.units import Model, Stand, Unit
from engine.rules.common.equipment import is_monstrous
from engine.rules.regiments.buildings import MayGarrison, garrison_of, house_name, house_of
from engine.rules.regiments.doorways import move_in
from engine.rules.regiments.duels import is_skulking
from engine.rules.regiments.engagement import contacts, foes, part
from engine.rules.regiments.ground import KEEP_APART, obstacles, way_out
from engine.rules.regiments.queries import (
    Blow,
    CombatScore,
    Footing,
    MayBeCharged,
    MayPursue,
    Reach,
    Support,
)
from engine.rules.regiments.status import (
    Charged,
    Declared,
    Engaged,
    Fleeing,
    RoundBegins,
    RoundEnded,
)
from engine.table.formations import Arc
from engine.table.paths import free_run, run_to_edge
from engine.table.terrain import Terrain

assaults = Module("assaults")

RULE = "regiments.building-assault"
PARTY = 10
MONSTROUS, MONSTER = 3, 5
"""The places in a party that one such model takes."""


class Storming(Status, of=assaults):
    lasts = Lasts.PHASE
    house: int
    """Its place among the table's buildings."""


def _is_assault(one: Unit, other: Unit) -> bool:
    return one.is_indoors or other.is_indoors


def _places(model: Model) -> int:
    if model.troop.type in (TroopType.MONSTER, TroopType.CHARIOT):
        return MONSTER
    return MONSTROUS if is_monstrous(model.troop) else 1


def _party(unit: Unit) -> Iterator[Stand]:
    """Ruling: characters and the champion are always among those who fight."""
    left = PARTY
    for stand in unit.stands:
        if not is_skulking(stand.model) and _places(stand.model) <= left:
            left -= _places(stand.model)
            yield stand


@assaults.forbids(MayBeCharged)
def one_assault_at_a_time(game: Game, query: MayBeCharged) -> str | None:
    """Ruling: only one unit at a time assaults a building."""
    unit = query.unit
    if not unit.is_indoors:
        return None
    charges = (enemy.status(Declared) for enemy in game.enemies(unit))
    awaited = any(c is not None and c.target == unit.id and not c.rolled for c in charges)
    return "Another unit is assaulting that building." if awaited or unit.has(Engaged) else None


@assaults.on(RoundBegins, when=lambda game, event: game.any_unit(event.unit).is_indoors)
async def storm(game: Game, event: RoundBegins) -> None:
    garrison = game.unit(event.unit)
    if (house := house_of(game, garrison)) is None:
        return
    for attacker in foes(game, garrison):
        game.unmark(attacker.id, Charged)
        game.mark(attacker.id, Storming(game.table.of(Terrain.BUILDING).index(house)))
        text = f"{attacker.does('assault')} {house_name(house)}"
        game.record(RULE, text, about=attacker, detail=f"{PARTY} fight on each side")


@assaults.adjusts(Reach)
def ten_a_side(game: Game, reach: Reach) -> Reach:
    if not _is_assault(reach.unit, reach.enemy):
        return reach
    opponents = tuple(stand.model for stand in _party(reach.enemy))
    return replace(reach, touching=tuple((stand, opponents) for stand in _party(reach.unit)))


@assaults.adjusts(Support)
def no_ranks_in_a_doorway(game: Game, support: Support) -> Support:
    return replace(support, ranks=0) if _is_assault(support.unit, support.enemy) else support


@assaults.adjusts(Blow)
def no_flanks_indoors(game: Game, blow: Blow) -> Blow:
    return replace(blow, hit=replace(blow.hit, side=Arc.FRONT)) if blow.enemy.is_indoors else blow


@assaults.adjusts(Footing)
def defenders_are_steadfast(game: Game, footing: Footing) -> Footing:
    return replace(footing, stubborn=True) if footing.unit.is_indoors else footing


@assaults.adjusts(CombatScore)
def only_wounds_score(game: Game, score: CombatScore) -> CombatScore:
    if not any(unit.is_indoors for unit in (*score.units, *score.enemies)):
        return score
    wounds = {key: points for key, points in score.sources.items() if key in ("wounds", "overkill")}
    return replace(score, sources=wounds)


@assaults.forbids(MayPursue)
def no_pursuit_through_doors(game: Game, query: MayPursue) -> str | None:
    unit = query.unit
    return "Nobody pursues after an assault." if unit.is_indoors or unit.has(Storming) else None


@assaults.on(RoundEnded, when=lambda game, event: game.any_unit(event.unit).has(Storming))
async def after_the_assault(game: Game, event: RoundEnded) -> None:
    unit = game.unit(event.unit)
    if (storming := unit.status(Storming)) is None or unit.has(Fleeing):
        return
    house = game.table.of(Terrain.BUILDING)[storming.house]
    if (garrison := garrison_of(game, house)) is not None:
        part(game, unit.id, garrison.id)
    if contacts(unit := game.unmark(unit.id, Storming)):
        return
    if game.allows(MayGarrison(unit, house)) and await game.confirm(
        unit.id,
        f"{unit.does('have')} cleared {house_name(house)}.",
        "Move in",
        "Stay outside",
        rule=RULE,
    ):
        move_in(game, unit, house, RULE, "take")
        return
    back = unit.pose.facing + 180
    solid = way_out(obstacles(game, unit, "charge").on_the_way, unit.outline)
    most = max(0.0, min(KEEP_APART, run_to_edge(unit.outline, back, game.table)))
    game.change(unit.id, pose=unit.pose.slid(back, free_run(unit.outline, back, most, solid)))
    game.record(RULE, f"{unit.does('step back')} from {house_name(house)}", about=unit)
