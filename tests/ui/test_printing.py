import pygame
import pytest

from engine.storage.home import home
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.ui.screens import printing
from tests.ui.driver import Driver


@pytest.mark.parametrize("entry", ["Battle report", "Hand-out"])
def test_the_game_menu_saves_a_page_opens_it_and_says_where_it_is(entry, monkeypatch):
    opened = []
    monkeypatch.setattr(printing, "open_in_browser", opened.append)
    window = Driver(start_sitting(find_scenario("bridging-the-gap"), 1))
    window.key(pygame.K_ESCAPE)
    window.click(entry)
    assert opened == list((home() / "exports").iterdir())
    assert "<h1>Bridging the Gap</h1>" in opened[0].read_text(encoding="utf-8")
    assert f"The {entry.lower()} is saved" in window.text
    window.assert_fits()
