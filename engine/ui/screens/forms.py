"""Forms that Tab can work, and a list to pick one thing from."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from math import dist

import pygame
from pygame import FRect

from engine.ui.screens.dialog import Dialog
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import Button, main_button
from engine.ui.widgets.canvas import Action, Canvas, Spot
from engine.ui.widgets.focus import Focus
from engine.ui.widgets.rows import Row, Rows, SearchedRows, height_of
from engine.ui.widgets.scroll import Scroll
from engine.ui.widgets.sheet import draw_sheet

SEARCH_HEIGHT = 40
PICK_WIDTH, PICK_HEIGHT = 700, 600
PAGES = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}


class FormScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.focus = Focus()
        self.panes: list[Scroll] = []
        self.lists: list[Rows] = []
        self._canvas: Canvas | None = None

    @abstractmethod
    def draw_form(self, canvas: Canvas) -> None: ...

    def respond(self, event: pygame.Event) -> bool:
        """To whatever no text box wants. Returns whether the event is spent."""
        return False

    def back(self) -> None:
        if not self.warns_before(leave := partial(self.shell.close, self)):
            leave()

    def ask_before_losing(self, what: str, leaving: Action, *others: Button) -> bool:
        """For `warns_before` to return."""
        choices = [Button("Lose the changes", leaving), *others]
        text = f"{what} has changes that are not saved."
        self.shell.open(Dialog(self.shell, "Leave without saving?", text, choices, "Keep editing"))
        return True

    def draw(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.draw_form(canvas)
        self.focus.follow(canvas, self.panes, [rows.scroll for rows in self.lists])

    def close(self) -> None:
        """Esc first gives up any typing."""
        was_typing = self.focus.is_typing
        self.focus.drop()
        if not was_typing:
            self.back()

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if self._canvas and self.focus.is_typing_in(self._canvas.control_at(event.pos)):
                return False
            had_typed = self.focus.has_typed
            self.focus.accept()
            self.focus.drop()
            if had_typed:
                self._click_afresh(event.pos)
                return True
        if self.focus.handle(event):
            return True
        if event.type == pygame.KEYDOWN and event.key in PAGES and self.panes:
            self.panes[0].page(PAGES[event.key])
            return True
        scrolls = (*self.panes, *(rows.scroll for rows in self.lists))
        is_scrolled = any(scroll.handle(event, self.shell.pointer) for scroll in scrolls)
        return is_scrolled or self.respond(event)

    def _click_afresh(self, pixel: Spot) -> None:
        """The controls on screen date from before the typing, so lay them out again."""
        if self._canvas is None or (meant := self._canvas.control_at(pixel)) is None:
            return
        blank = pygame.Surface(self._canvas.surface.size)
        self.draw(canvas := Canvas(blank, percent=self._canvas.percent))
        namesakes = (control for control in canvas.controls if control.label == meant.label)
        control = min(namesakes, key=lambda c: dist(c.rect.center, meant.rect.center), default=None)
        if control is not None and control.action is not None:
            control.action()


class PickScreen(FormScreen):
    """Any choice closes it."""

    def __init__(self, shell: Shell, title: str, rows: Sequence[Row]) -> None:
        super().__init__(shell)
        self._title = title
        self._rows = [row._replace(action=partial(self._take, row.action)) for row in rows]
        self._list = SearchedRows()
        self.lists = [self._list]

    def respond(self, event: pygame.Event) -> bool:
        return self._list.handle(event)

    def draw_form(self, canvas: Canvas) -> None:
        rows = self._list.matching(self._rows)
        choose = rows[self._list.at].action if rows else None
        buttons = [
            Button("Cancel", self.back),
            main_button("Choose", choose),
        ]
        height = min(PICK_HEIGHT, SEARCH_HEIGHT + 12 + height_of(self._rows))
        room = draw_sheet(canvas, self._title, PICK_WIDTH, height, buttons)
        self._list.search.draw(canvas, FRect(room.topleft, (room.width, SEARCH_HEIGHT)))
        room = room.move(0, SEARCH_HEIGHT + 12).clip(room)
        self._list.draw(canvas, room, rows, self._list.at, "There is nothing to choose from.")

    def _take(self, action: Action | None) -> None:
        self.back()
        if action is not None:
            action()
