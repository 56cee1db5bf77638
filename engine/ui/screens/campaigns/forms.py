"""A sheet of fields that ends in one entry."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

import pygame

from engine.ui.screens.campaigns.face import draw_scrolling
from engine.ui.screens.forms import FormScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button, main_button
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.column import Column
from engine.ui.widgets.focus import TextBox
from engine.ui.widgets.scroll import Scroll
from engine.ui.widgets.sheet import draw_sheet


class SheetForm(FormScreen):
    width = 760
    has_one_box = False
    """If so, Enter in that box submits the sheet."""

    def __init__(self, shell: Shell, title: str, verb: str) -> None:
        super().__init__(shell)
        self.title, self.verb = title, verb
        self.typed: dict[str, str] = {}
        """By the box's label."""
        self.panes = [Scroll()]
        self._offered: dict[str, str] = {}
        """What each box held when it was first drawn."""

    @abstractmethod
    def draw_fields(self, column: Column) -> None: ...

    @abstractmethod
    def submit(self) -> None:
        """It closes the sheet only if all is well, so that nothing typed is lost."""

    def handle(self, event: pygame.Event) -> bool:
        is_enter = event.type == pygame.KEYDOWN and event.key == pygame.K_RETURN
        if not (is_enter and self.has_one_box and self.focus.is_typing):
            return super().handle(event)
        self.focus.accept()
        self.focus.drop()
        self.submit()
        return True

    def back(self) -> None:
        """The sheet has been entered, or cancelled on purpose."""
        self.shell.close(self)

    def close(self) -> None:
        """Esc need not first leave the box of a sheet in which nothing has been typed."""
        if not self._has_work:
            self.focus.drop()
        super().close()

    @property
    def _has_work(self) -> bool:
        is_filled = any(self.text(label) != text for label, text in self._offered.items())
        return is_filled or self.focus.has_typed

    def warns_before(self, leaving: Action) -> bool:
        return self._has_work and self.ask_before_losing(f"The form “{self.title}”", leaving)

    def other_buttons(self) -> Sequence[Button]:
        return ()

    def box(self, label: str, hint: str = "", longest: int = 60) -> TextBox:
        self._offered.setdefault(label, self.text(label))
        accept = partial(self.typed.__setitem__, label)
        return TextBox(label, self.text(label), accept, hint, longest)

    def text(self, label: str) -> str:
        return self.typed.get(label, "")

    def draw_form(self, canvas: Canvas) -> None:
        def contents(top: float) -> float:
            self.draw_fields(column := Column(canvas, self.focus, 0, self.width, top))
            return column.top

        submit = main_button(self.verb, self.submit)
        buttons = [Button("Cancel", self.back), *self.other_buttons(), submit]
        room = draw_sheet(canvas, self.title, self.width, canvas.measure(contents), buttons)
        draw_scrolling(canvas, room, self.focus, self.panes[0], self.draw_fields)
