"""The limits of an ordinary army of regiments."""

from dataclasses import replace

from engine.armies.limits import standard_limits
from engine.core.game import Game
from engine.core.modules import Module
from engine.rules.common.inspection import ArmyLimits

composition = Module("composition")


@composition.adjusts(ArmyLimits)
def shares_and_variety(game: Game, query: ArmyLimits) -> ArmyLimits:
    return replace(query, limits=standard_limits(query.points), rule="regiments.army-limits")
