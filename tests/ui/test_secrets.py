import pygame
import pytest

from engine.storage.saves import load_game, save_game
from engine.ui.app import screenshot
from tests.ui.driver import Driver
from tests.ui.siege import sitting

CHOICES = {"4 rounds", "5 rounds", "6 rounds"}


def shows_the_secret(driver):
    return "rounds" in driver.text or bool(CHOICES & set(driver.controls))


def test_the_screen_is_handed_over_before_a_secret_and_after_it():
    driver = Driver(sitting())
    assert "Hand over to Daemons" in driver.text and not shows_the_secret(driver)
    driver.click("Show me")
    assert set(driver.controls) >= CHOICES
    driver.click("5 rounds")
    driver.settle()
    assert "The secret is kept" in driver.text and not shows_the_secret(driver)
    driver.click("Play on")
    driver.settle()
    assert "Deploy all" in driver.controls and not shows_the_secret(driver)


def test_undo_and_a_load_cover_the_question_again(tmp_path):
    driver = Driver(sitting())
    for label in ("Show me", "5 rounds", "Play on"):
        driver.click(label)
    driver.ctrl(pygame.K_z)
    driver.click("Opponent agrees")
    assert "Show me" in driver.controls and not shows_the_secret(driver)
    driver.click("Show me")
    save_game(driver.app.sitting, tmp_path / "secret.json")
    assert not shows_the_secret(Driver(load_game(tmp_path / "secret.json")))


@pytest.mark.parametrize("daemons", ["human", "passive"])
def test_a_screenshot_is_the_same_whatever_the_secret_default(tmp_path, daemons):
    games = [sitting(seed, players={"daemons": daemons}) for seed in range(8)]
    assert len({game.match.decision.default for game in games}) > 1
    bars = set()
    for game in {game.match.decision.default: game for game in games}.values():
        screenshot(game, tmp_path / "table.png", (1280, 720))
        bar = pygame.image.load(tmp_path / "table.png").subsurface((0, 660, 1280, 60))
        bars.add(pygame.image.tobytes(bar, "RGB"))
    assert len(bars) == 1


def test_nothing_of_a_computers_secret_shows_and_a_lone_player_needs_no_hand_over():
    driver = Driver(sitting(players={"daemons": "random"}))
    while "Deploy all" not in driver.controls:
        assert not (shows_the_secret(driver) or driver.is_handing_over)
        driver.send(seconds=0.05)
    assert set(Driver(sitting(players={"defender": "passive"})).controls) >= CHOICES
