"""Choosing what a playtest varies, and over which values."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import pygame

from engine.armies.sizes import size_option
from engine.core.options import Option, OptionValue, spell
from engine.core.scenario import Scenario
from engine.errors import BadInput
from engine.ui.screens.forms import SEARCH_HEIGHT, FormScreen, PickScreen
from engine.ui.screens.setup.plan import worded
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.column import Column
from engine.ui.widgets.focus import TextBox
from engine.ui.widgets.lettering import QUIET
from engine.ui.widgets.rows import Row
from engine.ui.widgets.sheet import draw_sheet

NEIGHBOURS = 2
"""Values suggested on each side of a number that is varied."""
SIZE_STRIDE = 25
WIDTH, HEIGHT = 700, 90


class Variation(NamedTuple):
    title: str
    option: str | None = None
    values: Sequence[OptionValue] = ()

    @property
    def label(self) -> str:
        return f"{self.option}: {_listed(self.values)}" if self.option else self.title

    @property
    def choices(self) -> str:
        """As the form words them."""
        return ", ".join(map(worded, self.values))


NOTHING = Variation("Nothing")
SEATS = Variation("Who sits on which side")


def ask_what_to_vary(
    shell: Shell,
    scenario: Scenario,
    options: Mapping[str, OptionValue],
    vary: Callable[[Variation], object],
) -> None:
    def take(variation: Variation) -> None:
        name = variation.option
        if name is not None and (option := scenario.options[name]).range is not None:
            shell.open(ValuesScreen(shell, name, option, variation.values, vary))
        else:
            vary(variation)

    sweeps = (
        Variation(option.title, name, _suggested(scenario, name, options[name]))
        for name, option in scenario.options.items()
    )
    rows = [
        Row(NOTHING.title, partial(take, NOTHING), "One run"),
        Row(SEATS.title, partial(take, SEATS), "Each seed is played twice"),
        *(
            Row(each.title, partial(take, each), each.choices, keywords=each.label)
            for each in sweeps
        ),
    ]
    shell.open(PickScreen(shell, "What is to vary?", rows))


class ValuesScreen(FormScreen):
    def __init__(
        self,
        shell: Shell,
        name: str,
        option: Option,
        values: Sequence[OptionValue],
        vary: Callable[[Variation], object],
    ) -> None:
        super().__init__(shell)
        self._name, self._option, self._values, self._vary = name, option, values, vary
        self.focus.begin_in(self._box)

    def handle(self, event: pygame.Event) -> bool:
        """With only the one box, Enter and Esc need not leave it first."""
        if event.type == pygame.KEYDOWN and event.key == pygame.K_RETURN:
            self._finish()
            return True
        return super().handle(event)

    def close(self) -> None:
        self.back()

    def draw_form(self, canvas: Canvas) -> None:
        buttons = [Button("Cancel", self.back), Button("Done", self._finish, "accent", None, "⏎")]
        room = draw_sheet(canvas, self._option.title, WIDTH, HEIGHT, buttons)
        column = Column(canvas, self.focus, room.left, room.width, room.top)
        low, high = self._option.range or (0, 0)
        column.note(f"Each value makes a run. They may be from {low} to {high}.", QUIET)
        self.focus.draw_box(canvas, column.take(SEARCH_HEIGHT), self._box)

    @property
    def _box(self) -> TextBox:
        return TextBox("Values", _listed(self._values), self._read)

    def _read(self, text: str) -> None:
        if not (words := text.replace(",", " ").split()):
            raise BadInput("Type the values to try, with commas between them.")
        self._values = list(dict.fromkeys(self._option.read(self._name, word) for word in words))

    def _finish(self) -> None:
        self.focus.accept()
        self.back()
        self._vary(Variation(self._option.title, self._name, self._values))


def _listed(values: Sequence[OptionValue]) -> str:
    return ", ".join(map(spell, values))


def _suggested(scenario: Scenario, name: str, value: OptionValue) -> Sequence[OptionValue]:
    if (limits := scenario.options[name].range) is None:
        return scenario.options[name].choices
    stride = SIZE_STRIDE if name in map(size_option, scenario.sides) else 1
    near = (int(value) + step * stride for step in range(-NEIGHBOURS, NEIGHBOURS + 1))
    return [each for each in near if limits[0] <= each <= limits[1]]
