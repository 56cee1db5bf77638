"""Magic as in the 7th edition: dice come from the wizards, and levels add nothing to a roll."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module
from engine.rules.common.magic.queries import CastingRoll, DispelRoll, Winds
from engine.rules.common.magic.status import NO_DICE
from engine.rules.common.magic.wizards import wizards_of

fixed_dice = Module("fixed_magic_dice")

BASIC_DICE = 2
MASTER_LEVEL = 3


@fixed_dice.adjusts(Winds)
def dice_by_level(game: Game, winds: Winds) -> Winds:
    defenders = wizards_of(game, game.opponent(winds.side))
    return replace(
        winds,
        dice=NO_DICE,
        power=BASIC_DICE,
        dispel=BASIC_DICE + sum(1 + (wizard.level >= MASTER_LEVEL) for wizard in defenders),
        own_dice_per_level=1,
        channels_on=None,
        most=None,
    )


@fixed_dice.adjusts(CastingRoll)
def cast_on_the_dice_alone(game: Game, roll: CastingRoll) -> CastingRoll:
    level = roll.wizard.level
    return replace(roll, bonus=roll.bonus - level, most_dice=level + 1, miscast_face=1)


@fixed_dice.adjusts(DispelRoll)
def dispel_on_the_dice_alone(game: Game, roll: DispelRoll) -> DispelRoll:
    return replace(roll, bonus=roll.bonus - roll.wizard.level)
