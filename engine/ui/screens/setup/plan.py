"""What has been chosen so far for a game of one scenario."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from engine.armies.sizes import size_option
from engine.core.battles import BattleSetup, Sequel
from engine.core.options import OptionValue, spell
from engine.core.units import SideId
from engine.errors import BadInput
from engine.storage.lending import borrowed_by
from engine.storage.scenarios import ScenarioFolder, make_setup
from engine.storage.sitting import recast
from engine.ui.screens.setup.line_up import LineUp
from engine.ui.shell import Shell


class Plan:
    def __init__(self, shell: Shell, folder: ScenarioFolder, player: str, opponent: str) -> None:
        self._shell, self.folder = shell, folder
        self._battle = BattleSetup(scenario=str(folder.path))
        self.borrowed = borrowed_by(folder.scenario)
        self.options = folder.scenario.read_options({})
        self.players = dict.fromkeys(folder.scenario.sides, opponent)
        self.players[folder.scenario.first] = player
        self.armies: dict[str, str] = {}
        """Only those that differ from the scenario's own."""
        self.pairings = {
            name: [(self._pairing(name, choice), choice) for choice in option.choices]
            for name, option in folder.scenario.options.items()
            if option.armies and not option.modules
        }
        """For each option that only chooses armies, its choices by the armies' names."""
        self.weigh_armies()

    @property
    def battle(self) -> BattleSetup:
        return self._battle.model_copy(update={"options": self.options, "armies": self.armies})

    def lead_into(self, sequel: Sequel, players: Mapping[str, str]) -> None:
        self._battle = battle = sequel.battle
        scenario = recast(self.folder.scenario, battle)
        scenario = scenario.model_copy(update={"summary": f"{scenario.summary} {sequel.summary}"})
        self.folder = replace(self.folder, scenario=scenario)
        self.options = scenario.read_options(battle.options)
        self.players |= {scenario.side(side): kind for side, kind in players.items()}
        self.armies = dict(battle.armies)
        self.weigh_armies()

    def pick_pairing(self, name: str, choice: OptionValue) -> None:
        self.options[name], self.armies = choice, {}
        self.weigh_armies()

    def pick_option(self, name: str, choice: OptionValue) -> None:
        self.options[name] = choice
        scenario = self.folder.scenario
        option = scenario.options[name]
        if option.armies or option.modules or name in map(size_option, scenario.sides):
            self.weigh_armies()

    def weigh_armies(self) -> None:
        self.line_up = LineUp(self._shell, self.folder, self.options, self.armies, self._pick_army)

    def _pick_army(self, side: SideId, name: str) -> None:
        self.armies[side] = name
        if name == self.folder.scenario.armies(self.options)[side]:
            del self.armies[side]
        self.weigh_armies()

    def _pairing(self, name: str, choice: OptionValue) -> str:
        with suppress(BadInput):
            armies = make_setup(self.folder, 0, {name: choice}).armies
            return " v ".join(army.name for army in armies.values())
        return worded(choice)


def worded(value: OptionValue) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return re.sub(r"d(?=\d)", "D", spell(value).replace("_", " ").capitalize())
