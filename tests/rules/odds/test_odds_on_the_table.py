from random import Random

import pygame
import pytest

from engine.core.asks import Target
from engine.core.forecasts import Outlook
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from tests.ui.conftest import clock, home
from tests.ui.driver import MOST_FRAMES, Driver

__all__ = ["clock", "home"]

pytestmark = pytest.mark.usefixtures("fewer_rehearsals")


def battle_until(find):
    """A random battle, open in the window at the first decision where `find` finds something."""
    for seed in range(1, 10):
        sitting, random = start_sitting(find_scenario("pitched-battle"), seed), Random(seed)
        while (decision := sitting.match.decision) is not None:
            if decision.report is None and (found := find(sitting.match)):
                driver = Driver(sitting)
                driver.settle()
                return driver, found
            sitting.match.answer(decision.sample(random))
    raise AssertionError("no battle comes to that")


def wait_for(driver, line):
    state = driver.match.state
    assert any(driver.send() and line in driver.captions for _ in range(MOST_FRAMES))
    assert driver.match.state is state


@pytest.mark.parametrize("key", ["shoot", "charge"])
def test_the_odds_fill_in_under_a_targets_caption(key):
    def aimed(match):
        offers = (o for o in match.decision.offers if o.key == key and o.refusal is None)
        asks = (o for o in offers if isinstance(o.ask, Target))
        return next((o for o in asks if o.ask.preview(o.ask.best).odds), None)

    driver, offer = battle_until(aimed)
    preview = offer.ask.preview(offer.ask.best)
    driver.click(offer.unit)
    driver.hover(offer.ask.best)
    assert driver.captions == [preview.text]
    line = preview.odds.settle(driver.match.game).text
    wait_for(driver, line)
    assert driver.captions == [preview.text, line]
    driver.send((pygame.WINDOWLEAVE, {}))
    assert line not in driver.captions


def test_pointing_at_a_unit_in_combat_shows_its_chances():
    def fighting(match):
        outlooks = (match.game.adjusted(Outlook(unit)) for unit in match.game.units())
        is_moving = match.state.phase == "moves"
        return is_moving and next((each for each in outlooks if each.odds), None)

    driver, outlook = battle_until(fighting)
    driver.hover(outlook.unit.id)
    wait_for(driver, f"{outlook.unit.name} · {outlook.odds.settle(driver.match.game).text}")
