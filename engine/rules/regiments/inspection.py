"""Holding each army to its limits before the battle."""

from engine.armies.limits import Limit, broken_limits, size_of, standard_limits
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Query
from engine.core.units import SideId
from engine.rules.common.phases import DEPLOYMENT

inspection = Module("inspection")


class ArmyLimits(Query):
    """What a side's army is held to. An edition, a scenario or a campaign may supply others."""

    side: SideId
    points: float
    limits: tuple[Limit, ...]


def faults_in_army(game: Game, side: SideId) -> list[str]:
    army = game.setup.armies[side]
    points = size_of(army)
    limits = game.adjusted(ArmyLimits(side, points, standard_limits(points))).limits
    return broken_limits(army, limits)


@inspection.during(DEPLOYMENT, order=-40)
async def inspect_armies(game: Game) -> None:
    """Ruling: an army that breaks a limit may still fight, but both players are told."""
    for side in game.setup.armies:
        if faults := faults_in_army(game, side):
            text = f"The {game.side_name(side)} army is not a legal one"
            game.record("regiments.army-limits", text, about=side, detail=" ".join(faults))
