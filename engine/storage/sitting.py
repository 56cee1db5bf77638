"""A game, the scenario that it comes from, and who is playing it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from secrets import randbelow, token_hex

from engine.bots.players import HUMAN, player_kind
from engine.core.match import Match
from engine.core.setup import OptionValue, Scenario
from engine.core.units import SideId
from engine.errors import BadInput, RuleFault
from engine.storage.scenarios import ScenarioFolder, load_rules, make_setup

FRESH_SEEDS = 10**9


@dataclass
class Sitting:
    folder: ScenarioFolder
    match: Match
    players: dict[SideId, str]
    slot: str = field(default_factory=lambda: token_hex(4))
    """Keeps its autosave apart from other games'."""


def read_players(scenario: Scenario, given: Mapping[str, str]) -> dict[SideId, str]:
    return {scenario.side(side): player_kind(kind) for side, kind in given.items()}


def start_sitting(
    folder: ScenarioFolder,
    seed: int | None = None,
    options: Mapping[str, OptionValue] | None = None,
    armies: Mapping[str, str] | None = None,
    players: Mapping[str, str] | Mapping[SideId, str] | None = None,
) -> Sitting:
    """A new game. Without a seed the dice are fresh; a side without a player is a human's."""
    scenario = folder.scenario
    named = read_players(scenario, {str(side): kind for side, kind in (players or {}).items()})
    setup = make_setup(folder, randbelow(FRESH_SEEDS) if seed is None else seed, options, armies)
    try:
        match = Match(setup, load_rules(folder))
    except RuleFault as fault:
        # A script asked for an option, a role or a zone that the scenario's data lacks.
        if isinstance(fault.__cause__, BadInput):
            raise BadInput(f"{folder.path}: {fault.__cause__}") from fault
        raise
    return Sitting(folder, match, dict.fromkeys(scenario.sides, HUMAN) | named)
