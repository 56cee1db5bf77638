"""Defining a weapon that the catalogues lack."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, get_args

from engine.armies.datasheets import NO_VALUE, Weapon
from engine.armies.equipment import MeleeWeapon, MissileWeapon
from engine.storage.army_draft import changed
from engine.table.data import Data
from engine.ui.screens.armies.troop_rows import capital
from engine.ui.screens.forms import FormScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button, main_button
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.column import Column, chip
from engine.ui.widgets.focus import TextBox
from engine.ui.widgets.lettering import SMALL
from engine.ui.widgets.sheet import draw_sheet

WIDTH = 760
BLANKS: dict[str, Data] = {
    "melee": MeleeWeapon(name="New weapon"),
    "missile": MissileWeapon(name="New weapon", range=24, strength=3),
    "squads": Weapon(name="New weapon", kind="assault", range=18, strength=4),
}


class Figure(NamedTuple):
    label: str
    span: range
    about: str = ""


FIGURES = {
    "range": Figure("Range", range(241), "inches"),
    "strength": Figure("Strength", range(11), "0 is the user's own"),
    "strength_bonus": Figure("Bonus", range(6), "added to the user's Strength"),
    "strength_times": Figure("Times", range(1, 4), "multiplies the user's Strength"),
    "ap": Figure("AP", range(1, NO_VALUE + 1), f"{NO_VALUE} is none"),
    "shots": Figure("Shots", range(1, 21)),
    "extra_attacks": Figure("Extra attacks", range(4)),
    "blast": Figure("Blast", range(11), "inches across"),
}
CHOICES = {"kind": "Type", "bonus_when": "Bonus applies"}
SWITCHES = {"two_handed": "Two-handed", "template": "Uses the template"}


class WeaponScreen(FormScreen):
    def __init__(
        self, shell: Shell, kind: str, weapon: Data | None, done: Callable[[Any], object]
    ) -> None:
        """`done` gets the weapon, or None if it is given up."""
        super().__init__(shell)
        self._weapon = self._first = weapon or BLANKS[kind]
        self._is_new, self._done = weapon is None, done

    def draw_form(self, canvas: Canvas) -> None:
        buttons = [
            Button("Cancel", self.back),
            *([] if self._is_new else [Button("Remove it", partial(self._finish, None))]),
            main_button("Done", lambda: self._finish(self._weapon)),
        ]
        height = canvas.measure(partial(self._draw_fields, canvas, 0))
        room = draw_sheet(canvas, "A weapon of your own", WIDTH, height, buttons)
        self._draw_fields(canvas, room.left, room.top)

    def warns_before(self, leaving: Action) -> bool:
        is_changed = self._weapon != self._first or self.focus.has_typed
        return is_changed and self.ask_before_losing("The weapon", leaving)

    def _finish(self, weapon: Data | None) -> None:
        self._done(weapon)
        self.shell.close(self)

    def _set(self, key: str, value: object) -> None:
        self._weapon = changed(self._weapon, **{key: value or None if key == "strength" else value})

    def _set_rules(self, text: str) -> None:
        self._set("rules", tuple(filter(None, (rule.strip() for rule in text.split(",")))))

    def _draw_fields(self, canvas: Canvas, left: float, top: float) -> float:
        column = Column(canvas, self.focus, left, WIDTH, top)
        for key, value in self._weapon:
            accept = partial(self._set, key)
            if key == "name":
                column.text("Name", TextBox("Weapon name", value, accept))
            elif key == "rules":
                hint = "Special rules, with commas between them"
                column.text("Rules", TextBox("Rules", ", ".join(value), self._set_rules, hint, 200))
            elif key in FIGURES:
                label, span, about = FIGURES[key]
                canvas.text(
                    about, SMALL, column.number(label, label, int(value or 0), span, accept)
                )
            elif key in CHOICES:
                words = get_args(type(self._weapon).model_fields[key].annotation)
                column.choices(CHOICES[key], [(capital(w), w) for w in words], value, accept)
            elif key in SWITCHES:
                column.buttons(" ", [chip(SWITCHES[key], value, partial(accept, not value))])
        return column.top
