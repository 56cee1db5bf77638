"""How far troops run, and what is fatal to run into."""

from dataclasses import replace

from engine.core.dice import TWO_D6, Dice
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import UnitId
from engine.rules.regiments.casualties import destroy
from engine.rules.regiments.ground import movement
from engine.rules.regiments.queries import RunningDice, RunThrough
from engine.rules.regiments.seventh.unit_strength import TELLING_STRENGTH, unit_strength
from engine.rules.regiments.special.mobility import BEST_TWO_OF_THREE
from engine.rules.regiments.special.unruly import RANDOM_MOVEMENT

flight = Module("seventh_flight")

RULE = "seventh.flee"
FASTEST_ON_TWO_DICE = 6
THREE_D6 = Dice(3)

flight.supersedes("regiments.flee", by=RULE)


@flight.adjusts(RunningDice)
def dice_by_movement(game: Game, running: RunningDice) -> RunningDice:
    """Random Movement and Bloodgreed keep their own dice."""
    unit = running.unit
    if running.dice not in (TWO_D6, BEST_TWO_OF_THREE) or game.has_rule(unit, RANDOM_MOVEMENT):
        return running
    return replace(running, dice=THREE_D6 if movement(unit) > FASTEST_ON_TWO_DICE else TWO_D6)


@flight.adjusts(RunThrough)
def nowhere_to_run(game: Game, crossing: RunThrough) -> RunThrough:
    """Ruling: only the distance rolled is fatal. A garrison is as fatal as its building."""
    enemy = game.state.units.get(UnitId(crossing.barrier.key))
    is_fatal = enemy is None or enemy.is_indoors or unit_strength(enemy) >= TELLING_STRENGTH
    return replace(crossing, fate=cut_off if is_fatal and crossing.is_within_roll else None)


@flight.step
async def cut_off(game: Game, unit_id: UnitId, barrier: str) -> None:
    unit = game.unit(unit_id)
    destroy(
        game, unit, RULE, f"{unit.does('run')} into {barrier}, and {unit.verb('are')} destroyed"
    )
