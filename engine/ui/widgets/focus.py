"""Working a form by the keyboard: Tab goes from control to control, and text boxes take typing."""

from collections.abc import Callable, Sequence
from functools import partial
from math import dist
from typing import NamedTuple

import pygame
from pygame import FRect

from engine.ui import theme
from engine.ui.widgets.buttons import EDGE, FAINT, RADIUS
from engine.ui.widgets.canvas import Align, Canvas, Control, Spot
from engine.ui.widgets.field import COMMAND, Field
from engine.ui.widgets.lettering import BODY, Style
from engine.ui.widgets.scroll import Scroll

LOOK_AHEAD = 170
"""A pane scrolls to show this much past the focus, so that Tab can reach what comes next."""


class TextBox(NamedTuple):
    label: str
    text: str
    accept: Callable[[str], object]
    """May raise `BadInput`, and the typing then stays to be put right."""
    hint: str = ""
    longest: int = 60
    align: Align = "left"
    style: Style = BODY


class Focus:
    def __init__(self) -> None:
        self._at: Spot | None = None
        self._window = FRect()
        self._stops: list[Control] = []
        self._panes: Sequence[Scroll] = ()
        self._boxes: dict[str, TextBox] = {}
        self._typing: tuple[TextBox, Field] | None = None

    @property
    def is_typing(self) -> bool:
        return self._typing is not None

    @property
    def has_typed(self) -> bool:
        return self._typing is not None and self._typing[0].text != self._typing[1].text

    def is_typing_in(self, control: Control | None) -> bool:
        return bool(control and self._typing and control.label == self._typing[0].label)

    def draw_box(self, canvas: Canvas, rect: FRect, box: TextBox) -> None:
        self._boxes[box.label] = box
        if not canvas.shows(rect):
            return
        if self._typing is not None and self._typing[0].label == box.label:
            self._at = self._at or rect.center
            self._typing[1].draw(canvas, rect)
            return
        canvas.box(rect, theme.GROUND, RADIUS, FAINT if canvas.hovers(rect) else EDGE)
        canvas.add(Control(box.label, rect, partial(self._type_in, box.label, rect.center)))
        style = box.style if box.text else BODY.coloured(FAINT)
        room = rect.inflate(-8 if box.align == "centre" else -28, 0)
        canvas.text(box.text or box.hint, style, room, box.align)

    def follow(self, canvas: Canvas, panes: Sequence[Scroll], lists: Sequence[Scroll]) -> None:
        """Call it last when drawing. The rows of `lists` are for the arrow keys, not for Tab."""
        self._panes, was = panes, self.control
        self._stops = [
            control
            for control in canvas.controls
            if control.action is not None and not any(rows.holds(control.rect) for rows in lists)
        ]
        if was is not None and canvas.rect != self._window:
            self._find_again(was)
        self._window = canvas.rect
        if (control := self.control) is not None:
            ring, corner = canvas.pixels(control.rect), round(RADIUS * canvas.scale)
            pygame.draw.rect(canvas.surface, theme.INK, ring, round(2 * canvas.scale), corner)

    def handle(self, event: pygame.Event) -> bool:
        """Whether the event is spent."""
        key = event.key if event.type == pygame.KEYDOWN else None
        if key == pygame.K_TAB:
            self.accept()
            self._advance(-1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif self._typing is not None:
            return self._type(event, self._typing[1])
        elif key in (pygame.K_SPACE, pygame.K_RETURN) and (control := self.control) is not None:
            if control.action is not None:
                control.action()
        else:
            return event.type == pygame.TEXTINPUT and event.text == " " and self._at is not None
        return True

    def begin_in(self, box: TextBox) -> None:
        """Give a form's first box the keyboard, before anything is drawn."""
        self._typing = box, Field(box.label, box.text, box.longest, box.hint)

    def accept(self) -> None:
        if self._typing is not None:
            if self.has_typed:
                self._typing[0].accept(self._typing[1].text.strip())
            self._typing = None

    def drop(self) -> bool:
        """Give up any typing, and the ring. Returns whether there was either."""
        had_any = self._typing is not None or self._at is not None
        self._typing = self._at = None
        return had_any

    def _type(self, event: pygame.Event, field: Field) -> bool:
        key = event.key if event.type == pygame.KEYDOWN else None
        saves = key == pygame.K_s and event.mod & COMMAND
        if key == pygame.K_RETURN or saves:
            self.accept()
            self.drop()
            return not saves
        field.handle(event)
        return event.type in (pygame.KEYDOWN, pygame.TEXTINPUT)

    @property
    def control(self) -> Control | None:
        if (at := self._at) is None:
            return None
        return min(self._stops, key=lambda stop: dist(stop.rect.center, at), default=None)

    def _find_again(self, was: Control) -> None:
        """The window has another size or scale, so everything has moved."""
        namesakes = (stop.rect.center for stop in self._stops if stop.label == was.label)
        self._at = min(namesakes, key=partial(dist, was.rect.center), default=None)

    def _type_in(self, label: str, at: Spot) -> None:
        box = self._boxes[label]
        self._typing, self._at = (box, Field(label, box.text, box.longest, box.hint)), at

    def _advance(self, step: int) -> None:
        if not (stops := self._stops):
            return
        now = self.control
        control = stops[min(step, 0) if now is None else (stops.index(now) + step) % len(stops)]
        rect = control.rect
        moved = sum(pane.reveal(rect, LOOK_AHEAD) for pane in self._panes if pane.holds(rect))
        self._at = rect.centerx, rect.centery - moved
        if control.label in self._boxes:
            self._type_in(control.label, self._at)
