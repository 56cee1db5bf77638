"""The form for the selected feature or zone."""

from functools import partial

from engine.storage.scenario_draft import pieces, shaping, terms
from engine.storage.scenario_draft.draft import Place, ScenarioDraft
from engine.storage.scenario_draft.snags import title_of
from engine.storage.scenario_draft.stock import stock
from engine.table.regions import FURTHEST, NARROWEST, WIDEST, Region
from engine.table.terrain import Feature, Terrain
from engine.ui.screens.editor.easel import measure_of
from engine.ui.screens.editor.fields import Figure, figures
from engine.ui.screens.editor.victory_form import draw_objective
from engine.ui.widgets.buttons import Button, button_row
from engine.ui.widgets.column import Column, chip
from engine.ui.widgets.focus import TextBox
from engine.ui.widgets.lettering import HEADING

WATERS = (("Deep", Terrain.WATER.value), ("Can be waded", Terrain.RIVER.value))
MOST_FLOORS = 9
ANYWHERE = -FURTHEST, FURTHEST


def label_of(place: Place, piece: Region) -> str:
    """Its own name, or else the palette's name for the likest piece."""
    if piece.name or not isinstance(piece, Feature):
        return title_of(place, piece)
    alike = [
        item
        for item in stock()
        if (item.feature["kind"], item.feature.get("look", "")) == (piece.kind, piece.look)
    ]
    alike.sort(key=lambda item: ("course" in item.feature) != (piece.course is not None))
    return alike[0].title if alike else title_of(place, piece)


def draw_piece_form(column: Column, draft: ScenarioDraft, place: Place) -> None:
    piece, head = draft.pieces[place], column.take(34, 2)
    done = Button("Done", partial(setattr, draft, "selected", None), size=14, tip="Esc")
    head.width = button_row(column.canvas, [done], head) - head.left - 8
    column.canvas.text(label_of(place, piece), HEADING, head)
    about = piece.kind.capitalize() if isinstance(piece, Feature) else f"Zone '{place}'"
    column.note(f"{about} · {measure_of(piece)}")
    column.text("Name", TextBox("Name", piece.name, partial(pieces.rename, draft, place), "None"))
    _draw_shape(column, draft, place, piece)
    if isinstance(piece, Feature):
        _draw_nature(column, draft, place, piece)
    _draw_actions(column, draft, place, piece)
    if isinstance(place, str):
        _draw_purpose(column, draft, place)


def _draw_shape(column: Column, draft: ScenarioDraft, place: Place, piece: Region) -> None:
    written, put = pieces.written(draft, place), partial(pieces.overwrite, draft, place)
    if piece.size is not None:
        at = dict(zip(("Inches east", "Inches north"), written["at"], strict=True))
        figures(column, "Middle", at, ANYWHERE, partial(put, "at"), "E, N")
        size = dict(zip(("Its width", "Its depth"), written["size"], strict=True))
        figures(column, "Size", size, (0.1, FURTHEST), partial(put, "size"))
        angle = {"Angle": written.get("angle", 0)}
        figures(column, "Turned", angle, (-360, 360), lambda v: put("angle", *v), "degrees")
    elif piece.course is not None:
        width = {"Its width": written["width"]}
        figures(column, "Width", width, (NARROWEST, WIDEST), lambda v: put("width", *v))
    else:
        west, south, east, north = piece.shape.bounds

        def stretch(size: list[Figure]) -> None:
            across, along = map(float, size)
            pieces.amend(draft, place, shaping.scaled(piece, across, along))

        spans: dict[str, Figure] = {"Its width": round(east - west, 1)}
        spans["Its depth"] = round(north - south, 1)
        figures(column, "Size", spans, (0.5, FURTHEST), stretch, takes_options=False)
    values = [v for each in written.values() for v in (each if isinstance(each, list) else [each])]
    for name in dict.fromkeys(value[1:] for value in values if pieces.is_option(value)):
        if (option := draft.scenario.options.get(name)) is not None:
            column.note(f"${name} is the option “{option.title}”, shown at {option.initial}.")


def _draw_nature(column: Column, draft: ScenarioDraft, place: Place, piece: Feature) -> None:
    amend = partial(pieces.amend, draft, place)
    if piece.kind in (Terrain.WATER, Terrain.RIVER):
        column.choices("Water", WATERS, piece.kind, lambda kind: amend({"kind": kind}))
        flowing = True if piece.course else piece.angle % 360
        buttons = [
            chip("Still", piece.current is None, partial(amend, {"current": None})),
            chip(
                "Flows",
                piece.current is not None,
                partial(amend, {"current": piece.current or flowing}),
            ),
        ]
        if piece.current is not None:
            back = {"current": shaping.tidy((piece.current + 180) % 360)}
            turn = partial(amend, shaping.reversed_course(piece) if piece.course else back)
            buttons.append(Button("Reverse", turn, size=14))
        column.buttons("Current", buttons)
        if isinstance(piece.current, float):
            way = {"Way of the current": pieces.written(draft, place)["current"]}
            put = partial(pieces.overwrite, draft, place, "current")
            figures(column, "Towards", way, (-360, 360), lambda v: put(*v), "0 is east, 90 north")
    if piece.kind is Terrain.BUILDING:
        floors = range(1, MOST_FLOORS + 1)
        column.number("Floors", "Floors", piece.floors, floors, lambda n: amend({"floors": n}))
    alike = [item.feature for item in stock() if item.feature["kind"] == piece.kind]
    looks = dict.fromkeys(("", *(each.get("look", "") for each in alike), piece.look))
    if len(looks) > 1 and piece.kind is not Terrain.DEFENCE_LINE:
        named = [(look.capitalize() or "Plain", look) for look in looks]
        column.choices("Look", named, piece.look, lambda look: amend({"look": look or None}))


def _draw_actions(column: Column, draft: ScenarioDraft, place: Place, piece: Region) -> None:
    buttons = [
        Button("Duplicate", partial(pieces.duplicate, draft, place), size=14, tip="Ctrl+D"),
        Button("Delete", partial(pieces.remove, draft, place), size=14, tip="Delete"),
    ]
    for label, step, key in (
        (("Raise", 1, "]"), ("Lower", -1, "[")) if isinstance(place, int) else ()
    ):
        can = pieces.next_layer(draft, place, step) is not None
        tip = f"Where pieces overlap, the upper one counts. Key: {key}"
        restack = partial(pieces.restack, draft, place, step) if can else None
        buttons.append(Button(label, restack, size=14, tip=tip))
    written = pieces.written(draft, place)
    if piece.size and not any(map(pieces.is_option, (*written["at"], *written["size"]))):
        free = partial(pieces.amend, draft, place, shaping.freed(piece))
        tip = "Make it a shape whose corners can each be dragged, added and removed."
        buttons.append(Button("Free its corners", free, size=14, tip=tip))
    column.top += 6
    column.buttons("", buttons)


def _draw_purpose(column: Column, draft: ScenarioDraft, zone: str) -> None:
    column.rubric("What it is for")
    chips = []
    for key, side in draft.scenario.sides.items():
        is_home = side.deploys == zone
        toggle = partial(terms.put, draft, ("sides", key, "deploys"), None if is_home else zone)
        chips.append(chip(side.name, is_home, toggle))
    column.buttons("Deploys here", chips)
    prizes = [prize for prize, each in draft.scenario.objectives.items() if each.zone == zone]
    for prize in prizes:
        draw_objective(column, draft, prize, shows_zone=False)
    if not prizes:
        score = partial(terms.add_objective, draft, zone)
        column.buttons("", [Button("Make it an objective", score, size=14)])
