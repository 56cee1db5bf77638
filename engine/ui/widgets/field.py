"""A line of text to type in. It has the keyboard whenever it is drawn."""

import pygame
from pygame import FRect

from engine.ui import theme
from engine.ui.widgets.buttons import EDGE, FAINT, RADIUS
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.lettering import BODY, printable

COMMAND = pygame.KMOD_CTRL | pygame.KMOD_META
"""Ctrl, or the Command key of a Mac."""


class Field:
    def __init__(self, name: str, text: str = "", longest: int = 60, hint: str = "") -> None:
        """While it is empty it shows its `hint`, or else its name."""
        self.name = name
        self._hint = hint or name
        self.longest = longest
        self.fill(text)

    def fill(self, text: str) -> None:
        """Put in text, selected so that typing replaces it."""
        self.text = text
        self._caret = len(text)
        self._selected = True

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self._replace(self._caret, self._caret, event.text)
        elif event.type == pygame.KEYDOWN:
            self._press(event.key, bool(event.mod & COMMAND))

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        canvas.box(rect, theme.GROUND, RADIUS, EDGE)
        canvas.add(Control(self.name, rect, lambda: self.fill(self.text)))
        room = rect.inflate(-28, 0)
        start = 0
        while canvas.width(self.text[start : self._caret] + "…m", BODY) > room.width:
            start += 1
        caret = room.left + canvas.width(self.text[start : self._caret], BODY)
        bar = FRect(caret, rect.centery - 10, 1.5, 20)
        if self._selected and self.text:
            bar.union_ip(bar.move(room.left - caret, 0))
            canvas.box(bar, theme.ACCENT.lerp(theme.GROUND, 0.65))
        else:
            canvas.box(bar, theme.ACCENT)
        if self.text:
            canvas.text(self.text[start:], BODY, room)
        else:
            canvas.text(self._hint, BODY.coloured(FAINT), room.move(4, 0))

    def _press(self, key: int, command: bool) -> None:
        caret, end = self._caret, len(self.text)
        moves = {
            pygame.K_LEFT: max(0, caret - 1),
            pygame.K_RIGHT: min(end, caret + 1),
            pygame.K_HOME: 0,
            pygame.K_END: end,
        }
        if key in moves:
            self._caret, self._selected = moves[key], False
        elif key == pygame.K_BACKSPACE:
            self._replace(0 if command else max(0, caret - 1), caret, "")
        elif key == pygame.K_DELETE:
            self._replace(caret, caret + 1, "")
        elif command and key == pygame.K_a:
            self.fill(self.text)
        elif command and key == pygame.K_c:
            pygame.scrap.put_text(self.text)
        elif command and key == pygame.K_v:
            self._replace(caret, caret, pygame.scrap.get_text().strip())

    def _replace(self, start: int, end: int, typed: str) -> None:
        before, after = ("", "") if self._selected else (self.text[:start], self.text[end:])
        before += printable(typed)[: max(0, self.longest - len(before) - len(after))]
        self.text, self._caret, self._selected = before + after, len(before), False
