"""Works the table editor as an author would."""

import pygame

from engine.storage.starter import new_scenario, place_for
from engine.table.geometry import Point
from engine.ui.screens.editor.screen import open_editor
from tests.ui.driver import Driver

INSTANT = 1e-6
"""No time passes between frames, so the ground is painted only if a test waits for it."""


class Author(Driver):
    def __init__(self, folder=None):
        self.editor = None
        super().__init__()
        self.frame_seconds = INSTANT
        open_editor(self.app, folder or new_scenario(place_for("Trial"), blank="skirmish"))
        self.editor = self.app.screen
        self.draft = self.editor.draft
        self.send()

    def send(self, *events, seconds=None):
        """The menu, whose backdrop is costly, is not drawn on the way in."""
        return self.editor is not None and super().send(*events, seconds=seconds)

    @property
    def piece(self):
        return self.editor.hand.piece

    def pixel(self, where):
        return super().pixel(where if isinstance(where, str) else Point(*where))

    def handle(self, kind, **details):
        handles = (each for each in self.editor.hand.handles if each.kind == kind)
        return next(h.at for h in handles if all(getattr(h, k) == v for k, v in details.items()))

    def fill(self, box, text):
        self.click(box)
        self.type(text)
        self.key(pygame.K_RETURN)

    def right_click(self, where):
        self.hover(where)
        press = {"pos": self.pixel(where), "button": pygame.BUTTON_RIGHT}
        self.send((pygame.MOUSEBUTTONDOWN, press), (pygame.MOUSEBUTTONUP, press))

    def draw_line(self, tool, *points):
        for where in (tool, *points):
            self.click(where)
