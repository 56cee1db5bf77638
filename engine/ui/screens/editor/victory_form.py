"""The form for what scores and what wins."""

from functools import partial

from engine.core.terms import MOST_POINTS
from engine.storage.scenario_draft import terms
from engine.storage.scenario_draft.draft import ScenarioDraft
from engine.storage.scenario_draft.snags import zone_titles
from engine.ui.screens.editor.fields import tick_box
from engine.ui.widgets.buttons import Button, button_row
from engine.ui.widgets.column import Column, read_whole
from engine.ui.widgets.focus import TextBox
from engine.ui.widgets.lettering import STRONG

KINDS = (("At the end", "hold"), ("Every turn", "keep"), ("By leaving", "escape"))
NUMBER_WIDTH = 110


def draw_victory_form(column: Column, draft: ScenarioDraft) -> None:
    scenario, put = draft.scenario, partial(terms.put, draft)
    is_scored = scenario.victory is not None or bool(scenario.objectives)
    if not is_scored or (terms.has_scripts(draft) and not scenario.objectives):
        toggle = partial(put, ("victory",), None if is_scored else {})
        tick_box(column, "Decide the game by points", is_scored, toggle)
        column.note("Until this is ticked, only a script can say who wins." * (not is_scored))
    if is_scored:
        _draw_conditions(column, draft)
    column.rubric("Objectives")
    for key in scenario.objectives:
        draw_objective(column, draft, key)
    column.note("Put one on the table from the palette, or give one to a zone that is there:")
    column.buttons(
        "",
        [
            Button(f"+ {title}", partial(terms.add_objective, draft, key), size=14)
            for title, key in zone_titles(draft)
        ],
    )


def _draw_conditions(column: Column, draft: ScenarioDraft) -> None:
    victory = terms.victory_of(draft)

    def put(key: str, value: object) -> None:
        terms.set_victory(draft, key, value)

    def set_lead(text: str) -> None:
        put("lead", read_whole(text, "The lead", 1, MOST_POINTS))

    kills = partial(put, "kills", not victory.kills)
    tick_box(column, "Enemy models destroyed score their points", victory.kills, kills)
    wipe_out = partial(put, "wipe_out", not victory.wipe_out)
    tick_box(column, "Destroying the whole enemy army wins", victory.wipe_out, wipe_out)
    column.top += 6
    box = TextBox("Lead needed", str(victory.lead), set_lead, longest=7)
    column.text("A lead of", box, NUMBER_WIDTH, "or more wins")
    sides = [(f"{side.name} wins", key) for key, side in draft.scenario.sides.items()]
    column.choices("Otherwise", [("A draw", None), *sides], victory.tie, partial(put, "tie"))


def draw_objective(column: Column, draft: ScenarioDraft, key: str, shows_zone: bool = True) -> None:
    objective = draft.scenario.objectives[key]

    def put(name: str, value: object) -> None:
        terms.put(draft, ("objectives", key, name), value)

    def set_points(text: str) -> None:
        is_open = not text and objective.kind == "escape"
        put("points", None if is_open else read_whole(text, "Points", 1, MOST_POINTS))

    head = column.take(32, 6)
    remove = Button("Remove", partial(terms.put, draft, ("objectives", key), None), size=14)
    head.width = button_row(column.canvas, [remove], head) - head.left - 8
    column.canvas.text(objective.title if shows_zone else "An objective", STRONG, head)
    if shows_zone:
        title = TextBox(f"Title of {key}", objective.title, partial(put, "title"))
        column.text("Title", title)
        zones = zone_titles(draft)
        column.choices("Zone", zones, objective.zone, partial(put, "zone"))
    column.choices("Scores", KINDS, objective.kind, partial(terms.set_objective_kind, draft, key))
    points = TextBox(f"Points for {key}", str(objective.points or ""), set_points, "Its own", 7)
    after = "for each unit" if objective.kind == "escape" else "for holding it"
    column.text("Points", points, NUMBER_WIDTH, after)
    sides = [(side.name, name) for name, side in draft.scenario.sides.items()]
    column.choices("For", [("Either side", None), *sides], objective.side, partial(put, "side"))
    column.top += 10
