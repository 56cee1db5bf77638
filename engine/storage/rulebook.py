"""The in-game rulebook, read from a scenario's rules.toml and its rule set's."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

from pydantic import model_validator

from assets import ASSETS
from engine.storage.files import is_file, read_toml
from engine.storage.scenarios import ScenarioFolder, script_files
from engine.table.data import Data

BASE_RULES = ASSETS / "rules"


class Rule(Data):
    id: str
    title: str
    text: tuple[str, ...]
    """Paragraphs."""
    table: tuple[tuple[str, ...], ...] = ()
    """Rows, of which the first is the heading."""
    rulings: tuple[str, ...] = ()
    """What this game does where the original rules are silent or unclear."""

    @model_validator(mode="after")
    def _has_even_rows(self) -> Self:
        if len({len(row) for row in self.table}) > 1:
            raise ValueError("every row of the table needs the same number of cells")
        return self


class Section(Data):
    title: str
    rules: tuple[Rule, ...]


class RulesFile(Data):
    format: Literal[1]
    sections: tuple[Section, ...]


@dataclass(frozen=True)
class Rulebook:
    sections: tuple[Section, ...]

    @cached_property
    def _by_id(self) -> dict[str, Rule]:
        return {rule.id: rule for section in reversed(self.sections) for rule in section.rules}

    def rule(self, rule_id: str) -> Rule | None:
        return self._by_id.get(rule_id)


def load_rulebook(folder: ScenarioFolder) -> Rulebook:
    """The scenario's own rules, those that it borrows, its rule set's, and then the game's."""
    folders = dict.fromkeys((folder.path, *(script.parent for script in script_files(folder))))
    files = [
        *(path / "rules.toml" for path in folders),
        BASE_RULES / f"{folder.scenario.rules}.toml",
        BASE_RULES / "game.toml",
    ]
    parts = (read_toml(file, RulesFile) for file in files if is_file(file))
    return Rulebook(tuple(section for part in parts for section in part.sections))
