"""The chance to win a round of combat, and to break the enemy."""

from collections.abc import Collection
from dataclasses import replace

from engine.core.forecasts import Forecast, Outlook, Working
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit, UnitId
from engine.rules.common.odds.rehearsals import Rehearsal, rehearse_chances
from engine.rules.common.odds.wording import FIRST_ROUND, NEXT_ROUND
from engine.rules.regiments.characters import detached, host_of, put_down
from engine.rules.regiments.combat import begin_round, end_round
from engine.rules.regiments.contact import line_up, make_contact
from engine.rules.regiments.engagement import foes
from engine.rules.regiments.panic import panic
from engine.rules.regiments.pursuit import after_the_round
from engine.rules.regiments.status import Broken, CombatWon, Declared, Engaged, Fleeing
from engine.rules.regiments.trophies import gather_flags
from engine.table.geometry import Pose

combat_odds = Module("combat_odds")

_AFTERMATH = (after_the_round.name, end_round.name, gather_flags.name, *panic.steps)


def _round(stage: Rehearsal, unit: Unit, enemies: Collection[Unit], wording: str) -> Working:
    """An enemy that is wiped out counts as broken."""
    homes = [model.home for enemy in enemies for model in enemy.models]

    def outcome(trial: Rehearsal) -> tuple[bool, bool]:
        victors = (trial.any_unit(won.unit).side for won in trial.seen(CombatWon))
        left = (enemy for enemy in trial.enemies(unit) if enemy.id in homes)
        return unit.side in victors, all(enemy.has(Broken) for enemy in left)

    stage.then(begin_round, unit.id)
    return rehearse_chances(stage, wording, outcome, _AFTERMATH)


def round_odds(game: Game, unit_id: UnitId) -> Working:
    unit = game.unit(unit_id)
    yield from _round(Rehearsal.of(game), unit, foes(game, unit), NEXT_ROUND)


def _is_charging(unit: Unit, target_id: UnitId) -> bool:
    declared = unit.status(Declared)
    is_due = declared is not None and not declared.rolled and declared.target == target_id
    return is_due and not unit.has(Fleeing, Engaged)


def charge_odds(game: Game, charger_id: UnitId, pose: Pose, target_id: UnitId) -> Working:
    """If the target holds, and all who have declared on it arrive unhurt.

    `pose` is where the charger sets off from: a character steps out of his unit first.
    """
    stage = Rehearsal.of(game)
    if not (target := stage.any_unit(target_id)).is_on_table or target.has(Fleeing):
        return
    if (host := host_of(stage, charger_id)) is not None:
        model = next(model for model in host.models if model.home == charger_id)
        put_down(stage, detached(stage, host, model).at(pose))
    charger = stage.unit(charger_id)
    others = [friend.id for friend in stage.friends(charger) if _is_charging(friend, target_id)]
    setting_off = [friend.id for friend in stage.friends(charger) if friend.has(Declared)]
    for unit_id in (*others, charger.id):
        unit, target = stage.unit(unit_id), stage.unit(target_id)
        ignoring = [other for other in setting_off if not stage.unit(other).has(Engaged)]
        if (end := line_up(stage, unit, target, ignoring)) is not None:
            make_contact(stage, unit, target, end)
        yield None
    if stage.unit(charger.id).has(Engaged):
        yield from _round(stage, charger, [stage.unit(target_id)], FIRST_ROUND)


@combat_odds.adjusts(Outlook)
def the_fight_ahead(game: Game, outlook: Outlook) -> Outlook:
    unit, declared = outlook.unit, outlook.unit.status(Declared)
    if unit.has(Engaged) and not any(each.has(Broken) for each in (unit, *foes(game, unit))):
        return replace(outlook, odds=Forecast.of(round_odds, unit.id))
    if declared and _is_charging(unit, declared.target):
        return replace(outlook, odds=Forecast.of(charge_odds, unit.id, unit.pose, declared.target))
    return outlook
