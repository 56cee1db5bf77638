"""The form for the table as a whole: its size, and a list of all that is on it."""

from functools import partial

from pygame import FRect

from engine.storage.scenario_draft import pieces
from engine.storage.scenario_draft.draft import Place, ScenarioDraft
from engine.ui import theme
from engine.ui.screens.editor.easel import measure_of
from engine.ui.screens.editor.fields import Figure, figures
from engine.ui.screens.editor.piece_form import draw_piece_form, label_of
from engine.ui.widgets.buttons import RAISED
from engine.ui.widgets.canvas import Control
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import SMALL, Style

USUAL_SIZES = ((36, 36), (48, 48), (72, 48), (96, 48))
SIDES = 12, 240
"""The least and the most inches."""
_NAME = Style("medium", 15)


def draw_table_form(column: Column, draft: ScenarioDraft) -> None:
    if draft.selected is not None:
        draw_piece_form(column, draft, draft.selected)
        return
    table = draft.table

    def resize(size: list[Figure] | tuple[int, int]) -> None:
        pieces.resize_table(draft, *map(float, size))

    size: dict[str, Figure] = {"The table's width": table.width, "The table's depth": table.depth}
    figures(column, "Table size", size, SIDES, resize, takes_options=False)
    usual = [(f"{width} × {depth}", (width, depth)) for width, depth in USUAL_SIZES]
    column.choices("", usual, (table.width, table.depth), resize)
    column.rubric("Zones")
    column.note("None yet. Each side needs one to deploy in." * (not table.zones))
    for key in table.zones:
        _draw_row(column, draft, key)
    column.rubric("Terrain, topmost first")
    column.note("None yet. Drag some from the palette." * (not table.features))
    for index in reversed(range(len(table.features))):
        _draw_row(column, draft, index)


def _draw_row(column: Column, draft: ScenarioDraft, place: Place) -> None:
    canvas, row = column.canvas, column.take(32, 4)
    if not canvas.shows(row):
        return
    piece = draft.pieces[place]
    label, room = label_of(place, piece), row.inflate(-24, 0)
    canvas.box(row, RAISED if canvas.hovers(row) else theme.CARD, 6)
    canvas.add(Control(f"Select {label}", row, partial(setattr, draft, "selected", place)))
    measure = canvas.text(measure_of(piece), SMALL, room, "right")
    canvas.text(label, _NAME, FRect(room.topleft, (measure.left - room.left - 8, room.height)))
