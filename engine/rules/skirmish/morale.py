"""Leadership tests, and the rout of a whole force."""

from engine.core.dice import TWO_D6
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.state import Verdict
from engine.core.turns import finish
from engine.core.units import SideId, Unit, Whereabouts
from engine.rules.skirmish.forces import fighting_men, is_machine, leader_of
from engine.rules.skirmish.ground import is_within
from engine.rules.skirmish.phases import RECOVERY
from engine.rules.skirmish.queries import RoutTest
from engine.rules.skirmish.status import Fleeing, Stunned, has_fallen
from engine.table.geometry import Inches

morale = Module("morale")

LEADERS_REACH: Inches = 6
ROUT_AT = 0.25


def leadership_of(game: Game, unit: Unit) -> int:
    leader, own = game.any_unit(leader_of(game, unit.side)), unit.troop.profile.leadership
    leads = leader.is_on_table and not has_fallen(leader) and not leader.has(Fleeing)
    inspired = leads and is_within(LEADERS_REACH, unit, leader)
    return max(own, leader.troop.profile.leadership) if inspired else own


def keeps_nerve(game: Game, unit: Unit, rule: str, passed: str, failed: str) -> bool:
    """Take a Leadership test, and log it."""
    needed = leadership_of(game, unit)
    holds = game.roll(TWO_D6, "Leadership") <= needed
    whose = "the leader's " * (needed > unit.troop.profile.leadership)
    text = f"{unit.name} {passed if holds else failed}"
    game.record(rule, text, about=unit, detail=f"{whose}Leadership, {needed} or less")
    return holds


@morale.during(RECOVERY, order=-10)
async def rout_test(game: Game) -> None:
    """Ruling: those who have fled the table count as lost, and machines are not counted."""
    side = game.state.side
    force = [u for u in game.state.units.values() if u.side == side and not is_machine(u.troop)]
    lost = sum(unit.whereabouts is Whereabouts.GONE and not unit.models for unit in force)
    if not lost or lost < ROUT_AT * len(force) or not game.adjusted(RoutTest(side)).applies:
        return
    needed, name = _rout_leadership(game, side), game.side_name(side)
    routs = game.roll(TWO_D6, "Leadership") > needed
    text = f"The {name} force {'routs' if routs else 'fights on'}"
    detail = f"{lost} of {len(force)} lost; Leadership, {needed} or less"
    game.record("skirmish.rout", text, about=side, detail=detail)
    if routs:
        finish(game, Verdict(game.opponent(side), f"the {name} force routed", "skirmish.rout"))


def _rout_leadership(game: Game, side: SideId) -> int:
    awake = [unit for unit in fighting_men(game, side) if not unit.has(Stunned)]
    leaders = [unit for unit in awake if unit.id == leader_of(game, side)] or awake
    return max((unit.troop.profile.leadership for unit in leaders), default=0)
