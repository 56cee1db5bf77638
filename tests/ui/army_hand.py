"""Works the army screens as a player would."""

import pygame

from tests.ui.driver import Driver

MOST_TABS = 80


class ArmyHand(Driver):
    def __init__(self, monkeypatch):
        monkeypatch.setattr("engine.ui.screens.menu.backdrop", lambda size: None)
        super().__init__()

    @property
    def army(self):
        return self.app.screen.draft.army

    @property
    def units(self):
        return [(entry.name, entry.models) for entry in self.army.units]

    def clicks(self, *labels):
        for label in labels:
            self.click(label)

    def build(self, rules):
        self.clicks("Armies", "New army…", rules)

    def add(self, words):
        """Search the list on screen, and take the first match."""
        self.type(words)
        self.key(pygame.K_RETURN)

    def fill(self, label, text):
        self.click(label)
        self.add(text)

    def drop(self, path):
        self.send((pygame.DROPFILE, {"file": str(path)}))

    def tab_to(self, label):
        for _ in range(MOST_TABS):
            self.key(pygame.K_TAB)
            if self.app.screen.focus.control.label == label:
                return
        raise AssertionError(f"Tab never reaches '{label}'")
