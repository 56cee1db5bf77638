"""Last Stand at Eidolan in the window, brought to the point that a test is about."""

import pygame

from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from tests.scenarios.eidolan.siege import RIFLE_COMPANY
from tests.ui.driver import Driver

SQUAD = "defender/first-squad"
MOST_ANSWERS = 600


def sitting(seed=1, **choices):
    return start_sitting(find_scenario("eidolan"), seed, **{"armies": RIFLE_COMPANY} | choices)


def open_when(is_reached, **choices):
    """Defaults are given without the window until the game stands as wanted."""
    opened = sitting(**choices)
    for _ in range(MOST_ANSWERS):
        if is_reached(opened.match):
            driver = Driver(opened)
            driver.key(pygame.K_SPACE)
            return driver
        opened.match.answer(opened.match.decision.default)
    raise AssertionError("the game never gets there")


def open_at(rule, **choices):
    return open_when(lambda match: match.decision.rule == rule, **choices)


def spots(unit):
    return {model.id: model.at for model in unit.models}
