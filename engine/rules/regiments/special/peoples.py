"""What sets Elves, Beastmen and Dwarfs apart in battle."""

from dataclasses import replace

from engine.core.dice import D6
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Lasts, Status
from engine.rules.regiments.engagement import foes
from engine.rules.regiments.leadership import leadership_test
from engine.rules.regiments.queries import (
    Blow,
    FiringRanks,
    MarchTest,
    Parry,
    RunningDice,
    Shot,
    Support,
)
from engine.rules.regiments.special.mobility import all_have
from engine.rules.regiments.special.psychology import Frenzied, Sobered, any_has
from engine.rules.regiments.status import Charged, CombatWon, RoundBegins
from engine.rules.regiments.volleys import STANDING_AND_SHOOTING

peoples = Module("peoples")

MARTIAL_PROWESS = peoples.enforces("Martial Prowess")
PRIMAL_FURY = peoples.enforces("Primal Fury")
BLOODGREED = peoples.enforces("Bloodgreed")
RELENTLESS = peoples.enforces("Relentless")
RESOLUTE = peoples.enforces("Resolute")
SHIELDWALL = peoples.enforces("Shieldwall")
DWARF_CRAFTED = peoples.enforces("Dwarf-crafted")

RULE = "regiments.army-rules"
SHIELDWALL_PARRY = 5


class Furious(Status, of=peoples):
    lasts = Lasts.PHASE
    tag = "In a fury"


@peoples.adjusts(Support)
def one_more_rank_fights(game: Game, support: Support) -> Support:
    return replace(support, ranks=support.ranks + game.has_rule(support.unit, MARTIAL_PROWESS))


@peoples.adjusts(FiringRanks)
def one_more_rank_shoots(game: Game, firing: FiringRanks) -> FiringRanks:
    return replace(firing, ranks=firing.ranks + game.has_rule(firing.unit, MARTIAL_PROWESS))


@peoples.on(RoundBegins, when=lambda game, e: any_has(game, game.any_unit(e.unit), PRIMAL_FURY))
async def primal_fury(game: Game, event: RoundBegins) -> None:
    unit = game.unmark(game.unit(event.unit).id, Furious)
    test = leadership_test(game, unit)
    if test.passed:
        game.mark(unit.id, Furious())
    text = unit.does("fly into a fury" if test.passed else "fail to work up a fury")
    game.record(RULE, text, about=unit, detail=test.detail)


@peoples.adjusts(Blow)
def fury_and_resolve(game: Game, blow: Blow) -> Blow:
    if blow.unit.has(Furious) and game.has_rule(blow.model, PRIMAL_FURY):
        blow = replace(blow, rerolls_misses=True)
    if blow.unit.has(Charged) and game.has_rule(blow.model, RESOLUTE):
        blow = replace(blow, hit=blow.hit.stronger(1))
    return blow


@peoples.on(CombatWon, when=lambda game, e: game.has_rule(game.any_unit(e.unit), BLOODGREED))
async def bloodgreed(game: Game, event: CombatWon) -> None:
    unit = game.unit(event.unit)
    if not unit.has(Frenzied):
        game.unmark(unit.id, Sobered)
        game.mark(unit.id, Frenzied())
        game.record(RULE, f"The taste of blood sends {unit.name} into a frenzy", about=unit)


@peoples.adjusts(RunningDice)
def stop_to_feed(game: Game, running: RunningDice) -> RunningDice:
    """Ruling: Bloodgreed shortens an overrun as it does a pursuit."""
    feeds = running.gives_chase and game.has_rule(running.unit, BLOODGREED)
    return replace(running, dice=D6) if feeds else running


@peoples.adjusts(MarchTest)
def march_regardless(game: Game, test: MarchTest) -> MarchTest:
    return replace(test, needed=False) if all_have(game, test.unit, RELENTLESS) else test


@peoples.adjusts(Parry)
def shieldwall(game: Game, parry: Parry) -> Parry:
    was_charged = any(enemy.has(Charged) for enemy in foes(game, parry.unit))
    locked = was_charged and game.has_rule(parry.model, SHIELDWALL)
    return replace(parry, needed=min(parry.needed, SHIELDWALL_PARRY)) if locked else parry


@peoples.adjusts(Shot)
def steady_weapons(game: Game, shot: Shot) -> Shot:
    if not game.has_rule(shot.model, DWARF_CRAFTED):
        return shot
    penalties = tuple(cost for cost in shot.penalties if cost[0] != STANDING_AND_SHOOTING)
    return replace(shot, penalties=penalties)
