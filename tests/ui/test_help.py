"""F1 lists the controls of the screen in use."""

import pygame

from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.ui.screens.help_pages import PAGES
from tests.ui.driver import Driver


def test_every_page_fits_the_smallest_window_uncut():
    driver = Driver()
    driver.key(pygame.K_F1)
    for page, columns in PAGES.items():
        driver.click(page)
        driver.assert_fits()
        lines = [line for column in columns for lines in column.values() for line in lines]
        assert [words for line in lines for words in line if words not in driver.text] == []


def test_the_umpire_is_shown_his_own_page_first():
    driver = Driver(start_sitting(find_scenario("jengen"), 1))
    driver.settle()
    driver.key(pygame.K_u)
    driver.key(pygame.K_F1)
    assert "Roll the free dice" in driver.text
    assert "Charge it or shoot at it" not in driver.text
