"""What starts a battle and what comes of it, so that one battle can lead to another."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import Field

from engine.core.game import Game
from engine.core.records import Query
from engine.core.reports import Report
from engine.core.setup import OptionValue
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
    names: dict[str, str] = Field(default_factory=dict)
    """What to call the sides."""
    modules: tuple[str, ...] = ()
    """More scripts, each named as folder.file."""
    roles: dict[str, str] = Field(default_factory=dict)
    """The sides and zones that those scripts speak of."""


@dataclass(frozen=True, slots=True)
class BattleResult:
    verdict: Verdict
    scores: dict[SideId, float]
    """0 for each side, in a scenario that keeps no score."""
    report: Report | None
    """How the score is made up."""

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
    return BattleResult(standing(game), scores.points, scores.report)


def sequel_to(game: Game) -> Sequel | None:
    return None if game.state.verdict is None else game.adjusted(Aftermath(result_of(game))).sequel
