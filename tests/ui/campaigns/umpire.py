"""Works the campaign screens as the club's umpire would."""

import pygame

from engine.campaigns.ledger import campaign_path, open_ledger
from tests.campaigns.club import THREE, Club
from tests.ui.driver import LONG_FRAME, MOST_FRAMES, Driver

TITLE = "Territory campaign"


def club_of(options=None, **realms):
    """Its dice were typed in, so the window will ask for more."""
    return Club(campaign_path(TITLE), options, **(realms or {"Anna": THREE, "Ben": THREE}))


class Umpire(Driver):
    def __init__(self, club=None, size=(1280, 720)):
        super().__init__(size=size)
        if club is not None:
            self.app.show_campaign(club.ledger.path)
            self.send()

    @property
    def campaign(self):
        """As its file has it."""
        return open_ledger(self.path).campaign

    @property
    def path(self):
        return self.app.screen.desk.ledger.path

    @property
    def league(self):
        return self.app.screen.desk.state

    @property
    def default(self):
        return next((c.label for c in self.app.canvas.controls if c.key == pygame.K_RETURN), None)

    def held(self, player):
        return sorted(each.label for each in self.campaign.state.realms[player].territories)

    def enter(self, expected=None):
        assert expected in (None, self.default), self.default
        self.key(pygame.K_RETURN)

    def fill(self, box, text):
        self.click(box)
        self.type(text)
        self.key(pygame.K_RETURN)

    def drop(self, path):
        self.send((pygame.DROPFILE, {"file": str(path)}))

    def wait_until(self, is_so, frames=MOST_FRAMES):
        for _ in range(frames):
            if is_so():
                return
            self.send(seconds=LONG_FRAME)
        raise AssertionError(self.text)

    def report(self, outcome):
        self.click("Enter a result…")
        self.click(outcome)
        self.enter("Report it")

    def assert_whole(self):
        """It fits, and no words are cut short."""
        self.send((pygame.WINDOWLEAVE, {}))
        self.assert_fits()
        buttons = {control.label for control in self.app.canvas.controls} | {"Strike out…"}
        texts = (label.text for label in self.app.canvas.labels)
        assert not [text for text in texts if text.endswith("…") and text not in buttons]
