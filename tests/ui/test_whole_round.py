"""A round of Last Stand at Eidolan and its roll call, from the menu, by mouse and keys."""

from collections import defaultdict
from contextlib import contextmanager

import pygame

from engine.core.asks import Spend, Target
from engine.table.geometry import Point
from tests.ui.driver import Driver
from tests.ui.siege import SQUAD

SEED = "5"
MOST_GESTURES = 500
NEXUS = Point(24, 24)


class Players:
    """Each unit casts, shoots and charges once a phase if it can. The Daemons are dragged in."""

    def __init__(self, driver):
        self.driver = driver
        self.logged = defaultdict(set)
        """The rules that each gesture led to."""
        self._tried = set()

    @contextmanager
    def gesture(self, name):
        entries = len(self.driver.match.log)
        yield
        self.logged[name] |= {entry.rule for entry in self.driver.match.log[entries:]}
        self.driver.key(pygame.K_SPACE)

    def spot(self, unit_id):
        return self.driver.unit(unit_id).models[0].at

    def act(self):
        driver = self.driver
        state, decision = driver.match.state, driver.match.decision
        if isinstance(ask := decision.offers[0].ask, Spend):
            with self.gesture("dice"):
                driver.click(f"{ask.most} dice" if ask.most > 1 else "1 die")
            return
        for offer in (o for o in decision.offers if o.unit and not o.refusal):
            is_move = offer.key == "move" and state.side == "daemons"
            attempt = state.turn, state.side, state.phase, offer.unit
            if attempt not in self._tried and (is_move or isinstance(offer.ask, Target)):
                self._tried.add(attempt)
                self.drag_in(offer.unit) if is_move else self.aim(offer)
                return
        with self.gesture("enter"):
            driver.key(pygame.K_RETURN)

    def drag_in(self, unit):
        with self.gesture("drag"):
            self.driver.drag(self.spot(unit), NEXUS)

    def aim(self, offer):
        driver = self.driver
        while driver.overlay.selected != offer.unit:
            driver.key(pygame.K_TAB)
        if offer.ask.best is not None:
            driver.click(offer.label)
            driver.assert_fits()
            with self.gesture("click"):
                driver.click(self.spot(offer.ask.best))


def test_a_round_and_its_roll_call_by_mouse_and_keys():
    driver = Driver()
    for label in ("New game", "Last Stand at Eidolan"):
        driver.click(label)
    driver.seat_two_people()
    driver.type(SEED)
    for label in ("Start the game", "Show me", "5 rounds", "Play on"):
        driver.click(label)
    driver.key(pygame.K_SPACE)
    driver.drag(f"First Squad {driver.unit(SQUAD).size}", Point(24, 38))
    assert driver.unit(SQUAD).centre.distance(Point(24, 38)) < 2
    for label in ("Deploy the rest", "Finish deploying", "Nurglings", "Send the wave"):
        driver.key(pygame.K_SPACE)
        driver.click(label)
    assert driver.match.game.units("daemons")[0].troop.name == "Nurglings"
    driver.key(pygame.K_SPACE)
    players = Players(driver)
    for _ in range(MOST_GESTURES):
        if driver.match.decision.report is None:
            players.act()
    assert "squads.move" in players.logged["drag"]
    assert "squads.manifest" in players.logged["dice"]
    assert {"squads.shoot-to-hit", "squads.declare-charge"} <= players.logged["click"]
    assert "Roll call after round 1" in driver.text
    assert driver.match.decision.report.sections[0].rows[0].cells[0] in driver.text
    driver.assert_fits()
    driver.click("On to the next round")
    driver.settle()
    assert "Round 2" in driver.text
