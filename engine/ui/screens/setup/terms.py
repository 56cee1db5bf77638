"""What the set-up form says of how a scenario is won, and of the rules that it borrows."""

from collections.abc import Sequence

from engine.core.scenario import Scenario
from engine.rules.common.terms.wording import victory_in_words
from engine.storage.lending import Loan
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import QUIET, RUBRIC

SPACE = 16


def draw_terms(
    canvas: Canvas, scenario: Scenario, loans: Sequence[Loan], at: tuple[float, float], width: float
) -> float:
    """Returns the bottom of it."""
    left, top = at
    for heading, lines in (
        ("HOW TO WIN", list(victory_in_words(scenario))),
        ("SPECIAL RULES", [loan.in_words(scenario) for loan in loans]),
    ):
        if lines:
            top = canvas.paragraph(heading, RUBRIC, (left, top + SPACE), width) + 4
        for line in lines:
            top = canvas.paragraph(line, QUIET, (left, top), width) + 2
    return top
