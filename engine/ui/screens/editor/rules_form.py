"""The tick boxes for the rules that other scenarios lend."""

from functools import partial
from itertools import groupby

from engine.rules.rule_sets import RULE_SETS
from engine.storage.lending import Loan
from engine.storage.scenario_draft import terms
from engine.storage.scenario_draft.draft import ScenarioDraft
from engine.storage.scenario_draft.snags import zone_titles
from engine.ui import theme
from engine.ui.screens.editor.fields import tick_box
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import QUIET, SMALL

INDENT = 30


def draw_rules_form(column: Column, draft: ScenarioDraft, loans: list[Loan]) -> None:
    if not loans:
        column.note(f"No scenario lends a rule to {draft.scenario.rules} games.", QUIET)
    for lender, its_loans in groupby(loans, key=lambda loan: loan.lender.title):
        column.rubric(f"From {lender}")
        for loan in its_loans:
            _draw_loan(column, draft, loan, loans)
    taken = (loan for loan in loans if loan.is_taken_by(draft.scenario))
    lent = {name for loan in taken for name in loan.lend.modules}
    if others := [name for name in draft.scenario.modules if name not in lent]:
        column.rubric("Its other scripts")
        column.note(", ".join(name.rpartition(".")[2] for name in others))
    if elsewhere := [rules for rules in RULE_SETS if rules != draft.scenario.rules]:
        column.top += 10
        column.note(f"The {' and '.join(elsewhere)} rule sets have other rules to borrow.")


def _draw_loan(column: Column, draft: ScenarioDraft, loan: Loan, loans: list[Loan]) -> None:
    is_taken = loan.is_taken_by(draft.scenario)
    give_back = partial(terms.give_back, draft, loan, loans)
    toggle = give_back if is_taken else partial(terms.borrow, draft, loan)
    tick_box(column, loan.lend.title, is_taken, toggle)
    inner = Column(
        column.canvas, column.focus, column.left + INDENT, column.width - INDENT, column.top
    )
    inner.note(loan.lend.summary)
    if is_taken:
        _draw_needs(inner, draft, loan)
    column.top = inner.top + 2


def _draw_needs(column: Column, draft: ScenarioDraft, loan: Loan) -> None:
    scenario = draft.scenario
    known = {
        "side": [(side.name, str(key)) for key, side in scenario.sides.items()],
        "zone": zone_titles(draft),
    }
    for role, part in loan.lend.roles.items():
        column.note(part.title, SMALL.coloured(theme.INK))
        column.top -= 4
        cast = partial(terms.put, draft, ("roles", role))
        column.choices("", known[part.kind], scenario.roles.get(role), cast)
    if loan.options and loan.lender.id != scenario.id:
        is_offered = loan.options.keys() <= scenario.options.keys()
        offer = partial(terms.offer_options, draft, loan, not is_offered)
        tip = "\n".join(option.title for option in loan.options.values())
        tick_box(column, "Let players choose its options", is_offered, offer, tip)
    for lack in loan.lacks(scenario, draft.table):
        column.note(lack, SMALL.coloured(theme.ILLEGAL))
