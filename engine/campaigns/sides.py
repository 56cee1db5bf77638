"""Casting a campaign's two armies as a scenario's two sides."""

from collections.abc import Sequence

from engine.armies.lists import Army
from engine.campaigns.state import Battle
from engine.core.battles import BattleSetup
from engine.core.units import SideId
from engine.storage.scenarios import find_scenario


def sides_of(setup: BattleSetup) -> list[SideId]:
    """In the order of a battle's `sides`."""
    return list(find_scenario(setup.scenario).scenario.sides)


def with_armies(setup: BattleSetup, battle: Battle, armies: Sequence[Army]) -> BattleSetup:
    sides = sides_of(setup)
    names = dict(zip(sides, battle.sides, strict=True))
    return setup.model_copy(update={"lists": dict(zip(sides, armies, strict=True)), "names": names})
