"""Whether each side's army is a legal one under a draft's rules, which may charge for more."""

from collections.abc import Iterator
from contextlib import suppress

from engine.armies.limits import Limit, broken_limits
from engine.armies.lists import Army
from engine.core.scenario import Scenario
from engine.core.units import SideId
from engine.errors import BadInput
from engine.storage.army_limits import limits_in
from engine.storage.army_shelf import Shelved
from engine.storage.scenario_draft.draft import ScenarioDraft
from engine.storage.scenario_draft.snags import Snag, army_named
from engine.storage.scenario_draft.terms import armies_for
from engine.storage.scenarios import ScenarioFolder, make_setup, script_files
from engine.storage.shipped import is_shipped


class Inspection:
    """It finds nothing in a draft with its author's own scripts: editing runs none of those."""

    def __init__(self, draft: ScenarioDraft) -> None:
        self.scenario: Scenario = draft.scenario
        self._limits: dict[SideId, tuple[Limit, ...]] = {}
        self.faults: dict[SideId, list[str]] = {}
        self.substitutes: dict[SideId, Shelved] = {}
        """For a side with faults, the legal army that is nearest in points."""
        folder = ScenarioFolder(draft.path, draft.scenario)
        with suppress(BadInput):
            if all(is_shipped(script.parent) for script in script_files(folder)):
                self._limits |= limits_in(folder, make_setup(folder, 0))
            for side in self._limits:
                self._inspect(side, army_named(draft, self.scenario.sides[side].army))

    def faults_of(self, side: SideId, army: Army) -> list[str]:
        return broken_limits(army, self._limits.get(side, ())) if army.units else []

    def snags(self) -> Iterator[Snag]:
        for side, faults in self.faults.items():
            name = self.scenario.sides[side].name
            yield Snag(f"{name}'s army is not legal. {faults[0]} Click to put it right.", "Sides")

    def _inspect(self, side: SideId, army: Army) -> None:
        if faults := self.faults_of(side, army):
            self.faults[side] = faults
            taken = {each.army for each in self.scenario.sides.values()}
            legal = [
                (abs(each.army.points - army.points), each)
                for each in armies_for(self.scenario.rules)
                if each.key not in taken
                and each.army is not None
                and each.army.units
                and not self.faults_of(side, each.army)
            ]
            if legal:
                self.substitutes[side] = min(legal, key=lambda pair: pair[0])[1]
