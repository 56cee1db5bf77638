"""Troops who heal as they are hurt, and the Undead, who crumble where others would run."""

from dataclasses import replace

from engine.armies.lists import Role
from engine.core.game import Game
from engine.core.marks import inches
from engine.core.modules import Module
from engine.core.orders import counted
from engine.rules.common.equipment import REGENERATES_ON, REGENERATION
from engine.rules.regiments.casualties import Harm
from engine.rules.regiments.leadership import COMMAND_REACH, leader_near
from engine.rules.regiments.queries import Defence, MayJoin, MayMarch
from engine.rules.regiments.special.mobility import all_have
from engine.rules.regiments.special.psychology import FEAR, UNBREAKABLE
from engine.rules.regiments.status import CombatLost, Moved

undying = Module("undying")

undying.enforces(REGENERATION)
UNSTABLE = undying.enforces("Unstable")
UNDEAD = undying.enforces("Undead", implies=(UNSTABLE, FEAR, UNBREAKABLE))
VAMPIRIC = undying.enforces("Vampiric", implies=(UNDEAD,))


@undying.adjusts(Defence)
def regeneration(game: Game, defence: Defence) -> Defence:
    burns = defence.hit is not None and defence.hit.flaming
    if burns or defence.ward <= REGENERATES_ON or not game.has_rule(defence.model, REGENERATION):
        return defence
    return replace(defence, ward=REGENERATES_ON, ward_name="regeneration")


@undying.on(CombatLost, when=lambda game, event: game.has_rule(game.any_unit(event.unit), UNSTABLE))
async def crumble(game: Game, event: CombatLost) -> None:
    """Ruling: the rank and file crumble before any character who is with them."""
    unit = game.unit(event.unit)
    harm = Harm(game, unit)
    harm.wither(event.margin)
    working = f"beaten by {event.margin}, so {counted(event.margin, 'wound')} with no save"
    harm.report("regiments.unstable", f"{unit.does('crumble')}: {harm.toll}", [working])


@undying.forbids(MayMarch)
def the_dead_need_driving(game: Game, query: MayMarch) -> str | None:
    """Ruling: the distance to the general is measured from where the unit began its move."""
    unit = query.unit
    if not game.has_rule(unit, UNDEAD) or all_have(game, unit, VAMPIRIC):
        return None
    start = unit.placed((unit.status(Moved) or Moved(unit.placement)).start)
    if unit.includes(Role.GENERAL) or leader_near(game, start, Role.GENERAL) is not None:
        return None
    return f"The Undead march only within {inches(COMMAND_REACH)} of their general."


@undying.forbids(MayJoin)
def the_dead_keep_apart(game: Game, query: MayJoin) -> str | None:
    """Ruling: Unstable models and others never join each other's units."""
    mixed = game.has_rule(query.unit, UNSTABLE) != game.has_rule(query.host, UNSTABLE)
    return "The living and the dead do not mix." if mixed else None
