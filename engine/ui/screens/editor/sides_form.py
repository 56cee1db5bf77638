"""The form for who fights a scenario."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from engine.armies.lists import Army
from engine.core.scenario import Side
from engine.core.units import SideId
from engine.errors import BadInput
from engine.storage.scenario_draft import terms
from engine.storage.scenario_draft.draft import ScenarioDraft
from engine.storage.scenario_draft.snags import army_named, zone_titles
from engine.ui import theme
from engine.ui.screens.editor.fields import prose
from engine.ui.screens.editor.inspection import Inspection
from engine.ui.screens.forms import PickScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import RADIUS, Button
from engine.ui.widgets.canvas import Control
from engine.ui.widgets.column import Column
from engine.ui.widgets.focus import TextBox
from engine.ui.widgets.lettering import HEADING, SMALL
from engine.ui.widgets.rows import Row

COLOURS = {
    "Blue": "#3f74b5",
    "Red": "#e8603f",
    "Green": "#4f9d5d",
    "Gold": "#d9a733",
    "Purple": "#8d5fc4",
    "Rose": "#d1457a",
    "Teal": "#35a3a3",
}
FACINGS = (("North", 90), ("South", 270), ("East", 0), ("West", 180))


def draw_sides_form(
    column: Column, draft: ScenarioDraft, shell: Shell, inspection: Inspection
) -> None:
    for number, key in enumerate(draft.scenario.sides, 1):
        _draw_side(column, draft, shell, inspection, key, number)


def _draw_side(
    column: Column,
    draft: ScenarioDraft,
    shell: Shell,
    inspection: Inspection,
    key: SideId,
    number: int,
) -> None:
    side = draft.scenario.sides[key]
    head = column.take(32, 6)
    column.canvas.box(FRect(head.topleft, (5, head.height)), pygame.Color(side.colour), 2)
    column.canvas.text(side.name, HEADING, head.inflate(-16, 0).move(8, 0))

    def put(name: str, value: object) -> None:
        terms.put(draft, ("sides", key, name), value)

    rename = partial(terms.rename_side, draft, key)
    column.text("Name", TextBox(f"Name of side {number}", side.name, rename, longest=30))
    _draw_army(column, draft, shell, inspection, key)
    _draw_faults(column, draft, inspection, key)
    zones = zone_titles(draft)
    if terms.has_scripts(draft):
        zones.append(("As its scripts say", ""))
    column.choices("Deploys in", zones, side.deploys, lambda zone: put("deploys", zone or None))
    column.choices("Faces", FACINGS, side.facing % 360, partial(put, "facing"))
    _draw_colours(column, side, partial(put, "colour"))
    column.rubric("Its goal, as players are told")
    prose(column, f"Goal of side {number}", side.goal, partial(put, "goal"))
    column.top += 14


def _draw_army(
    column: Column, draft: ScenarioDraft, shell: Shell, inspection: Inspection, key: SideId
) -> None:
    side = draft.scenario.sides[key]

    def row_of(name: str, army: Army) -> Row:
        faults = " ".join(inspection.faults_of(key, army))
        units = ", ".join(dict.fromkeys(entry.name for entry in army.units))
        choose, points = partial(terms.set_army, draft, key, name), f"{army.points:,g} points"
        detail = "Not legal here" if faults else units
        return Row(army.name, choose, detail, points, bool(faults), faults, name)

    def browse() -> None:
        shelf = terms.armies_for(draft.scenario.rules)
        rows = [row_of(each.key, each.army) for each in shelf if each.army is not None]
        shell.open(PickScreen(shell, f"An army for {side.name}", rows))

    try:
        army = army_named(draft, side.army)
        label = army.name + f" · {army.points:,g} points" * bool(army.units)
    except BadInput:
        label = side.army
    tip = "Choose another. Build or import your own under Armies, on the menu."
    Button(label, browse, size=14, tip=tip).draw(column.canvas, column.row("Army"))


def _draw_faults(column: Column, draft: ScenarioDraft, inspection: Inspection, key: SideId) -> None:
    if faults := inspection.faults.get(key):
        column.note(" ".join(faults), SMALL.coloured(theme.ILLEGAL))
        column.note(
            "It may still fight, and both players are told. To trim it, use Armies on the menu."
        )
    if (other := inspection.substitutes.get(key)) is not None:
        swap = partial(terms.set_army, draft, key, other.key)
        column.buttons("", [Button(f"Use {other.name}, which is legal", swap, size=14)])


def _draw_colours(column: Column, side: Side, pick: Callable[[str], object]) -> None:
    room = column.row("Colour")
    step = room.width / len(COLOURS)
    for index, (name, colour) in enumerate(COLOURS.items()):
        rect = FRect(room.left + index * step, room.top + 3, step - 5, room.height - 6)
        edge = theme.INK if colour == side.colour.lower() else None
        column.canvas.box(rect, pygame.Color(colour), RADIUS, edge)
        column.canvas.add(Control(name, rect, partial(pick, colour)), name)
