from collections import Counter, defaultdict

import pygame
import pytest

from engine.core.asks import Aim, Place, Target
from tests.shipped import SCENARIOS
from tests.ui.driver import Driver

SEED = "1"
MOST_GESTURES = 2000
WHOLE_PLAYBACK = 1000
"""Seconds to a frame, so that each gesture is drawn once, with all that it led to."""
WHEEL = 20
STRIDE = 2
EACH_A_PHASE = 1
LEADS_TO = {
    "regiments": {
        "drag": {"regiments.advance"},
        "wheel": {"regiments.wheel"},
        "click": {"regiments.declare-charge", "regiments.shoot-to-hit"},
    },
    "skirmish": {"drag": {"skirmish.move"}},
    "squads": {"drag": {"squads.move"}},
    "convoy": {"drag": {"jengen.steer"}, "click": {"regiments.shoot-to-hit"}},
}
"""By rule set, or by scenario for one whose armies need never meet."""


class Player:
    """Knows only the kinds of ask. It makes a gesture of each kind in every phase."""

    def __init__(self, driver):
        self.driver = driver
        self.logged = defaultdict(set)
        """The rules that each kind of gesture led to."""
        self._made = Counter()
        self._tried = set()

    def act(self):
        driver = self.driver
        state, decision, entries = driver.match.state, driver.match.decision, len(driver.match.log)
        phase = state.turn, state.side, state.phase
        for offer in () if driver.is_handing_over else decision.offers:
            unit = offer.unit or decision.subject
            if offer.refusal or unit is None or (gesture := self._gesture(offer, phase)) is None:
                continue
            if (phase, unit) not in self._tried and self._made[phase, gesture] < EACH_A_PHASE:
                self._tried.add((phase, unit))
                self._made[phase, gesture] += 1
                self._select(unit)
                gesture(offer)
                self.logged[gesture.__name__] |= {e.rule for e in driver.match.log[entries:]}
                return
        driver.key(pygame.K_RETURN)

    def _gesture(self, offer, phase):
        if isinstance(offer.ask, Target | Aim):
            return self.click
        if not isinstance(offer.ask, Place):
            return None
        if not offer.ask.unit.is_on_table:
            return self.deploy if offer.ask.unit.id == offer.unit else None
        if offer.ask.unit.troop.missile:
            return None  # It could not shoot afterwards.
        wheels = (
            not offer.ask.unit.is_loose
            and offer.ask.turns
            and self._made[phase, self.wheel] < self._made[phase, self.drag]
        )
        return self.wheel if wheels else self.drag

    def _select(self, unit):
        for _ in self.driver.overlay.able:
            if self.driver.overlay.selected != unit:
                self.driver.key(pygame.K_TAB)
        assert self.driver.overlay.selected == unit

    def deploy(self, offer):
        if (answer := offer.suggest()) is not None:
            self.driver.click(offer.ask.unit.placed(answer.value).centre)

    def click(self, offer):
        if (answer := offer.suggest()) is not None:
            self.driver.click(offer.label)
            self.driver.click(answer.value)

    def drag(self, offer):
        unit = offer.ask.unit
        self.driver.drag(unit.centre, unit.centre.towards(unit.pose.facing, STRIDE))

    def wheel(self, offer):
        centre, grip = offer.ask.unit.centre, self.driver.overlay.handles[0]
        self.driver.drag(grip, centre.towards(centre.bearing(grip) - WHEEL, 6))


@pytest.mark.parametrize("folder", SCENARIOS, ids=lambda folder: folder.scenario.id)
def test_a_whole_game_by_mouse_and_keys(folder):
    driver = Driver()
    driver.click("New game")
    if folder.scenario.title in driver.controls:
        driver.click(folder.scenario.title)
    driver.seat_two_people()
    driver.type(SEED)
    driver.click("Start the game")
    assert driver.match.setup.scenario.id == folder.scenario.id
    player, driver.frame_seconds = Player(driver), WHOLE_PLAYBACK
    for _ in range(MOST_GESTURES):
        if driver.screen != "TableScreen":
            break
        player.act()
        driver.send()
        driver.assert_fits()
        if driver.screen == "TableScreen":
            driver.assert_top_bar_is_whole()
    assert driver.screen == "ResultScreen"
    assert driver.match.state.verdict.reason[1:] in driver.text
    expected = LEADS_TO.get(folder.scenario.id) or LEADS_TO[folder.scenario.rules]
    for gesture, rules in expected.items():
        assert rules <= player.logged[gesture]
