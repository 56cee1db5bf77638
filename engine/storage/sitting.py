"""A game, the scenario that it comes from, and who is playing it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from secrets import randbelow, token_hex

from engine.bots.players import HUMAN, player_kind
from engine.core.battles import BattleSetup
from engine.core.match import Match
from engine.core.options import OptionValue
from engine.core.scenario import Scenario
from engine.core.setup import Setup
from engine.core.state import State
from engine.core.units import SideId
from engine.errors import BadInput, RuleFault, UnknownName
from engine.storage.scenarios import ScenarioFolder, find_scenario, load_rules, make_setup

FRESH_SEEDS = 10**9
Players = Mapping[str, str] | Mapping[SideId, str]


@dataclass
class Sitting:
    folder: ScenarioFolder
    match: Match
    players: dict[SideId, str]
    slot: str = field(default_factory=lambda: token_hex(4))
    """Keeps its autosave apart from other games'."""
    file: Path | None = None
    """Where its autosaves go as well, if it belongs to a campaign."""
    campaign: Path | None = None
    origins: tuple[Path, ...] = ()
    """The save that it was opened from, and any `file` that it had. Neither is to be trusted."""
    is_unsaved: bool = False
    """An autosave has failed, and nothing has been saved since."""
    sent_at: State | None = None
    """As it was last written for a player who is elsewhere."""
    tips_passed: frozenset[str] = frozenset()
    """Of a lesson, so that they are not given again after a load."""


def read_players(scenario: Scenario, given: Mapping[str, str]) -> dict[SideId, str]:
    return {scenario.side(side): player_kind(kind) for side, kind in given.items()}


def start_sitting(
    folder: ScenarioFolder,
    seed: int | None = None,
    options: Mapping[str, OptionValue] | None = None,
    armies: Mapping[str, str] | None = None,
    players: Players | None = None,
) -> Sitting:
    """A new game. Without a seed the dice are fresh; a side without a player is a human's."""
    return _sit_down(folder, make_setup(folder, _seed(seed), options, armies), players)


def start_battle(
    battle: BattleSetup, seed: int | None = None, players: Players | None = None
) -> Sitting:
    """The same, for a battle that another has led to."""
    folder = find_scenario(battle.scenario)
    setup = make_setup(folder, _seed(seed), battle.options, {**battle.armies, **battle.lists})
    scenario = recast(setup.scenario, battle)
    changes = {"scenario": scenario, "modules": battle.modules, "briefs": battle.briefs}
    return _sit_down(folder, setup.model_copy(update=changes), players)


def recast(scenario: Scenario, battle: BattleSetup) -> Scenario:
    """A scenario with a battle's own roles, and its names for the sides."""
    sides = dict(scenario.sides)
    for side, name in battle.names.items():
        sides[SideId(side)] = sides[scenario.side(side)].model_copy(update={"name": name})
    return scenario.model_copy(update={"sides": sides, "roles": scenario.roles | battle.roles})


def _seed(given: int | None) -> int:
    return randbelow(FRESH_SEEDS) if given is None else given


def _sit_down(folder: ScenarioFolder, setup: Setup, players: Players | None) -> Sitting:
    scenario = folder.scenario
    named = read_players(scenario, {str(side): kind for side, kind in (players or {}).items()})
    try:
        match = Match(setup, load_rules(folder, setup))
    except RuleFault as fault:
        # A script asked for an option, a role or a zone that the scenario's data lacks.
        if isinstance(fault.__cause__, UnknownName):
            raise BadInput(f"{folder.path}: {fault.__cause__}") from fault
        # A script refused what the players chose, which is no fault of its folder.
        if isinstance(fault.__cause__, BadInput):
            raise BadInput(str(fault.__cause__)) from fault
        raise
    return Sitting(folder, match, dict.fromkeys(scenario.sides, HUMAN) | named)
