from concurrent.futures import Future
from queue import Queue

import pygame
import pytest

from engine.ui.screens import playtest, playtest_job
from tests.playtest.toss import Inline, write_toss
from tests.storage.duel import edit
from tests.ui.driver import Driver


class Slow(Inline):
    """Plays five games, and never finishes a sixth."""

    def submit(self, ticket):
        return super().submit(ticket) if ticket.place < 5 else Future()


def use(monkeypatch, pool):
    monkeypatch.setattr(playtest_job, "local_pool", lambda parcel, **_: pool()(parcel))


@pytest.fixture
def form(home, monkeypatch):
    use(monkeypatch, Inline)
    write_toss(home / "scenarios" / "toss")
    driver = Driver()
    for label in ("Playtest", "Toss <script>"):
        driver.click(label)
    driver.click("−", nth=2)
    driver.click("−", nth=2)
    driver.type("1")
    yield driver
    driver.send((pygame.QUIT, {}))


def wait_for(driver, words):
    for _ in range(6000):
        if words in driver.text:
            return
        pygame.time.wait(10)
        driver.send()
    raise AssertionError(driver.text)


def test_a_playtest_shows_live_rates_and_can_be_cancelled_and_carried_on(form, monkeypatch):
    form.assert_fits()
    assert "Human" not in form.controls
    use(monkeypatch, Slow)
    form.click("Start")
    wait_for(form, "Playing: 5 of 20 games")
    form.assert_fits()
    assert "<b>Hans</b>" in form.text
    assert "% to " in form.text
    form.click("Cancel")
    wait_for(form, "Stopped: 5 of 20 games")
    use(monkeypatch, Inline)
    form.click("Carry on")
    wait_for(form, "Finished: 20 of 20 games")
    monkeypatch.setattr(playtest.webbrowser, "open", (opened := Queue()).put)
    form.click("Open the report")
    assert opened.get(timeout=60).endswith("/report.html")


def test_a_game_of_a_sweep_can_be_watched_by_its_seed(form):
    form.click("→", nth=len(form.find("→")) - 1)
    assert "turns: 1, 2, 3" in form.text
    form.click("Start")
    wait_for(form, "Finished: 60 of 60 games")
    form.assert_fits()
    form.click("turns=3")
    seed = next(label for label in form.controls if label.isdecimal())
    form.click(seed)
    assert (form.match.setup.seed, form.match.setup.options["turns"]) == (int(seed), 3)
    assert set(form.app.sitting.players.values()) == {"tactician"}


def test_the_last_playtest_is_played_again_after_an_edit_and_compared(form, home):
    form.click("Start")
    wait_for(form, "Finished")
    form.key(pygame.K_ESCAPE)
    edit(home / "scenarios" / "toss" / "bout.py", "[:-2]", "[:-3]")
    form.click("Last")
    wait_for(form, "Finished")
    form.click("Compare with the last")
    assert "20 games, paired by seed" in form.text
    assert "Fallen: 2.0 to 3.0" in form.text
    form.key(pygame.K_ESCAPE)
    form.type("77")
    form.click("Watch this seed")
    assert form.match.setup.seed == 77


def test_a_broken_script_is_named_and_the_form_comes_back(form, home):
    edit(home / "scenarios" / "toss" / "bout.py", "import os", "import os)")
    form.click("Start")
    wait_for(form, "line 1")
    form.key(pygame.K_RETURN)
    assert form.screen == "PlaytestSetupScreen"


def test_a_new_game_can_have_larger_units(form):
    for label in ("Back", "New game", "Toss <script>", "↑", "↑", "Start the game"):
        form.click(label)
    assert [unit.size for unit in form.match.game.units()] == [11, 10]
