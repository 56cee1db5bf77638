"""What the campaign tells a battle, and the army limits that follow."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from engine.core.game import Game
from engine.core.modules import Module
from engine.core.setup import Brief
from engine.core.units import SideId
from engine.rules.common.inspection import ArmyLimits
from engine.rules.regiments.league.limits import Bonus, league_limits, war_limits
from engine.rules.regiments.seventh.slots import count_the_slots

league = Module("league")

Plot = Literal["assassin", "sabotage", "bribe", "poison"]


class LeagueBrief(Brief):
    module = "territory"

    bonuses: dict[SideId, Bonus] = Field(default_factory=dict)
    war_size: int | None = None
    plots: dict[SideId, Plot] = Field(default_factory=dict)
    """What each side's spies will do to the other."""


league.withdraws(count_the_slots)


@league.adjusts(ArmyLimits)
def what_the_realm_allows(game: Game, query: ArmyLimits) -> ArmyLimits:
    brief = game.setup.brief(LeagueBrief)
    if brief.war_size is not None:
        return replace(query, limits=war_limits(brief.war_size), rule="territory.war")
    limits = league_limits(brief.bonuses.get(query.side, Bonus()))
    return replace(query, limits=limits, rule="territory.base-army")
