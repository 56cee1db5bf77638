"""What starts a battle and what comes of it, so that one battle can lead to another."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from pydantic import Field, JsonValue

from engine.armies.lists import Army
from engine.core.game import Game
from engine.core.options import OptionValue
from engine.core.records import Query
from engine.core.reports import Report
from engine.core.setup import Brief
from engine.core.state import Verdict
from engine.core.turns import standing
from engine.core.units import Model, SideId
from engine.table.data import Data


class BattleSetup(Data):
    """A scenario, and whatever is to differ from its usual game."""

    scenario: str
    """Its id or folder."""
    options: dict[str, OptionValue] = Field(default_factory=dict)
    armies: dict[str, str] = Field(default_factory=dict)
    """For each side, an army's name or file."""
    lists: dict[str, Army] = Field(default_factory=dict)
    """Or the army itself."""
    names: dict[str, str] = Field(default_factory=dict)
    """What to call the sides."""
    modules: tuple[str, ...] = ()
    """More scripts, each named as folder.file."""
    roles: dict[str, str] = Field(default_factory=dict)
    """The sides and zones that those scripts speak of."""
    briefs: dict[str, dict[str, JsonValue]] = Field(default_factory=dict)

    def briefed(self, brief: Brief) -> Self:
        """With one more module, which reads this by `game.setup.brief`."""
        modules = tuple(dict.fromkeys((*self.modules, brief.module)))
        briefs = {**self.briefs, brief.module: brief.model_dump(mode="json")}
        return self.model_copy(update={"modules": modules, "briefs": briefs})


@dataclass(frozen=True, slots=True)
class BattleResult:
    verdict: Verdict
    scores: dict[SideId, float]
    """0 for each side, in a scenario that keeps no score."""
    report: Report | None
    """How the score is made up."""
    lost: dict[SideId, tuple[str, ...]] = field(default_factory=dict)
    """The names of each army's units and characters that have no model on the table."""

    @property
    def margin(self) -> float:
        """The winner's lead, which is below 0 if a side conceded while it was ahead."""
        if (winner := self.verdict.winner) is None:
            return 0
        return 2 * self.scores[winner] - sum(self.scores.values())


class Scores(Query):
    """A scenario that keeps a score fills this in."""

    points: dict[SideId, float]
    report: Report | None = None


class Survivors(Query):
    """The models that the result counts as standing: at first, those in play or in reserve."""

    side: SideId
    models: tuple[Model, ...]


class Sequel(NamedTuple):
    label: str
    """Of its button."""
    summary: str
    """What the result has changed."""
    battle: BattleSetup
    sides: dict[SideId, str]
    """The side that each player goes on to."""


class Aftermath(Query):
    """A scenario offers a battle to follow by giving a `sequel`."""

    result: BattleResult
    sequel: Sequel | None = None


def result_of(game: Game) -> BattleResult:
    """Before the verdict, it is what the result would be if the game ended now."""
    scores = game.adjusted(Scores(dict.fromkeys(game.setup.scenario.sides, 0)))
    lost = {side: _lost(game, side) for side in game.setup.armies}
    return BattleResult(standing(game), scores.points, scores.report, lost)


def _lost(game: Game, side: SideId) -> tuple[str, ...]:
    present = [model.home for unit in game.units(side) for model in unit.models]
    entries = game.setup.entries.items()
    return tuple(e.name for unit, (owner, e) in entries if owner == side and unit not in present)


def sequel_to(game: Game) -> Sequel | None:
    return None if game.state.verdict is None else game.adjusted(Aftermath(result_of(game))).sequel
