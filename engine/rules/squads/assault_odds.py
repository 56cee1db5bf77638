"""The chance to win a round of a fight, and to break the enemy."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core.forecasts import Forecast, Outlook, Working
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.state import Call
from engine.core.units import Unit, UnitId
from engine.rules.common.odds.rehearsals import Rehearsal, rehearse_chances, rehearse_losses
from engine.rules.common.odds.wording import FIRST_ROUND, NEXT_ROUND
from engine.rules.squads.aftermath import Broken, close_up, sweep
from engine.rules.squads.charge_reach import USUAL_CHARGE
from engine.rules.squads.contact import in_contact, parts_of
from engine.rules.squads.fights import BlowsStruck, Fought, combat_of, fighters, next_fight
from engine.rules.squads.shooting_odds import measure_of
from engine.rules.squads.traits import fights

assault_odds = Module("assault_odds")

_AFTERMATH = (sweep.name, close_up.name)


def _round(stage: Rehearsal, unit: Unit, enemies: Sequence[Unit], wording: str) -> Working:
    """An enemy that is wiped out counts as broken. One that cannot fight back only suffers."""
    homes = [part for enemy in enemies for part in parts_of(enemy)]
    engaged = [member.id for member in combat_of(stage, unit)]
    for other in stage.units():
        if other.id in engaged:
            stage.unmark(other.id, Fought)
        else:
            stage.mark(other.id, Fought())

    def outcome(trial: Rehearsal) -> tuple[bool, bool]:
        left, ours, theirs = fighters(trial, homes), unit.side, trial.opponent(unit.side)
        wins = not left or any(b.scores[ours] > b.scores[theirs] for b in trial.seen(BlowsStruck))
        return wins, all(enemy.has(Broken) for enemy in left)

    stage.then(next_fight)
    if not any(fights(stage, enemy) for enemy in enemies):
        return rehearse_losses(stage, enemies[0].side, measure_of(enemies[0]), _AFTERMATH, homes)
    return rehearse_chances(stage, wording, outcome, _AFTERMATH)


def round_odds(game: Game, unit_id: UnitId) -> Working:
    unit = game.unit(unit_id)
    yield from _round(Rehearsal.of(game), unit, in_contact(game, unit), NEXT_ROUND)


def charge_odds(game: Game, unit_id: UnitId, target_id: UnitId, needed: int, rush: Call) -> Working:
    """If it arrives unhurt by Overwatch or terrain, on a usual roll. `rush` moves it."""
    stage, rolled = Rehearsal.of(game, rush), max(needed, USUAL_CHARGE)
    unharmed = (6,) * len(game.unit(unit_id).models)
    dice = stage.state.dice._replace(forced=(rolled // 2, rolled - rolled // 2, *unharmed))
    stage.state = replace(stage.state, dice=dice)
    yield from stage.play()
    unit, target = stage.any_unit(unit_id), stage.any_unit(target_id)
    if unit.is_on_table and target in in_contact(stage, unit):
        yield from _round(stage, unit, [target], FIRST_ROUND)


@assault_odds.adjusts(Outlook)
def the_fight_ahead(game: Game, outlook: Outlook) -> Outlook:
    if not (fights(game, outlook.unit) and in_contact(game, outlook.unit)):
        return outlook
    return replace(outlook, odds=Forecast.of(round_odds, outlook.unit.id))
