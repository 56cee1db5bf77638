"""Someone who does just what the coach's tip says, by mouse and keys."""

import pygame

from engine.core.units import Unit
from engine.storage.scenarios import first_lesson
from engine.ui.lesson.starting import start_lesson
from tests.ui.driver import Driver

MOST_TIPS = 90


class Learner(Driver):
    def __init__(self, sitting=None, size=(1280, 720)):
        super().__init__(sitting, size)
        if sitting is None:
            start_lesson(self.app, first_lesson())
        self.read = []
        self.settle()

    @property
    def tip(self):
        return self.app.screen.coach.tip

    def pixel(self, where):
        if isinstance(where, Unit):
            return super().pixel(where.centre)
        if self.screen == "TableScreen" and where in self.app.screen.coach.parts:
            return self.app.canvas.pixels(self.app.screen.coach.parts[where]).center
        return super().pixel(where)

    def obey_until(self, key):
        while not self.tip.key.startswith(key):
            assert len(self.read) < MOST_TIPS and self.match.decision, [t.key for t in self.read]
            self.obey()

    def obey(self):
        tip = self.tip
        self.read.append(tip)
        match tip.until:
            case "next":
                self.click("Next")
            case "zoom":
                self.hover(self.match.setup.table.shape.centre)
                self.scroll(3)
            case "pan":
                with self.holding(pygame.K_LEFT, 0):
                    self.send()
            case "fit":
                self.key(pygame.K_HOME)
            case "hover":
                self.hover(tip.at)
            case "rule":
                self.click(self.match.log[-1].text)
                assert self.screen == "RulebookScreen"
                self.key(pygame.K_ESCAPE)
            case _ if tip.to is not None:
                self.drag(tip.at, tip.to)
            case _:
                self.click(tip.at)
        self.settle()
        assert self.tip != tip, f"doing as '{tip.key}' says led nowhere"
