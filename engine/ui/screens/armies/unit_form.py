"""What the builder asks about any unit: its name, its points, its notes and whom it joins."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from engine.armies.troops import Category
from engine.reports.army_list import Listed, listed_units, points_text, stat_names
from engine.storage.army_draft import Draft, listings_of
from engine.ui.screens.armies.troop_rows import WARNING, capital, draw_profiles, troop_rows
from engine.ui.screens.forms import PickScreen
from engine.ui.shell import Shell
from engine.ui.widgets.column import Column, chip, read_number
from engine.ui.widgets.focus import TextBox
from engine.ui.widgets.lettering import STRONG
from engine.ui.widgets.rows import Row

T = TypeVar("T")
NAME_HEIGHT = 42
POINTS_WIDTH = 110
LONGEST_NOTE = 200


def toggled(things: Sequence[T], thing: T, rivals: Iterable[T] = ()) -> tuple[T, ...]:
    """Taking a thing puts back any of its rivals."""
    put_back = [thing] if thing in things else list(rivals)
    kept = tuple(each for each in things if each not in put_back)
    return kept if thing in things else (*kept, thing)


def units_of(draft: Draft) -> list[Listed]:
    """One for each of its lines."""
    army = draft.army
    return [] if army is None else [*listed_units(army.units), *listed_units(army.pool)]


def draw_notes(
    column: Column, label: str, notes: Sequence[str], keep: Callable[[tuple[str, ...]], object]
) -> None:
    tip = "Kept, but not enforced. Click to remove it."
    column.buttons(label, [chip(n, True, partial(keep, toggled(notes, n)), tip) for n in notes])

    def add(text: str) -> None:
        keep((*notes, text) if text else tuple(notes))

    box = TextBox(
        f"{label}: add", "", add, "Add an item or rule that is not enforced", LONGEST_NOTE
    )
    column.text(" " if notes else label, box)


class UnitForm:
    def __init__(self, shell: Shell, draft: Draft, edit_troop: Callable[[str], object]) -> None:
        self.shell, self.draft, self.edit_troop = shell, draft, edit_troop

    def setting(self, **changes: object) -> Callable[[], None]:
        return partial(self.draft.change, **changes)

    def pick(self, title: str, rows: Sequence[Row]) -> None:
        self.shell.open(PickScreen(self.shell, title, rows))

    def pick_troop(self, title: str, then: Callable[[str], object]) -> None:
        """Neither a character of a regiment army, nor a mount."""
        apart = (Category.LORD, Category.HERO, Category.MOUNT)
        names = [n for n, t in listings_of(self.draft.file).items() if t.category not in apart]
        self.pick(title, troop_rows(self.draft.file, names, then))

    def draw_heading(self, column: Column, unit: Listed) -> None:
        troop = unit.entry.troop

        def rename(text: str) -> None:
            self.draft.change(name=text or (troop.name if troop.datasheet else None))

        box = TextBox("Unit name", self.draft.line.unit.title, rename, style=STRONG)
        column.focus.draw_box(column.canvas, column.take(NAME_HEIGHT), box)
        kind = f"{troop.name} · {troop.category} · {troop.type.lower()}"
        column.note(f"{kind} · {points_text(unit.points)} pts")
        draw_profiles(column, stat_names(troop), unit.rows)
        for each in unit.troops:
            if each.is_stand_in:
                column.note(f"{each.name} has only a stand-in profile.", WARNING)
        column.note(capital(", ".join((*unit.choices, *unit.rules))))

    def draw_joins(self, column: Column, hosts: Sequence[str]) -> None:
        rows = [
            Row("No unit", self.setting(joins=None)),
            *(Row(host, self.setting(joins=host)) for host in hosts),
        ]
        joins = self.draft.line.unit.joins
        choose = partial(self.pick, "Which unit does he join?", rows)
        column.buttons("Joins", [chip(f"{joins or 'No unit'}…", joins is not None, choose)])

    def draw_ending(self, column: Column, unit: Listed) -> None:
        def price(text: str) -> None:
            self.draft.change(points=read_number(text, "Points") if text else None)

        stated = self.draft.line.unit.points
        text = "" if stated is None else f"{stated:g}"
        after = "Type a total to overrule it." if stated is None else "Clear it to add them up."
        box = TextBox("Unit points", text, price, points_text(unit.points), 9)
        column.text("Points", box, POINTS_WIDTH, after)
        notes = self.draft.line.unit.notes
        draw_notes(column, "Notes", notes, lambda kept: self.draft.change(notes=kept))
        names = dict.fromkeys(troop.name for troop in unit.troops)
        tip = "Change its profile, equipment and rules, in this army only."
        edits = [
            chip(f"Edit {name}…", False, partial(self.edit_troop, name), tip) for name in names
        ]
        column.buttons("Troops", edits)
