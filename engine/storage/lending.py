"""The rule modules that scenarios lend, and what a borrower must add. It runs no script."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.core.options import Option
from engine.core.scenario import Scenario
from engine.core.terms import Lend
from engine.core.units import SideId
from engine.errors import UnknownName
from engine.storage.scenarios import list_scenarios
from engine.table.terrain import Table


@dataclass(frozen=True)
class Loan:
    lender: Scenario
    key: str

    @property
    def lend(self) -> Lend:
        return self.lender.lends[self.key]

    @property
    def options(self) -> dict[str, Option]:
        """For a borrower to declare, if its players are to have the choice."""
        return {name: self.lender.options[name] for name in self.lend.options}

    def with_its_needs(self) -> list["Loan"]:
        """All that must be borrowed to have this, in the order of the lender's lends."""
        wanted = [self.key]
        for key in wanted:
            wanted += [other for other in self.lender.lends[key].needs if other not in wanted]
        return [Loan(self.lender, key) for key in self.lender.lends if key in wanted]

    def is_taken_by(self, scenario: Scenario) -> bool:
        return all(module in scenario.modules for module in self.lend.modules)

    def in_words(self, scenario: Scenario) -> str:
        """What a borrower's players are told: the rule, and who or what plays each role."""
        sentences = [f"{self.lend.title}. {self.lend.summary}"]
        for role, part in self.lend.roles.items():
            if cast := scenario.roles.get(role):
                side = scenario.sides.get(SideId(cast)) if part.kind == "side" else None
                name = cast.replace("_", " ").capitalize() if side is None else side.name
                sentences.append(f"{part.title}: {name} (“the {role}” in its rules).")
        return " ".join(sentences)

    def lacks(self, scenario: Scenario, table: Table) -> Iterator[str]:
        """Each thing that stops it from working in this scenario, as a sentence."""
        title = f"“{self.lend.title}”"
        for other in (Loan(self.lender, key) for key in self.lend.needs):
            if not other.is_taken_by(scenario):
                yield f"{title} needs “{other.lend.title}” too."
        for other in (Loan(self.lender, key) for key in self.lend.excludes):
            if other.is_taken_by(scenario):
                yield f"{title} cannot be used with “{other.lend.title}”."
        for kind in self.lend.terrain:
            if not table.of(kind):
                yield f"{title} needs terrain of the kind '{kind}' on the table."
        for role, part in self.lend.roles.items():
            known = scenario.sides if part.kind == "side" else table.zones
            if (cast := scenario.roles.get(role)) is None:
                yield f"{title} needs a {part.kind} in the role '{role}': {part.title}."
            elif cast not in known:
                yield f"roles.{role}: {UnknownName(part.kind, cast, known)}"


def loans_for(rule_set: str) -> list[Loan]:
    """What the installed scenarios lend to one of this rule set. A copy's lends count once."""
    loans: dict[tuple[str, ...], Loan] = {}
    for lender in (folder.scenario for folder in list_scenarios()):
        for key, lend in lender.lends.items():
            if rule_set in (lend.rules or (lender.rules,)):
                loans.setdefault(lend.modules, Loan(lender, key))
    return list(loans.values())


def borrowed_by(scenario: Scenario) -> list[Loan]:
    """Not those that it lends itself, as a lender and its copies do."""
    loans = loans_for(scenario.rules) if scenario.modules else []
    own = scenario.lends.values()
    return [loan for loan in loans if loan.is_taken_by(scenario) and loan.lend not in own]
