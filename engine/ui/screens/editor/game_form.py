"""The form for what a scenario is."""

from functools import partial

from engine.rules.rule_sets import RULE_SETS
from engine.storage.scenario_draft import terms
from engine.storage.scenario_draft.draft import ScenarioDraft
from engine.ui.screens.editor.fields import prose
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.column import Column, chip
from engine.ui.widgets.focus import TextBox


def draw_game_form(column: Column, draft: ScenarioDraft) -> None:
    scenario, put = draft.scenario, partial(terms.put, draft)
    column.text("Title", TextBox("Title", scenario.title, partial(put, ("title",))))
    column.rubric("Summary")
    prose(column, "Summary", scenario.summary, lambda text: put(("summary",), text or None))
    column.rubric("The game")
    is_fixed = terms.has_scripts(draft)
    tip = f"Its scripts are written for the {scenario.rules} rules." * is_fixed
    rule_sets = []
    for rules in RULE_SETS:
        is_on, pick = rules == scenario.rules, partial(terms.set_rule_set, draft, rules)
        rule_sets.append(
            chip(rules.capitalize(), is_on, pick if is_on or not is_fixed else None, tip)
        )
    column.buttons("", rule_sets)
    sides = [(side.name, key) for key, side in scenario.sides.items()]
    column.choices("Goes first", sides, scenario.first, partial(put, ("first",)))
    if (turns := terms.turns_of(draft)) is not None and isinstance(turns.initial, int):
        span = range(1, max(terms.MOST_TURNS, turns.initial) + 1)
        column.number("Turns", "Turns", turns.initial, span, partial(terms.set_turns, draft))
    else:
        column.buttons(
            "Turns", [Button("Set a limit", partial(terms.set_turns, draft, 6), size=14)]
        )
    column.rubric("Its folder")
    column.note(str(draft.path))
