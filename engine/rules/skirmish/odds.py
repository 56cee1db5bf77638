"""What a shot or a fight is likely to do to a model."""

from dataclasses import replace
from fractions import Fraction

from engine.core.forecasts import Forecast, Outlook, Working
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.state import Call
from engine.core.units import Unit, UnitId
from engine.rules.common.odds.chances import SIX, chance_to_roll, chance_unsaved, chances_of_shot
from engine.rules.common.odds.rehearsals import Rehearsal, rehearse_chances
from engine.rules.common.odds.spreads import Spread
from engine.rules.common.odds.wording import Chances
from engine.rules.skirmish.combat import begin_fight, fight_of
from engine.rules.skirmish.ground import opponents, pose_at
from engine.rules.skirmish.queries import Hit
from engine.rules.skirmish.status import ChargeArrived, Charged, Felled, has_fallen
from engine.rules.skirmish.wounds import (
    CRITICAL_WOUNDS,
    WORST_STUN,
    armour_needed,
    can_be_critical,
    defence_of,
    injuries_from,
    wound_needed,
)
from engine.table.geometry import Point

odds = Module("odds")

SHOT = "Felled {} · out of action {}"
FIGHT = "fells the enemy {} · is felled {}"


def _wounds(game: Game, target: Unit, hit: Hit, needed: int, poisoned: bool) -> list[Fraction]:
    """The chance that one shot causes no wound, one, and so on."""
    defence = defence_of(game, target, hit)
    to_wound, (ordinary, certain) = wound_needed(defence), chances_of_shot(needed, poisoned)
    critical = ordinary * SIX * can_be_critical(to_wound)
    plain = ordinary * chance_to_roll(to_wound) - critical + certain
    past_ward = chance_unsaved(defence.ward)
    chances = [critical * each for each in Spread.of_tries(CRITICAL_WOUNDS, past_ward).chances]
    chances[1] += plain * chance_unsaved(armour_needed(defence), defence.ward)
    return [1 - sum(chances[1:], Fraction(0)), *chances[1:]]


def shot_odds(game: Game, target_id: UnitId, hit: Hit, needed: int, poisoned: bool) -> Working:
    """Of one ordinary shot at anything but a machine. Felled takes in being put out of action."""
    target, felled, out = game.unit(target_id), Fraction(0), Fraction(0)
    wounds = _wounds(game, target, hit, needed, poisoned)
    for count, chance in enumerate(wounds):
        if injuries := injuries_from(target.models[0], count):
            felled += chance
            out += chance * (1 - (1 - chance_to_roll(WORST_STUN + 1)) ** injuries)
    if target.models[0].wounds > 1:
        yield Chances("Wounded {} · felled {}", (1 - wounds[0], felled))
    else:
        yield Chances(SHOT, (felled, out))


def _is_felled(trial: Rehearsal, unit: Unit) -> bool:
    """One who is down already has only his life to lose."""
    fell = not has_fallen(unit) and Felled(unit.id) in trial.events
    return fell or not trial.any_unit(unit.id).is_on_table


def rehearsed_shot(game: Game, order: Call, target_id: UnitId) -> Working:
    def outcome(trial: Rehearsal) -> tuple[bool, bool]:
        is_out = not trial.any_unit(target_id).is_on_table
        return is_out or Felled(target_id) in trial.events, is_out

    yield from rehearse_chances(Rehearsal.of(game, order), SHOT, outcome)


def _fight(stage: Rehearsal, unit: Unit, enemies: list[Unit], wording: str) -> Working:
    def outcome(trial: Rehearsal) -> tuple[bool, bool]:
        return any(_is_felled(trial, enemy) for enemy in enemies), _is_felled(trial, unit)

    stage.then(begin_fight, fight_of(stage, unit))
    return rehearse_chances(stage, wording, outcome)


def fight_odds(game: Game, unit_id: UnitId) -> Working:
    unit = game.unit(unit_id)
    yield from _fight(Rehearsal.of(game), unit, opponents(game, unit), f"Next round: {FIGHT}")


def charge_odds(
    game: Game, unit_id: UnitId, end: Point, enemy_id: UnitId, met_at: Point
) -> Working:
    """If it arrives at `end`, against an enemy who by then stands where it is `met_at`."""
    stage = Rehearsal.of(game)
    enemy = stage.change(enemy_id, pose=pose_at(game.unit(enemy_id), met_at))
    unit = stage.change(unit_id, pose=pose_at(stage.mark(unit_id, Charged()), end))
    stage.announce(ChargeArrived(unit_id, enemy_id))
    yield from _fight(stage, unit, [enemy], f"First round: {FIGHT}")


@odds.adjusts(Outlook)
def the_fight_ahead(game: Game, outlook: Outlook) -> Outlook:
    if not opponents(game, outlook.unit):
        return outlook
    return replace(outlook, odds=Forecast.of(fight_odds, outlook.unit.id))
