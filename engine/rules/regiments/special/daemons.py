"""Daemons: their wards, their gods' gifts, and the instability that takes the place of flight."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit, UnitId, in_rank_order
from engine.rules.common.equipment import ARMOUR_PIERCING
from engine.rules.regiments.casualties import Harm, destroy
from engine.rules.regiments.engagement import foes
from engine.rules.regiments.ground import lack_of_room, obstacles, way_out
from engine.rules.regiments.leadership import nerve_of
from engine.rules.regiments.queries import Blow, BreakTest, MayJoin
from engine.rules.regiments.special.psychology import FEAR, IMMUNE
from engine.rules.regiments.status import Bloodied, Charged
from engine.table.paths import Barrier

daemons = Module("daemons")

DAEMONIC = daemons.enforces("Daemonic", implies=("Ward (5+)", FEAR, IMMUNE))
KHORNE = daemons.enforces("Daemon of Khorne")
NURGLE = daemons.enforces("Daemon of Nurgle")
daemons.enforces("Daemon of Slaanesh", implies=(ARMOUR_PIERCING,))

RULE = "regiments.instability"
BANISHED, RESTORED = 12, 2


@daemons.adjusts(Blow)
def gifts_of_the_gods(game: Game, blow: Blow) -> Blow:
    if game.has_rule(blow.model, KHORNE) and blow.unit.has(Charged):
        blow = replace(blow, hit=blow.hit.stronger(1))
    return replace(blow, modifier=blow.modifier - 1) if game.has_rule(blow.victim, NURGLE) else blow


@daemons.forbids(MayJoin)
def daemons_keep_apart(game: Game, query: MayJoin) -> str | None:
    """Ruling: Daemons and mortals never join each other's units."""
    mixed = game.has_rule(query.unit, DAEMONIC) != game.has_rule(query.host, DAEMONIC)
    return "Daemons and mortals do not mix." if mixed else None


@daemons.adjusts(BreakTest)
def daemons_do_not_break(game: Game, test: BreakTest) -> BreakTest:
    return replace(test, instead=instability) if game.has_rule(test.unit, DAEMONIC) else test


@daemons.step
async def instability(game: Game, unit_id: UnitId, penalty: int) -> None:
    """Ruling: the battle standard rerolls any instability roll that would cost a wound.

    Ruling: no defeat takes Leadership below 0.
    """
    unit = game.unit(unit_id)
    nerve = nerve_of(game, unit, "break")
    needed = max(nerve.leadership - penalty, 0)
    rolled = game.roll(nerve.dice, "instability")
    if rolled > max(needed, RESTORED) and nerve.rerolls:
        rolled = game.roll(nerve.dice, "reroll")
    detail = f"a wound for each point over {needed}"
    if rolled == BANISHED:
        destroy(game, unit, RULE, f"{unit.does('are')} banished", detail="double 6")
        return
    if rolled == RESTORED:
        unit = _restore(game, unit)
        game.record(RULE, f"{unit.possessive} wounds close again", about=unit, detail="double 1")
    harm = Harm(game, unit)
    harm.wither(rolled - needed)
    harm.report(RULE, f"{unit.does('fade' if harm.wounds else 'hold')}: {harm.toll}", [detail])


def _restore(game: Game, unit: Unit) -> Unit:
    """Ruling: slain characters stay dead, and troopers return only as far as there is room."""
    before = dict((unit.status(Bloodied) or Bloodied(())).before)
    living = {
        model.id: replace(model, wounds_lost=before.get(model.id, model.wounds_lost))
        for model in unit.models
    }
    others = (
        b
        for b in obstacles(game, unit, "charge").at_the_end
        if b.key not in [f.id for f in foes(game, unit)]
    )
    room = [
        *way_out(others, unit.outline),
        *(Barrier(foe.outline, foe.name) for foe in foes(game, unit)),
    ]
    for model in game.at_full_strength(unit.id).models:
        if model.id in before and model.id not in living:
            more = {**living, model.id: replace(model, wounds_lost=before[model.id])}
            if lack_of_room(game, replace(unit, models=tuple(more.values())).outline, room) is None:
                living = more
    return game.change(unit.id, models=in_rank_order(tuple(living.values())))
